-- A ramp in 3D under the stock walker: it walks up a gentle one, and one steeper than `maxSlope` is a wall.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")

local Solid, Body = K.defineTag("solid"), K.defineTag("body")

local world = K.newWorld()
for _, def in ipairs { K.Position3DDef, K.ShapeAabb3Def, K.Slope3Def } do
  world:registerComponent(def)
end
world:registerTag(Solid)
world:registerTag(Body)

local function addSolid(y, z, h, d, slope)
  world:spawn {
    [K.Position3DDef] = { x = 0, y = y, z = z },
    [K.ShapeAabb3Def] = { w = 4, h = h, d = d },
    [K.Slope3Def] = slope,
    [Solid] = true,
  }
end

addSolid(-0.5, 5, 1, 20)
addSolid(1, 4, 2, 4, { axis = "z", topMin = 2 }) -- rises 2 over 4
addSolid(1, 9, 2, 6)
addSolid(4, 11, 4, 2, { axis = "z", topMin = 4 }) -- rises 4 over 2

local hero = world:spawn {
  [K.Position3DDef] = { x = 0, y = 0.9, z = 0 },
  [K.ShapeAabb3Def] = { w = 0.6, h = 1.8, d = 0.6 },
  [Body] = true,
}
local input = Controllers.addWalker(world, hero, { topSpeed = 4 })

local scheduler = K.newScheduler()
scheduler:add(Controllers.makeWalkerSystem())
scheduler:add(K.makeKinematics3DSystem {
  continuous = true,
  maxSlope = 40,
  gravity = 26,
  terminalVelocity = 45,
  staticTag = Solid,
  dynamicTag = Body,
})

local ctx = { world = world, dt = 1 / 60 }
input.z = 1
for tick = 1, 180 do
  scheduler:run(ctx)
  if tick % 30 == 0 then
    local _, y, z = world:getStore(K.Position3DDef):read(hero)
    local normalY = world:getStore(K.ContactsDef):get(hero).groundNy
    print(("z = %.1f, feet at %.2f, %s"):format(z, y - 0.9, normalY < 1 and "on the ramp" or "on the flat"))
  end
end
