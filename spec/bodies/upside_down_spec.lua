-- crowds_spec.lua compares whole rooms with their mirror images. These are the rules that are not symmetric.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each() do
  describe("an upside-down body in " .. frame.name, function()
    local stage, body
    before_each(function()
      stage = Stage.new(frame, { terminalVelocity = 120 })
      body = stage:body { 0, 100, body = { upsideDown = true }, contacts = true }
    end)

    it("falls up at no more than the terminal velocity, and stands on the ceiling", function()
      local ceiling = stage:solid { -50, 0, 100, 16 }
      stage:tick(10)
      body:expect { vy = -120, onGround = false }
      stage:tick(60)
      body:expect { y = 16, vy = 0, onGround = true, ground = ceiling.id, groundNy = 1, onCeiling = false }
    end)

    it("bumps its head on the floor, and can be turned back at any time", function()
      local floor = stage:solid { -50, 118, 100, 16 }
      body:set { vy = 200 }
      stage:tick()
      body:expect { feet = 118, onGround = false, ceiling = floor.id, ceilingNy = -1 }
      body:get(K.BodyDef).upsideDown = false
      stage:tick()
      body:expect { feet = 118, onGround = true, ground = floor.id }
    end)

    if frame.continuous then
      it("falls up through a one-way solid, and is stopped by it only on the way down", function()
        local ledge = stage:solid { -50, 90, 100, 4, oneWay = true }
        stage:tick(20, function() body:expect { onGround = false } end)
        body:set { vy = 1200 }
        stage:tick()
        body:expect { feet = 90, ceiling = ledge.id, onGround = false }
      end)
    end
  end)
end
