--- The two stock controllers, by their number of dimensions: the platformer and the walker.
local aWorld = require("kinematics.internal.a_world")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local defaultsOf = require("kinematics.internal.engine.defaults")
local space = require("kinematics.internal.engine.space")

local builtIn = core.builtIn
local InputDef, StateDef = builtIn["kinematics.controller-input"], builtIn["kinematics.controller-state"]
local BodyDef, ContactsDef, OneWayTag =
  builtIn["kinematics.body"], builtIn["kinematics.contacts"], builtIn["kinematics.one-way"]

--- One setting of a controller: its name, its default and the rule that a game's value must follow.
---@alias kinematics.internal.Setting { [1]: string, [2]: number|boolean, [3]: kinematics.internal.Rule }

---@class kinematics.internal.Controller
---@field name string
---@field dimensions 2|3
---@field tuningDef kinematics.Definition
---@field parts kinematics.Definition[] the other components of a controlled body
---@field settings kinematics.internal.Setting[]
---@field rules table<string, kinematics.internal.Rule> by the setting's name

local aShare = check.rule(
  "a number from 0 to 1",
  function(value) return type(value) == "number" and value >= 0 and value <= 1 end
)
local SHARES = { airControl = true, jumpCut = true, inheritVelocity = true }

--- The names and defaults of the settings are those of the tuning component, which is defined in C.
---@param name string
---@param dimensions 2|3
---@return kinematics.internal.Controller
local function describe(name, dimensions)
  local tuningDef, defs = builtIn["kinematics." .. name], space.defs[dimensions]
  local defaults, settings, rules = defaultsOf(tuningDef), {}, {}
  for index, field in ipairs((select(2, core.describe(tuningDef)))) do
    local default = defaults[field]
    local isFlag = type(default) == "boolean"
    rules[field] = isFlag and check.boolean or SHARES[field] and aShare or check.notNegative
    -- Scene.defaults gives 120, and not 120.0.
    if not isFlag and default % 1 == 0 then default = math.floor(default) end
    settings[index] = { field, default, rules[field] }
  end

  return {
    name = name,
    dimensions = dimensions,
    tuningDef = tuningDef,
    parts = { InputDef, StateDef, defs.velocity, defs.grounded, BodyDef, ContactsDef },
    settings = settings,
    rules = rules,
  }
end

local kinds = { [2] = describe("platformer", 2), [3] = describe("walker", 3) }

local SYSTEM_OPTIONS = { name = check.string, phase = check.string, runAfter = check.names, runBefore = check.names }

--- Registers whatever the world lacks.
---@param controller kinematics.internal.Controller
---@param world kinematics.World
local function register(controller, world)
  if not world:hasStore(controller.tuningDef) then world:registerComponent(controller.tuningDef) end
  for _, def in ipairs(controller.parts) do
    if not world:hasStore(def) then world:registerComponent(def) end
  end
  if not world:hasStore(OneWayTag) then world:registerTag(OneWayTag) end
end

--- Gives an entity this tuning, and whichever of the controller's other components it lacks.
---@param where string
---@param controller kinematics.internal.Controller
---@param world kinematics.World
---@param id integer
---@param tuning? table
---@return any input a view
function kinds.add(where, controller, world, id, tuning)
  check.value(where, "world", world, aWorld)
  check.value(where, "id", id, check.count)
  if not world:isAlive(id) then check.fail(where, "entity %s is not alive", id) end
  tuning = check.options(where, tuning, controller.rules)

  register(controller, world)
  world:getStore(controller.tuningDef):set(id, tuning)
  for _, def in ipairs(controller.parts) do
    local store = world:getStore(def)
    if not store:has(id) then store:set(id, {}) end
  end
  return world:getStore(InputDef):get(id)
end

---@param where string
---@param controller kinematics.internal.Controller
---@param options? kinematics.SystemOptions
---@return kinematics.System
function kinds.makeSystem(where, controller, options)
  options = check.options(where, options, SYSTEM_OPTIONS)
  local name = options.name or controller.name
  local system = { name = name, phase = options.phase, runAfter = options.runAfter, runBefore = options.runBefore }
  system.run = core.newControllerRun(where, controller.dimensions, system, {
    register = function(world) register(controller, world) end,
  })
  return system
end

return kinds
