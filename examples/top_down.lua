-- A room seen from above, with two corners cut off. With `topDown` nothing is ground, and a body slides along any wall.
local K = require("kinematics")

local Wall = K.defineTag("wall")

local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, K.SlopeDef, K.ContactsDef } do
  world:registerComponent(def)
end
world:registerTag(Wall)

local function addWall(x, y, w, h, slope)
  world:spawn {
    [K.PositionDef] = { x = x, y = y },
    [K.ShapeAabbDef] = { w = w, h = h },
    [K.SlopeDef] = slope,
    [Wall] = true,
  }
end

--  +------------.
--  |      @      \
--  |              |
--   \             |
--    '------------+
addWall(0, -16, 160, 16)
addWall(0, 100, 160, 16)
addWall(-16, 0, 16, 100)
addWall(160, 0, 16, 100)
addWall(120, 0, 40, 40, { bottomLeft = 40 })
addWall(0, 60, 40, 40, { topRight = 40 })

local hero = world:spawn {
  [K.PositionDef] = { x = 70, y = 10 },
  [K.ShapeAabbDef] = { w = 10, h = 10 },
  [K.VelocityDef] = {},
  [K.GroundedDef] = {},
  [K.ContactsDef] = {},
}

local physics = K.makeKinematicsSystem { continuous = true, topDown = true, staticTag = Wall }
local ctx = { world = world, dt = 1 / 60 }

local function walk(label, vx, vy)
  local contacts, diagonal = world:getStore(K.ContactsDef):get(hero), false
  for _ = 1, 240 do
    world:getStore(K.VelocityDef):write(hero, vx, vy)
    physics.run(ctx)
    diagonal = diagonal or (contacts.wallNx ~= 0 and contacts.wallNy ~= 0)
  end
  local x, y = world:getStore(K.PositionDef):read(hero)
  local how = diagonal and ", along a diagonal wall" or ""
  print(("%-5s to %3d, %2d%s"):format(label, math.floor(x + 0.5), math.floor(y + 0.5), how))
end

walk("east", 90, 0)
walk("south", 0, 90)
walk("west", -90, 0)
