--- Checks the options of a scene, and fills in what they leave out.
local check = require("kinematics.internal.check")
local kinds = require("kinematics.internal.controllers.kinds")
local tables = require("kinematics.internal.tables")

local settings = {}

local aLimit = check.rule(
  "a number above 0, or math.huge",
  function(value) return type(value) == "number" and value > 0 end
)

--- The settings that hold whichever controller drives the player.
---@type table<integer, kinematics.internal.Setting[]>
local BODY = {
  [2] = {
    { "width", 12, check.positive },
    { "height", 14, check.positive },
    { "gravity", 1200, check.notNegative },
    { "terminalVelocity", 900, aLimit },
    { "stepHeight", 0, check.notNegative },
    { "maxSlope", 45, check.angle },
    { "cornerCorrection", 0, check.notNegative },
  },
  [3] = {
    { "width", 0.6, check.positive },
    { "height", 1.8, check.positive },
    { "depth", 0.6, check.positive },
    { "gravity", 26, check.notNegative },
    { "terminalVelocity", 45, aLimit },
    { "stepHeight", 0.5, check.notNegative },
    { "maxSlope", 45, check.angle },
    { "cornerCorrection", 0, check.notNegative },
  },
}

--- What a game's own controller may have in place of the stock tuning: the fields of a system.
local SYSTEM = {
  { "name", "controller", check.string },
  { "phase", nil, check.string },
  { "runAfter", nil, check.names },
  { "runBefore", nil, check.names },
  { "run", nil, check.callback },
  { "init", nil, check.callback },
  { "dispose", nil, check.callback },
}

--- Every setting of the player: the given value, or else the default.
---@param where string
---@param dimensions 2|3
---@param given? table
---@return kinematics.SceneController
function settings.controller(where, dimensions, given)
  local own = given ~= nil and given.run ~= nil
  local lists = { BODY[dimensions], own and SYSTEM or kinds[dimensions].settings }
  if own and dimensions == 2 then lists[3] = { { "topDown", false, check.boolean } } end

  local rules, defaults = {}, {}
  for _, list in ipairs(lists) do
    for _, setting in ipairs(list) do
      defaults[setting[1]], rules[setting[1]] = setting[2], setting[3]
    end
  end
  local result = tables.copy(defaults, check.options(where .. ": controller", given, rules))
  if result.topDown and not (given and given.gravity) then result.gravity = 0 end
  return result
end

--- The part of the settings that goes into the stock controller's tuning component.
---@param dimensions 2|3
---@param controller kinematics.SceneController
---@return table
function settings.tuning(dimensions, controller)
  local tuning = {}
  for name in pairs(kinds[dimensions].rules) do
    tuning[name] = controller[name]
  end
  return tuning
end

local someValues = check.rule("a list of finite numbers or of booleans, such as { false, true }", function(values)
  if type(values) ~= "table" or values[1] == nil then return false end
  local rule, count = type(values[1]) == "boolean" and check.boolean or check.finite, 0
  for _ in pairs(values) do
    count = count + 1
    if not rule.accepts(values[count]) then return false end
  end
  return true
end)

--- A game's inputs join the stock ones, or take their place when the controller is the game's own too.
---@param where string
---@param dimensions 2|3
---@param controller kinematics.SceneController
---@param given? kinematics.SceneInputs
---@return kinematics.SceneInputs
function settings.inputs(where, dimensions, controller, given)
  local inputs = {}
  if not (given and controller.run) then
    inputs = { x = { 0, -1, 1 }, jump = { false, true }, down = { false, true } }
    if dimensions == 3 then inputs.z = { 0, -1, 1 } end
  end

  for name, values in pairs(given or {}) do
    if type(name) ~= "string" or not name:find("^[A-Za-z_][A-Za-z0-9_]*$") then
      local format = "inputs must be keyed by names, as in { dash = { false, true } }, got the key %s"
      check.fail(where, format, check.describe(name))
    end
    check.value(where, "inputs." .. name, values, someValues)
    local stock = inputs[name]
    if stock and type(stock[1]) ~= type(values[1]) then
      check.fail(where, "inputs.%s must list %ss, which is what the stock controller reads", name, type(stock[1]))
    end
    inputs[name] = tables.copy(values)
  end
  return inputs
end

return settings
