local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local levels = require("spec.scene.levels")
local memory = require("spec.support.memory")

local view = levels.view

local function flatWithStart(start)
  start.class = "start"
  return { solids = { { x = 0, y = 100, w = 200, h = 50 }, { x = 200, y = 0, w = 50, h = 150 } }, objects = { start } }
end

describe("a new scene", function()
  it("stands the player on the middle of the start's bottom edge", function()
    local flat, deep = levels.scene(".P\n##"), levels.scene("y = 0\n##\ny = 1\n.P")
    expect.near({ x = 18, y = 2 }, view(flat, "position"))
    expect.near({ w = 12, h = 14 }, view(flat, "shape"))
    expect.near({ x = 1.5, y = 1.9, z = 0.5 }, view(deep, "position"))
    expect.near({ w = 0.6, h = 1.8, d = 0.6 }, view(deep, "shape"))
    for dimensions, scene in pairs { [2] = flat, [3] = deep } do
      assert.same({ dimensions, 1 / 60, "playing" }, { scene.dimensions, scene.dt, scene:getStatus() })
      assert.is_true(view(scene, "grounded").onGround)
    end
  end)

  it("has an entity for each solid and object", function()
    local scene = levels.scene("Po^G\n#=/M")
    local world, tags = scene.world, scene.tags
    for index, solid in ipairs(scene.level.solids) do
      local id = scene.entities.solids[index]
      expect.near({ x = solid.x, y = solid.y }, view(scene, "position", id))
      assert.equal(solid.oneWay == true, world:getTag(K.OneWayTag):has(id))
      assert.equal(solid.slope ~= nil, view(scene, "slope", id) ~= nil)
      assert.equal(solid.move ~= nil, world:getTag(tags.mover):has(id))
    end
    assert.equal(4, world:getTag(tags.solid):count())
    for class, tag in pairs { coin = tags.pickup, hazard = tags.hazard, goal = tags.goal } do
      local id, object = scene:each(class)()
      assert.is_true(world:getTag(tag):has(id))
      expect.near({ x = object.x, y = 0 }, view(scene, "position", id))
    end
  end)

  it("lists the objects that are alive, by class or name", function()
    local level = flatWithStart { x = 50, y = 100 }
    level.objects[2], level.objects[3] = { x = 1, y = 1, class = "door" }, { x = 2, y = 2, name = "door" }
    local scene = Scene.new(level)
    local function places(class)
      local found = {}
      for _, object in scene:each(class) do
        found[#found + 1] = object.x
      end
      return found
    end
    assert.same({ { 50, 1, 2 }, { 1, 2 }, {} }, { places(), places("door"), places("key") })
    scene.world:destroyEntity(scene.entities.objects[2])
    assert.same({ 2 }, places("door"))
  end)

  it("takes a layer's name for a start only when no object is one by its own", function()
    local level = flatWithStart { x = 50, y = 100, layer = "Player" }
    table.insert(level.objects, 1, { x = 20, y = 100, layer = "Player" })
    expect.near({ x = 44 }, view(Scene.new(level), "position"))
    level.objects[2] = nil
    expect.near({ x = 14 }, view(Scene.new(level), "position"))
  end)

  it("moves a start that is a little inside the floor or a wall", function()
    expect.near({ x = 44, y = 86 }, view(Scene.new(flatWithStart { x = 50, y = 103 }), "position"))
    expect.near({ x = 188, y = 86 }, view(Scene.new(flatWithStart { x = 196, y = 100 }), "position"))
  end)

  it("takes tuning, size, physics and tick length", function()
    local controller = { jumpSpeed = 400, gravity = 500, width = 4, height = 30 }
    local scene = levels.scene("P\n#", { controller = controller, dt = 0.02 })
    expect.near({ x = 6, y = -14 }, view(scene, "position"))
    scene:step { jump = true }
    expect.near(-390, view(scene, "velocity").vy)
    expect.near({ jumpSpeed = 400, gravity = 500, topSpeed = 120 }, scene.controller)
  end)

  it("says what its defaults are", function()
    local stock = { width = 12, height = 14, gravity = 1200, terminalVelocity = 900, topSpeed = 120, jumpSpeed = 360 }
    expect.near(stock, Scene.defaults(2))
    expect.near({ coyoteTime = 0.1, jumpBuffer = 0.1, wallJump = false }, Scene.defaults(2))
    for dimensions, text in pairs(levels.busy) do
      local explicit = levels.scene(text, { controller = Scene.defaults(dimensions) })
      assert.equal(levels.scene(text).world:hash(), explicit.world:hash())
    end
  end)

  it("leaves the level as it was, and is freed with its world", function()
    local level = levels.parse(levels.busy[2])
    assert.is_true(memory.isFreed(function()
      local scene = Scene.new(level)
      levels.hold(scene, 60, { x = 1 })
      return scene.world
    end))
    assert.same(levels.parse(levels.busy[2]), level)
  end)

  it("registers the stock controller only when it is used", function()
    local scene = levels.scene("P\n#", { controller = { run = function() end } })
    expect.fails(function() scene.world:getStore(Controllers.PlatformerDef) end, "kinematics.platformer")
  end)
end)

describe("Scene.new refuses", function()
  it("a level that did not load, and says why", function()
    expect.raises(function() Scene.new(Level.parse("P?")) end, "Scene.new", "did not load", "line 1, column 2")
  end)

  it("a level with no start", function()
    local text, sketch = levels.parse(".G\n##"), { solids = { { x = 0, y = 0, w = 1, h = 1 } } }
    expect.raises(function() Scene.new(text) end, "Scene.new", "no start", "mark it with P")
    expect.raises(function() Scene.new(sketch) end, "no start", '"start"')
  end)

  it("a start inside a solid", function()
    local buried, low = flatWithStart { x = 50, y = 116 }, levels.parse("y = 0\n#\ny = 1\nP\ny = 2\n#")
    expect.raises(function() Scene.new(buried) end, "start at (50, 116) is inside a solid", "12 x 14")
    expect.raises(function() Scene.new(low) end, "inside a solid", "0.6 x 1.8 x 0.6")
  end)

  it("a level with nothing solid, and lists its layers", function()
    local layers = { { name = "Sky", kind = "tiles", count = 40 }, { name = "Things", kind = "objects", count = 2 } }
    local level = { solids = {}, layers = layers, format = "tiled" }
    expect.raises(function() Scene.new(level) end, "nothing in the level is solid", '"Sky" (tiles, 40), "Things"')
  end)

  it("what is not a level", function()
    expect.raises(function() Scene.new("level1.txt") end, "Level.load", "level1.txt")
    expect.raises(function() Scene.new { solids = { { x = 0, y = 0, w = -1, h = 1 } } } end, "solids[1].w", "-1")
  end)

  it("bad options", function()
    local level = levels.parse("P\n#")
    local function refuses(options, ...)
      expect.raises(function() Scene.new(level, options) end, "Scene.new", ...)
    end
    refuses({ jumpSpeed = 1 }, "jumpSpeed", "controller")
    refuses({ dt = 0 }, "dt", "0")
    refuses({ setup = true }, "setup", "true")
    refuses({ controller = { jumpHeight = 1 } }, "jumpHeight", "jumpSpeed")
    refuses({ controller = { depth = 1 } }, "depth")
    refuses({ controller = { maxSlope = 91 } }, "maxSlope", "91")
    refuses({ controller = { width = 0 } }, "width", "0")
    refuses({ controller = { run = print, topSpeed = 1 } }, "topSpeed")
    refuses({ inputs = { "dash" } }, "inputs", "key 1")
    refuses({ inputs = { dash = {} } }, "inputs.dash")
    refuses({ inputs = { dash = { 0, true } } }, "inputs.dash")
    refuses({ inputs = { jump = { 0, 1 } } }, "inputs.jump", "booleans")
    expect.raises(function() Scene.defaults(4) end, "Scene.defaults", "4")
  end)
end)
