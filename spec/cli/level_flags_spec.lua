local newFolder = require("spec.support.folder")
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

describe("the flags that say how to read a level", function()
  local folder, sketch
  before_each(function()
    folder = newFolder()
    sketch = folder.write("sketch.txt", "Pk,é\n####")
  end)
  after_each(function() folder.remove() end)

  local function info(...)
    local result = run { "info", "--json", ... }
    assert.equal(0, result.code, result.err)
    return result.json
  end

  local function classes(...)
    local list = {}
    for index, object in ipairs(info(sketch, ...).objects) do
      list[index] = object.class .. (object.role and ":" .. object.role or "")
    end
    return table.concat(list, " ")
  end

  it("open the example game's levels with its legend", function()
    local level = info("examples/game/levels/4-lift.txt", "--legend", "examples/game/legend.lua")
    assert.equal(2, level.solids.movers)
    assert.equal(3, info("examples/game/levels/8-course.txt", "--legend", "o=coin").dimensions)
  end)

  it("take a legend as entries and as files, of which the later win", function()
    local expected = "start:start key:pickup lamp"
    assert.equal(expected, classes("--legend", "k=key, é=lamp", "--legend", ",=false"))
    assert.equal(expected, classes("--legend", "k=key", "--legend", ",={ h = 4 }", "--legend", 'é={ class = "lamp" }'))
    local file = folder.write("legend.json", '{ "k": "gem", ",": null, "é": { "class": "lamp" } }')
    assert.equal(expected, classes("--legend", file, "--legend", "k=key"))
  end)

  it("refuse a legend that is wrong, or is code", function()
    refuses({ "info", sketch }, 'unknown character "k"', "--legend adds more")
    refuses({ "info", sketch, "--legend", "k=" }, '--legend "k=": write a character and its class')
    refuses({ "info", sketch, "--legend", "key=k" }, '--legend "key=k": cannot read it')
    refuses({ "info", sketch, "--legend", "k={ wide = 3 }" }, 'has the unknown field "wide"')
    refuses({ "info", sketch, "--legend", folder.write("code.lua", "return { k = os.exit(0) }") }, "never run")
    refuses({ "info", sketch, "--legend", sketch }, "it must hold a table")
  end)

  it("keep an output from replacing the legend", function()
    local file = folder.write("legend.lua", 'return { k = "key", [","] = false, ["é"] = false }')
    refuses({ "render", sketch, "--legend", file, "-o", file }, "will not overwrite")
  end)

  it("choose the start and the goal", function()
    local legend = "k=key,,=false,é=lamp"
    assert.equal("start key:goal lamp:start", classes("--legend", legend, "--start", "lamp", "--goal", "key"))
    refuses({ "info", sketch, "--legend", legend, "--start", "bed" }, "--start names nothing", '"bed"')
    refuses({ "info", sketch, "--script", "--goal", "key" }, "--goal does not go with --script")
  end)

  it("load a whole world, whose rooms info lists and render outlines", function()
    local words = { "info", "spec/fixtures/levels/ldtk/worlds.ldtk", "--whole" }
    assert.matches("rooms: 2\n  Under/Cave +32 x 24 at", run(words).out)
    words[1] = "render"
    assert.matches('<g class="room"', run(words).out, 1, true)
  end)

  it("are named in the warnings that they settle, beside a picture of what was left out", function()
    local result = run { "render", "spec/fixtures/levels/misread/floor-object-hides-terrain.tmx" }
    assert.matches("no tile layer is solid.*; %-%-solid%-layer can say otherwise", result.err)
    assert.matches('<g class="left-out"', result.out, 1, true)
    assert.matches("--start can say otherwise", run({ "info", folder.write("two.txt", "PP\n##") }).out, 1, true)
  end)
end)
