--- Every combination of a scene's inputs.
local check = require("kinematics.internal.check")
local tables = require("kinematics.internal.tables")

local MAX_ACTIONS = 1024
local BASIC_INPUTS = { x = true, y = true, z = true, left = true, right = true, jump = true, down = true }

---@class kinematics.internal.Action
---@field input table<string, number|boolean> without the inputs that are 0 or false
---@field steering integer equal for actions that differ only in their buttons
---@field effort integer how many inputs are in use
---@field extraInput integer which of the game's own inputs it uses: 0 for none, its number for one, and -1 for several
---@field jumps boolean it holds `jump`, which other actions do without
---@field drops boolean the same for `down`

--- One input, as the actions use it.
---@class kinematics.internal.ActionInput
---@field name string
---@field values number[]|boolean[]
---@field isOptional boolean one of its values is 0 or false
---@field extra integer its number among the game's own inputs, or 0

---@param where string
---@param scene kinematics.Scene
---@param given kinematics.SceneInputs
local function checkInputs(where, scene, given)
  for name, values in pairs(given) do
    local own = scene.inputs[name]
    if not own then check.fail(where, "the scene has no input %s; Scene.new takes more", check.describe(name)) end
    if type(values) ~= "table" or #values == 0 then
      check.fail(where, "inputs.%s must be a list of the values to try, got %s", name, check.describe(values))
    end
    local rule = type(own[1]) == "number" and check.finite or check.boolean
    for index = 1, #values do
      check.value(where, ("inputs.%s[%d]"):format(name, index), values[index], rule)
    end
  end
end

--- The search first tries to do without the optional inputs that a game has added, and then with one at a time.
---@param scene kinematics.Scene
---@param given kinematics.SceneInputs
---@return kinematics.internal.ActionInput[]
local function listInputs(scene, given)
  local inputs, extras = {}, 0
  for index, name in ipairs(tables.sortedKeys(scene.inputs)) do
    local values = given[name] or scene.inputs[name]
    local isOptional = (tables.indexOf(values, false) or tables.indexOf(values, 0)) ~= nil
    local isExtra = isOptional and #values > 1 and not BASIC_INPUTS[name]
    extras = extras + (isExtra and 1 or 0)
    inputs[index] = { name = name, values = values, isOptional = isOptional, extra = isExtra and extras or 0 }
  end
  return inputs
end

---@param action kinematics.internal.Action
---@param input kinematics.internal.ActionInput
---@param value number|boolean
---@param steering integer what the value adds to that of the action
---@return kinematics.internal.Action
local function with(action, input, value, steering)
  if not value or value == 0 then return action end
  local extraInput = action.extraInput
  if input.extra ~= 0 then extraInput = extraInput == 0 and input.extra or -1 end
  return {
    input = tables.copy(action.input, { [input.name] = value }),
    steering = action.steering + (value == true and 0 or steering),
    effort = action.effort + 1,
    extraInput = extraInput,
    jumps = action.jumps or (input.name == "jump" and input.isOptional),
    drops = action.drops or (input.name == "down" and input.isOptional),
  }
end

--- The simplest come first, so that of two which do the same, the search keeps the simpler.
---@param where string
---@param scene kinematics.Scene
---@param given? kinematics.SceneInputs
---@return kinematics.internal.Action[]
return function(where, scene, given)
  checkInputs(where, scene, given or {})
  local inputs, count = listInputs(scene, given or {}), 1.0
  for _, input in ipairs(inputs) do
    count = count * #input.values
  end
  if count > MAX_ACTIONS then
    check.fail(where, "the inputs have %.0f combinations, and at most %d can be tried", count, MAX_ACTIONS)
  end

  local combinations = { { input = {}, steering = 0, effort = 0, extraInput = 0, jumps = false, drops = false } }
  local place = 1
  for _, input in ipairs(inputs) do
    local more = {}
    for index, value in ipairs(input.values) do
      for _, action in ipairs(combinations) do
        more[#more + 1] = with(action, input, value, index * place)
      end
    end
    combinations, place = more, place * (#input.values > 1 and #input.values + 1 or 1)
  end

  local actions = {}
  for effort = 0, #inputs do
    for _, action in ipairs(combinations) do
      if action.effort == effort then actions[#actions + 1] = action end
    end
  end
  return actions
end
