--- Stock character controllers: a 2D platformer and a 3D walker. Their tuning, input and state are components, so they
--- roll back with the world and any other system can read or change them. The systems themselves are in C.
local K = require("kinematics")
local aWorld = require("kinematics.internal.a_world")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local kinds = require("kinematics.internal.controllers.kinds")

local platformer, walker = kinds[2], kinds[3]

---@class kinematics.Controllers
local Controllers = {
  --- The component that holds a `kinematics.PlatformerTuning`.
  PlatformerDef = platformer.tuningDef,
  --- The component that holds a `kinematics.WalkerTuning`.
  WalkerDef = walker.tuningDef,
  --- The component that holds a `kinematics.ControllerInput`.
  InputDef = core.builtIn["kinematics.controller-input"],
  --- The component that holds a `kinematics.ControllerState`.
  StateDef = core.builtIn["kinematics.controller-state"],
}

local SYSTEM_OPTIONS = { name = check.string, phase = check.string, runAfter = check.names, runBefore = check.names }

--- Registers whatever the world lacks.
---@param controller kinematics.internal.Controller
---@param world kinematics.World
local function register(controller, world)
  if not world:hasStore(controller.tuningDef) then world:registerComponent(controller.tuningDef) end
  for _, def in ipairs(controller.parts) do
    if not world:hasStore(def) then world:registerComponent(def) end
  end
  if not world:hasStore(K.OneWayTag) then world:registerTag(K.OneWayTag) end
end

---@param where string
---@param controller kinematics.internal.Controller
---@param world kinematics.World
---@param id integer
---@param tuning? table
---@return any input a view
local function add(where, controller, world, id, tuning)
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
  return world:getStore(Controllers.InputDef):get(id)
end

---@param where string
---@param controller kinematics.internal.Controller
---@param options? kinematics.SystemOptions
---@return kinematics.System
local function makeSystem(where, controller, options)
  options = check.options(where, options, SYSTEM_OPTIONS)
  local name = options.name or controller.name
  local system = { name = name, phase = options.phase, runAfter = options.runAfter, runBefore = options.runBefore }
  system.run = core.newControllerRun(where, controller.dimensions, system, {
    register = function(world) register(controller, world) end,
  })
  return system
end

--- Puts an entity under the platformer's control. It gets whichever components it lacks, but for position and shape.
---@param world kinematics.World
---@param id integer
---@param tuning? kinematics.PlatformerTuning
---@return kinematics.ControllerInput input a live view, for the game to write to
function Controllers.addPlatformer(world, id, tuning)
  return add("Controllers.addPlatformer", platformer, world, id, tuning)
end

--- Puts an entity under the walker's control. It gets whichever components it lacks, but for position and shape.
---@param world kinematics.World
---@param id integer
---@param tuning? kinematics.WalkerTuning
---@return kinematics.ControllerInput input a live view, for the game to write to
function Controllers.addWalker(world, id, tuning) return add("Controllers.addWalker", walker, world, id, tuning) end

--- The system that turns the input of every platformer into velocity. Run it before the kinematics system.
---@param options? kinematics.SystemOptions
---@return kinematics.System
function Controllers.makePlatformerSystem(options)
  return makeSystem("Controllers.makePlatformerSystem", platformer, options)
end

--- The system that turns the input of every walker into velocity. Run it before the kinematics system.
---@param options? kinematics.SystemOptions
---@return kinematics.System
function Controllers.makeWalkerSystem(options) return makeSystem("Controllers.makeWalkerSystem", walker, options) end

return Controllers
