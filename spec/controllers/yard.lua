--- A world with one controlled body, built without a scene.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")

local Yard = {}
Yard.__index = Yard

local Solid, Body = K.defineTag("solid"), K.defineTag("body")

local function newYard(position, shape, slope)
  local world = K.newWorld()
  local yard = { world = world, ctx = { world = world, dt = 1 / 60 }, positionDef = position, shapeDef = shape }
  for _, def in ipairs { position, shape, slope } do
    world:registerComponent(def)
  end
  world:registerTag(Solid)
  world:registerTag(Body)
  return setmetatable(yard, Yard)
end

local function addViews(yard, velocityDef, groundedDef)
  local function view(def) return yard.world:getStore(def):get(yard.hero) end
  yard.position, yard.velocity, yard.grounded = view(yard.positionDef), view(velocityDef), view(groundedDef)
  yard.state = view(Controllers.StateDef)
  yard:play(1)
  return yard
end

--- A platformer, 12 x 14, that stands at x = 0 on a floor from -1000 to 100 whose top is y = 0.
function Yard.platformer(tuning, physics)
  local yard = newYard(K.PositionDef, K.ShapeAabbDef, K.SlopeDef)
  yard.floor = yard:solid({ x = -1000, y = 0 }, { w = 1100, h = 16 })
  yard.hero = yard.world:spawn { [K.PositionDef] = { x = 0, y = -14 }, [K.ShapeAabbDef] = { w = 12, h = 14 } }
  yard.input = Controllers.addPlatformer(yard.world, yard.hero, tuning)
  yard.controller = Controllers.makePlatformerSystem()
  yard.physics = K.makeKinematicsSystem {
    gravity = 1200,
    terminalVelocity = 900,
    staticTag = Solid,
    continuous = physics ~= "push-out",
  }
  return addViews(yard, K.VelocityDef, K.GroundedDef)
end

--- A walker, 0.6 x 1.8 x 0.6, that stands in the middle of a floor 100 across whose top is y = 0.
function Yard.walker(tuning)
  local yard = newYard(K.Position3DDef, K.ShapeAabb3Def, K.Slope3Def)
  yard.floor = yard:solid({ x = 0, y = -0.5, z = 0 }, { w = 100, h = 1, d = 100 })
  yard.hero = yard.world:spawn {
    [K.Position3DDef] = { x = 0, y = 0.9, z = 0 },
    [K.ShapeAabb3Def] = { w = 0.6, h = 1.8, d = 0.6 },
    [Body] = true,
  }
  yard.input = Controllers.addWalker(yard.world, yard.hero, tuning)
  yard.controller = Controllers.makeWalkerSystem()
  yard.physics = K.makeKinematics3DSystem {
    gravity = 26,
    terminalVelocity = 45,
    staticTag = Solid,
    dynamicTag = Body,
    continuous = true,
  }
  return addViews(yard, K.Velocity3DDef, K.Grounded3Def)
end

function Yard:solid(position, shape)
  return self.world:spawn { [self.positionDef] = position, [self.shapeDef] = shape, [Solid] = true }
end

--- Holds `input`, and nothing else, for some ticks. Gives how many jumps began.
function Yard:play(ticks, input)
  self.world:getStore(Controllers.InputDef):set(self.hero, input or {})
  local jumps = 0
  for _ = 1, ticks do
    self.controller.run(self.ctx)
    self.physics.run(self.ctx)
    if self.state.jumped then jumps = jumps + 1 end
  end
  return jumps
end

--- Holds `input` until the ground flag is `onGround`. Gives how many ticks that took.
function Yard:playUntil(onGround, input)
  for ticks = 1, 2000 do
    self:play(1, input)
    if self.grounded.onGround == onGround then return ticks end
  end
  error("the ground flag never became " .. tostring(onGround))
end

--- Jumps with the button held for `heldTicks`, and gives the greatest distance from where it stood.
function Yard:jumpHeight(heldTicks)
  local from, height = self.position.y, 0
  for tick = 1, 90 do
    self:play(1, { jump = tick <= heldTicks })
    height = math.max(height, math.abs(self.position.y - from))
  end
  return height
end

return Yard
