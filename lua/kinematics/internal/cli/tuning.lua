--- A flag for each setting of the stock controller: `--jump-speed` for `jumpSpeed`.
local Scene = require("kinematics.scene")
local check = require("kinematics.internal.check")
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")
local number = require("kinematics.internal.text.decimal").rounded
local tables = require("kinematics.internal.tables")

local tuning = {}

local DEFAULTS = { [2] = Scene.defaults(2), [3] = Scene.defaults(3) }

local aRate = check.rule("a number, 1 or more", function(value) return check.finite.accepts(value) and value >= 1 end)

local NAMES = tables.sortedKeys(tables.copy(DEFAULTS[2], DEFAULTS[3]))

---@param name string
---@return string
local function describeDefault(name)
  local flat, deep = DEFAULTS[2][name], DEFAULTS[3][name]
  if type(flat) == "boolean" then return deep == nil and "2D only" or "" end
  if flat == deep then return number(flat) end
  if flat and deep then return ("%s; in 3D %s"):format(number(flat), number(deep)) end
  return ("%s; %s only"):format(number(flat or deep), flat and "2D" or "3D")
end

---@param parser table
function tuning.describe(parser)
  local options = { flags.addNumber(parser, "--tick-rate", "60 ticks a second", aRate) }
  for _, name in ipairs(NAMES) do
    local add = type(DEFAULTS[2][name]) == "boolean" and parser.flag or flags.addNumber
    options[#options + 1] = add(parser, flags.of(name), describeDefault(name)):target(name)
  end
  parser:group("Tuning, with the defaults", (rawget(table, "unpack") or rawget(_G, "unpack"))(options))
end

--- The first tuning flag that was given.
---@param arguments table
---@return string?
function tuning.firstGiven(arguments)
  for _, name in ipairs(NAMES) do
    if arguments[name] ~= nil then return flags.of(name) end
  end
  return arguments.tick_rate and "--tick-rate"
end

--- Builds the stock scene as the flags tune it.
---@param level kinematics.Level
---@param arguments table
---@param dt? number unless a flag gives one
---@return kinematics.Scene
function tuning.newScene(level, arguments, dt)
  local controller = {}
  for _, name in ipairs(NAMES) do
    if arguments[name] ~= nil and DEFAULTS[level.dimensions][name] == nil then
      failure.raise("%s does not apply to a %dD level", flags.of(name), level.dimensions)
    end
    controller[name] = arguments[name]
  end
  local options = { controller = controller, dt = arguments.tick_rate and 1 / arguments.tick_rate or dt }
  local scene, message = failure.attempt(function() return Scene.new(level, options) end)
  if message then failure.raise("%s", flags.reword(message)) end
  return scene
end

return tuning
