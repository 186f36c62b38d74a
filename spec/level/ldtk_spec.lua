local Level = require("kinematics.level")
local support = require("spec.level.support")

local box, parse, refused = support.box, support.parse, support.refused

describe("an LDtk project", function()
  local PROJECT = "ldtk/worlds.ldtk"
  local cave = support.load(PROJECT)

  it("gives its first level, and lists them all", function()
    assert.same({ "Under/Cave", "Under/Start", "Sky/Start" }, cave.levels)
    assert.same(
      { "Under/Cave", 8, { music = "drips" }, {} },
      { cave.name, cave.tileSize, cave.properties, cave.warnings }
    )
    assert.same(box(0, 0, 32, 24), cave.bounds)
  end)

  it(
    "counts stacked and off-grid tiles once in their cell",
    function()
      assert.same({
        { name = "Entities", kind = "entities", count = 2 },
        { name = "Props", kind = "tiles", count = 3, bounds = box(0, 0, 24, 8) },
        { name = "Collisions", kind = "intgrid", count = 6, bounds = box(0, 0, 32, 24) },
        { name = "Wall_shadows", kind = "autotiles", count = 1, bounds = box(8, 12, 8, 8) },
      }, cave.layers)
    end
  )

  it("makes solids of dirt and stone, and objects of ladders, lava and tagged tiles", function()
    assert.same({ box(0, 16, 16, 8), box(24, 16, 8, 8) }, cave.solids)
    assert.equal('the layer name "Collisions"', cave.convention)
    assert.same({
      box(8, 0, 16, 8, { class = "Crate", name = "", layer = "Props", properties = {} }),
      box(24, 0, 8, 16, { class = "ladder", name = "", layer = "Collisions", properties = { value = 2 } }),
      box(16, 16, 8, 8, { class = "lava", name = "", layer = "Collisions", properties = { value = 4 } }),
    }, { cave.objects[3], cave.objects[4], cave.objects[5], cave.objects[6] })
  end)

  it("places an entity by its pivot and its layer's offset, with its fields", function()
    local properties = { life = 3, armed = false, patrol = { { cx = 2, cy = 1, x = 22, y = 11 }, false } }
    local player = { class = "Player", name = "", id = "player-iid", layer = "Entities", properties = properties }
    assert.same(box(3, 5, 6, 10, player), cave.objects[1])
    assert.equal("east", cave.objects[2].name)
  end)

  it("takes solids by value, name, group, tag or whole layer", function()
    local function solids(choice) return support.load(PROJECT, { solid = choice }).solids end
    assert.same({ box(24, 0, 8, 16), box(8, 16, 8, 8) }, solids { values = { 3, "ladder" } })
    assert.same({ box(24, 0, 8, 16) }, solids { values = "ladder" })
    assert.same({ box(8, 16, 8, 8) }, solids { values = 3 })
    assert.same(cave.solids, solids { class = "earthy" })
    assert.same({ box(22, 0, 4, 16), box(8, 0, 16, 8), box(8, 12, 8, 8) }, solids { class = { "barrier", "Crate" } })
    assert.same({ box(24, 0, 8, 16), box(0, 16, 32, 8) }, solids { layer = "Collisions" })
  end)

  it("warns of solid tiles that lie off the grid", function()
    local warnings = support.load(PROJECT, { solid = { layer = "Wall_shadows" } }).warnings
    assert.same(
      { 'layer "Wall_shadows" has tiles off the grid, the first at (11, 9), which count as their cells' },
      warnings
    )
  end)

  it("picks a level by world and name, by iid, or by a name that only one has", function()
    assert.same({ box(0, 16, 32, 8) }, support.load(PROJECT, { level = "Under/Start" }).solids)
    assert.equal("Under/Start", support.load(PROJECT, { level = "under-iid" }).name)
    assert.equal("Under/Cave", support.load(PROJECT, { level = "Cave" }).name)
  end)

  it("says which levels there are when the choice is wrong or unclear", function()
    local path = support.FIXTURES .. PROJECT
    refused('no level "Sea" (the levels are: "Under/Cave", "Under/Start"', Level.load(path, { level = "Sea" }))
    refused('say which of "Under/Start", "Sky/Start"', Level.load(path, { level = "Start" }))
  end)

  it("follows a level to its own file, or says that it is missing", function()
    assert.same({ box(0, 0, 16, 8) }, support.load(PROJECT, { level = "Sky/Start" }).solids)
    local read = support.serving { ["a.ldtk"] = support.bytesOf(PROJECT) }
    refused(
      "level file worlds/Sky-Start.ldtkl: cannot read it",
      Level.load("a.ldtk", { level = "Sky/Start", read = read })
    )
  end)

  it("loads such a file alone, with a warning", function()
    local level = support.load("ldtk/worlds/Sky-Start.ldtkl")
    assert.same({ box(0, 0, 16, 8) }, level.solids)
    assert.matches("without its project", level.warnings[1])
  end)

  it("takes 1 for the wall among unnamed values, and warns of the others", function()
    local level = parse(support.ldtk { intGridCsv = { 1, 2, 0, 0 } })
    assert.same({ box(0, 0, 8, 8) }, level.solids)
    assert.equal("the IntGrid value 1", level.convention)
    assert.matches('layer "Layer", value 2 has no name', level.warnings[1])
  end)

  it("warns that a value named as a slope is a square", function()
    local defs = { layers = { { uid = 1, intGridValues = { { value = 1, identifier = "slope_left" } } } } }
    local level = parse(support.ldtk({ layerDefUid = 1, intGridCsv = { 1, 0, 0, 0 } }, defs))
    assert.same({ 'layer "Layer", value 1 is named as a slope, but became a square' }, level.warnings)
  end)

  it("reads the sparse IntGrid and the entity sizes of early versions", function()
    assert.same({ box(8, 8, 8, 8) }, parse(support.ldtk { intGrid = { { coordId = 3, v = 0 } } }).solids)
    local layer = { __type = "Entities", entityInstances = { { __identifier = "Mob", defUid = 7, px = { 8, 8 } } } }
    local defs = { entities = { { uid = 7, width = 4, height = 6, pivotX = 0.5, pivotY = 1 } } }
    assert.same(box(6, 2, 4, 6), support.boxOf(parse(support.ldtk(layer, defs)).objects[1]))
  end)

  it(
    "refuses an IntGrid of the wrong size",
    function()
      refused("its size calls for 4 cells, but it has 3", Level.parse(support.ldtk { intGridCsv = { 1, 1, 1 } }))
    end
  )
end)
