local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("onGround in " .. frame.name, function()
    local function onFloor(options, box)
      local stage = Stage.new(frame, options)
      stage:solid { -50, 100, 100, 16 }
      return stage, stage:body(box)
    end

    it("is steady at rest, whatever the gravity, and when dt is 0", function()
      for _, gravity in ipairs { 1200, 0.001, 0 } do
        local stage, body = onFloor({ gravity = gravity }, { 0, 84 })
        stage:tick(600, function() body:expect { y = 84, onGround = true } end)
        stage.ctx.dt = 0
        stage:tick()
        body:expect { y = 84, onGround = true }
      end
    end)

    it("is set on the tick of an exact arrival", function()
      local stage, body = onFloor({ gravity = 0 }, { 0, 82, vy = 120 })
      stage:tick()
      body:expect { feet = 100, onGround = true }
    end)

    it("is cleared a millionth above the floor", function()
      local stage, body = onFloor({ gravity = 0 }, { 0, 84 - 1e-6, onGround = true })
      stage:tick()
      body:expect { onGround = false }
    end)

    it("is cleared on the tick of a jump", function()
      local stage, body = onFloor({}, { 0, 84, vy = -80, onGround = true })
      stage:tick()
      body:expect { feet = 99, onGround = false }
    end)

    it("lasts until the body's heel leaves a ledge", function()
      local stage, body = onFloor({}, { 40, 84, vx = 60 })
      stage:tick(9, function() body:expect { onGround = true } end)
      stage:tick()
      body:expect { x = 50, onGround = false }
    end)
  end)
end
