local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("index:cast in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame) end)

    local function hits(expected, ...) expect.near(expected, stage:cast(...), stage.tolerance) end

    it("gives the first solid on the way, with the time and its normal", function()
      stage:solid { 80, 0 }
      local near = stage:solid { 41, 0 }
      hits({ id = near.id, t = 0.25, nx = -1, ny = 0, nz = 0 }, { 0, 0 }, { 100, 0 })
      hits({ id = near.id, t = 0.5, nx = 0, ny = 1, nz = 0 }, { 30, 66 }, { 10, -100 })
    end)

    it("gives nil for what is out of reach, behind or alongside", function()
      stage:solid { 41, 0 }
      for _, case in ipairs { { 0, 24 }, { 0, -100 }, { 16, 100 }, { 0, 0 } } do
        assert.is_nil(stage:cast({ 0, case[1] }, { case[2], 0 }))
      end
    end)

    it("hits at once what it touches and moves into, but not what it leaves", function()
      local floor = stage:solid { -50, 0.3, 100, 1 }
      hits({ id = floor.id, t = 0, ny = -1 }, { 0, 0.1, 1, 0.2 }, { 3, 1 })
      assert.is_nil(stage:cast({ 0, 0.1, 1, 0.2 }, { 3, -1 }))
    end)

    it("casts a ray when the box has no size, over any distance", function()
      local wall = stage:solid { 1e9, -8, 1, 16 }
      hits({ id = wall.id, t = 0.001, nx = -1 }, { 0, 0, 0, 0 }, { 1e12, 0 })
    end)

    it("does not let a ray through the seam between two tiles", function()
      stage:solid { 0, 100 }
      stage:solid { 16, 100 }
      hits({ t = 0.5, ny = -1 }, { 16, 0, 0, 0 }, { 0, 200 })
    end)

    it("meets a slope at its face", function()
      local ramp = stage:solid { 0, 0, 40, 30, slope = { topLeft = 30 } }
      hits({ id = ramp.id, t = 0.25, nx = -0.6, ny = -0.8 }, { 20, -10, 0, 0 }, { 0, 100 })
      hits({ id = ramp.id, t = 0.3, nx = -0.6, ny = -0.8 }, { -26, -1 }, { 100, 0 })
      hits({ id = ramp.id, t = 0.1, nx = 1, ny = 0 }, { 50, 10 }, { -100, 0 })
      assert.is_nil(stage:cast({ 0, 10, 4, 4 }, { 12, -9 }))
    end)

    it("meets a one-way solid only from above", function()
      local ledge = stage:solid { 0, 50, 64, 16, oneWay = true }
      hits({ id = ledge.id, t = 0.34, ny = -1 }, { 8, 0 }, { 0, 100 })
      assert.is_nil(stage:cast({ 8, 100 }, { 0, -100 }))
      assert.is_nil(stage:cast({ -50, 50 }, { 100, 1 }))
    end)

    it("skips the ignored solid, and those outside the mask", function()
      local shooter = stage:solid { 20, 0 }
      local glass, wall = stage:solid { 40, 0, filter = { category = 2 } }, stage:solid { 60, 0 }
      hits({ id = glass.id }, { 0, 0 }, { 100, 0 }, { ignore = shooter.id })
      hits({ id = wall.id }, { 0, 0 }, { 100, 0 }, { ignore = shooter.id, mask = 1 })
      assert.is_nil(stage:cast({ 0, 0 }, { 100, 0 }, { mask = 4 }))
    end)
  end)

  describe("index:fits in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame) end)

    it("says whether a crouching body can stand up", function()
      stage:solid { -50, 100, 100, 16 }
      stage:solid { -50, 64, 100, 16 }
      local hero = stage:body { 0, 88, 12, 12, tags = { Stage.Static } }
      assert.is_true(stage:fits({ 0, 80, 12, 20 }, { ignore = hero.id }))
      assert.is_false(stage:fits({ 0, 76, 12, 24 }, { ignore = hero.id }))
      assert.is_false(stage:fits { 0, 80, 12, 20 })
    end)

    it("finds room in what a slope cuts away", function()
      stage:solid { 0, 0, 32, 64, slope = { topLeft = 32, bottomLeft = 32 } }
      assert.same({ true, true }, { stage:fits { 0, 0 }, stage:fits { 0, 48 } })
      assert.same({ false, false }, { stage:fits { 0, 1e-5 }, stage:fits { 1e-5, 48 } })
    end)

    it("finds room in one-way solids, and in those outside the mask", function()
      stage:solid { 0, 8, oneWay = true }
      stage:solid { 100, 0, filter = { category = 2 } }
      assert.is_true(stage:fits { 0, 0 })
      assert.same({ true, false }, { stage:fits({ 100, 0 }, { mask = 1 }), stage:fits({ 100, 0 }, { mask = 3 }) })
    end)
  end)
end

for frame in frames.plain { continuous = true } do
  describe("cast and fits in " .. frame.name, function()
    it("refuse bad arguments", function()
      local stage = Stage.new(frame)
      local index = stage:index()
      expect.raises(function() index:cast() end, "cast", "nil")
      expect.raises(function() index:fits("here") end, "fits", "here")
      expect.fails(function() stage:cast({ 0, 0 }, { 0 / 0, 0 }) end, "cast", "NaN")
      expect.fails(function() stage:fits { 0, 0, 4, -4 } end, "fits", frame.dimensions == 2 and "-4" or "-2")
      expect.fails(function() stage:cast({ 0, 0 }, { 1, 0 }, { ignored = 1 }) end, "cast", "unknown", "ignored")
      expect.fails(function() stage:fits({ 0, 0 }, { ignore = "hero" }) end, "fits", "ignore", "hero")
      expect.fails(function() stage:fits({ 0, 0 }, { mask = 1.5 }) end, "fits", "mask", "1.5")
    end)
  end)
end
