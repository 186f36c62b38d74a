-- A cube that falls like a body and blocks like a wall. With no `staticTag`, whatever the broadphase returns is solid.
local K = require("kinematics")

local Body = K.defineTag("body")

local world = K.newWorld()
local positions = world:registerComponent(K.Position3DDef)
local velocities = world:registerComponent(K.Velocity3DDef)
world:registerComponent(K.ShapeAabb3Def)
world:registerComponent(K.Grounded3Def)
world:registerTag(Body)

local floor =
  world:spawn { [K.Position3DDef] = { x = 0, y = -0.5, z = 0 }, [K.ShapeAabb3Def] = { w = 20, h = 1, d = 20 } }

local function addBody(x, y, width, height)
  return world:spawn {
    [K.Position3DDef] = { x = x, y = y, z = 0 },
    [K.ShapeAabb3Def] = { w = width, h = height, d = width },
    [K.Velocity3DDef] = {},
    [Body] = true,
  }
end

local cube, walker = addBody(4, 3, 1, 1), addBody(0, 0.9, 0.6, 1.8)

-- One list serves both: a body never collides with itself.
local colliders = { floor, cube }
local physics = K.makeKinematics3DSystem {
  gravity = 26,
  terminalVelocity = 45,
  dynamicTag = Body,
  broadphase = function() return colliders end,
}

local ctx = { world = world, dt = 1 / 60 }
for _ = 1, 120 do
  velocities:get(walker).vx = 3
  physics.run(ctx)
end

print(("the cube rests at %.1f, %.1f"):format(positions:read(cube)))
print(("the walker is stopped at %.1f, %.1f"):format(positions:read(walker)))
