local Level = require("kinematics.level")
local expect = require("spec.support.expect")
local support = require("spec.level.support")

local box, parse, refused, slope = support.box, support.parse, support.refused, support.slope

describe("a text level", function()
  it("gives each built-in character its meaning", function()
    local level = parse("P.= G\n#/\\^ ")
    assert.same({
      box(32, 0, 16, 4, { oneWay = true }),
      box(0, 16, 16, 16),
      slope(16, 16, 16, 16, { topLeft = 16 }),
      slope(32, 16, 16, 16, { topRight = 16 }),
    }, level.solids)
    assert.same({
      box(0, 0, 16, 16, { class = "start", name = "", properties = {} }),
      box(64, 0, 16, 16, { class = "goal", name = "", properties = {} }),
      box(48, 16, 16, 16, { class = "hazard", name = "", properties = {} }),
    }, level.objects)
    assert.same({ { name = "text", kind = "tiles", count = 7, bounds = box(0, 0, 80, 32) } }, level.layers)
    assert.same({ 2, 16, "text", {} }, { level.dimensions, level.tileSize, level.format, level.warnings })
  end)

  it(
    "merges runs, and stacks those of equal width",
    function()
      assert.same({ box(0, 0, 32, 32), box(48, 0, 16, 32), box(0, 32, 64, 16) }, parse("## #\n## #\n####").solids)
    end
  )

  it(
    "keeps the top edge of every row of one-way tiles",
    function()
      assert.same({ box(0, 0, 32, 4, { oneWay = true }), box(0, 16, 32, 4, { oneWay = true }) }, parse("==\n==").solids)
    end
  )

  it("counts dots and blank rows inside towards its bounds", function()
    local level = parse("....\n\n #\n.")
    assert.same(box(0, 0, 64, 64), level.bounds)
    assert.same({ box(16, 32, 16, 16) }, level.solids)
  end)

  it(
    "reads two slopes at its start as slopes, not as a comment",
    function() assert.equal(3, #parse("//\n##").solids) end
  )

  it(
    "warns when nothing is solid",
    function() assert.same({ 'nothing is solid (the layers are: "text")' }, parse("P G").warnings) end
  )

  it("says where an unknown character is, counting characters", function()
    refused('line 3, column 3: unknown character "x"', Level.parse("\n##\né#x", { legend = { ["é"] = "coin" } }))
    refused("(U+200B)", Level.parse("#\226\128\139#"))
  end)

  it("refuses a tab", function() refused("line 2, column 1: a tab", Level.parse("#\n\t#")) end)

  it("refuses nothing but space", function()
    for _, text in ipairs { "", " \n", "\194\160" } do
      refused("it is empty", Level.parse(text))
    end
  end)
end)

describe("a legend", function()
  it("adds solids, part tiles and gentle slopes", function()
    local legend = {
      X = {},
      _ = { y = 8 },
      a = { slope = { topLeft = 16, topRight = 8 } },
      b = { slope = { topLeft = 8 } },
    }
    assert.same({
      box(0, 0, 16, 16),
      box(16, 8, 32, 8),
      slope(48, 0, 16, 16, { topLeft = 16, topRight = 8 }),
      slope(64, 0, 16, 16, { topLeft = 8 }),
    }, parse("X__ab", { legend = legend }).solids)
  end)

  it("makes one mover of a run, and counts its travel in the bounds", function()
    local level = parse("MM", { legend = { M = { move = { y = 48 } } } })
    assert.same({ box(0, 0, 32, 16, { move = { x = 0, y = 48, speed = 32 } }) }, level.solids)
    assert.same(box(0, 0, 32, 64), level.bounds)
  end)

  it("adds objects, each with properties of its own", function()
    local key = { class = "key", name = "brass", properties = { opens = { 1 } }, x = 4, w = 8 }
    local objects = parse("okk", { legend = { o = "coin", k = key } }).objects
    assert.equal("coin", objects[1].class)
    assert.same(box(36, 0, 8, 16, { class = "key", name = "brass", properties = { opens = { 1 } } }), objects[3])
    objects[2].properties.opens[1] = 2
    assert.same({ 1, 1 }, { objects[3].properties.opens[1], key.properties.opens[1] })
  end)

  it("makes an object solid too", function()
    local level = parse("D", { legend = { D = { class = "door", solid = true } } })
    assert.same({ box(0, 0, 16, 16) }, level.solids)
    assert.is_true(level.objects[1].solid)
  end)

  it("overrides built-in characters", function()
    local level = parse("#^█", { legend = { ["#"] = false, ["^"] = "spring", ["█"] = {} } })
    assert.same({ box(32, 0, 16, 16) }, level.solids)
    assert.equal("spring", level.objects[1].class)
  end)

  it("may come in the file, where the caller's entries win", function()
    local level = support.load("text/lift.lua", { legend = { o = "gem" } })
    assert.equal("gem", level.objects[1].class)
    assert.same(box(48, 32, 32, 4, { oneWay = true, move = { x = 0, y = -32, speed = 30 } }), level.solids[2])
  end)

  it("raises when the caller's is wrong", function()
    for words, legend in pairs {
      ['one visible character, got "ab"'] = { ab = "coin" },
      ['legend["a"] must be a class name, a table or false, got 3'] = { a = 3 },
      ['legend["a"] has the unknown field "oneway"'] = { a = { oneway = true } },
      ["cut 20 from a solid that is 16 high"] = { a = { slope = { topLeft = 12, bottomLeft = 8 } } },
      ['legend["a"].move must say how far'] = { a = { move = { speed = 3 } } },
      ["is not solid, so it cannot have"] = { a = { solid = false, oneWay = true } },
    } do
      expect.raises(function() Level.parse("#", { legend = legend }) end, "Level.parse", words)
    end
  end)

  it(
    "is refused when the file's is wrong",
    function() refused('legend["a"].w must be', Level.parse('return { text = "a", legend = { a = { w = -1 } } }')) end
  )
end)

describe("stacked text", function()
  local function cube(x, y, z, w, h, d, more)
    local solid = box(x, y, w, h, more)
    solid.z, solid.d = z, d
    return solid
  end

  it("is 3D, with columns along x, rows along z, and boxes by their centres", function()
    local level = support.load("text/tower.txt")
    assert.same({
      cube(2.5, 0.5, 0.5, 5, 1, 1),
      cube(1, 0.5, 1.5, 2, 1, 1),
      cube(4, 0.5, 1.5, 2, 1, 1),
      cube(4.5, 2, 0.5, 1, 2, 1),
      cube(3.5, 1.5, 0.5, 1, 1, 1, { slope = { axis = "x", topMin = 1, topMax = 0, bottomMin = 0, bottomMax = 0 } }),
      cube(2.5, 1.875, 1.5, 1, 0.25, 1, { oneWay = true }),
    }, level.solids)
    assert.same(cube(0.5, 1.5, 0.5, 1, 1, 1, { class = "start", name = "", properties = {} }), level.objects[2])
    assert.same(cube(2.5, 2, 1, 5, 4, 2), level.bounds)
    assert.same({ name = "y = 1..2", kind = "tiles", count = 2, bounds = cube(4.5, 2, 0.5, 1, 2, 1) }, level.layers[2])
    assert.same({ 3, 1 }, { level.dimensions, level.tileSize })
  end)

  it(
    "counts blank rows at the start of a layer",
    function() assert.same({ cube(0.5, -1.5, 1.5, 1, 1, 1) }, parse("y = -2\n\n#").solids) end
  )

  it("merges a ramp across its slope only", function()
    local solids = parse("y = 0\nzz\nzz", { legend = { z = { slope = { axis = "z", topMax = 1 } } } }).solids
    assert.same({ 2, 2, 1 }, { #solids, solids[1].w, solids[1].d })
  end)

  it("repeats in each layer of a range what cannot stack", function()
    local solids = parse("y = 0..1\n_", { legend = { _ = { h = 0.5 } } }).solids
    assert.same({ cube(0.5, 0.25, 0.5, 1, 0.5, 1), cube(0.5, 1.25, 0.5, 1, 0.5, 1) }, solids)
  end)

  it("refuses rows without a heading, and a heading that makes no sense", function()
    refused('line 1: in a 3D level a line like "y = 0" must come', Level.parse("##\ny = 1\n#"))
    refused("line 3: a layer starts with", Level.parse("y = 0\n#\ny = 3..1\n#"))
    refused('got "y = 0.5"', Level.parse("y = 0.5\n#"))
  end)
end)
