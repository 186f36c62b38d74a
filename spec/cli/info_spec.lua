local Level = require("kinematics.level")
local newFolder = require("spec.support.folder")
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

describe("kinematics info", function()
  local LEVELS = "spec/fixtures/levels/"

  it("lists layers, solids, objects and warnings", function()
    local folder = newFolder()
    finally(folder.remove)
    local path = folder.write("a.txt", "P.=G\n#/^^")
    assert.equal(path .. [[: a text level, 2D, with tiles of 16
bounds: 64 x 32 at 0, 0
layers: 1
  text  tiles  7  64 x 32 at 0, 0
solids: 3 (1 slope, 1 one-way)
objects: 4
  1  start   16 x 16 at 0, 0
  1  goal    16 x 16 at 48, 0
  2  hazard  the first 16 x 16 at 32, 16
warnings: 0
]], run({ "info", path }).out)
    local result = run { "info", path, "--json" }
    assert.same({ count = 3, slopes = 1, oneWay = 1, movers = 0 }, result.json.solids)
    assert.same(
      { class = "goal", name = "", role = "goal", x = 48, y = 0, w = 16, h = 16, properties = {} },
      result.json.objects[2]
    )
    assert.matches('"properties":{%s*},.*"warnings":%[%]', result.out)
  end)

  it("passes on the choice of level and of solids", function()
    local project, map = LEVELS .. "ldtk/worlds.ldtk", LEVELS .. "tiled/gallery.tmx"
    local last = table.remove(assert(Level.load(project)).levels)
    assert.equal(
      assert(Level.load(project, { level = last })).name,
      run({ "info", project, "--level", last, "--json" }).json.name
    )
    refuses({ "info", project, "--level", "Nowhere" }, "Nowhere")

    local layer = assert(Level.load(map)).layers[1].name
    for _, case in ipairs {
      { map, "--solid-layer", layer, { layer = layer } },
      { project, "--solid-value", "2", { values = { 2 } } },
    } do
      local count = #assert(Level.load(case[1], { solid = case[4] })).solids
      assert.not_equal(#assert(Level.load(case[1])).solids, count)
      assert.equal(count, run({ "info", case[1], case[2], case[3], "--json" }).json.solids.count)
    end
  end)
end)
