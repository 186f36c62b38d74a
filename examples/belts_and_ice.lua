-- What the ground does to a body: a belt moves it, ice lets it slide, and a jump can keep the ground's speed.
local K = require("kinematics")

--- A hero on a long floor with this surface.
local function standOn(surface, tuning)
  local stage = K.newStage { gravity = 1200 }
  stage:addSolid(-1000, 100, 2000, 16, { surface = surface })
  local hero = stage:addBody(0, 86, 12, 14, { controller = tuning or true })
  stage:step()
  hero.x = 0

  local function hold(ticks, x, jump)
    hero.input.x, hero.input.jump = x, jump or false
    for _ = 1, ticks do
      stage:step()
    end
  end
  return hero, hold
end

for _, heading in ipairs { 0, -1 } do
  local hero, hold = standOn { vx = 60 }
  hold(60, heading)
  print(("a second on a belt, %s: x = %.0f"):format(heading == 0 and "standing" or "running against it", hero.x))
end

for _, grip in ipairs { 1, 0.1 } do
  local hero, hold = standOn { grip = grip }
  hold(120, 1)
  local from = hero.x
  hold(120, 0)
  print(("stopping with a grip of %g takes %.0f pixels"):format(grip, hero.x - from))
end

for _, share in ipairs { 0, 1 } do
  local hero, hold = standOn({ vx = 60 }, { inheritVelocity = share })
  hold(30, 0, true)
  print(("half a second into a jump off a belt, with inheritVelocity = %g: x = %.0f"):format(share, hero.x))
end
