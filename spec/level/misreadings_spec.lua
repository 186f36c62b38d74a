-- Maps that are easy to read wrongly. Each file of the folder stands for a kind, and is followed by its neighbours.
local Level = require("kinematics.level")
local support = require("spec.level.support")

local box, boxOf, parse, refused = support.box, support.boxOf, support.parse, support.refused
local layer, objects, property, tileset, tmx =
  support.layer, support.objects, support.property, support.tileset, support.tmx

local function load(name, options) return support.load("misread/" .. name, options) end

--- A file of the folder with one text replaced.
local function changed(name, old, new, options)
  local text = support.bytesOf("misread/" .. name)
  local from, to = assert(text:find(old, 1, true))
  return parse(text:sub(1, from - 1) .. new .. text:sub(to + 1), options)
end

local FLOOR = box(0, 16, 64, 16)

describe("plain tiles beside shaped ones", function()
  local RAMP = support.slope(48, 0, 16, 16, { topLeft = 16 })
  local SQUARE = '<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>'

  it("are solid in a layer that is named as terrain", function()
    local level = load("one-shaped-tile.tmx")
    assert.same({ { RAMP, FLOOR }, {} }, { level.solids, level.warnings })
  end)

  it("are solid among tile objects too", function()
    local stamps = objects("Platforms", '<object gid="1" y="16"/><object gid="2" x="48" y="16"/>')
    local level = changed("one-shaped-tile.tmx", '<objectgroup name="o">', stamps .. '<objectgroup name="o">')
    assert.same({ RAMP, FLOOR, box(0, 0, 16, 16), RAMP }, level.solids)
  end)

  it("are scenery where even square tiles have shapes, with a warning if they are many", function()
    local level = parse(tmx(tileset(SQUARE) .. layer("Ground", "1,0,2,2")))
    assert.same({ box(0, 16, 32, 16) }, level.solids)
    assert.same({ 'layer "Ground": only 2 of its 3 tiles are solid; solid.layer can say otherwise' }, level.warnings)
  end)

  it("get a warning in a layer whose name says nothing", function()
    local level = changed("one-shaped-tile.tmx", "Platforms", "Main")
    assert.same({ RAMP }, level.solids)
    assert.matches("only 1 of its 5 tiles are solid", level.warnings[1])
  end)
end)

describe("a tile that is placed as an object", function()
  it("harms by its shape, as it does in a tile layer", function()
    local level = load("tile-object-hazard.tmx")
    assert.same({ box(2, 12, 12, 4), box(34, 12, 12, 4) }, { boxOf(level.objects[1]), boxOf(level.objects[2]) })
  end)

  it("is collected or reached by its shape, and is a start by its whole box", function()
    for class, expected in pairs { coin = box(34, 12, 12, 4), exit = box(34, 12, 12, 4), hero = box(32, 0, 16, 16) } do
      local level = changed("tile-object-hazard.tmx", 'gid="2"', ('gid="2" type="%s"'):format(class))
      assert.same(expected, boxOf(level.objects[2]), class)
    end
  end)
end)

describe("a floor that kills", function()
  it("is a hazard and no solid, however it is spelt", function()
    for _, class in ipairs { "killing_floor", "SpikedWall", "killer floor", "DamageBlock" } do
      local level = changed("killing-floor.tmx", "killing_floor", class)
      assert.same({ box(0, 16, 32, 16) }, level.solids, class)
      assert.equal("hazard", require("kinematics.internal.level.roles").of(level.objects[2]))
    end
  end)

  it("stays solid when its name is doubtful, with a warning that a property settles", function()
    local level = changed("killing-floor.tmx", "killing_floor", "toxic_floor")
    assert.equal(2, #level.solids)
    assert.matches("object 1 at %(32, 16%) is safe to touch", level.warnings[1])
    local safe = '<object type="toxic_floor" width="8" height="8">' .. property("hazard", "false") .. "</object>"
    assert.same({}, parse(tmx(objects("a", safe))).warnings)
  end)
end)

describe("a layer with parallax", function()
  it("is scenery, with a warning", function()
    local level = load("parallax.tmx")
    assert.same({ FLOOR }, level.solids)
    assert.matches('layer "Background" has parallax', level.warnings[1])
  end)

  it("is solid when the game picks it", function()
    assert.same({ box(32, 0, 16, 16) }, load("parallax.tmx", { solid = { layer = "Background" } }).solids)
    assert.equal(2, #changed("parallax.tmx", '"0.5">', '"0.5">' .. property("solid", "true")).solids)
  end)

  it("has no spikes to touch", function()
    local level = changed("parallax.tmx", "0,0,1,0", "0,0,2,0")
    assert.same({ "spike", false }, { level.objects[1].class, level.objects[1].role })
    assert.matches("has parallax", level.warnings[1])
  end)

  it("multiplies its factor with those of its groups", function()
    local function count(own)
      local ground = layer("Ground", "1,0,0,0"):gsub("<layer", '<layer parallaxy="' .. own .. '"')
      return #parse(tmx(tileset() .. '<group parallaxy="2">' .. ground .. "</group>")).solids
    end
    assert.same({ 0, 1 }, { count(1), count(0.5) })
  end)

  it("is scenery in LDtk too", function()
    local defs = { layers = { { uid = 1, parallaxFactorX = 0.3 } } }
    assert.same({}, parse(support.ldtk({ layerDefUid = 1, intGridCsv = { 1, 0, 0, 0 } }, defs)).solids)
  end)
end)

describe("the ground of an infinite map", function()
  local function withPlayerAt(y)
    local player = objects("a", ('<object type="Player" x="8" y="%d"/>'):format(y))
    local text = support.bytesOf("misread/infinite-ground.tmx"):gsub('width="4"', 'width="30"', 1)
    return parse((text:gsub("</map>", player .. "</map>")))
  end

  it("is a floor seen from above when it fills the map", function()
    assert.same({}, load("infinite-ground.tmx").solids)
    assert.same({}, withPlayerAt(8).solids)
  end)

  it(
    "is solid when it is a slab that the player stands on",
    function() assert.same({ box(0, 0, 64, 32) }, withPlayerAt(0).solids) end
  )
end)

describe("a tileset that is built into Tiled", function()
  it("is no file, and its tiles are plain", function()
    assert.same({ { name = "a", kind = "tiles", count = 0 } }, load("builtin-tileset.tmx").layers)
    local level = changed("builtin-tileset.tmx", "0,0,0,0,0", "0,0,0,0,3", { solid = { layer = "a" } })
    assert.same({ { box(0, 16, 16, 16) }, {} }, { level.solids, level.warnings })
  end)
end)

describe("a property of a custom class", function()
  it("is the same in every format", function()
    for _, name in ipairs { "class-with-id.tmx", "class-with-id.lua" } do
      assert.same({ item = { id = "sword" } }, load(name).properties)
    end
    for _, name in ipairs { "list-in-class.tmx", "list-in-class.tmj" } do
      assert.same({ patrol = { waits = { 3 } } }, load(name).properties)
    end
  end)

  it("is told from a reference, in Lua, by whether an object can have the id", function()
    local level = parse([[return { type = "map", tilewidth = 8, tileheight = 8, nextobjectid = 5,
      properties = { item = { id = 40 }, door = { id = 4 }, lever = { target = { id = 3 } } } }]])
    assert.same({ item = { id = 40 }, door = 4, lever = { target = 3 } }, level.properties)
  end)

  it("may hold lists at any depth in JSON", function()
    local nested = '{"inner":{"waits":[{"type":"class","value":{"at":[{"type":"int","value":3}]}}]}}'
    local level = changed("list-in-class.tmj", '{"waits":[{"type":"int","value":3}]}', nested)
    assert.same({ patrol = { inner = { waits = { { at = { 3 } } } } } }, level.properties)
  end)
end)

describe("a tag on the auto tiles of an IntGrid", function()
  local FILE, TAG = "solid-tag-on-autotiles.ldtk", '"Solid","tileIds":[0,1]'

  it("makes its cells solid", function()
    local level = load(FILE)
    assert.same({ { box(0, 0, 32, 16) }, {}, 2 }, { level.solids, level.warnings, level.layers[1].count })
  end)

  it(
    "takes nothing from cells without it",
    function() assert.same({ box(0, 0, 32, 16) }, changed(FILE, TAG, '"Solid","tileIds":[1]').solids) end
  )

  it("makes them one-way, or a hazard", function()
    local oneWay = changed(FILE, TAG, '"OneWay","tileIds":[1]')
    assert.same({ box(0, 0, 16, 16), box(16, 0, 16, 16, { oneWay = true }) }, oneWay.solids)
    local spikes = changed(FILE, TAG, '"Spikes","tileIds":[0]')
    assert.same({ {}, "Rock", "hazard" }, { spikes.solids, spikes.objects[1].class, spikes.objects[1].role })
  end)

  it(
    "can be picked as a class",
    function()
      assert.same(
        { box(16, 0, 16, 16) },
        changed(FILE, TAG, '"Hard","tileIds":[1]', { solid = { class = "Hard" } }).solids
      )
    end
  )

  it("is decoration where it spills into an empty cell, with a warning", function()
    local level = changed(FILE, '"intGridCsv":[1,2]', '"intGridCsv":[1,0]')
    assert.same({ box(0, 0, 16, 16) }, level.solids)
    assert.matches('auto tiles tagged "Solid" lie on empty cells', level.warnings[1])
  end)
end)

describe("LDtk", function()
  it("gives tiles the size of their tileset, and counts the cells that they are placed in", function()
    local level = load("big-tiles.ldtk")
    assert.same({ box(0, 0, 64, 32) }, level.solids)
    assert.same({ name = "Collisions", kind = "tiles", count = 2, bounds = box(0, 0, 48, 16) }, level.layers[1])
  end)

  it("lets such tiles overlap, be small, and stand by the layer's pivot", function()
    local function solids(old, new) return changed("big-tiles.ldtk", old, new).solids end
    assert.same({ box(0, 0, 32, 32), box(16, 0, 32, 32) }, solids("[32, 0]", "[16, 0]"))
    assert.same({ box(0, 0, 8, 8), box(32, 0, 8, 8) }, solids('"tileGridSize": 32', '"tileGridSize": 8'))
    assert.same({ box(0, -16, 64, 32) }, solids('"tilePivotY": 0', '"tilePivotY": 1'))
  end)

  it("puts entities on whole pixels", function()
    assert.same({ box(17, 17, 15, 15) }, load("odd-pivot.ldtk").solids)
    assert.same({ box(-8, 17, 15, 15) }, changed("odd-pivot.ldtk", "[24, 24]", "[0, 24]").solids)
  end)

  it("is refused by its version when that is too old", function()
    local path = support.FIXTURES .. "misread/old-entity.ldtk"
    refused("it was saved by LDtk version 0.4.0", Level.load(path))
  end)
end)

describe("a Quake map", function()
  it("is refused as a format of its own, and not as broken JSON", function()
    for _, head in ipairs { "", "// Game: Quake\n// entity 0\n" } do
      refused("no format that can be read", Level.parse(head .. '{\n"classname" "worldspawn"\n{\n( 0 0 0 ) x\n}\n}'))
    end
    refused("not valid JSON", Level.parse('{ "width": 2 "height" "2" x }'))
  end)
end)
