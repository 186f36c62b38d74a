local Level = require("kinematics.level")
local expect = require("spec.support.expect")
local support = require("spec.level.support")

local box, layer, objects, parse, property =
  support.box, support.layer, support.objects, support.parse, support.property

local CLASSES = { classes = true }

local function mapOf(tiles, layers, options)
  return parse(support.tmx(support.tileset(tiles) .. layers), options or CLASSES)
end

local function drawn(x, y, w, h, class, properties)
  return box(x, y, w, h, { class = class, properties = properties or {} })
end

describe("with the classes option", function()
  it("solids merge only within a class, and keep it with their properties", function()
    local level = support.load("tiled/factory.tmx", CLASSES)
    assert.same({
      drawn(0, 48, 32, 16, "stone"),
      drawn(32, 48, 32, 16, "belt", { vx = 30 }),
      drawn(64, 48, 32, 16, "ice", { grip = 0.1 }),
      drawn(96, 48, 96, 16, "stone"),
    }, { level.solids[4], level.solids[5], level.solids[6], level.solids[7] })
    assert.same(box(0, 48, 192, 16), support.load("tiled/factory.tmx").solids[4])
  end)

  it("tiles of one class stay apart when their properties differ", function()
    local tiles = '<tile id="0" type="belt">%s</tile><tile id="1" type="belt">%s</tile>'
    local level = mapOf(tiles:format(property("vx", 9, "int"), property("vx", -9, "int")), layer("Ground", "0,0,1,2"))
    assert.same({ drawn(0, 16, 16, 16, "belt", { vx = 9 }), drawn(16, 16, 16, 16, "belt", { vx = -9 }) }, level.solids)
  end)

  it("a layer speaks for tiles that say nothing", function()
    local ground = layer("Ground", "0,0,1,2", property("grip", 0.5, "float")):gsub("<layer", '<layer class="snow"')
    local level = mapOf('<tile id="1" type="rock">' .. property("grip", 1, "int") .. "</tile>", ground)
    assert.same(
      { drawn(0, 16, 16, 16, "snow", { grip = 0.5 }), drawn(16, 16, 16, 16, "rock", { grip = 1 }) },
      level.solids
    )
  end)

  it("each solid of an object names it", function()
    local level, classes = support.load("tiled/factory.tmx", CLASSES), {}
    for _, solid in ipairs(level.solids) do
      classes[#classes + 1] = solid.object and level.objects[solid.object].class
    end
    assert.same({ "crate", "door", "door", "lift" }, classes)
  end)

  it("a run of a legend's door is one solid and one object", function()
    local level = parse("D#\nD#", { legend = { D = { class = "door", solid = true } }, classes = true })
    assert.same(
      { box(0, 0, 16, 32, { class = "door", properties = {}, object = 1 }), drawn(16, 0, 16, 32, "") },
      level.solids
    )
    assert.same({ 1, box(0, 0, 16, 32) }, { #level.objects, support.boxOf(level.objects[1]) })
  end)

  it("crates do not merge", function()
    assert.equal(2, #mapOf("<tile id='0'>" .. property("pushable", "true") .. "</tile>", layer("a", "1,1,0,0")).solids)
    assert.equal(4, #parse("cc\ncc", { legend = { c = { pushable = true } } }).solids)
  end)

  it("the names of LDtk's cells stand for ice and belts, and a platform follows its patrol", function()
    local solids = support.load("ldtk/ferry.ldtk", { whole = true, classes = true }).solids
    assert.same({ { value = 2, grip = 0.1 }, { value = 3, vx = -32 } }, { solids[2].properties, solids[3].properties })
    local points = { { x = 0, y = 0 }, { x = 48, y = 0 }, { x = 48, y = -16 } }
    assert.same({ points = points, speed = 32, wait = 0.5, loop = false }, solids[4].move)
  end)

  it("a property that cannot take effect gets a warning, or in a legend raises", function()
    local slab = '<object width="8" height="8">' .. property("grip", "low") .. "</object>"
    assert.matches("its property grip must be a number, 0 or more", mapOf("", objects("Solid", slab)).warnings[1])
    local wedge = "<object>" .. property("pushable", "true") .. '<polygon points="0,0 8,8 0,8"/></object>'
    assert.matches("cannot be pushed", mapOf("", objects("a", wedge)).warnings[1])
    for words, entry in pairs {
      ["its property vx must be a number"] = { solid = true, properties = { vx = "fast" } },
      ["is pushable, so it cannot have a slope or a move"] = { pushable = true, move = { x = 4 } },
      ['surface has the unknown field "speed"'] = { surface = { speed = 4 } },
    } do
      expect.raises(function() Level.parse("c", { legend = { c = entry }, classes = true }) end, "Level.parse", words)
    end
  end)
end)

describe("without the classes option", function()
  it("a crate and a path are only properties", function()
    for _, solid in ipairs(support.load("tiled/factory.tmx").solids) do
      assert.same({}, { solid.class, solid.move, solid.object, solid.x == 100 or nil })
    end
  end)
end)
