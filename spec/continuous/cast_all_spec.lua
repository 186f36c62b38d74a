local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local geometry = require("spec.support.geometry")
local seeds = require("spec.support.seeds")

for frame in frames.each { continuous = true } do
  describe("index:castAll in " .. frame.name, function()
    local stage, inside, ramp, far
    before_each(function()
      stage = Stage.new(frame)
      far, ramp = stage:solid { 80, 0, 100, 20 }, stage:solid { 30, 0, 20, 20, slope = { topLeft = 20 } }
      inside = stage:solid { -5, 0, 15, 20 }
      stage:solid { 60, 0, 5, 20, oneWay = true }
    end)

    it("lists every solid on the way, nearest first, with one that the box starts inside at 0", function()
      local hits = stage:castAll({ 0, 10, 0, 0 }, { 100, 0 })
      assert.equal(3, #hits)
      expect.near({
        { id = inside.id, t = 0, tExit = 0.1, nx = 0, ny = 0, nz = 0 },
        { id = ramp.id, t = 0.4, tExit = 0.5, nx = -0.5 ^ 0.5, ny = -0.5 ^ 0.5 },
        { id = far.id, t = 0.8, tExit = 1, nx = -1, ny = 0 },
      }, hits)
    end)

    it("lists what a box with no motion is inside", function()
      assert.same({ inside.id }, { stage:castAll({ 0, 10, 4, 4 }, { 0, 0 })[1].id })
      assert.same({}, stage:castAll({ 10, 10, 4, 4 }, { 0, 0 }))
    end)

    it("takes a list for ignore, as cast and fits do", function()
      local options = { ignore = { ramp.id, inside.id } }
      assert.equal(1, #stage:castAll({ 0, 10, 0, 0 }, { 100, 0 }, options))
      assert.equal(far.id, stage:cast({ 0, 10, 0, 0 }, { 100, 0 }, options).id)
      assert.is_true(stage:fits({ 0, 5, 50, 10 }, options))
      assert.is_false(stage:fits({ 0, 5, 50, 10 }, { ignore = {} }))
      expect.fails(function() stage:fits({ 0, 0 }, { ignore = { "x" } }) end, "ignore", "id")
      expect.fails(function() stage:fits({ 0, 0 }, { ignore = { [far.id + 5] = true } }) end, "ignore", "list")
    end)
  end)
end

for frame in frames.plain { continuous = true } do
  it("index:castAll agrees with small steps along a long way in " .. frame.name, function()
    local listed, casts = 0, 0
    seeds.each(10, function(random)
      casts = casts + 1
      local stage, solids = Stage.new(frame), {}
      for _ = 1, 150 do
        local box =
          { random:number(0, 400), random:number(0, 60), random:number(1, 60), random:number(1, 8), z = 0, d = 1 }
        box.slope = random:chance(0.4) and { topLeft = box[4] } or nil
        solids[stage:solid(box).id] = geometry.named(box)
      end
      local y, dy, hitOf, last = random:number(0, 60), random:number(-30, 30), {}, 0
      for _, hit in ipairs(stage:castAll({ 0, y, 3, 2, z = 0, d = 1 }, { 400, dy })) do
        assert(not hitOf[hit.id] and hit.t >= last)
        hitOf[hit.id], last, listed = hit, hit.t, listed + 1
      end
      for step = 0, 200 do
        local t = step / 200
        local box = { x = 400 * t, y = y + dy * t, z = 0, w = 3, h = 2, d = 1 }
        for id, solid in pairs(solids) do
          local isListed = hitOf[id] ~= nil and hitOf[id].t <= t and t <= hitOf[id].tExit
          expect.that(isListed == geometry.penetrates(box, solid, 0), "solid %d at %g", id, t)
        end
      end
    end)
    assert.is_true(listed > 2 * casts)
  end)
end
