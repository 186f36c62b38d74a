local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

--                ________   36
--              /
--  __________/              100
--          100  164
local function hill(stage, tile)
  stage:solid { -200, 100, 600, 16 }
  stage:solid { 164, 36, 236, 64 }
  for offset = 0, 64 - tile, tile do
    stage:solid { 100 + offset, 100 - offset - tile, tile, tile, slope = { topLeft = tile } }
    if offset > 0 then stage:solid { 100 + offset, 100 - offset, tile, offset } end
  end
end

--- A body rests on its uphill corner.
local function heightOfHill(right) return math.max(36, math.min(100, 200 - right)) end

for frame in frames.each { continuous = true } do
  describe("a walkable slope in " .. frame.name, function()
    for build, tile in pairs { ["one piece"] = 64, tiles = 16 } do
      for _, speed in ipairs { 240, -240, 37, -37, 1500, -1500 } do
        it(("of %s is followed over foot and crest at %d"):format(build, speed), function()
          local stage, start = Stage.new(frame), speed > 0 and 70 or 180
          hill(stage, tile)
          local body = stage:body({ start, heightOfHill(start + 16) - 16, onGround = true }):hold { vx = speed }
          stage:tick(math.ceil(110 * 60 / math.abs(speed)), function(tick)
            local x = start + speed * tick / 60
            body:expect { x = x, feet = heightOfHill(x + 16), vx = speed, vy = 0, onGround = true }
          end)
        end)
      end
    end

    it("can be jumped from, uphill, downhill and at the crest", function()
      for _, case in ipairs { { 120, 120 }, { 120, -240 }, { 146, 240 } } do
        local stage, x = Stage.new(frame), case[1]
        hill(stage, 64)
        local body = stage:body { x, heightOfHill(x + 16) - 16, vx = case[2], vy = -360, onGround = true }
        stage:tick(5, function(tick) body:expect { vx = case[2], vy = -360 + 20 * tick, onGround = false } end)
      end
    end)

    it("holds an idle body still at 45 degrees", function()
      local stage = Stage.new(frame)
      local ramp = stage:solid { 0, 100, slope = { topLeft = 16 } }
      local body = stage:body { -8, 92, contacts = true }
      stage:tick(600, function() body:expect { x = -8, feet = 108, onGround = true } end)
      body:expect { ground = ramp.id, groundNx = -math.sqrt(0.5), groundNy = -math.sqrt(0.5), onWall = false }
    end)

    it("stops a fall without turning it into a slide", function()
      local stage = Stage.new(frame)
      hill(stage, 16)
      local body = stage:body { 120, -300 }
      stage:tick(90)
      body:expect { x = 120, feet = 64, vx = 0, vy = 0, onGround = true }
    end)

    --    /\      /
    --  _/  \    /
    --       \  /
    --        \/
    it("is followed over a peak and through a valley", function()
      local stage = Stage.new(frame)
      stage:solid { 0, 0, 40, 40, slope = { topLeft = 40 } }
      stage:solid { 40, 0, 80, 80, slope = { topRight = 80 } }
      stage:solid { 120, 0, 160, 80, slope = { topLeft = 80 } }
      local body = stage:body { 0, 8, vx = 200, onGround = true }
      stage:tick(66, function(tick)
        local x = tick * 200 / 60
        local feet = math.min(math.max(0, 24 - x, x - 40), 80 - (x + 16 - 120) / 2)
        body:expect { x = x, feet = feet, onGround = true }
      end)
    end)

    --  \
    --   \[]_____    Coming down, the toe arrives exactly at the corner of the flat.
    --    \|
    it("is left for a flat whose corner the body meets exactly", function()
      for _, speed in ipairs { 60, 90, 1500 } do
        local stage = Stage.new(frame)
        stage:solid { 0, 0, 32, 32, slope = { topRight = 32 } }
        stage:solid { 32, 16, 1000, 16 }
        local body = stage:body { 0, -16, vx = speed, onGround = true }
        stage:tick(20)
        body:expect { x = speed / 3, feet = 16, vx = speed, onGround = true }
      end
    end)

    it("that is very gentle does not stop a body that rounding has left a little low", function()
      for _, run in ipairs { 20, 200, 20000 } do
        local stage = Stage.new(frame)
        stage:solid { -100, 0, 100, 16 }
        stage:solid { 0, -1, run, 17, slope = { topLeft = 1 } }
        local body = stage:body { -20.5, -16 + 2e-10, vx = 120, onGround = true }
        stage:tick(5)
        body:expect { right = 5.5, feet = -5.5 / run, vx = 120, onGround = true }
      end
    end)

    it("has an upright side that is a wall", function()
      local stage = Stage.new(frame)
      stage:solid { -100, 100, 300, 16 }
      stage:solid { 50, 68, 32, 32, slope = { topRight = 32 } }
      local body = stage:body { 0, 84, vx = 240 }
      stage:tick(30)
      body:expect { right = 50, feet = 100, vx = 0 }
    end)

    it("stops a climb where the head meets a ceiling", function()
      local stage = Stage.new(frame)
      hill(stage, 64)
      stage:solid { 0, 40, 200, 16 }
      local body = stage:body({ 70, 84 }):hold { vx = 250 }
      stage:tick(30)
      body:expect { right = 128, y = 56, vx = 0, onGround = true }
    end)

    it("does not pull a body down off its high end", function()
      local stage = Stage.new(frame)
      stage:solid { -100, 100, 300, 16 }
      stage:solid { 0, 84, slope = { topLeft = 16 } }
      local body = stage:body { 0, 68, vx = 1200, onGround = true }
      stage:tick()
      body:expect { x = 20, feet = 84 + 1 / 3, onGround = false }
    end)

    if frame.dimensions == 3 then
      it("is level when crossed, and climbed at full speed on a diagonal", function()
        local stage = Stage.new(frame)
        hill(stage, 64)
        local across, aslant = stage:body { 120, 48, z = 0, vz = 60 }, stage:body { 104, 64, z = 0, vx = 60, vz = 60 }
        stage:tick(30)
        across:expect { x = 120, feet = 64, z = 30, onGround = true }
        aslant:expect { x = 134, feet = 50, z = 30, onGround = true }
      end)

      it("has flanks that are walls only where the ramp is", function()
        local stage = Stage.new(frame, { gravity = 0 })
        stage:solid { 0, 0, 64, 64, z = 20, d = 16, slope = { topLeft = 64 } }
        local over, into = stage:body { 0, 0, z = 0, vz = 600 }, stage:body { 40, 40, z = 0, vz = 600 }
        stage:tick(6)
        over:expect { z = 60 }
        into:expect { y = 40, z = 4, vz = 0 }
      end)
    end
  end)
end
