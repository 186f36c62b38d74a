-- Boxes here are seen from the side, with y pointing down: see spec/support/stage.lua.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = false, dimensions = 3 } do
  describe(frame.name, function()
    it("lands, and slides along a wall", function()
      local stage = Stage.new(frame)
      stage:solid { -100, 100, 300, 16 }
      stage:solid { 40, 0, 16, 100 }
      local body = stage:body { 0, 70, z = 0, vx = 60, vz = 30 }
      stage:tick(60)
      body:expect { x = 24, feet = 100, z = 30, vx = 0, vy = 0, vz = 30, onGround = true }
    end)

    it("clears onGround every tick", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { -100, 100, 300, 16 }
      local body = stage:body { 0, 84, onGround = true }
      stage:tick()
      body:expect { feet = 100, onGround = false }
    end)

    it("pushes a resting body out along the shallowest axis only", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 0, 0, 100, 100 }
      local inFloor, inWall = stage:body { 10, -12, vx = -60 }, stage:body { -13, 40, vy = 60 }
      local inCeiling = stage:body { 40, 98 }
      stage:tick()
      inFloor:expect { x = 9, y = -16, vx = -60, onGround = true }
      inWall:expect { x = -16, y = 41, vy = 60, onGround = false }
      inCeiling:expect { y = 100, onGround = false }
    end)

    it("gives a tie to the axis being moved along", function()
      local stage = Stage.new(frame, { gravity = 0 })
      stage:solid { 0, 0, 100, 100 }
      local body = stage:body { -12, -12 }
      stage:tick()
      body:expect { x = -16, y = -12, onGround = false }
    end)

    it("moves a body without Grounded3, but none without dynamicTag", function()
      local stage = Stage.new(frame)
      stage:solid { -100, 100, 300, 16 }
      local drone, held = stage:body { 0, 70 }, stage:body { 0, 70 }
      stage.grounded:delete(drone.id)
      stage.dynamics:delete(held.id)
      stage:tick(30)
      drone:expect { feet = 100, vy = 0 }
      held:expect { y = 70, vy = 0 }
      assert.is_false(stage.grounded:has(drone.id))
    end)

    it("takes bodies in the order of dynamicTag, and never moves what they hit", function()
      local stage = Stage.new(frame, { gravity = 0 })
      local leader = stage:body { 16, 0, vx = 60, tags = { Stage.Static } }
      local follower = stage:body { 0, 0, vx = 60 }
      stage:tick()
      follower:expect { x = 1, vx = 60 }
      stage.dynamics:delete(leader.id)
      stage.dynamics:add(leader.id)
      stage:tick()
      follower:expect { x = 1, vx = 0 }
      leader:expect { x = 18, vx = 60 }
    end)

    --   []-->  ______
    --  _______|
    describe("at a step", function()
      local function approach(rise, options, body)
        local stage = Stage.new(frame, options)
        stage:solid { -100, 100, 300, 16 }
        stage:solid { 16, 100 - rise, 100, rise }
        return stage, stage:body(body or { 0, 84, vx = 60, onGround = true })
      end

      it("climbs up to stepHeight without losing speed", function()
        local stage, body = approach(5, { stepHeight = 5 })
        stage:tick()
        body:expect { x = 1, feet = 95, vx = 60, vy = 0, onGround = true }
      end)

      it("is blocked by a higher one, or with no stepHeight", function()
        for _, options in ipairs { { stepHeight = 4.999999 }, {} } do
          local stage, body = approach(5, options)
          stage:tick()
          body:expect { x = 0, feet = 100, vx = 0 }
        end
      end)

      it("is blocked when it was not on the ground, or has no Grounded3", function()
        local stage, airborne = approach(5, { stepHeight = 5 }, { 0, 84, vx = 60 })
        local drone = stage:body { 0, 84, vx = 60 }
        stage.grounded:delete(drone.id)
        stage:tick()
        airborne:expect { x = 0, vx = 0 }
        drone:set { vx = 60 }
        stage:tick()
        drone:expect { x = 0, vx = 0 }
      end)

      it("keeps a jump that began on the same tick", function()
        local stage, body = approach(5, { stepHeight = 5 }, { 0, 84, vx = 60, vy = -200, onGround = true })
        stage:tick()
        body:expect { x = 1, feet = 92, vy = -180, onGround = true }
      end)

      it("does not look for headroom", function()
        local stage, body = approach(5, { stepHeight = 5 })
        stage:solid { -100, 60, 300, 20 }
        stage:tick()
        body:expect { x = 1, y = 80, vx = 60 }
      end)
    end)
  end)
end

describe("push-out 3D with a game's own components", function()
  local Transform = K.defineComponent("transform", { { "name", "string" }, "z", "yaw", "x", "y" })
  local Motion = K.defineComponent("motion", { "vy", { "spin", "integer", 7 }, "vz", "vx" })

  it("finds the fields by name, among others, and follows them with its index", function()
    local world = K.newWorld()
    local transforms, motions = world:registerComponent(Transform), world:registerComponent(Motion)
    world:registerComponent(K.ShapeAabb3Def)
    world:registerComponent(K.Grounded3Def)
    world:registerTag(Stage.Static)
    world:registerTag(Stage.Dynamic)
    local floor = world:spawn {
      [Transform] = { x = 0, y = -500, z = 0, yaw = 0 },
      [K.ShapeAabb3Def] = { w = 20, h = 2, d = 20 },
      [Stage.Static] = true,
    }
    local body = world:spawn {
      [Transform] = { name = "hero", x = 0, y = 2, z = 0, yaw = 90 },
      [Motion] = { vx = 1, vy = 0, vz = -2 },
      [K.ShapeAabb3Def] = { w = 1, h = 2, d = 1 },
      [Stage.Dynamic] = true,
    }
    local system = K.makeKinematics3DSystem {
      gravity = 26,
      terminalVelocity = 45,
      staticTag = Stage.Static,
      dynamicTag = Stage.Dynamic,
      positionDef = Transform,
      velocityDef = Motion,
    }
    for _ = 1, 64 do
      system.run { world = world, dt = 1 / 64 }
      transforms:get(floor).y = -1
    end
    assert.same({ "hero", -2, 90, 1, 1 }, { transforms:read(body) })
    assert.same({ 0, 7, -2, 1 }, { motions:read(body) })
  end)
end)
