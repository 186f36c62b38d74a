--- What a scene is made of, and all that differs between 2D and 3D.
local K = require("kinematics")
local core = require("kinematics.core")

local space = {}

---@class kinematics.SceneTags
---@field solid kinematics.Definition what bodies collide with
---@field mover kinematics.Definition solids that move by their velocity
---@field body kinematics.Definition what the kinematics system moves; in 2D every entity with `Grounded` is moved
---@field player kinematics.Definition
---@field hazard kinematics.Definition
---@field goal kinematics.Definition
---@field pickup kinematics.Definition still to be collected
---@field collected kinematics.Definition pickups that the player has touched
space.tags = {}
space.tagNames = { "solid", "mover", "body", "player", "hazard", "goal", "pickup", "collected" }
for _, name in ipairs(space.tagNames) do
  space.tags[name] = core.builtIn["kinematics.scene." .. name]
end

--- On the player: "playing", "won" or "dead".
local StatusDef = core.builtIn["kinematics.scene.status"]

--- On a mover: how far into its round trip it is, its speed, where it starts and how far it travels.
local RouteDef = core.builtIn["kinematics.scene.route"]

---@class kinematics.SceneDefs
---@field position kinematics.Definition
---@field velocity kinematics.Definition
---@field shape kinematics.Definition
---@field grounded kinematics.Definition
---@field slope kinematics.Definition
---@field route kinematics.Definition
---@field status kinematics.Definition

---@class kinematics.internal.Space
---@field defs kinematics.SceneDefs
---@field up 1|-1 the way that y points
---@field before number the share of a box that lies before its position
---@field makeKinematics fun(options: table): kinematics.System
---@field fits fun(world: kinematics.World, box: kinematics.LevelBox): boolean whether no solid is in the box

---@type kinematics.internal.Space
space[2] = {
  defs = {
    position = K.PositionDef,
    velocity = K.VelocityDef,
    shape = K.ShapeAabbDef,
    grounded = K.GroundedDef,
    slope = K.SlopeDef,
    route = RouteDef,
    status = StatusDef,
  },
  up = -1,
  before = 0,
  makeKinematics = K.makeKinematicsSystem,
  fits = function(world, box) return world:getIndex(space.tags.solid):fits(box.x, box.y, box.w, box.h) end,
}

---@type kinematics.internal.Space
space[3] = {
  defs = {
    position = K.Position3DDef,
    velocity = K.Velocity3DDef,
    shape = K.ShapeAabb3Def,
    grounded = K.Grounded3Def,
    slope = K.Slope3Def,
    route = RouteDef,
    status = StatusDef,
  },
  up = 1,
  before = 0.5,
  makeKinematics = K.makeKinematics3DSystem,
  fits = function(world, box)
    return world:getIndex3(space.tags.solid):fits {
      center = { x = box.x, y = box.y, z = box.z },
      half = { x = box.w / 2, y = box.h / 2, z = box.d / 2 },
    }
  end,
}

return space
