local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each() do
  describe(frame.name, function()
    it("adds gravity before it moves", function()
      local stage = Stage.new(frame)
      local body = stage:body { 0, 0, vx = 60 }
      stage:tick(3)
      body:expect { x = 3, y = 2, vx = 60, vy = 60, onGround = false }
    end)

    it("caps a fall in the same tick, but never a rise", function()
      local stage = Stage.new(frame)
      local falling, rising = stage:body { 0, 0, vy = 5000 }, stage:body { 0, 0, vy = -6020 }
      stage:tick()
      falling:expect { y = 15, vy = 900 }
      rising:expect { y = -100, vy = -6000 }
    end)
  end)
end
