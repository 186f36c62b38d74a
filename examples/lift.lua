-- A lift under the default push-out rules, where the game moves the solid and whoever rides it.
-- crusher.lua leaves all of that to continuous movement.
local K = require("kinematics")

local Solid, Body, Lift = K.defineTag("solid"), K.defineTag("body"), K.defineTag("lift")

local world = K.newWorld()
local positions = world:registerComponent(K.Position3DDef)
local grounded = world:registerComponent(K.Grounded3Def)
world:registerComponent(K.Velocity3DDef)
world:registerComponent(K.ShapeAabb3Def)
for _, tag in ipairs { Solid, Body, Lift } do
  world:registerTag(tag)
end

local lift = world:spawn {
  [K.Position3DDef] = { x = 0, y = -0.25, z = 0 },
  [K.ShapeAabb3Def] = { w = 4, h = 0.5, d = 4 },
  [Solid] = true,
  [Lift] = true,
}
local rider = world:spawn {
  [K.Position3DDef] = { x = 0, y = 0.9, z = 0 },
  [K.ShapeAabb3Def] = { w = 0.6, h = 1.8, d = 0.6 },
  [K.Velocity3DDef] = {},
  [K.Grounded3Def] = {},
  [Body] = true,
}

local function shift(ctx, id)
  local position = positions:get(id)
  position.y = position.y + ctx.liftSpeed * ctx.dt
end

local function carry(ctx, _, body) shift(ctx, body) end

local scheduler = K.newScheduler()
-- Standing on something is not overlapping it, hence the margin.
scheduler:add(K.makeTrigger3DSystem { a = Lift, b = Body, margin = 0.1, onEnter = carry, onStay = carry })
scheduler:add { name = "lift", run = function(ctx) shift(ctx, lift) end } -- the index follows by itself
scheduler:add(K.makeKinematics3DSystem { gravity = 26, terminalVelocity = 45, staticTag = Solid, dynamicTag = Body })

local ctx = { world = world, dt = 1 / 60 }
for _, speed in ipairs { 3, 0, -2 } do
  ctx.liftSpeed = speed
  local airborne = 0
  for _ = 1, 60 do
    scheduler:run(ctx)
    if not grounded:read(rider) then airborne = airborne + 1 end
  end
  print(("speed %2d: feet at %.2f, %d ticks in the air"):format(speed, positions:get(rider).y - 0.9, airborne))
end
