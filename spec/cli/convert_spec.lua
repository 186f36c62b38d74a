local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local newFolder = require("spec.support.folder")
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

local LEVELS, GAME = "spec/fixtures/levels/", "examples/game/"

describe("kinematics convert", function()
  local folder
  before_each(function() folder = newFolder() end)
  after_each(function() folder.remove() end)

  local function converted(path, ...)
    local result = run { "convert", path, "-o", folder.path("out.lua"), ... }
    assert.equal(0, result.code, result.err)
    return assert(Level.load(folder.path("out.lua")))
  end

  local function hashAfterPlay(level)
    local scene = Scene.new(level)
    for tick = 1, 120 do
      scene:step { x = 1, jump = tick % 40 > 20 }
    end
    return scene.world:hash()
  end

  local CASES = {
    { LEVELS .. "tiled/gallery.tmx", { solid = { layer = "shapes" } }, "--solid-layer", "shapes" },
    { LEVELS .. "text/tower.txt", {} },
    { GAME .. "levels/7-ruins.tmx", { goal = "coin" }, "--goal", "coin" },
    { LEVELS .. "ldtk/worlds.ldtk", { whole = true, level = "Under" }, "--whole", "--level", "Under" },
  }
  for _, case in ipairs(CASES) do
    it("gives the same level and the same play for " .. table.concat({ case[1], case[3] }, " "), function()
      local original, plain = assert(Level.load(case[1], case[2])), converted(case[1], case[3], case[4], case[5])
      assert.equal(hashAfterPlay(original), hashAfterPlay(plain))
      original.format, original.convention, original.levels, original.warnings = "table", nil, nil, {}
      assert.same(original, plain)
    end)
  end

  it("writes what Lua itself reads back the same, whatever the properties hold", function()
    local properties = [[{ ["end"] = "a\"\\\n\0001\127é", [true] = false, [3] = {},
      ["two words"] = { 0.1, 1e300, -1e999, 9007199254740993 } }]]
    local path = folder.write(
      "in.lua",
      "return { solids = { { x = -0.0, y = 0, w = 1, h = 1 } }, properties = " .. properties .. " }"
    )
    local expected, level = dofile(path).properties, converted(path)
    assert.same({ expected, expected }, { level.properties, dofile(folder.path("out.lua")).properties })
    assert.equal(-math.huge, 1 / level.solids[1].x)
  end)

  it("writes to standard output by default, and the same again from its own output", function()
    converted(LEVELS .. "tiled/gallery.tmx")
    assert.equal(folder.read("out.lua"), run({ "convert", folder.path("out.lua") }).out)
  end)

  it("refuses a level that it could not write exactly", function()
    local path = folder.write("in.json", '{ "solids": [], "name": "half a character: \\ud800" }')
    refuses({ "convert", path }, "the converted level would not load", "a string in UTF-8")
  end)

  it("refuses to replace its input, and to drop a script's code", function()
    local path = folder.write("in.txt", "P\n#")
    refuses({ "convert", path, "-o", path }, "will not overwrite")
    refuses({ "convert", path, "--script" }, "--script does not go with convert")
  end)
end)
