local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local support = require("spec.level.support")

local box, layer, objects, parse, refused = support.box, support.layer, support.objects, support.parse, support.refused

local function mapOf(layers, options) return parse(support.tmx(support.tileset() .. layers), options) end

--- A floor with objects in a row, 100 apart, each given as "class:name".
local function withObjects(labels)
  local list = {}
  for index, label in ipairs(labels) do
    local format = '<object id="%d" type="%s" name="%s" x="%d" width="12" height="16"/>'
    list[index] = format:format(index, label:match("^[^:]*"), label:match(":(.*)") or "", 100 * index)
  end
  local floor = objects("Collision", '<object y="16" width="1000" height="16"/>')
  return support.tmx(floor .. objects("Things", table.concat(list)))
end

--- Which of the objects the player starts at, and the warnings.
local function startAmong(labels, options)
  local level = parse(withObjects(labels), options)
  local scene = Scene.new(level)
  return scene.world:getStore(scene.defs.position):read(scene.player) / 100, level.warnings
end

describe("the start", function()
  it("is the player, and not the spawner of something else", function()
    local level = support.load("misread/item-spawn-is-start.tmx")
    local scene = Scene.new(level)
    assert.same({ 2, {} }, { scene.world:getStore(scene.defs.position):read(scene.player), level.warnings })
    assert.same({ 2, {} }, { startAmong { "spawn:zombie", "start" } })
    assert.same({ 2, {} }, { startAmong { "spawn:zombie", "spawn:player" } })
    assert.same({ 2, {} }, { startAmong { "Enemy:Spawn", "Player:Bob" } })
  end)

  it("is a spawn when there is nothing plainer", function() assert.same({ 1, {} }, { startAmong { "spawn:west" } }) end)

  it("is the first of several, with a warning that lists them", function()
    local warning = 'of 2 possible starts, "start" with the id 1 at (100, 0) was taken, and not "Bob" with the id 2'
      .. " at (200, 0); the start option can say otherwise"
    assert.same({ 1, { warning } }, { startAmong { "start", "Player:Bob" } })
    assert.matches("of 2 possible starts", parse("P.P\n###").warnings[1])
  end)

  it("is the player beside a bare spawn, with that warning", function()
    local place, warnings = startAmong { "spawn", "Player" }
    assert.equal(2, place)
    assert.matches('"Player".* was taken, and not "spawn"', warnings[1])
  end)

  it("does not make a wall of the spawner that it passes over", function()
    local things = '<object type="spawn" name="bat" width="4" height="4"/><object type="Player"/>'
    assert.same({}, mapOf(objects("Collision", things)).solids)
  end)

  it("is what the option names, by class, name or id", function()
    for _, start in ipairs { "Flag", "east", "2" } do
      assert.same({ 2, {} }, { startAmong({ "Player", "Flag:east", "start" }, { start = start }) })
    end
  end)

  it("is not solid when the option names it, even as a tile", function()
    local tiles = support.tileset('<tile id="1" type="bed"/>')
    local level = parse(support.tmx(tiles .. layer("Collision", "2,0,1,1")), { start = "bed" })
    assert.same({ { box(0, 16, 32, 16) }, "start" }, { level.solids, level.objects[1].role })
  end)
end)

describe("the goal option", function()
  local function walk(level)
    local scene = Scene.new(level)
    while scene:step { x = 1 } == "playing" do
    end
    return scene:getStatus(), math.floor(scene.world:getStore(scene.defs.position):read(scene.player) / 100 + 0.5)
  end

  it("takes the role from the guess, and from a pickup", function()
    local text = withObjects { "Player", "Exit", "gem" }
    assert.same({ "won", 2 }, { walk(parse(text)) })
    assert.same({ "won", 3 }, { walk(parse(text, { goal = "gem" })) })
  end)

  it("holds in text and in tables", function()
    local level = parse("PGk\n###", { legend = { k = "key" }, goal = "key" })
    assert.same({ false, "goal" }, { level.objects[2].role, level.objects[3].role })
    level = parse('return { solids = {}, objects = { { name = "home", x = 0, y = 0 } } }', { goal = "home" })
    assert.equal("goal", level.objects[1].role)
  end)
end)

describe("the start and goal options", function()
  it("are refused when they name nothing, with what there is", function()
    local text = withObjects { "Player", "Flag:east" }
    local names = 'no object has the class or name "flag" (there are: "Player", "Flag", "east")'
    refused("the start option names nothing: " .. names, Level.parse(text, { start = "flag" }))
    refused("the goal option names nothing: " .. names, Level.parse(text, { goal = "flag" }))
    refused("the start and the goal must differ", Level.parse(text, { start = "Flag", goal = "Flag" }))
  end)

  it("raise when they are no name", function()
    expect.raises(function() Level.parse("#", { start = "" }) end, "Level.parse", "must be a class or a name")
    expect.raises(function() Level.parse("#", { goal = 7 }) end, "Level.parse", "must be a class or a name")
  end)
end)

describe("a warning names", function()
  local GROUND, ADVICE = layer("Ground", "0,0,1,1"), "; solid.layer can say otherwise"

  it("the tile layers, when only an object is solid", function()
    local expected = 'no tile layer is solid (the tile layers are: "Foreground")' .. ADVICE
    assert.same({ expected }, support.load("misread/floor-object-hides-terrain.tmx").warnings)
  end)

  it("terrain that lost to a mark, and layers that a guess passed over", function()
    local expected = 'nothing is solid in the layer "Ground"' .. ADVICE
    assert.same({ expected }, mapOf(GROUND .. layer("Collision", "1,0,0,0")).warnings)
    expected = 'nothing is solid in the layers "Bridges", "Main"' .. ADVICE
    assert.same({ expected }, mapOf(GROUND .. layer("Bridges", "1,0,0,0") .. layer("Main", "0,1,0,0")).warnings)
  end)

  it("an IntGrid value of unknown meaning", function()
    local values =
      { { value = 1, identifier = "wall" }, { value = 2, identifier = "metal" }, { value = 3, identifier = "water" } }
    local text = support.ldtk(
      { layerDefUid = 1, intGridCsv = { 1, 2, 3, 0 } },
      { layers = { { uid = 1, intGridValues = values } } }
    )
    local expected = 'layer "Layer", value 2 "metal" was taken not to be solid; solid.values can say otherwise'
    assert.same({ expected }, parse(text).warnings)
  end)

  it("no layer that is plainly something else", function()
    local others = layer("Background", "1,0,0,0") .. layer("Ladders", "1,0,0,0") .. layer("Coins", "1,0,0,0")
    assert.same({}, mapOf(GROUND .. others .. layer("Sky", "1,1,1,1")).warnings)
    assert.same({}, mapOf(layer("Art", "1,0,0,0") .. objects("Collision", '<object width="8" height="8"/>')).warnings)
  end)

  it("nothing once the option has settled it", function()
    local level = mapOf(GROUND .. layer("Bridges", "1,0,0,0"), { solid = { layer = "Ground" } })
    assert.same({}, level.warnings)
  end)
end)

describe("the leftOut option", function()
  local LAYERS = layer("Sky", "1,1,1,1") .. layer("Ground", "0,0,1,0") .. layer("Bridges", "1,2,0,0")

  it("lists the tiles that gave nothing, but for a backdrop, and changes nothing else", function()
    local level = mapOf(LAYERS, { leftOut = true })
    assert.same({ box(0, 0, 32, 16, { layer = "Bridges" }) }, level.leftOut)
    level.leftOut = nil
    assert.same(mapOf(LAYERS), level)
  end)

  it("has a picture show them", function()
    local Picture = require("kinematics.picture")
    assert.matches(
      '<g class="left%-out"[^>]*>\n<path d="M0 0h32v16h%-32z"',
      Picture.svg(mapOf(LAYERS, { leftOut = true }))
    )
    assert.not_matches("left%-out", Picture.svg(mapOf(LAYERS)))
  end)
end)
