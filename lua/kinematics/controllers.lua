--- Stock character controllers: a 2D platformer and a 3D walker. Their tuning, input and state are components, so they
--- roll back with the world and any other system can read or change them. The systems themselves are in C.
require("kinematics") -- It comes first, because it refuses a stale C module.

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

--- Puts an entity under the platformer's control. It gets whichever components it lacks, but for position and shape.
---@param world kinematics.World
---@param id integer
---@param tuning? kinematics.PlatformerTuning
---@return kinematics.ControllerInput input a live view, for the game to write to
function Controllers.addPlatformer(world, id, tuning)
  return kinds.add("Controllers.addPlatformer", platformer, world, id, tuning)
end

--- Puts an entity under the walker's control. It gets whichever components it lacks, but for position and shape.
---@param world kinematics.World
---@param id integer
---@param tuning? kinematics.WalkerTuning
---@return kinematics.ControllerInput input a live view, for the game to write to
function Controllers.addWalker(world, id, tuning)
  local where = "Controllers.addWalker"
  return kinds.add(where, walker, world, id, tuning)
end

--- The system that turns the input of every platformer into velocity. Run it before the kinematics system.
---@param options? kinematics.SystemOptions
---@return kinematics.System
function Controllers.makePlatformerSystem(options)
  return kinds.makeSystem("Controllers.makePlatformerSystem", platformer, options)
end

--- The system that turns the input of every walker into velocity. Run it before the kinematics system.
---@param options? kinematics.SystemOptions
---@return kinematics.System
function Controllers.makeWalkerSystem(options)
  local where = "Controllers.makeWalkerSystem"
  return kinds.makeSystem(where, walker, options)
end

return Controllers
