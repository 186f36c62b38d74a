local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")
local seeds = require("spec.support.seeds")

local METRES = { gravity = 26, terminalVelocity = 45 }

for frame in frames.each { continuous = true } do
  describe("sweeping in " .. frame.name, function()
    it("lands on a thin floor, however long the tick", function()
      for _, dt in ipairs { 1 / 60, 0.25 } do
        local stage = Stage.new(frame)
        stage.ctx.dt = dt
        stage:solid { -50, 100, 100, 4 }
        local body = stage:body { 0, 91, 12, 8, vy = 900 }
        stage:tick()
        body:expect { y = 92, vy = 0, onGround = true }
      end
    end)

    it("stops at the first of several walls at any speed, even one with no thickness", function()
      for _, speed in ipairs { 6000, 1e6, 1e12 } do
        local stage = Stage.new(frame, { gravity = 0 })
        stage:solid { 80, -50, 16, 100 }
        stage:solid { 50, -50, 0, 100 }
        stage:solid { -50, -90, 90, 0 }
        local runner, rocket = stage:body { 0, 0, vx = speed }, stage:body { 0, 0, vy = -speed }
        stage:tick()
        runner:expect { right = 50, vx = 0 }
        rocket:expect { y = -90, vy = 0 }
      end
    end)

    it("lands where it was dropped after a long fall onto cubes", function()
      local stage = Stage.new(frame, METRES)
      for x = -2, 2 do
        for z = -2, 2 do
          stage:solid { x - 0.5, 0, 1, 1, z = z - 0.5, d = 1 }
        end
      end
      local function drop(x, height, z) return stage:body { x - 0.3, -height - 0.9, 0.6, 1.8, z = z - 0.3 } end
      local bodies = { drop(0.09, 46.6, 0.56) }
      seeds.each(
        20,
        function(random) table.insert(bodies, drop(random:number(), random:number(2, 62), random:number())) end
      )
      local starts = {}
      for index, body in ipairs(bodies) do
        starts[index] = body:state()
      end
      stage:tick(180)
      for index, body in ipairs(bodies) do
        body:expect { x = starts[index].x, feet = 0, z = starts[index].z, onGround = true }
      end
    end)

    it("is blocked by a low kerb when there is no stepHeight", function()
      for _, speed in ipairs { 3, 9 } do
        local stage = Stage.new(frame, METRES)
        stage:solid { -10, 0, 20, 1 }
        stage:solid { 1, -0.1, 5, 0.1 }
        local body = stage:body({ -0.3, -1.8, 0.6, 1.8 }):hold { vx = speed }
        stage:tick(30)
        body:expect { right = 1, feet = 0, vx = 0 }
      end
    end)

    --  []>[_]
    --     [_]
    --     [_]
    it("slides down a wall of blocks without catching a seam", function()
      local stage = Stage.new(frame)
      for row = 0, 19 do
        stage:solid { 100, 20 * row, 20, 20 }
      end
      local body = stage:body({ 84, 0 }):hold { vx = 200 }
      stage:tick(30, function() body:expect { x = 84, onGround = false } end)
      body:expect { y = 155 }
    end)

    it("moves freely away from a corner that it shares", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 10, 0, 20, 20 }
      local body = stage:body { 0, 20, 10, 10, vx = -120, vy = -120, contacts = true }
      stage:tick()
      body:expect { x = -2, y = 18, vx = -120, vy = -120, onWall = false, onCeiling = false, onGround = false }
    end)

    it("stops a body of no size, even on a seam", function()
      local stage = Stage.new(frame)
      stage.tolerance = 1e-8
      stage:solid { -50, 100, 50, 4 }
      stage:solid { 0, 100, 50, 4 }
      local point = stage:body { 0, 0, 0, 0 }
      stage:tick(60)
      point:expect { y = 100, onGround = true }
    end)

    it("lets a body of no size into a corner, and out the way it came", function()
      local stage = Stage.new(frame)
      stage.tolerance = 1e-8
      stage:solid { -50, 100, 101, 1 }
      stage:solid { 50, 0, 1, 100 }
      local point = stage:body({ 40, 90, 0, 0 }):hold { vx = 120 }
      stage:tick(20)
      stage:tick(5, function() point:expect { x = 50, y = 100, onGround = true } end)
      point:hold(nil):set { vx = -120, vy = -320 }
      stage:tick()
      point:expect { x = 48, y = 95 }
    end)

    it("stacks bodies that are solids too", function()
      local stage = Stage.new(frame)
      stage:solid { -50, 100, 100, 4 }
      local upper = stage:body { 4, 0, tags = { Stage.Static } }
      local lower = stage:body { 0, 40, tags = { Stage.Static } }
      stage:tick(60)
      lower:expect { feet = 100, onGround = true }
      upper:expect { feet = 84, onGround = true }
    end)
  end)
end
