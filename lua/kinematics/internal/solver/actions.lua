--- Every combination of a scene's inputs.
local check = require("kinematics.internal.check")
local tables = require("kinematics.internal.tables")

local MAX_ACTIONS = 1024

---@class kinematics.internal.Action
---@field input table<string, number|boolean> without the inputs that are 0 or false
---@field steering integer equal for actions that differ only in their buttons
---@field effort integer how many inputs are in use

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

---@param action kinematics.internal.Action
---@param name string
---@param value number|boolean
---@param steering integer what the value adds to that of the action
---@return kinematics.internal.Action
local function with(action, name, value, steering)
  if not value or value == 0 then return action end
  local input = tables.copy(action.input, { [name] = value })
  return { input = input, steering = action.steering + (value == true and 0 or steering), effort = action.effort + 1 }
end

--- The simplest come first, so that of two which do the same, the search keeps the simpler.
---@param where string
---@param scene kinematics.Scene
---@param given? kinematics.SceneInputs
---@return kinematics.internal.Action[]
return function(where, scene, given)
  given = given or {}
  checkInputs(where, scene, given)
  local names, count = tables.sortedKeys(scene.inputs), 1.0
  for _, name in ipairs(names) do
    count = count * #(given[name] or scene.inputs[name])
  end
  if count > MAX_ACTIONS then
    check.fail(where, "the inputs have %.0f combinations, and at most %d can be tried", count, MAX_ACTIONS)
  end

  local combinations = { { input = {}, steering = 0, effort = 0 } }
  local place = 1
  for _, name in ipairs(names) do
    local more = {}
    for index, value in ipairs(given[name] or scene.inputs[name]) do
      for _, action in ipairs(combinations) do
        more[#more + 1] = with(action, name, value, index * place)
      end
    end
    combinations, place = more, place * (#more / #combinations + 1)
  end

  local actions = {}
  for effort = 0, #names do
    for _, action in ipairs(combinations) do
      if action.effort == effort then actions[#actions + 1] = action end
    end
  end
  return actions
end
