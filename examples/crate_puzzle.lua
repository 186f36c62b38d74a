-- A crate puzzle: the door is open only while something rests on the plate, which lies on the upper floor.
-- So the hero pushes the crate onto the lift, rides up with it, and pushes it onto the plate.
local K = require("kinematics")

local stage = K.newStage { gravity = 1200, terminalVelocity = 900 }
stage:addSolid(0, 200, 100, 16)
stage:addSolid(160, 120, 200, 96)
stage:addSolid(216, 116, 4, 4) -- a kerb, which stops the crate on the plate
local lift = stage:addMover(100, 200, 60, 8)
local door = stage:addSolid(280, 20, 8, 100)
local crate = stage:addBody(40, 184, 16, 16, { pushable = true, carries = true })
local hero = stage:addBody(8, 186, 12, 14, { controller = true })

local function weigh(change)
  return function(plate)
    plate.data.load = plate.data.load + change
    door.solid = plate.data.load == 0
  end
end
stage:addZone(204, 118, 12, 2, { data = { load = 0 }, onEnter = weigh(1), onExit = weigh(-1) })

local function holdUntil(x, jump, isDone)
  hero.input.x, hero.input.jump = x, jump
  for _ = 1, 600 do
    stage:step()
    if isDone() then return end
  end
  error("the hero is stuck")
end

local function report(label)
  local format = "%s: the hero is at %.0f, %.0f, the crate at %.0f, %.0f, and the door is %s"
  print(format:format(label, hero.x, hero.y, crate.x, crate.y, door.solid and "shut" or "open"))
end

local function isStopped() return hero.onWall and hero.vx == 0 end

holdUntil(1, false, isStopped)
report("on the lift")

lift.vy = -60
holdUntil(0, false, function() return lift.y <= 120 end)
lift.vy = 0
report("at the top")

holdUntil(1, false, isStopped)
report("on the plate")

holdUntil(1, true, function() return hero.x > 300 end)
report("through the door")
