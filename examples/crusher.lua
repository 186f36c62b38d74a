-- Lifts and a crusher: a solid with the `moverTag` and a velocity carries its riders and pushes what it meets.
local K = require("kinematics")

local Solid, Mover = K.defineTag("solid"), K.defineTag("mover")

local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, K.ContactsDef } do
  world:registerComponent(def)
end
world:registerTag(Solid)
world:registerTag(Mover)

local function addSolid(x, y, w, h, velocity)
  world:spawn {
    [K.PositionDef] = { x = x, y = y },
    [K.ShapeAabbDef] = { w = w, h = h },
    [K.VelocityDef] = velocity,
    [Solid] = true,
    [Mover] = velocity and true,
  }
end

local function addBody(name, x, y)
  local id = world:spawn {
    [K.PositionDef] = { x = x, y = y },
    [K.ShapeAabbDef] = { w = 16, h = 16 },
    [K.VelocityDef] = {},
    [K.GroundedDef] = {},
    [K.ContactsDef] = {},
  }
  return { id = id, name = name }
end

addSolid(0, 100, 400, 16)
addSolid(0, 80, 48, 8, { vx = 20, vy = -30 }) -- a lift that rises at a slant
addSolid(150, 68, 16, 32, { vx = 40 }) -- a ram
addSolid(300, 8, 32, 16, { vy = 70 }) -- a press
local bodies = { addBody("rider", 16, 64), addBody("bystander", 180, 84), addBody("victim", 308, 84) }

local physics = K.makeKinematicsSystem {
  continuous = true,
  gravity = 1200,
  terminalVelocity = 900,
  staticTag = Solid,
  moverTag = Mover,
}

local ctx = { world = world, dt = 1 / 60 }
for tick = 1, 60 do
  physics.run(ctx)
  for _, body in ipairs(bodies) do
    -- The engine only reports a crush: what comes of it is up to the game.
    if world:getStore(K.ContactsDef):get(body.id).crushed then body.crushedAt = body.crushedAt or tick end
  end
end

for _, body in ipairs(bodies) do
  local x, y = world:getStore(K.PositionDef):read(body.id)
  print(
    ("%s at %.0f, %.0f: %s"):format(body.name, x, y, body.crushedAt and "crushed on tick " .. body.crushedAt or "fine")
  )
end
