local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("stepping in " .. frame.name, function()
    local function withFloor(stepHeight)
      local stage = Stage.new(frame, { stepHeight = stepHeight })
      stage:solid { -200, 100, 600, 16 }
      return stage
    end

    --- A person, in metres, who has walked at `solids` for a second.
    local function walkAt(stepHeight, solids)
      local stage = Stage.new(frame, { gravity = 26, terminalVelocity = 45, stepHeight = stepHeight })
      stage:solid { -10, 0, 20, 1 }
      for _, solid in ipairs(solids) do
        stage:solid(solid)
      end
      local body = stage:body({ -0.3, -1.8, 0.6, 1.8 }):hold { vx = 4 }
      stage:tick(60)
      return body
    end

    it("keeps its speed after arriving exactly at a step's face", function()
      local stage = withFloor(5)
      stage:solid { 20, 96, 64, 4 }
      local body = stage:body { 0, 84, vx = 120, contacts = true }
      stage:tick(2)
      body:expect { right = 20, vx = 120 }
      stage:tick()
      body:expect { right = 22, feet = 96, vx = 120, vy = 0, onGround = true, onWall = false }
    end)

    it(
      "is blocked by a millionth more than stepHeight",
      function() walkAt(0.5, { { 1, -0.500001, 9, 1 } }):expect { right = 1, feet = 0, vx = 0 } end
    )

    --  _____________  2.0
    --   []    ______
    --  ______|
    it("needs headroom for the actual rise only", function()
      local ceiling = { -10, -3, 20, 1 }
      walkAt(0.6, { ceiling, { 1, -0.15, 9, 0.15 } }):expect { centre = 4, feet = -0.15 }
      walkAt(0.6, { ceiling, { 1, -0.3, 9, 0.3 } }):expect { right = 1, feet = 0 }
    end)

    it(
      "does not climb the seam between stacked blocks",
      function() walkAt(1.1, { { 1, -1, 1, 1, d = 1 }, { 1, -2, 1, 1, d = 1 } }):expect { centre = 0.7, feet = 0 } end
    )

    it("does not step in the air, or without Grounded3", function()
      local stage = withFloor(5)
      stage:solid { 17, 50, 64, 50 }
      local falling = stage:body { 0, 37, vx = 120 }
      stage:tick()
      falling:expect { right = 17, vx = 0, onGround = false }
      if frame.dimensions == 3 then
        stage:solid { -60, 97, 40, 3 }
        local drone = stage:body { 0, 84, vx = -120 }
        stage.grounded:delete(drone.id)
        stage:tick(20)
        drone:expect { x = -20, feet = 100 }
      end
    end)

    --            ___________
    --        ___|
    --    ___|
    --  _|
    describe("on stairs", function()
      local stage
      before_each(function()
        stage = withFloor(5)
        for step = 1, 8 do
          stage:solid { step * 10, 100 - step * 4, 300, 4 }
        end
      end)

      local function tread(right) return 100 - 4 * math.max(0, math.min(8, math.ceil(right / 10) - 1)) end

      for _, speed in ipairs { 120, -120, 540, -540 } do
        it("stays on the treads at " .. speed, function()
          local start = speed > 0 and -20.5 or 90.5
          local body = stage:body { start, tread(start + 16) - 16, vx = speed, onGround = true }
          stage:tick(math.ceil(110 * 60 / math.abs(speed)), function(tick)
            local x = start + speed * tick / 60
            body:expect { x = x, feet = tread(x + 16), vx = speed, onGround = true }
          end)
        end)
      end

      it("climbs several in one tick", function()
        local body = stage:body { -10, 84, vx = 3000, onGround = true }
        stage:tick()
        body:expect { right = 56, feet = tread(56), onGround = true }
      end)

      it("is not pulled down out of a jump", function()
        local body = stage:body { 5, 76, vx = -120, vy = -80, onGround = true }
        stage:tick(4, function() body:expect { onGround = false } end)
      end)
    end)

    it("falls off a ledge higher than stepHeight, and off any without one", function()
      for _, stepHeight in ipairs { 5.9, false } do
        local stage = withFloor(stepHeight)
        stage:solid { -50, 94, 50, 6 }
        local body = stage:body { -1, 78, vx = 120, onGround = true }
        stage:tick()
        body:expect { feet = 94 + 1 / 3, onGround = false }
      end
    end)

    it("steps onto a ramp that begins with a lip", function()
      local stage = withFloor(5)
      stage:solid { 20, 64, 64, 36, slope = { topLeft = 32 } }
      local body = stage:body { 0, 84, vx = 120 }
      stage:tick(12)
      body:expect { right = 40, feet = 86, onGround = true }
    end)
  end)
end
