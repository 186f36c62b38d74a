--- Arcade character physics: an ECS, and kinematics systems for 2D and 3D.
if _VERSION ~= "Lua 5.4" and not rawget(_G, "jit") then
  error("kinematics needs Lua 5.4 or LuaJIT, and this is " .. _VERSION, 0)
end

local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local systems = require("kinematics.internal.systems")

core.setLibraryFolder(check.libraryFolder)

---@class kinematics
local K = {
  version = "0.1.0",

  defineComponent = core.defineComponent,
  defineTag = core.defineTag,
  newWorld = core.newWorld,

  PositionDef = core.builtIn["position"],
  VelocityDef = core.builtIn["velocity"],
  ShapeAabbDef = core.builtIn["shape-aabb"],
  GroundedDef = core.builtIn["grounded"],
  SlopeDef = core.builtIn["kinematics.slope"],

  Position3DDef = core.builtIn["position3d"],
  Velocity3DDef = core.builtIn["velocity3d"],
  ShapeAabb3Def = core.builtIn["shape-aabb3"],
  Grounded3Def = core.builtIn["grounded3d"],
  Slope3Def = core.builtIn["kinematics.slope3d"],

  BodyDef = core.builtIn["kinematics.body"],
  FilterDef = core.builtIn["kinematics.filter"],
  ContactsDef = core.builtIn["kinematics.contacts"],
  OneWayTag = core.builtIn["kinematics.one-way"],

  makeKinematicsSystem = systems.makeKinematicsSystem,
  makeKinematics3DSystem = systems.makeKinematics3DSystem,
  makeTriggerSystem = systems.makeTriggerSystem,
  makeTrigger3DSystem = systems.makeTrigger3DSystem,
  newScheduler = require("kinematics.internal.scheduler"),
  newFixedStep = require("kinematics.internal.fixed_step"),

  aabbVsAabb = core.aabbVsAabb,
  aabb3VsAabb3 = core.aabb3VsAabb3,
  aabbVsAabbSwept = core.aabbVsAabbSwept,
  aabb3VsAabb3Swept = core.aabb3VsAabb3Swept,
  cellsForAabb = require("kinematics.internal.cells"),
}

return K
