local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

local Guest = K.defineTag("guest")

for frame in frames.each { continuous = true } do
  describe("a mover in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame, { moverTag = Stage.Mover }) end)

    it("keeps its course, whatever gravity and solids say", function()
      stage:solid { 20, 0 }
      local mover = stage:mover { 0, 0, vx = 60 }
      stage:tick(60)
      mover:expect { x = 60, y = 0, vx = 60, vy = 0 }
    end)

    it("stands still without moverTag", function()
      stage.system = stage:newSystem()
      local mover = stage:mover { 0, 0, vx = 60 }
      stage:tick()
      mover:expect { x = 0 }
    end)

    it("carries a rider from the first tick, without changing the rider's velocity", function()
      local mover = stage:mover { 0, 100, 200, 8, vx = 60, vy = -30 }
      local idle, walking = stage:body { 10, 84, contacts = true }, stage:body { 10, 84, vx = 120 }
      stage:tick(30, function(tick)
        idle:expect { x = 10 + tick, feet = 100 - tick / 2, vx = 0, vy = 0, onGround = true, ground = mover.id }
        walking:expect { x = 10 + 3 * tick, vx = 120, onGround = true }
      end)
    end)

    it("carries a rider once when it stands on two", function()
      stage:mover { 0, 100, vx = 60 }
      stage:mover { 16, 100, vx = 60 }
      local rider = stage:body { 8, 84 }
      stage:tick(10)
      rider:expect { x = 18 }
    end)

    it("does not carry a body that is jumping, hovering or filtered out", function()
      stage:mover { 0, 100, 200, 8, vx = 60 }
      local jumping, hovering = stage:body { 10, 84, vy = -300, onGround = true }, stage:body { 10, 83.9 }
      local ghost = stage:body { 10, 84, filter = { mask = 0 } }
      stage:tick()
      for _, body in ipairs { jumping, hovering, ghost } do
        body:expect { x = 10 }
      end
    end)

    it("lifts a rider on a one-way top", function()
      stage:mover { 0, 200, 64, 4, vy = -120, oneWay = true }
      local rider = stage:body { 8, 184 }
      stage:tick(60, function() rider:expect { onGround = true } end)
      rider:expect { feet = 80 }
    end)

    it("with a one-way top catches a falling body that it rises past within a tick", function()
      stage:mover { 0, 200, 64, 4, vy = -600, oneWay = true }
      local body = stage:body { 8, 181, vy = 60 }
      stage:tick()
      body:expect { feet = 190, onGround = true }
    end)

    it("keeps a rider on a lift that goes up and down", function()
      stage.system = stage:newSystem { gravity = 26, terminalVelocity = 45, moverTag = Stage.Mover }
      local lift, rider = stage:mover { -2, 0, 4, 0.5, d = 4, vy = -3 }, stage:body { -0.3, -1.8, 0.6, 1.8 }
      stage:tick(600, function(tick)
        rider:expect { centre = 0, feet = lift:state().y, onGround = true }
        if tick % 60 == 0 then lift:set { vy = -lift:state().vy } end
      end)
    end)

    it("keeps a rider while it drops faster than a fall", function()
      stage:mover { 0, 100, 64, 8, vy = 3000 }
      local rider = stage:body { 8, 84 }
      stage:tick(10, function(tick) rider:expect { feet = 100 + 50 * tick, onGround = true } end)
    end)

    it("keeps a rider in place on its slope", function()
      stage:mover { 0, 100, 64, 32, slope = { topLeft = 32 }, vx = 90, vy = 30 }
      local rider = stage:body { 16, 100 }
      stage:tick(60, function(tick) rider:expect { x = 16 + 1.5 * tick, feet = 116 + tick / 2, onGround = true } end)
    end)

    --        []  #
    --  ==========#===>
    it("slides on under a rider that a wall holds back", function()
      local mover, rider = stage:mover { 0, 100, 200, 8, vx = 60 }, stage:body { 100, 84, contacts = true }
      stage:solid { 130, 0, 16, 99 }
      stage:tick(60, function() rider:expect { crushed = false, onGround = true } end)
      rider:expect { x = 114 }
      mover:expect { x = 60 }
    end)

    it("leaves a rider on the floor that it sinks through", function()
      stage:solid { -100, 110, 300, 16 }
      stage:mover { 0, 100, 64, 8, vy = 180 }
      local rider = stage:body { 8, 84, contacts = true }
      stage:tick(20, function() rider:expect { crushed = false, onGround = true } end)
      rider:expect { feet = 110 }
    end)

    it("carries the bodies of a second system, and is moved once", function()
      local mover, rider = stage:mover { 0, 100, 200, 8, vx = 60, vy = 120 }, stage:body { 10, 84 }
      stage:tag(Guest):add(rider.id)
      stage.dynamics:delete(rider.id)
      stage.system = stage:newSystem { moverTag = Stage.Mover, dynamicTag = Stage.Dynamic }
      local second = stage:newSystem { name = "guests", dynamicTag = Guest }
      stage:tick(10, function() second.run(stage.ctx) end)
      mover:expect { x = 10, y = 120 }
      rider:expect { x = 20, feet = 120, onGround = true }
    end)
  end)
end
