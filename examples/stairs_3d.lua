-- Stairs in 3D: with `stepHeight`, a body on the ground walks up low steps and is stopped by high ones.
local K = require("kinematics")

local Solid, Body = K.defineTag("solid"), K.defineTag("body")

local world = K.newWorld()
local positions = world:registerComponent(K.Position3DDef)
local velocities = world:registerComponent(K.Velocity3DDef)
world:registerComponent(K.ShapeAabb3Def)
world:registerComponent(K.Grounded3Def)
world:registerTag(Solid)
world:registerTag(Body)

-- In 3D a position is the centre of the box, and y points up.
for index, top in ipairs { 0, 0.25, 0.5, 0.75, 1, 2 } do
  world:spawn {
    [K.Position3DDef] = { x = index - 1, y = top - 2, z = 0 },
    [K.ShapeAabb3Def] = { w = 1, h = 4, d = 3 },
    [Solid] = true,
  }
end

local walker = world:spawn {
  [K.Position3DDef] = { x = 0, y = 0.9, z = 0 },
  [K.ShapeAabb3Def] = { w = 0.6, h = 1.8, d = 0.6 },
  [K.Velocity3DDef] = {},
  [K.Grounded3Def] = {},
  [Body] = true,
}

local physics = K.makeKinematics3DSystem {
  gravity = 26,
  terminalVelocity = 45,
  stepHeight = 0.3,
  staticTag = Solid,
  dynamicTag = Body,
}

local ctx = { world = world, dt = 1 / 60 }
for tick = 1, 120 do
  velocities:get(walker).vx = 3
  physics.run(ctx)
  local x, y = positions:read(walker)
  if tick % 20 == 0 then print(("x = %.1f, feet at %.2f"):format(x, y - 0.9)) end
end
