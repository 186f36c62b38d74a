--- Arcade character physics: an ECS, and kinematics systems for 2D and 3D.
if _VERSION ~= "Lua 5.4" and _VERSION ~= "Lua 5.5" and not rawget(_G, "jit") then
  error("kinematics needs Lua 5.4 or LuaJIT, or Lua 5.5, and this is " .. _VERSION, 0)
end

local VERSION = "0.2.0"

local core = require("kinematics.core")
if core.version ~= VERSION then
  local problem = "kinematics: the Lua files are of version %s, and the C module of %s. One is stale: install both anew"
  error(problem:format(VERSION, core.version or "0.1.0"), 0)
end

local check = require("kinematics.internal.check")
local newStage = require("kinematics.internal.stage.init")
local systems = require("kinematics.internal.engine.systems")

core.setLibraryFolder(check.libraryFolder)
require("kinematics.internal.engine.direct_fields")()

---@class kinematics
local K = {
  --- The release, as major.minor.patch.
  version = VERSION,

  defineComponent = core.defineComponent,
  defineTag = core.defineTag,
  newWorld = core.newWorld,
  newMesh = core.newMesh,

  --- `{ x, y }`: the top-left corner of a 2D box. Y points down.
  PositionDef = core.builtIn["position"],
  --- `{ vx = 0, vy = 0 }`, in units a second.
  VelocityDef = core.builtIn["velocity"],
  --- `{ w, h }`: the size of a 2D box.
  ShapeAabbDef = core.builtIn["shape-aabb"],
  --- `{ onGround = false }`. Only entities that have it are 2D bodies.
  GroundedDef = core.builtIn["grounded"],
  --- `{ topLeft, topRight, bottomLeft, bottomRight }`: how far each corner of a 2D solid moves inward.
  SlopeDef = core.builtIn["kinematics.slope"],

  --- `{ x, y, z }`: the centre of a 3D box. Y points up.
  Position3DDef = core.builtIn["position3d"],
  --- `{ vx = 0, vy = 0, vz = 0 }`, in units a second.
  Velocity3DDef = core.builtIn["velocity3d"],
  --- `{ w, h, d }`: the full size of a 3D box.
  ShapeAabb3Def = core.builtIn["shape-aabb3"],
  --- `{ onGround = false }`. A 3D body needs it to climb steps.
  Grounded3Def = core.builtIn["grounded3d"],
  --- `{ axis = "x", topMin, topMax, bottomMin, bottomMax }`: how far each edge of a 3D solid moves inward.
  Slope3Def = core.builtIn["kinematics.slope3d"],

  --- One body's own tuning: `gravityScale`, `stepScale`, `bounce`, `dropThrough`, `carries`, `pushable`, `upsideDown`.
  BodyDef = core.builtIn["kinematics.body"],
  --- `{ category = 1, mask = 0xFFFFFFFF }`: two entities collide when each mask has a bit of the other's category.
  FilterDef = core.builtIn["kinematics.filter"],
  --- What a body touched in its last tick: `onWall`, `onCeiling`, `crushed`, `ground`, `wall`, `ceiling`, normals.
  ContactsDef = core.builtIn["kinematics.contacts"],
  --- `{ vx = 0, vz = 0, grip = 1 }`: makes a solid a conveyor belt, or slippery to the stock controllers.
  SurfaceDef = core.builtIn["kinematics.surface"],
  --- Makes a solid stop only what comes from above.
  OneWayTag = core.builtIn["kinematics.one-way"],
  --- Makes a 3D body or solid the upright capsule inside its box. It needs slide mode.
  CapsuleTag = core.builtIn["kinematics.capsule"],

  makeKinematicsSystem = systems.makeKinematicsSystem,
  makeKinematics3DSystem = systems.makeKinematics3DSystem,
  makeTriggerSystem = systems.makeTriggerSystem,
  makeTrigger3DSystem = systems.makeTrigger3DSystem,
  newScheduler = require("kinematics.internal.engine.scheduler").new,
  newFixedStep = require("kinematics.internal.engine.fixed_step"),

  aabbVsAabb = core.aabbVsAabb,
  aabb3VsAabb3 = core.aabb3VsAabb3,
  aabbVsAabbSwept = core.aabbVsAabbSwept,
  aabb3VsAabb3Swept = core.aabb3VsAabb3Swept,
  cellsForAabb = require("kinematics.internal.engine.cells"),
}

--- Makes a 2D stage: a world that is ready to play, with handles for its things.
---@param options? kinematics.StageOptions
---@return kinematics.Stage
function K.newStage(options) return newStage("newStage", 2, options) end

--- Makes a 3D stage: a world that is ready to play, with handles for its things.
---@param options? kinematics.StageOptions
---@return kinematics.Stage3D
function K.newStage3D(options) return newStage("newStage3D", 3, options) end

return K
