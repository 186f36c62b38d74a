--- Stock character controllers: a 2D platformer and a 3D walker. Their tuning, input and state are components, so they
--- roll back with the world and any other system can read or change them.
local components = require("kinematics.internal.controllers.components")
local platformer = require("kinematics.internal.controllers.platformer")
local rig = require("kinematics.internal.controllers.rig")
local walker = require("kinematics.internal.controllers.walker")

---@class kinematics.Controllers
local Controllers = {
  PlatformerDef = platformer.tuningDef,
  WalkerDef = walker.tuningDef,
  InputDef = components.InputDef,
  StateDef = components.StateDef,
}

--- Puts an entity under the platformer's control. It gets whichever components it lacks, but for position and shape.
---@param world kinematics.World
---@param id integer
---@param tuning? kinematics.PlatformerTuning
---@return kinematics.ControllerInput input a live view, for the game to write to
function Controllers.addPlatformer(world, id, tuning)
  return rig.add("Controllers.addPlatformer", platformer, world, id, tuning)
end

--- Puts an entity under the walker's control. It gets whichever components it lacks, but for position and shape.
---@param world kinematics.World
---@param id integer
---@param tuning? kinematics.WalkerTuning
---@return kinematics.ControllerInput input a live view, for the game to write to
function Controllers.addWalker(world, id, tuning) return rig.add("Controllers.addWalker", walker, world, id, tuning) end

--- The system that turns the input of every platformer into velocity. Run it before the kinematics system.
---@param options? kinematics.SystemOptions
---@return kinematics.System
function Controllers.makePlatformerSystem(options)
  return rig.makeSystem("Controllers.makePlatformerSystem", platformer, options)
end

--- The system that turns the input of every walker into velocity. Run it before the kinematics system.
---@param options? kinematics.SystemOptions
---@return kinematics.System
function Controllers.makeWalkerSystem(options)
  local where = "Controllers.makeWalkerSystem"
  return rig.makeSystem(where, walker, options)
end

return Controllers
