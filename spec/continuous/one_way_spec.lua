local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("a one-way solid in " .. frame.name, function()
    local stage, ledge

    --  ========   100
    --
    --  ________   160
    before_each(function()
      stage = Stage.new(frame)
      ledge = stage:solid { 0, 100, 64, 16, oneWay = true }
      stage:solid { -200, 160, 400, 16 }
    end)

    it("stops a fall from above, at any speed", function()
      local body = stage:body { 8, -100, vy = 900, contacts = true }
      stage.ctx.dt = 1
      stage:tick()
      body:expect { feet = 100, onGround = true, ground = ledge.id }
    end)

    it("does not catch a jump that falls short of its top", function()
      local body, peak = stage:body { 8, 144, vy = -360, contacts = true }, math.huge
      stage:tick(60, function()
        body:expect { onCeiling = false }
        peak = math.min(peak, body:state().feet)
      end)
      assert.near(109, peak, stage.tolerance)
      body:expect { feet = 160 }
    end)

    it("catches a jump that clears it, but not on the way up", function()
      local body = stage:body { 8, 144, vy = -420 }
      stage:tick(20, function() body:expect { onGround = false } end)
      stage:tick(40)
      body:expect { feet = 100, onGround = true }
    end)

    it("is no wall", function()
      local body = stage:body { -20, 100, 16, 60, vx = 120 }
      stage:tick(60)
      body:expect { x = 100, feet = 160 }
    end)

    it("can be walked onto from solid ground at its level", function()
      stage:solid { -64, 100, 64, 16 }
      stage:solid { 64, 100, 64, 16 }
      local body = stage:body { -30, 84, vx = 120 }
      stage:tick(60, function() body:expect { feet = 100, vx = 120, onGround = true } end)
    end)

    it("lets a body through while dropThrough is set, as far as the solid floor", function()
      local body = stage:body { 8, 84, body = { dropThrough = true }, onGround = true }
      stage:tick(60)
      body:expect { feet = 160, onGround = true }
    end)

    it("needs dropThrough for one tick only, and the next one down still holds", function()
      stage:solid { 0, 108, 64, 4, oneWay = true }
      local body = stage:body { 8, 84, body = { dropThrough = true }, onGround = true }
      stage:tick()
      body:get(K.BodyDef).dropThrough = false
      stage:tick(30)
      body:expect { feet = 108, onGround = true }
    end)

    it("becomes solid when it loses the tag", function()
      local body = stage:body { 8, 144, vy = -420 }
      stage:tick()
      stage:tag(K.OneWayTag):delete(ledge.id)
      stage:tick(4)
      body:expect { y = 116 }
    end)

    describe("that slopes", function()
      before_each(function() stage:solid { 100, 128, 64, 32, slope = { topLeft = 32 }, oneWay = true } end)

      it("is walked up from its foot", function()
        local body = stage:body { 74, 144, vx = 60 }
        stage:tick(50, function() body:expect { onGround = true } end)
        body:expect { right = 140, feet = 140 }
      end)

      it("is walked through from behind", function()
        local body = stage:body { 170, 144, vx = -120 }
        stage:tick(50, function() body:expect { feet = 160, vx = -120 } end)
      end)
    end)
  end)
end
