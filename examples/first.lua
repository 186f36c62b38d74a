-- The least that moves: a box falls onto a floor.
local K = require("kinematics")

local Solid = K.defineTag("solid")

local world = K.newWorld()
local positions = world:registerComponent(K.PositionDef)
local grounded = world:registerComponent(K.GroundedDef)
world:registerComponent(K.VelocityDef)
world:registerComponent(K.ShapeAabbDef)
world:registerTag(Solid)

-- A solid is a position, a shape and a tag of your choice. Positions are top-left corners, and y points down.
world:spawn { [K.PositionDef] = { x = 0, y = 100 }, [K.ShapeAabbDef] = { w = 320, h = 16 }, [Solid] = true }

-- A body has a velocity and a ground flag as well.
local box = world:spawn {
  [K.PositionDef] = { x = 8, y = 0 },
  [K.ShapeAabbDef] = { w = 12, h = 14 },
  [K.VelocityDef] = { vx = 60 },
  [K.GroundedDef] = {},
}

local physics = K.makeKinematicsSystem { gravity = 1200, terminalVelocity = 900, staticTag = Solid }
local ctx = { world = world, dt = 1 / 60 }
for _ = 1, 60 do
  physics.run(ctx)
end

print(positions:get(box).y, grounded:get(box).onGround) --> 86.0  true
