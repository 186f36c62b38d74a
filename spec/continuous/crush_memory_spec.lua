local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.plain { continuous = true } do
  describe("a crushed body that is taken out of play in " .. frame.name, function()
    it("is not held by a mover that it is later put into", function()
      local stage = Stage.new(frame, { moverTag = Stage.Mover })
      stage:solid { -100, 100, 200, 16 }
      local victim, press = stage:body { 0, 84, contacts = true }, stage:mover { 0, 66, vy = 60 }
      stage:tick(5)
      victim:expect { crushed = true }

      stage.grounded:delete(victim.id)
      stage.dynamics:delete(victim.id)
      press:destroy()
      stage:tick(3)

      stage:mover { 40, 0, 64, 16 }
      stage.grounded:set(victim.id, {})
      stage.dynamics:add(victim.id)
      victim:set { x = 60, y = -14 }
      stage:tick()
      victim:expect { feet = 0, crushed = false, onGround = true }
    end)
  end)
end
