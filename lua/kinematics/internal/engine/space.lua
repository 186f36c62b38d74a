--- What stages and scenes are both built from, and all of that which differs between 2D and 3D.
local core = require("kinematics.core")
local systems = require("kinematics.internal.engine.systems")
local tables = require("kinematics.internal.tables")

local builtIn = core.builtIn

local space = {}

---@class kinematics.MovementTags
---@field solid kinematics.Definition what bodies collide with
---@field mover kinematics.Definition solids that move by their velocity
---@field body kinematics.Definition what the kinematics system moves; in 2D every entity with `Grounded` is moved
space.tags = {
  solid = builtIn["kinematics.scene.solid"],
  mover = builtIn["kinematics.scene.mover"],
  body = builtIn["kinematics.scene.body"],
}

--- The built-in components that each number of dimensions has its own of.
---@class kinematics.SpaceDefs
---@field position kinematics.Definition
---@field velocity kinematics.Definition
---@field shape kinematics.Definition
---@field grounded kinematics.Definition
---@field slope kinematics.Definition

---@type table<2|3, kinematics.SpaceDefs>
space.defs = {
  [2] = {
    position = builtIn["position"],
    velocity = builtIn["velocity"],
    shape = builtIn["shape-aabb"],
    grounded = builtIn["grounded"],
    slope = builtIn["kinematics.slope"],
  },
  [3] = {
    position = builtIn["position3d"],
    velocity = builtIn["velocity3d"],
    shape = builtIn["shape-aabb3"],
    grounded = builtIn["grounded3d"],
    slope = builtIn["kinematics.slope3d"],
  },
}

--- A continuous kinematics system over `space.tags`.
---@param dimensions 2|3
---@param options table the factory's other options
---@return kinematics.KinematicsSystem
function space.makeKinematics(dimensions, options)
  local tags = space.tags
  options = tables.copy(options, { continuous = true, staticTag = tags.solid, moverTag = tags.mover })
  if dimensions == 2 then return systems.makeKinematicsSystem(options) end
  options.dynamicTag = tags.body
  return systems.makeKinematics3DSystem(options)
end

--- The system that steers movers along their routes and paths.
---@param dimensions 2|3
---@param dt number seconds in a tick
---@param kinematicsName string of the system that then moves them
---@return kinematics.System
function space.makeMovers(dimensions, dt, kinematicsName)
  local system = { name = "movers", runBefore = { kinematicsName } }
  system.run = core.newRoutesRun("movers", dimensions, system, { dt = dt })
  return system
end

return space
