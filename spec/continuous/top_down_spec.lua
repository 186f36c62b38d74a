local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true, dimensions = 2 } do
  describe("topDown in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame, { topDown = true, gravity = false, terminalVelocity = false }) end)

    it("has no gravity and no speed limit", function()
      local idle, fast = stage:body { 0, 0 }, stage:body { 0, 0, vy = 6000 }
      stage:tick()
      idle:expect { y = 0, vy = 0 }
      fast:expect { y = 100, vy = 6000 }
    end)

    it("takes every side for a wall, and slides along it", function()
      local block = stage:solid { 0, 0, 100, 100 }
      local north = stage:body { 40, -18, vx = 60, vy = 240, contacts = true }
      local south = stage:body { 40, 102, vx = 60, vy = -240, contacts = true }
      local west = stage:body { -18, 40, vx = 240, vy = 60, contacts = true }
      stage:tick()
      north:expect { x = 41, y = -16, vx = 60, vy = 0, wallNy = -1 }
      south:expect { x = 41, y = 100, vx = 60, vy = 0, wallNy = 1 }
      west:expect { x = -16, y = 41, vx = 0, vy = 60, wallNx = -1 }
      for _, body in ipairs { north, south, west } do
        body:expect { onWall = true, wall = block.id, onGround = false, onCeiling = false, ground = false }
      end
    end)

    for _, height in ipairs { 100, 400, 1600 } do
      it(
        "slides along a wall of gradient " .. height / 400 .. ", from either axis and no faster than it walks",
        function()
          stage:solid { 0, 0, 400, height, slope = { topLeft = height } }
          for _, velocity in ipairs { { vx = 120, vy = 0 }, { vx = 0, vy = 120 } } do
            local body = stage:body({ 184, height / 2 - 16, contacts = true }):hold(velocity)
            local last = body:state()
            stage:tick(20, function()
              local now = body:state()
              local dx, dy = now.x - last.x, now.y - last.y
              expect.that(dx * velocity.vx + dy * velocity.vy > 1, "stuck at %g, %g", now.x, now.y)
              expect.that(dx * dx + dy * dy <= 4 + 1e-6, "moved by %g, %g", dx, dy)
              body:expect { feet = height - now.right * height / 400, onWall = true, onGround = false }
              last = now
            end)
            body:destroy()
          end
        end
      )
    end

    --  ''--..
    --  []->  :>
    --  ..--''
    it("comes to rest in a funnel", function()
      stage:solid { 0, -50, 100, 50, slope = { bottomLeft = 50 } }
      stage:solid { 0, 0, 100, 50, slope = { topLeft = 50 } }
      local body = stage:body({ 0, 10 }):hold { vx = 240, vy = 0 }
      stage:tick(60)
      stage:tick(10, function() body:expect { right = 84, y = -8 } end)
    end)

    it("does not cling to a wall that falls away", function()
      stage:solid { 0, 0, 100, 50, slope = { topRight = 50 } }
      local body = stage:body { 0, -16, vx = 120 }
      stage:tick(10)
      body:expect { x = 20, y = -16 }
    end)

    it("lets a mover push a body, but carry none", function()
      stage.system = stage:newSystem { topDown = true, gravity = 0, moverTag = Stage.Mover }
      stage:mover { 0, 0, 32, 32, vx = 60 }
      local beside, ahead = stage:body { 8, -16 }, stage:body { 32, 8 }
      stage:tick(10)
      beside:expect { x = 8 }
      ahead:expect { x = 42 }
    end)
  end)
end
