local Level = require("kinematics.level")
local Solver = require("kinematics.solver")
local Scene = require("kinematics.scene")
local json = require("dkjson")
local support = require("spec.level.support")

local box, parse, refused = support.box, support.parse, support.refused

local WHOLE = { whole = true }

--- An LDtk level of 4 by 3 cells of 16 pixels with a floor, and perhaps an entity that stands on it.
local function room(name, x, y, class)
  local function layer(kind, more)
    local fields = { __identifier = kind, __type = kind, __gridSize = 16, __cWid = 4, __cHei = 3 }
    return require("kinematics.internal.tables").copy(fields, more)
  end
  local spot = { __identifier = "spot", __type = "Point", __value = { cx = 1, cy = 0 } }
  local entity = class and { __identifier = class, px = { 16, 16 }, width = 16, height = 16, fieldInstances = { spot } }
  local layers = {
    layer("Entities", { entityInstances = { entity } }),
    layer("IntGrid", { intGridCsv = { 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1 } }),
  }
  return { identifier = name, worldX = x, worldY = y, pxWid = 64, pxHei = 48, layerInstances = layers }
end

local function project(layout, levels)
  return json.encode { jsonVersion = "1.5.3", worldLayout = layout, levels = levels }
end

describe("a whole LDtk world", function()
  local TEXT = project("Free", { room("West", -64, 16, "Player"), room("East", 0, 0, "Exit") })

  it("has each level at its place", function()
    local level = parse(TEXT, WHOLE)
    assert.same({ box(-64, 16, 64, 48, { name = "West" }), box(0, 0, 64, 48, { name = "East" }) }, level.rooms)
    assert.same({ box(-64, 48, 64, 16), box(0, 32, 64, 16) }, level.solids)
    assert.same({ box(-64, 0, 128, 64), {} }, { level.bounds, level.warnings })
    assert.same(
      { name = "IntGrid", kind = "intgrid", count = 4, room = "West", bounds = level.solids[1] },
      level.layers[2]
    )
  end)

  it("moves entities and their points with their room", function()
    local player = parse(TEXT, WHOLE).objects[1]
    assert.same({ "West", box(-48, 32, 16, 16) }, { player.room, support.boxOf(player) })
    assert.same({ cx = 1, cy = 0, x = -40, y = 24 }, player.properties.spot)
  end)

  it("can be solved from one room to the next", function()
    local level = parse(TEXT, WHOLE)
    assert.equal("solved", Solver.solve(function() return Scene.new(level) end).status)
  end)

  it("lays the levels of a linear layout end to end", function()
    local levels = { room("A", -1, -1), room("B", -1, -1) }
    assert.same(box(64, 0, 64, 48, { name = "B" }), parse(project("LinearHorizontal", levels), WHOLE).rooms[2])
    assert.same(box(0, 48, 64, 48, { name = "B" }), parse(project("LinearVertical", levels), WHOLE).rooms[2])
  end)

  it("starts in the level that is asked for", function()
    local text = project("Free", { room("A", 0, 0, "Player"), room("B", 64, 0, "Player") })
    assert.matches("of 2 possible starts", parse(text, WHOLE).warnings[1])
    local scene = Scene.new(parse(text, { whole = true, level = "B" }))
    assert.same({ 82, {} }, { scene.world:getStore(scene.defs.position):read(scene.player), scene.level.warnings })
  end)

  it("is one of several, by its name or that of a level", function()
    local function load(level) return support.load("ldtk/worlds.ldtk", { whole = true, level = level }) end
    assert.same({ "Under", 2, { music = "drips" } }, { load().name, #load().rooms, load().properties["Under/Cave"] })
    assert.matches('of several worlds, "Under" was taken', load().warnings[1])
    assert.same({ "Sky/Start", "Sky" }, { load("Sky").rooms[1].name, load("Sky/Start").name })
  end)

  it("is refused when rooms overlap, or lie too far apart, or are too many", function()
    local levels = { room("A", 0, 0), room("B", 64, 0), room("C", 100, 47) }
    refused('the rooms "B" and "C" overlap at (100, 47)', Level.parse(project("Free", levels), WHOLE))
    levels = { room("A", -1e9, 0), room("B", 1e9, 0) }
    refused("the level is too large: the limit is 2e9 across", Level.parse(project("Free", levels), WHOLE))
    for index = 1, 2001 do
      levels[index] = { identifier = "L", pxWid = 1, pxHei = 1, layerInstances = {} }
    end
    refused("the limit is 2,000 rooms", Level.parse(project("LinearVertical", levels), WHOLE))
  end)
end)

describe("a Tiled world", function()
  local function mapWith(layers) return support.tmx(support.tileset() .. layers) end
  local FILES = {
    ["game/a.tmx"] = mapWith(support.layer("Ground", "0,0,1,1") .. support.objects("o", '<object type="hero" x="4"/>')),
    ["game/b/b.tmx"] = mapWith(support.layer("Rock", "0,0,0,1")),
    ["game/far.tmx"] = mapWith(
      '<layer name="Walls"><data><chunk x="-2" y="1" width="1" height="1">1</chunk></data></layer>'
    ),
  }
  local function load(world, options)
    options = options or { whole = true }
    FILES["game/all.world"], options.read = json.encode(world), support.serving(FILES)
    return Level.load("game/all.world", options)
  end
  local function at(name, x, y) return { fileName = name, x = x, y = y } end
  local TWO = { type = "world", maps = { at("a.tmx", 0, 0), at("b/b.tmx", 32, -8) } }

  it("has each map at its place, and one map at several", function()
    local level = support.loaded(load { maps = { at("a.tmx", 0, 0), at("a.tmx", 32, -8), at("far.tmx", 0, 100) } })
    assert.same({ box(0, 16, 32, 16), box(32, 8, 32, 16), box(-32, 116, 16, 16) }, level.solids)
    assert.same({ 36, -8 }, { level.objects[2].x, level.objects[2].y })
    assert.same(box(-32, 116, 16, 16, { name = "far.tmx" }), level.rooms[3])
  end)

  it(
    "says which room a warning is about",
    function() assert.matches('^room "b/b.tmx": no tile layer is solid', support.loaded(load(TWO)).warnings[1]) end
  )

  it("takes an entry of the solid option that any room meets", function()
    local level = support.loaded(load(TWO, { whole = true, solid = { layer = { "Ground", "Rock", "Ice" } } }))
    assert.same({ 2, { 'solid.layer: "Ice" matches nothing' } }, { #level.solids, level.warnings })
  end)

  it("starts in the map that is asked for", function()
    FILES["game/c.tmx"] = FILES["game/a.tmx"]
    local world = { maps = { at("a.tmx", 0, 0), at("c.tmx", 32, 0) } }
    assert.matches('in "a.tmx" at %(4, 0%) was taken', support.loaded(load(world)).warnings[1])
    local level = support.loaded(load(world, { whole = true, level = "c.tmx" }))
    assert.same({ {}, false }, { level.warnings, level.objects[1].role })
    refused('there is no map "d" (the maps are: "a.tmx", "c.tmx")', load(world, { whole = true, level = "d" }))
  end)

  it("is refused with the cause", function()
    refused("load one of its maps, or all of them with the whole option", load(TWO, {}))
    refused("the world has no maps", load { type = "world" })
    refused("names its maps by patterns", load { type = "world", patterns = { { regexp = "a(\\d+)" } } })
    refused('room "gone.tmx": map game/gone.tmx: cannot read it', load { maps = { at("gone.tmx", 0, 0) } })
    refused('room "all.world": it is not a Tiled map', load { maps = { at("all.world", 0, 0) } })
    refused('the rooms "a.tmx" and "b/b.tmx" overlap', load { maps = { at("a.tmx", 0, 0), at("b/b.tmx", 31, 0) } })
  end)

  it(
    "is not what a single map is",
    function() assert.matches("the whole option does not apply", parse(FILES["game/a.tmx"], WHOLE).warnings[1]) end
  )
end)
