local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.each() do
  describe("a body's own settings in " .. frame.name, function()
    it("scale gravity, but not terminal velocity", function()
      local stage = Stage.new(frame)
      local bodies = {}
      for _, scale in ipairs { 1, 0.5, 0, -1, 100 } do
        bodies[scale] = stage:body { 0, 0, body = { gravityScale = scale } }
      end
      stage:tick(3)
      bodies[1]:expect { y = 2, vy = 60 }
      bodies[0.5]:expect { y = 1, vy = 30 }
      bodies[0]:expect { y = 0, vy = 0 }
      bodies[-1]:expect { y = -2, vy = -60 }
      bodies[100]:expect { y = 45, vy = 900 }
    end)

    it("give back a share of the speed into a wall, a floor and a ceiling", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 0, 0, 100, 100 }
      local body = { bounce = 0.5 }
      local atWall = stage:body { -18, 40, vx = 240, vy = 60, body = body }
      local atFloor = stage:body { 40, -18, vx = 60, vy = 240, body = body }
      local atCeiling = stage:body { 40, 102, vy = -240, body = body }
      stage:tick()
      atWall:expect { x = -16, vx = -120, vy = 60 }
      atFloor:expect { y = -16, vx = 60, vy = -120 }
      atCeiling:expect { y = 100, vy = 120 }
    end)

    it("bounce once when two solids are hit together", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 0, 0 }
      stage:solid { 16, 0 }
      local ball = stage:body { 8, -18, vy = 240, body = { bounce = 0.5 } }
      stage:tick()
      ball:expect { vy = -120 }
    end)

    it("let a bouncing body come to rest", function()
      local stage = Stage.new(frame)
      stage:solid { -50, 100, 100, 50 }
      local ball = stage:body { 0, 0, body = { bounce = 0.6 } }
      stage:tick(300)
      stage:tick(30, function() ball:expect { feet = 100, vy = 0, onGround = true } end)
    end)

    it("do not make a resting body bounce", function()
      local stage = Stage.new(frame)
      stage:solid { -50, 100, 100, 50 }
      local ball = stage:body { 0, 84, body = { bounce = 1 } }
      stage:tick(30, function() ball:expect { feet = 100, vy = 0, onGround = true } end)
    end)

    if frame.continuous or frame.dimensions == 3 then
      it("scale stepHeight", function()
        local stage = Stage.new(frame, { stepHeight = 4 })
        stage:solid { -50, 100, 200, 16 }
        stage:solid { 20, 97, 100, 3 }
        stage:solid { 40, 90, 100, 7 }
        local function walker(scale) return stage:body { 0, 84, vx = 60, body = { stepScale = scale } } end
        local cart, person, giant = walker(0), walker(1), walker(2)
        stage:tick(40)
        cart:expect { right = 20, feet = 100 }
        person:expect { right = 40, feet = 97 }
        giant:expect { x = 40, feet = 90 }
      end)
    end
  end)
end

describe("BodyDef", function()
  it("refuses a bounce outside 0 to 1, and a negative stepScale", function()
    local world = K.newWorld()
    local bodies = world:registerComponent(K.BodyDef)
    local id = world:spawn { [K.BodyDef] = {} }
    expect.raises(function() bodies:set(id, { bounce = 1.5 }) end, "set", "bounce", "1.5")
    expect.raises(function() bodies:get(id).bounce = -0.5 end, "bounce", "-0.5")
    expect.raises(function() bodies:write(id, 1, -2) end, "write", "stepScale", "-2")
  end)
end)
