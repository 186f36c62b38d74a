-- Numbers that are legal, but far larger or smaller than a level's.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

local Lava = K.defineTag("lava")
local flat = frames.plain { continuous = true, dimensions = 2 }()

for _, size in ipairs { 1e18, 1e300 } do
  describe(("a box %g wide and high"):format(size), function()
    it("overlaps what lies just inside its near corner", function()
      local huge, small = { x = 0, y = 0, w = size, h = size }, { x = 4, y = 4, w = 8, h = 8 }
      assert.is_true(K.aabbVsAabb(huge, small))
      assert.is_true(K.aabbVsAabb(small, huge))
    end)

    it("finds that in an index, but not what it only touches", function()
      local stage = Stage.new(flat)
      local inside = stage:solid { 0, 0 }
      stage:solid { -16, 0 }
      assert.same({ inside.id }, stage:query { 0, 0, size, size })
      assert.is_false(stage:fits { 0, 0, size, size })
    end)

    it("is entered as either member of a trigger", function()
      local stage = Stage.new(flat)
      stage:zone { -size / 2, 500, size, size, tags = { Lava } }
      stage:body { 0, 490 }
      for _, tags in ipairs { { Lava, Stage.Dynamic }, { Stage.Dynamic, Lava } } do
        local entered = 0
        K.makeTriggerSystem({ a = tags[1], b = tags[2], onEnter = function() entered = entered + 1 end }).run(stage.ctx)
        assert.equal(1, entered)
      end
    end)
  end)
end

describe("a sweep that drifts sideways by next to nothing", function()
  it("does not hit a wall that begins far beyond its end", function()
    local box, motion = { x = 0, y = 0, w = 4, h = 4 }, { x = 1e-11, y = 1 }
    assert.is_false(K.aabbVsAabbSwept(box, motion, { x = 4, y = 20, w = 4, h = 400 }).hit)

    local stage = Stage.new(flat)
    stage:solid { 4, 20, 4, 400 }
    assert.is_nil(stage:cast({ 0, 0, 4, 4 }, { 1e-11, 1 }))
  end)
end)

describe("a rebound at nearly the largest number", function()
  it("leaves a world that can be saved and loaded", function()
    local stage = Stage.new(flat, { topDown = true, gravity = 0, terminalVelocity = math.huge })
    stage:solid { 20, -20, 64, 64, slope = { topLeft = 64 } }
    local ball = stage:body { 0, 0, vx = 1.5e308, body = { bounce = 1 } }
    local ticked, message = pcall(stage.tick, stage)
    assert.is_true(ticked or message:find("overflow") ~= nil)
    local state = ball:state()
    assert.is_true(math.abs(state.vx) < math.huge and math.abs(state.vy) < math.huge)
    assert.is_true(stage.world:deserialize(stage.world:serialize()))
  end)
end)

for frame in frames.plain { continuous = true } do
  describe("in " .. frame.name, function()
    it("a body that shrinks to nothing beside a wall moves alike with the index and a closure", function()
      local function play(broadphase)
        local stage = Stage.new(frame, { broadphase = broadphase })
        stage:solid { 50, 0, 16, 100 }
        local body = stage:body { 34, 20, vx = -120 }
        stage:tick()
        body:set { x = 50, w = 0 }
        stage:tick()
        return body:bits()
      end
      assert.equal(play(Stage.listSolids), play())
    end)

    it("the largest step height is no overflow", function()
      local stage = Stage.new(frame, { stepHeight = 1e308, broadphase = Stage.listSolids })
      stage:solid { -100, 100, 200, 16 }
      local body = stage:body { 0, 84, vx = 60, body = { stepScale = 2 } }
      stage:tick()
      body:expect { x = 1, feet = 100, onGround = true }
    end)

    it("a body stays on a slope whose ends are a billion away", function()
      local stage = Stage.new(frame)
      stage:solid { -1e9, -3e8, 2e9, 6e8, slope = { topLeft = 6e8 } }
      local body = stage:body { 0, -30, 12, 14 }
      stage:tick(30)
      body:hold { vx = 97 }
      stage:tick(200, function() body:expect { onGround = true } end)
    end)
  end)
end

describe("a step a billion high", function()
  it("is climbed, though its last overlap is lost in the rounding of the rise", function()
    for _, top in ipairs { 0.1, 0.3, 0.7 } do
      local stage = Stage.new(flat, { stepHeight = 1e10 })
      stage:solid { -100, 1e9, 200, 16 }
      stage:solid { 20, top, 16, 1e9 }
      local body = stage:body { 0, 1e9 - 16, vx = 600 }
      stage:tick()
      body:expect { x = 10, feet = top, onGround = true }
    end
  end)
end)
