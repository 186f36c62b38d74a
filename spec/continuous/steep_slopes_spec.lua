local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("steepness in " .. frame.name, function()
    --- A body that has run for half a second at a ramp whose foot is at (0, 0).
    local function runAtRamp(run, rise, options)
      local stage = Stage.new(frame, options)
      stage:solid { -100, 0, 200, 16 }
      stage:solid { 0, -rise, run, rise, slope = { topLeft = rise } }
      local body = stage:body({ -26, -16, contacts = true }):hold { vx = 60 }
      stage:tick(30)
      return body
    end

    it("is walkable up to and including maxSlope", function()
      for _, degrees in ipairs { 1, 10, 30, 45, 50.5, 60, 80 } do
        local gradient = math.tan(math.rad(degrees))
        local body = runAtRamp(64, 64 * gradient, { maxSlope = degrees })
        body:expect({ right = 20, feet = -20 * gradient, onGround = true }, degrees .. " degrees")
        body = runAtRamp(64, 64 * gradient, { maxSlope = degrees - 0.01 })
        body:expect({ right = 0, feet = 0, onWall = true }, degrees .. " degrees")
      end
    end)

    it("is walkable at 45 degrees by default, in any decimal size", function()
      for tenths = 201, 260, 7 do
        runAtRamp(tenths / 10, tenths * 0.1):expect { right = 20, feet = -20 }
      end
      runAtRamp(64, 64.1):expect { right = 0 }
    end)

    it("is all wall with maxSlope 0, and all floor with 90", function()
      runAtRamp(640, 1, { maxSlope = 0 }):expect { right = 0, onGround = true }
      runAtRamp(64, 640, { maxSlope = 90 }):expect { right = 20, onGround = true }
    end)

    it("past maxSlope is a wall with the slope's normal, even with a stepHeight", function()
      runAtRamp(30, 40):expect { vx = 0, onGround = true, onWall = true, wallNx = -0.8, wallNy = -0.6 }
      runAtRamp(30, 40, { stepHeight = 5 }):expect { right = 0, feet = 0 }
    end)

    it("past maxSlope is slid down, never stood on", function()
      local stage = Stage.new(frame)
      stage:solid { -300, 0, 400, 16 }
      stage:solid { 0, -120, 60, 120, slope = { topLeft = 120 } }
      local body, last = stage:body { 30, -120 }, -math.huge
      stage:tick(90, function()
        local feet = body:state().feet
        local arrived = feet > -1e-6
        expect.that(arrived or feet > last, "stuck at %g", feet)
        body:expect { onGround = arrived }
        last = feet
      end)
      body:expect { feet = 0 }
    end)

    --  []
    --  |\     Its heel is exactly at the tip, with the whole of its base level with it.
    --  | \
    it("past maxSlope has a tip that holds a body, however the tip rounds", function()
      for tenths = 1, 60 do
        local stage, tip = Stage.new(frame, { gravity = 120 }), tenths / 10
        stage:solid { tip, 12.7, 0.8, 4, slope = { topRight = 1 + tenths / 23 } }
        local body = stage:body { tip - 0.2, 11.1, 1.6, 1.6, vx = 12, onGround = true }
        stage:tick()
        body:expect({ x = tip, feet = 12.7, onGround = true }, "tip at " .. tip)
      end
    end)

    --  \  []  /
    --   \    /
    it("holds a body that is wedged between two steep slopes, as ground", function()
      local stage = Stage.new(frame)
      stage:solid { -30, 0, 30, 90, slope = { topRight = 90 } }
      stage:solid { 0, 0, 30, 90, slope = { topLeft = 90 } }
      local body = stage:body { -3, -20 }
      stage:tick(90)
      stage:tick(30, function() body:expect { centre = 0, feet = 66, vy = 0, onGround = true } end)
    end)

    --  ''--..__
    --     []   ''--..
    describe("of a ceiling", function()
      local stage, roof
      before_each(function()
        stage = Stage.new(frame)
        stage:solid { -100, 100, 300, 16 }
        roof = stage:solid { 0, 40, 120, 60, slope = { bottomLeft = 60 } }
      end)

      it("stops a jump at its face", function()
        local body = stage:body { 24, 62, vy = -300, contacts = true }
        stage:tick()
        body:expect { x = 24, y = 60, vy = 0, onCeiling = true, ceiling = roof.id }
        body:expect { ceilingNx = -1 / math.sqrt(5), ceilingNy = 2 / math.sqrt(5) }
      end)

      it("stops a walk where the gap gets too low", function()
        local body = stage:body({ 0, 84 }):hold { vx = 250 }
        stage:tick(60)
        body:expect { right = 88, feet = 100, vx = 0, onGround = true }
      end)
    end)
  end)
end
