local Level = require("kinematics.level")
local support = require("spec.level.support")

local box, parse, refused, slope = support.box, support.parse, support.refused, support.slope
local layer, objects, tileset, tmx = support.layer, support.objects, support.tileset, support.tmx

-- The exported files are gallery.tmx as Tiled 1.8.2 saved it.
local GALLERIES = { "gallery.tmx", "exported/gallery.tmj", "exported/gallery.lua" }
for _, extension in ipairs { "tmx", "tmj", "lua" } do
  table.insert(GALLERIES, "exported/gallery_embedded." .. extension)
end

for _, name in ipairs(GALLERIES) do
  describe("the Tiled map " .. name, function()
    local function solidsOf(part) return support.load("tiled/" .. name, { solid = { layer = part } }).solids end

    it("flips a tile's shape in all eight ways", function()
      assert.same({
        box(0, 0, 8, 4),
        box(16 + 8, 0, 8, 4), -- horizontally
        box(32, 12, 8, 4), -- vertically
        box(48 + 8, 12, 8, 4), -- a half turn
        box(64, 0, 4, 8), -- diagonally
        box(80 + 12, 0, 4, 8), -- a quarter turn clockwise
        box(96, 8, 4, 8), -- a quarter turn anticlockwise
        box(112 + 12, 8, 4, 8), -- all three flags
      }, solidsOf("flips"))
    end)

    it(
      "makes slopes of triangles",
      function()
        assert.same({
          slope(0, 16, 16, 16, { topLeft = 16 }),
          slope(16, 16, 16, 16, { topRight = 16 }),
          slope(32, 16, 16, 16, { bottomLeft = 16 }),
          slope(48, 16, 16, 16, { topRight = 16 }),
        }, solidsOf("ramps"))
      end
    )

    it(
      "merges runs of different tiles with the same shape",
      function()
        assert.same({
          box(80, 0, 16, 16),
          box(80, 16, 48, 4, { oneWay = true }),
          box(0, 32, 48, 32),
          box(48, 40, 32, 8),
        }, solidsOf("runs"))
      end
    )

    it(
      "stands a large tile on its cell's bottom-left corner, and then offsets it",
      function() assert.same({ box(2, 45, 8, 4), box(58, 45, 8, 4), box(78, 29, 4, 8) }, solidsOf("wide")) end
    )

    it("sums the offsets of groups, hidden or not", function()
      assert.same({ box(119.5, 10, 16, 16), box(110.5, 10, 30, 5) }, solidsOf("outer"))
      assert.same({ box(119.5, 10, 16, 16) }, solidsOf("outer/inner/moved"))
    end)

    it(
      "imports rotated rectangles, polygons, polylines and movers",
      function()
        assert.same({
          box(90, 100, 10, 30),
          box(70, 90, 30, 10),
          slope(0, 184, 32, 16, { topLeft = 16 }),
          box(32, 184, 32, 16),
          box(0, 300, 40, 0, { oneWay = true }),
          slope(100, 290, 20, 10, { topLeft = 10, bottomRight = 10 }),
          box(120, 270, 0, 20),
          box(200, 50, 32, 8, { move = { x = 0, y = -48, speed = 20 } }),
        }, solidsOf("shapes"))
      end
    )

    it("scales, flips, aligns and rotates tile objects", function()
      assert.same({
        box(0, 52, 16, 12), -- twice as wide and three times as high
        box(16, 88, 16, 12), -- and flipped both ways
        box(36, 100, 12, 16), -- or turned about its bottom-left corner
        box(252, 62, 16, 8), -- with its tileset's offset, which doubles with it and does not flip
        box(292, 84, 16, 32), -- turned about its centre
        slope(400, 84, 64, 16, { topRight = 16 }),
      }, solidsOf("stamps"))
    end)

    local level = support.load("tiled/" .. name)
    local function object(id)
      for _, candidate in ipairs(level.objects) do
        if candidate.id == id then return candidate end
      end
    end

    it("lists its layers", function()
      assert.equal(9, #level.layers)
      assert.same({ name = "runs", kind = "tiles", count = 12, bounds = box(0, 0, 128, 64) }, level.layers[3])
      assert.same(
        { name = "outer/inner/moved", kind = "tiles", count = 1, bounds = box(119.5, 10, 16, 16) },
        level.layers[5]
      )
      assert.same({ name = "actors", kind = "objects", count = 4 }, level.layers[9])
    end)

    it("fills an object in from its template and its tile", function()
      local properties = { worth = 10, spins = true, sound = "ding" }
      local coin = { id = 21, layer = "actors", name = "big coin", class = "coin", properties = properties }
      assert.same(box(44, 18, 16, 16, coin), object(21))
    end)

    it("keeps points, routes, and objects that are solid", function()
      assert.same(box(8, 32, 0, 0), support.boxOf(object(20)))
      assert.same({ { x = 10, y = 10 }, { x = 40, y = 15 } }, object(23).points)
      assert.is_nil(object(23).closed)
      assert.same({ true }, { object(10).solid, object(22).solid })
    end)

    it(
      "makes one hazard of a run of spikes",
      function()
        assert.same(
          box(48, 40, 32, 8, { class = "spikes", name = "", layer = "runs", properties = {} }),
          level.objects[1]
        )
      end
    )

    it("has typed properties", function()
      local expected = { title = "Tom & Zoë", gravity = 9.5, lives = 3, dark = false, exit = 22, story = "one\ntwo" }
      assert.same(expected, level.properties)
    end)

    it("is the same level as in the other formats, with nothing to warn of", function()
      assert.same(support.load("tiled/gallery.tmx"), level)
      assert.same({}, level.warnings)
    end)
  end)
end

describe("an infinite Tiled map", function()
  for _, name in ipairs { "infinite_gzip.tmx", "infinite_zlib.tmj", "infinite_zlib.lua" } do
    it("merges across the chunks of " .. name, function()
      local level = support.load("tiled/exported/" .. name)
      assert.same({ box(-32, -16, 48, 32), box(800, 528, 16, 16) }, level.solids)
      assert.same({ { name = "land", kind = "tiles", count = 7, bounds = box(-32, -16, 848, 560) } }, level.layers)
      assert.same(box(-32, -16, 848, 560), level.bounds)
    end)
  end

  it(
    "may have a layer without chunks",
    function()
      assert.same({ { name = "a", kind = "tiles", count = 0 } }, parse(tmx(layer("a", "\n"), 'infinite="1"')).layers)
    end
  )
end)

describe("Tiled", function()
  local function withData(data) return tmx(tileset() .. '<layer name="Solid">' .. data .. "</layer>") end

  it("has cells as elements, CSV or plain base64", function()
    for _, data in ipairs {
      '<data><tile/><tile gid="2147483649"/><tile/><tile gid="268435456"/></data>',
      '<data encoding="csv">\n0,2147483649,\n0,268435456\n</data>',
      '<data encoding="base64">\n AAAAAAEAAIAA\n AAAAAAAAEA==\n</data>',
    } do
      local level = parse(withData(data))
      assert.same({ box(16, 0, 16, 16) }, level.solids)
      assert.equal(1, level.layers[1].count)
    end
  end)

  it("can scale tiles to the grid, keeping their aspect or not", function()
    local function solids(fillmode)
      local set = '<tileset firstgid="1" tilewidth="64" tileheight="32" tilerendersize="grid" fillmode="%s"/>'
      return parse(tmx(set:format(fillmode) .. layer("Solid", "1,0,0,0"))).solids
    end
    assert.same({ box(0, 0, 16, 16) }, solids("stretch"))
    assert.same({ box(0, 4, 16, 8) }, solids("preserve-aspect-fit"))
  end)

  it("gives a tile object without a size that of its tile, and keeps decimals as written", function()
    local level = parse(tmx(tileset() .. objects("Solid", '<object gid="1" x="146.97" y="16.1"/>')))
    assert.same({ box(146.97, 0.1, 16, 16) }, level.solids)
  end)

  it(
    "calls the type a class in version 1.9",
    function() assert.equal("door", parse(tmx(objects("a", '<object class="door"/>'))).objects[1].class) end
  )

  it("nests classes and lists in properties", function()
    local expected = { body = { mass = 2 }, steps = { 10, "up", { true } } }
    assert.same(
      expected,
      parse(tmx([[<properties>
      <property name="body" type="class">
        <properties><property name="mass" type="int" value="2"/></properties>
      </property>
      <property name="steps" type="list">
        <item type="int" value="10"/><item value="up"/><item type="list"><item type="bool" value="true"/></item>
      </property></properties>]])).properties
    )
    assert.same(
      expected,
      parse([[{ "type": "map", "tilewidth": 8, "tileheight": 8, "properties": [
      { "name": "body", "type": "class", "value": { "mass": 2 } },
      { "name": "steps", "type": "list", "value": [{ "type": "int", "value": 10 }, { "type": "string", "value": "up" },
        { "type": "list", "value": [{ "type": "bool", "value": true }] }] }] }]]).properties
    )
  end)

  it("keyed tiles by id in early JSON", function()
    local level = parse([[{ "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
      "layers": [{ "type": "tilelayer", "name": "a", "data": [2, 3] }],
      "tilesets": [{ "firstgid": 1, "tilewidth": 8, "tileheight": 8, "tileproperties": { "1": { "solid": "true" } },
        "tiles": { "2": { "objectgroup": { "objects": [{ "x": 1, "y": 1, "width": 2, "height": 2 }] } } } }] }]])
    assert.same({ box(0, 0, 8, 8), box(9, 1, 2, 2) }, level.solids)
  end)

  it("finds a template's tileset from the template, in any format and through backslashes", function()
    local read = support.serving {
      ["maps/a.tmx"] = tmx(objects("Solid", '<object template="..\\parts\\crate.tj" x="0" y="8"/>')),
      ["parts/crate.tj"] = '{ "tileset": { "firstgid": 5, "source": "./set.tsj" }, "object": { "gid": 5 } }',
      ["parts/set.tsj"] = '{ "type": "tileset", "tilewidth": 4, "tileheight": 8 }',
    }
    assert.same({ box(0, 0, 4, 8) }, support.loaded(Level.load("maps\\a.tmx", { read = read })).solids)
  end)

  it("finds the tileset of a Lua export as exported, or else as saved", function()
    local map = [[return { width = 1, height = 1, tilewidth = 8, tileheight = 8,
      tilesets = { { firstgid = 1, filename = "set.tsx", exportfilename = "set.lua" } },
      layers = { { type = "tilelayer", name = "Solid", data = { 1 } } } }]]
    local exported = support.serving { ["set.lua"] = "return { tilewidth = 4, tileheight = 4 }" }
    assert.same({ box(0, 4, 4, 4) }, parse(map, { read = exported }).solids)
    assert.same({ box(0, -8, 16, 16) }, parse(map, { read = support.serving { ["set.tsx"] = tileset() } }).solids)
  end)

  it("leaves a solid still, with a warning, when its moveX is no number", function()
    local level =
      parse(tmx(objects("Solid", '<object width="4" height="4">' .. support.property("moveX", "far") .. "</object>")))
    assert.same({ box(0, 0, 4, 4) }, level.solids)
    assert.matches("does not move", level.warnings[1])
  end)

  it("gets a warning, with its place, for what is not exact", function()
    local level = parse(tmx(layer("Solid", "7,0,0,0") .. objects(
      "Collision",
      [[
      <object id="1" name="ball" x="5" y="6" width="20" height="10"><ellipse/></object>
      <object id="2" x="1" y="2"><point/></object>
      <object id="3"><polygon points="0,0 8,8 8,0 0,8"/></object>
      <object id="4" type="lava"><polygon points="0,0 8,8 0,8"/></object>]]
    )))
    assert.same({
      'layer "Solid": no tileset has the tile 7, so it counts as a plain box',
      'layer "Collision", object 1 "ball" at (5, 6) is round, and became a polygon',
      'layer "Collision", object 2 at (1, 2) is a point, and cannot be solid',
      'layer "Collision", object 3 at (0, 0) crosses itself, and is filled in round the crossing',
      'layer "Collision", object 4 at (0, 0) is a hazard that is not an upright box, and counts as the box round it',
    }, level.warnings)
  end)

  it("is refused with the cause", function()
    local function packed(compression, data)
      return withData(('<data encoding="base64" compression="%s">%s</data>'):format(compression, data))
    end
    for words, text in pairs {
      ['the map is "isometric"'] = tmx("", 'orientation="isometric"'),
      ['the map is "hexagonal"'] = tmx("", 'orientation="hexagonal"'),
      ['layer "Solid" is compressed with zstd'] = packed("zstd", "AAAA"),
      ["its compressed data is damaged"] = packed("zlib", "AAAAAAAA"),
      ["its compressed data is cut short"] = packed("zlib", "eJxjYEAF"),
      ["its data is not base64"] = packed("", "A!"),
      ["its size calls for 4 cells, but it has 3"] = withData('<data encoding="csv">1,1,1</data>'),
      ['a cell must be a tile number of 32 bits, got "x"'] = withData('<data encoding="csv">1,1,1,x</data>'),
      ["tileset gone.tsx: cannot read it"] = tmx('<tileset firstgid="1" source="gone.tsx"/>'),
      ["template gone.tx: cannot read it"] = tmx(objects("a", '<object template="gone.tx"/>')),
      ['layer "a", object 3: x must be a number'] = tmx(objects("a", '<object id="3" x="nan"/>')),
      ["it is a Tiled tileset"] = tileset(),
      ["it is not a Tiled map"] = "<html></html>",
    } do
      refused(words, Level.parse(text, { read = support.serving {} }))
    end
  end)
end)
