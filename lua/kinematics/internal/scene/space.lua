--- What a scene is made of, and all that differs between 2D and 3D.
local core = require("kinematics.core")
local shared = require("kinematics.internal.engine.space")
local tables = require("kinematics.internal.tables")

local space = {}

---@class kinematics.SceneTags: kinematics.MovementTags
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

---@class kinematics.SceneDefs: kinematics.SpaceDefs
---@field route kinematics.Definition
---@field status kinematics.Definition

---@class kinematics.internal.Space
---@field defs kinematics.SceneDefs
---@field up 1|-1 the way that y points
---@field before number the share of a box that lies before its position
---@field fits fun(world: kinematics.World, box: kinematics.LevelBox): boolean whether no solid is in the box

---@type kinematics.internal.Space
space[2] = {
  defs = tables.copy(shared.defs[2], { route = RouteDef, status = StatusDef }),
  up = -1,
  before = 0,
  fits = function(world, box) return world:getIndex(space.tags.solid):fits(box.x, box.y, box.w, box.h) end,
}

---@type kinematics.internal.Space
space[3] = {
  defs = tables.copy(shared.defs[3], { route = RouteDef, status = StatusDef }),
  up = 1,
  before = 0.5,
  fits = function(world, box)
    return world:getIndex3(space.tags.solid):fits {
      center = { x = box.x, y = box.y, z = box.z },
      half = { x = box.w / 2, y = box.h / 2, z = box.d / 2 },
    }
  end,
}

return space
