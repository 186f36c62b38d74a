-- Hills and ledges: with `continuous = true` a body follows slopes, and jumps up through a one-way solid.
local K = require("kinematics")

local Solid = K.defineTag("solid")

local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, K.SlopeDef, K.BodyDef } do
  world:registerComponent(def)
end
world:registerTag(Solid)
local oneWays = world:registerTag(K.OneWayTag)

local function addSolid(x, y, w, h, slope)
  return world:spawn {
    [K.PositionDef] = { x = x, y = y },
    [K.ShapeAabbDef] = { w = w, h = h },
    [K.SlopeDef] = slope,
    [Solid] = true,
  }
end

addSolid(0, 100, 400, 16)
addSolid(40, 68, 64, 32, { topLeft = 32 }) -- the top left corner is pulled down: a ramp that rises to the right
addSolid(104, 68, 32, 32)
addSolid(136, 68, 32, 32, { topRight = 32 })
oneWays:add(addSolid(220, 60, 64, 4))

local hero = world:spawn {
  [K.PositionDef] = { x = 0, y = 86 },
  [K.ShapeAabbDef] = { w = 12, h = 14 },
  [K.VelocityDef] = {},
  [K.GroundedDef] = {},
  [K.BodyDef] = {},
}
local position, velocity = world:getStore(K.PositionDef):get(hero), world:getStore(K.VelocityDef):get(hero)

local physics = K.makeKinematicsSystem { continuous = true, gravity = 1200, terminalVelocity = 900, staticTag = Solid }
local ctx = { world = world, dt = 1 / 60 }

local function play(label, ticks)
  local airborne = 0
  for _ = 1, ticks do
    physics.run(ctx)
    if not world:getStore(K.GroundedDef):read(hero) then airborne = airborne + 1 end
  end
  print(("%-14s x = %3.0f, feet at %3.0f, %2d ticks in the air"):format(label, position.x, position.y + 14, airborne))
end

velocity.vx = 120
play("halfway up", 30)
play("on top", 25)
play("down again", 65)

velocity.vx, velocity.vy = 0, -360
play("onto the ledge", 40)

world:getStore(K.BodyDef):get(hero).dropThrough = true
play("and through it", 40)
