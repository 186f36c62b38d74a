local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = false, dimensions = 2 } do
  describe(frame.name, function()
    it("lands on a floor and keeps running", function()
      local stage = Stage.new(frame)
      stage:solid { 0, 100, 320, 16 }
      local body = stage:body { 8, 0, 12, 14, vx = 60 }
      stage:tick(60)
      body:expect { x = 68, y = 86, vx = 60, vy = 0, onGround = true }
    end)

    it("stops at a ceiling without standing on it", function()
      local stage = Stage.new(frame)
      stage:solid { 0, 0, 100, 16 }
      local body = stage:body { 0, 18, vy = -300, onGround = true }
      stage:tick()
      body:expect { y = 16, vy = 0, onGround = false }
    end)

    --   []-->  .-----.
    --        .-+--.  |     The target box overlaps both; the nearer face wins in either order.
    it("is held back by the solid that holds it back furthest", function()
      for _, faces in ipairs { { 20, 24 }, { 24, 20 } } do
        local stage = Stage.new(frame, { gravity = 0 })
        stage:solid { faces[1], 0 }
        stage:solid { faces[2], 0 }
        local body = stage:body { 0, 0, vx = 720 }
        stage:tick()
        body:expect { x = 4, vx = 0 }
      end
    end)

    --   []
    --     `-> ####    Level first, then down: it lands on the block rather than hitting its side.
    it("moves along x first, and along y from there", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 18, 18 }
      local body = stage:body { 0, 0, vx = 300, vy = 300 }
      stage:tick()
      body:expect { x = 5, y = 2, vx = 300, vy = 0, onGround = true }
    end)

    it("takes touching for no hit, and a millionth for one", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 17, -100, 16, 200 }
      local touching, overlapping = stage:body { 0, 0, vx = 60 }, stage:body { 1e-6, 0, vx = 60 }
      stage:tick()
      touching:expect { x = 1, vx = 60 }
      overlapping:expect { x = 1, vx = 0 }
    end)

    it("sends a body that starts inside a solid out backwards", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 0, 0, 100, 16 }
      local body = stage:body { 10, -4, vx = -60 }
      stage:tick()
      body:expect { x = 100, y = -4, vx = 0 }
    end)

    it("leaves onGround alone while there is no vertical move", function()
      local stage = Stage.new(frame, { gravity = 0 })
      local floating = stage:body { 0, 0, vx = 60, onGround = true }
      stage:tick()
      floating:expect { onGround = true }
      floating:set { vy = 1 }
      stage:tick()
      floating:expect { onGround = false }
    end)

    it("lets a fast body through a thin floor", function()
      local stage = Stage.new(frame)
      stage:solid { -50, 100, 100, 4 }
      local body = stage:body { 0, 91, 12, 8, vy = 900 }
      stage:tick()
      body:expect { y = 106, onGround = false }
    end)

    it("moves only entities that have all four components", function()
      for _, def in ipairs { K.VelocityDef, K.ShapeAabbDef, K.GroundedDef } do
        local stage = Stage.new(frame)
        local partial, whole = stage:body { 0, 0 }, stage:body { 0, 0 }
        local before = partial:get(K.PositionDef).y
        stage:store(def):delete(partial.id)
        stage:tick()
        assert.equal(before, partial:get(K.PositionDef).y)
        whole:expect { vy = 20 }
      end
    end)

    it("moves only members of dynamicTag when there is one", function()
      local stage = Stage.new(frame, { dynamicTag = Stage.Dynamic })
      local held, free = stage:body { 0, 0 }, stage:body { 0, 0 }
      stage.dynamics:delete(held.id)
      stage:tick()
      held:expect { y = 0, vy = 0 }
      free:expect { vy = 20 }
    end)

    it("takes bodies in the order of Grounded, each seeing where earlier ones ended", function()
      local stage = Stage.new(frame, { gravity = 0 })
      local leader = stage:body { 16, 0, vx = 60, tags = { Stage.Static } }
      local follower = stage:body { 0, 0, vx = 60 }
      stage:tick()
      follower:expect { x = 1, vx = 60 }
      stage.grounded:delete(leader.id)
      stage.grounded:set(leader.id, {})
      stage:tick()
      follower:expect { x = 1, vx = 0 }
      leader:expect { x = 18 }
    end)
  end)
end
