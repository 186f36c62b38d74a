local Level = require("kinematics.level")
local expect = require("spec.support.expect")
local support = require("spec.level.support")
local validate = require("kinematics.internal.level.validate")

local box = support.box

describe("a level as a table", function()
  it("is filled in, and left as it was", function()
    local sketch = { solids = { box(0, 32, 64, 16) }, objects = { { class = "goal", x = 80, y = 0 } } }
    assert.same({
      dimensions = 2,
      tileSize = 16,
      format = "table",
      solids = { box(0, 32, 64, 16) },
      objects = { box(80, 0, 0, 0, { class = "goal", name = "", properties = {} }) },
      bounds = box(0, 0, 80, 48),
      layers = {},
      warnings = {},
      properties = {},
    }, validate.level("test", sketch))
    assert.same({ class = "goal", x = 80, y = 0 }, sketch.objects[1])
  end)

  it("leaves objects without a role out of its bounds", function()
    local sketch = { solids = { box(0, 0, 8, 8) }, objects = { { class = "cloud", x = 0, y = 900 } } }
    assert.same(box(0, 0, 8, 8), validate.level("test", sketch).bounds)
  end)

  it("loads from a file, and is 3D when its boxes are", function()
    local level = support.load("text/course.lua")
    assert.equal(3, level.dimensions)
    assert.same({ x = 4, y = 0, z = 0, speed = 1.5 }, level.solids[2].move)
    assert.same({ x = 3.5, y = 0.5, z = 0, w = 15, h = 3, d = 4 }, level.bounds)
  end)

  it("comes back equal when it was loaded", function()
    for _, name in ipairs { "text/hill.txt", "text/tower.txt", "tiled/gallery.tmx", "ldtk/worlds.ldtk" } do
      assert.same(support.load(name), validate.level("test", support.load(name)))
    end
  end)

  it("raises on a mistake, and names the field", function()
    for words, sketch in pairs {
      ["level.solids must be a list, got nil"] = {},
      ['level has the unknown field "solid"'] = { solid = {} },
      ["level.solids[2].x must be a finite number, got NaN"] = { solids = { box(0, 0, 1, 1), box(0 / 0, 0, 1, 1) } },
      ["level.solids[1].d must be"] = { solids = { box(0, 0, 1, 1, { z = 0 }) } },
      ['slope has the unknown field "topMin"'] = { solids = { box(0, 0, 1, 1, { slope = { topMin = 1 } }) } },
      ["level.objects[1].class must be a string"] = { solids = {}, objects = { { x = 0, y = 0, class = 1 } } },
    } do
      expect.raises(function() validate.level("Scene.new", sketch) end, "Scene.new", words)
    end
  end)

  it(
    "is refused for the same mistake in a file",
    function()
      support.refused("level.solids[1].h must be", Level.parse("return { solids = { { x = 0, y = 0, w = 1 } } }"))
    end
  )
end)
