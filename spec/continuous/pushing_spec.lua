local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("a mover that meets a body in " .. frame.name, function()
    local stage
    before_each(function()
      stage = Stage.new(frame, { moverTag = Stage.Mover })
      stage:solid { -500, 100, 1000, 16 }
    end)

    it("pushes it along, and gives it no speed", function()
      stage:mover { -20, 60, 16, 40, vx = 120 }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(12)
      body:expect { x = 20, feet = 100, vx = 0, onGround = true, crushed = false }
    end)

    it("pushes it however thin and fast the mover is", function()
      stage:mover { -20, 60, 1, 40, vx = 6000 }
      local body = stage:body { 0, 84 }
      stage:tick()
      body:expect { x = 81, feet = 100 }
    end)

    it("pushes it up a walkable slope", function()
      stage:solid { 20, 50, 100, 50, slope = { topLeft = 50 } }
      stage:mover { -16, 0, 16, 100, vx = 120 }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(22, function() body:expect { crushed = false } end)
      body:expect { x = 44, feet = 80, onGround = true }
    end)

    it("scoops it up from below", function()
      stage:mover { -8, 110, 32, 8, vy = -180 }
      local body = stage:body { 0, 84 }
      stage:tick(10)
      body:expect { feet = 80, onGround = true }
    end)

    it("passes through it sideways or downwards when one-way", function()
      stage:mover { -40, 90, 32, 4, vx = 120, oneWay = true }
      stage:mover { -8, 70, 32, 4, vy = 120, oneWay = true }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(40, function() body:expect { x = 0, y = 84, crushed = false } end)
    end)

    --   ######
    --     v
    --     []
    --  ________
    it("crushes it against the floor for as long as they overlap, and it stays put", function()
      stage:mover { -8, 60, 32, 16, vy = 120 }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(30, function(tick) body:expect { x = 0, y = 84, crushed = tick >= 5 and tick < 20 } end)
    end)

    it("lets it go when the press lifts", function()
      local press, body = stage:mover { -8, 60, 32, 16, vy = 120 }, stage:body { 0, 84, contacts = true }
      stage:tick(8)
      press:set { vy = 0 }
      stage:tick(5, function() body:expect { x = 0, y = 84, crushed = true } end)
      press:set { vy = -120 }
      stage:tick(10, function(tick) body:expect { x = 0, y = 84, crushed = tick < 4 } end)
    end)

    it("does not throw out a crushed body that has no contacts either", function()
      stage:mover { -8, 60, 32, 16, vy = 120 }
      local body = stage:body { 0, 84 }
      stage:tick(30, function() body:expect { x = 0, y = 84 } end)
    end)

    it("holds a crushed body still on that axis", function()
      stage:mover { -8, 60, 32, 16, vy = 120 }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(6)
      body:hold { vy = -300 }
      stage:tick(5, function() body:expect { y = 84, crushed = true } end)
    end)

    it("crushes it against a wall", function()
      stage:solid { 20, 0, 2, 100 }
      stage:mover { -32, 60, 32, 40, vx = 120 }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(15, function(tick) body:expect { x = math.min(4, 2 * tick), y = 84, crushed = tick > 2 } end)
    end)

    it("does not squeeze a body of no width out through the floor", function()
      stage.tolerance = 1e-8
      stage:solid { 10, 0, 9, 100 }
      stage:mover { -28, 0, 28, 100, vx = 120 }
      local body = stage:body { 1, 94, 0, 6, d = 16 }
      stage:tick(8, function() body:expect { feet = 100 } end)
      body:expect { x = 10 }
    end)

    it("crushes a rider against a ceiling", function()
      stage:solid { -50, 0, 100, 2 }
      stage:mover { -8, 22, 32, 40, vy = -120 }
      local body = stage:body { 0, 6, contacts = true }
      stage:tick(15, function(tick) body:expect { x = 0, y = math.max(2, 6 - 2 * tick), crushed = tick > 2 } end)
    end)

    it("crushes it against another mover", function()
      stage:mover { -42, 60, 40, 40, vx = 60 }
      stage:mover { 18, 60, 40, 40, vx = -60 }
      local body = stage:body { 0, 84, contacts = true }
      stage:tick(8, function(tick) body:expect { y = 84, crushed = tick > 2 } end)
    end)
  end)
end
