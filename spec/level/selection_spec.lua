local Level = require("kinematics.level")
local expect = require("spec.support.expect")
local support = require("spec.level.support")

local box, layer, objects, property = support.box, support.layer, support.objects, support.property

local FIRST, SECOND, CRATE = box(0, 0, 16, 16), box(16, 16, 16, 16), box(40, 0, 8, 8)

local function crate(content, class)
  return ('<object type="%s" x="40" width="8" height="8">%s</object>'):format(class or "", content or "")
end

local function tile(id, inside, class) return ('<tile id="%d" type="%s">%s</tile>'):format(id, class or "", inside) end

local function parse(tiles, layers, choice)
  return support.parse(support.tmx(support.tileset(tiles) .. layers), { solid = choice })
end

describe("without a solid option", function()
  local function picks(convention, solids, tiles, layers)
    local level = parse(tiles, layers)
    assert.same({ convention, solids }, { level.convention, level.solids })
  end

  it("a property marks a tile, a layer, a group or an object", function()
    picks('the property "collides"', { FIRST }, tile(0, property("collides", "true", "bool")), layer("a", "1,0,0,2"))
    picks('the property "IsSolid"', { FIRST }, "", layer("a", "1,0,0,0", property("IsSolid", "true")))
    local group = "<group>" .. property("collidable", "true", "bool") .. layer("a", "1,0,0,0") .. "</group>"
    picks('the property "collidable"', { FIRST }, "", group)
    local bodies = crate(property("bodyType", "static")) .. crate(property("bodyType", "dynamic"))
    picks('the property "bodyType"', { CRATE }, "", objects("a", bodies))
  end)

  it("the nearest no wins, also as text", function()
    picks('the layer name "Collision"', { SECOND }, tile(0, property("solid", "false")), layer("Collision", "1,0,0,2"))
    picks(nil, {}, "", objects("Collision", crate(property("sensor", "true", "bool"))))
  end)

  it("collision shapes are enough, unless they are an area or a pickup", function()
    local shape = '<objectgroup><object type="%s" width="16" height="16"/></objectgroup>'
    local tiles = tile(0, shape:format("")) .. tile(1, shape:format("area")) .. tile(2, shape:format(""), "coin")
    picks("the collision shapes of tiles", { FIRST }, tiles, layer("a", "1,2,3,4"))
  end)

  it("scenery in the player's layer is no start beside a named one", function()
    local scenery = '<object y="90"><polygon points="0,0 8,8 0,8"/></object>'
    local level = parse("", layer("Ground", "1,0,0,0") .. objects("Player", scenery .. '<object name="hero"/>'))
    assert.same({ {}, box(0, 0, 32, 32) }, { level.warnings, level.bounds })
  end)

  it("a name such as Ground counts only in a map without marks", function()
    local ground = layer("Ground", "1,0,0,0")
    picks('the layer name "Ground"', { FIRST }, "", ground .. layer("Background walls", "0,0,0,1"))
    picks('the layer name "Collisions"', { SECOND }, "", ground .. layer("Collisions", "0,0,0,1"))
    picks('the class "Wall"', { CRATE }, "", objects("a", crate("", "Wall") .. crate("", "Tree")))
  end)

  it("a warning tells of nameless shapes left out beside walls", function()
    local level = parse("", objects("a", crate("", "Wall") .. crate()))
    assert.matches('layer "a": objects without a class were taken not to be solid', level.warnings[1])
  end)

  it("one marked object does not unmake the ground", function()
    local layers = layer("Ground", "1,0,0,0") .. objects("a", crate(property("solid", "true")))
    picks('the layer name "Ground", the property "solid"', { FIRST, CRATE }, "", layers)
  end)

  it("a ground that fills the map is a floor seen from above", function()
    local layers = layer("Ground", "1,1,1,1") .. layer("Walls", "1,0,0,0")
    picks('the layer name "Walls"', { FIRST }, "", layers)
  end)

  it("a collision layer counts even when it is named for scenery", function()
    local layers = layer("Foreground collision", "1,0,0,0")
    picks('the layer name "Foreground collision"', { FIRST }, "", layers)
  end)

  it("a layer can be one-way", function()
    local solids = { FIRST, box(16, 16, 16, 16, { oneWay = true }) }
    picks(
      'the layer name "Ground", one-way marks',
      solids,
      "",
      layer("Ground", "1,0,0,0") .. layer("One way", "0,0,0,1")
    )
  end)

  it("a lethal tile is a hazard and no solid, and each coin is an object", function()
    local level = parse(tile(0, property("lethal", "true")), layer("Solid", "1,1,0,2") .. layer("Coins", "2,2,0,0"))
    assert.same({ SECOND }, level.solids)
    assert.same(
      { box(0, 0, 32, 16), FIRST, 3 },
      { support.boxOf(level.objects[1]), support.boxOf(level.objects[2]), #level.objects }
    )
  end)

  it("a map with nothing solid loads, with a warning that lists its layers", function()
    local level = parse("", layer("Sky", "1,0,0,0") .. layer("No collision", "1,0,0,0"))
    assert.same(
      { 'nothing is solid; say what is with the solid option (the layers are: "Sky", "No collision")' },
      level.warnings
    )
  end)
end)

describe("the solid option", function()
  local TILES = tile(0, property("hard", "true"), "brick") .. tile(1, property("hard", "false"))
  local LAYERS = layer("a", "1,0,0,2") .. objects("Collision", crate("", "brick"))

  it("picks by layer, property or class, in place of the conventions", function()
    assert.same({ FIRST, SECOND }, parse(TILES, LAYERS, { layer = "a" }).solids)
    assert.same({ FIRST }, parse(TILES, LAYERS, { property = "hard" }).solids)
    assert.same({ FIRST, CRATE }, parse(TILES, LAYERS, { class = "brick" }).solids)
    assert.equal("the solid option", parse(TILES, LAYERS, { class = "brick" }).convention)
  end)

  it(
    "needs every field to hold",
    function() assert.same({ CRATE }, parse(TILES, LAYERS, { layer = "Collision", class = "brick" }).solids) end
  )

  it(
    "warns of an entry that matches nothing",
    function()
      assert.same({ 'solid.layer: "b" matches nothing' }, parse(TILES, LAYERS, { layer = { "a", "b" } }).warnings)
    end
  )

  it(
    "warns when the format has no use for it",
    function()
      assert.matches("the solid option does not apply", support.parse("#", { solid = { layer = "a" } }).warnings[1])
    end
  )

  it("raises when it is wrong, as other arguments do", function()
    for words, options in pairs {
      ['unknown option "solids"'] = { solids = {} },
      ['option solid has the unknown field "layers"'] = { solid = { layers = "a" } },
      ["option solid must have one of"] = { solid = {} },
      ["option solid.layer must be a name or a list of names, got 3"] = { solid = { layer = 3 } },
      ["option solid.values must be a list"] = { solid = { values = { 0.5 } } },
    } do
      expect.raises(function() Level.parse("#", options) end, "Level.parse", words)
    end
    expect.raises(function() Level.load(nil) end, "Level.load", "path must be a string")
  end)
end)
