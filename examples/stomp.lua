-- A stomp and a head bump. A hit tells which side met what, and how fast, although the velocity is by then zero.
local K = require("kinematics")

local BOUNCE_SPEED = 300

local function onHit(_, hit)
  local hero, other = hit.body, hit.solid
  if hero.data ~= "hero" then return end
  if other.data == "beetle" and hit.ny < 0 then
    print(("stomped on the beetle at %.0f pixels a second"):format(hit.speed))
    other:remove()
    hero.vy = -BOUNCE_SPEED
  elseif other.data == "beetle" then
    print("walked into the beetle, which bites")
  elseif other.data == "brick" and hit.ny > 0 then
    print(("broke the brick with its head at %.0f pixels a second"):format(hit.speed))
    other:remove()
  end
end

local stage = K.newStage { gravity = 1200, onHit = onHit }
stage:addSolid(0, 100, 400, 16)
stage:addSolid(0, 40, 16, 16, { data = "brick" })
stage:addBody(80, 88, 32, 12, { data = "beetle", solid = true })
local hero = stage:addBody(2, 86, 12, 14, { data = "hero", controller = true })

local function hold(ticks, x, jump)
  hero.input.x, hero.input.jump = x, jump or false
  for _ = 1, ticks do
    stage:step()
  end
end

hold(1, 0)
hold(40, 0, true)
hold(50, 1)
hold(10, 1, true)
hold(80, 0)
print(("%d things are left"):format(stage:count()))
