-- Carrying a cube. While it is held it must not fall, so it gives up the dynamic tag. The game brings it to the hand
-- with `move`, and not by writing its position, so walls still stop it.
local K = require("kinematics")

local Solid, Body = K.defineTag("solid"), K.defineTag("body")

local world = K.newWorld()
local positions = world:registerComponent(K.Position3DDef)
local velocities = world:registerComponent(K.Velocity3DDef)
world:registerComponent(K.ShapeAabb3Def)
world:registerComponent(K.Grounded3Def)
world:registerTag(Solid)
local bodies = world:registerTag(Body)

world:spawn {
  [K.Position3DDef] = { x = 0, y = -0.5, z = 0 },
  [K.ShapeAabb3Def] = { w = 20, h = 1, d = 20 },
  [Solid] = true,
}
local wall = world:spawn {
  [K.Position3DDef] = { x = 4, y = 2, z = 0 },
  [K.ShapeAabb3Def] = { w = 0.2, h = 4, d = 20 },
  [Solid] = true,
}
local cube = world:spawn {
  [K.Position3DDef] = { x = 0, y = 3, z = 0 },
  [K.ShapeAabb3Def] = { w = 1, h = 1, d = 1 },
  [K.Velocity3DDef] = {},
  [Body] = true,
}

local physics = K.makeKinematics3DSystem {
  continuous = true,
  gravity = 26,
  terminalVelocity = 45,
  staticTag = Solid,
  dynamicTag = Body,
}
local ctx = { world = world, dt = 1 / 60 }

local function playOneSecond(label, eachTick)
  for tick = 1, 60 do
    if eachTick then eachTick(tick) end
    physics.run(ctx)
  end
  print(("%s: %.1f, %.1f, %.1f"):format(label, positions:read(cube)))
end

playOneSecond("at rest")

local function bringTo(handX, handY, handZ)
  local x, y, z = positions:read(cube)
  return physics:move(ctx, cube, handX - x, handY - y, handZ - z)
end

bodies:delete(cube)
playOneSecond("carried", function(tick) bringTo(tick / 20, 1.5, -1) end)

local hits = bringTo(6, 1.5, -1)
playOneSecond(hits[1].solid == wall and "held against the wall" or "held")

velocities:write(cube, 0, 0, 0)
bodies:add(cube)
playOneSecond("let go")
