local K = require("kinematics")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")

--- Each helper, with a way to make its boxes and vectors from the same flat description.
local spaces = {
  aabbVsAabb = {
    box = function(x, y, w, h) return { x = x, y = y, w = w, h = h } end,
    vector = function(x, y) return { x = x, y = y } end,
  },
  aabb3VsAabb3 = {
    box = function(x, y, w, h)
      return { center = { x = x + w / 2, y = y + h / 2, z = 0 }, half = { x = w / 2, y = h / 2, z = 1 } }
    end,
    vector = function(x, y) return { x = x, y = y, z = 0 } end,
  },
}

for name, space in pairs(spaces) do
  local box, vector = space.box, space.vector

  describe(name, function()
    local overlaps = K[name]

    it("needs an overlap on every axis", function()
      assert.is_true(overlaps(box(0, 0, 10, 10), box(9, 9, 10, 10)))
      assert.is_true(overlaps(box(0, 0, 10, 10), box(4, 4, 0, 0)))
      assert.is_false(overlaps(box(0, 0, 10, 10), box(5, 11, 10, 10)))
      assert.is_false(overlaps(box(0, 0, 10, 10), box(-11, 5, 10, 10)))
    end)

    it("does not count touching, however it rounds, but counts a millionth", function()
      for _, origin in ipairs { 0, 70000 } do
        for tenths = 1, 200 do
          local first = box(origin + 0.1, 0, tenths / 10, 1)
          local edge = origin + (tenths + 1) / 10
          expect.that(not overlaps(first, box(edge, 0, 1, 1)), "overlaps at %.17g", edge)
          expect.that(overlaps(first, box(edge - 1e-6, 0, 1, 1)), "misses at %.17g", edge)
        end
      end
    end)

    it("refuses what is not a box", function()
      expect.raises(function() overlaps(box(0, 0, 1, 1)) end, name, "b", "nil")
      expect.raises(function() overlaps({}, box(0, 0, 1, 1)) end, name, "nil")
      expect.raises(function() overlaps(box(0, 0 / 0, 1, 1), box(0, 0, 1, 1)) end, name, "y", "NaN")
      expect.raises(
        function() overlaps(box(0, 0, 1, 1), box(0, 0, -2, 1)) end,
        name,
        name == "aabbVsAabb" and "-2" or "-1"
      )
    end)
  end)

  describe(name .. "Swept", function()
    local swept, target = K[name .. "Swept"], box(20, 20, 10, 10)
    local function hit(t, nx, ny) return { hit = true, tEntry = t, normal = vector(nx, ny) } end
    local miss = { hit = false, tEntry = 1, normal = vector(0, 0) }

    it("gives the time and the normal of the first touch, from every side", function()
      assert.same(hit(0.25, -1, 0), swept(box(0, 20, 10, 10), vector(40, 0), target))
      assert.same(hit(0.5, 1, 0), swept(box(40, 20, 10, 10), vector(-20, 4), target))
      assert.same(hit(1, 0, -1), swept(box(20, 0, 10, 10), vector(0, 10), target))
      assert.same(hit(0, 0, 1), swept(box(20, 30, 10, 10), vector(0, -1000), target))
    end)

    it(
      "takes the later axis at an exact corner",
      function() assert.same(hit(0.5, 0, -1), swept(box(0, 0, 10, 10), vector(20, 20), target)) end
    )

    it("misses what is out of reach, behind, or passed by", function()
      assert.same(miss, swept(box(0, 20, 10, 10), vector(9, 0), target))
      assert.same(miss, swept(box(0, 20, 10, 10), vector(-40, 0), target))
      assert.same(miss, swept(box(0, 20, 10, 10), vector(40, 80), target))
    end)

    it(
      "misses what it overlaps from the start",
      function() assert.same(miss, swept(box(15, 20, 10, 10), vector(40, 0), target)) end
    )

    it("misses what it touches while still, parting or moving alongside", function()
      assert.same(miss, swept(box(10, 20, 10, 10), vector(0, 0), target))
      assert.same(miss, swept(box(10, 20, 10, 10), vector(-5, 0), target))
      assert.same(miss, swept(box(0, 10, 10, 10), vector(40, 0), target))
    end)

    it(
      "takes a start that is inside by rounding alone for a touch",
      function() expect.near(hit(0, -1, 0), swept(box(0.1, 0, 0.2, 1), vector(1, 0), box(0.3, 0, 1, 1))) end
    )

    it("agrees with small steps of " .. name, function()
      seeds.each(200, function(random)
        local x, y, dx, dy = random:number(-10, 9), random:number(0, 40), random:number(0, 60), random:number(-30, 30)
        local result = swept(box(x, y, 10, 10), vector(dx, dy), target)
        local function overlapsAt(t) return K[name](box(x + dx * t, y + dy * t, 10, 10), target) end
        for step = 0, 50 do
          expect.that(not overlapsAt(result.tEntry * step / 50), "overlaps before %g", result.tEntry)
        end
        assert.equal(result.hit, overlapsAt(result.tEntry + 1e-6))
      end)
    end)

    it("refuses what is not a motion", function()
      expect.raises(function() swept(target, nil, target) end, name .. "Swept", "motion", "nil")
      expect.raises(function() swept(target, vector(math.huge, 0), target) end, name .. "Swept", "motion", "x", "inf")
    end)
  end)
end

describe("the 3D helpers", function()
  local function cube(x, y, z) return { center = { x = x, y = y, z = z }, half = { x = 1, y = 1, z = 1 } } end

  it("tell boxes apart by z", function() assert.is_false(K.aabb3VsAabb3(cube(0, 0, 0), cube(0, 0, 2))) end)

  it("take z at an exact corner", function()
    local result = K.aabb3VsAabb3Swept(cube(0, 0, 0), { x = 4, y = 4, z = -4 }, cube(4, 4, -4))
    assert.same({ hit = true, tEntry = 0.5, normal = { x = 0, y = 0, z = 1 } }, result)
  end)
end)
