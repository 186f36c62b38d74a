-- What the options classes and tiles do once a level is played.
local K = require("kinematics")
local Level = require("kinematics.level")
local Random = require("spec.support.random")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local support = require("spec.level.support")
local write = require("kinematics.internal.level.write")

local function placeOf(scene, id) return scene.world:getStore(scene.defs.position):get(id or scene.player) end

local function contactsOf(scene) return scene.world:getStore(K.ContactsDef):get(scene.player) end

local function play(scene, ticks, input)
  for _ = 1, ticks do
    scene:step(input)
  end
  return scene
end

local function isFree(scene, x, y) return scene.world:getIndex(scene.tags.solid):fits(x, y, 1, 1) end

for _, option in ipairs { "classes", "tiles" } do
  local function factoryAt(x)
    local scene = Scene.new(support.load("tiled/factory.tmx", { [option] = true }))
    placeOf(scene).x = x
    return play(scene, 1)
  end
  local function sceneOf(text, legend) return Scene.new(support.parse(text, { [option] = true, legend = legend })) end

  describe("a scene of a level with " .. option, function()
    it("tells what the player stands on and walks into", function()
      local scene = factoryAt(70)
      local ground = scene:identify(contactsOf(scene).ground, contactsOf(scene).groundKind)
      assert.same({ "ice", { grip = 0.1 } }, { ground.class, ground.properties })
      scene = play(factoryAt(125), 20, { x = 1 })
      assert.equal("door", scene:identify(contactsOf(scene).wall, contactsOf(scene).wallKind).class)
      assert.is_nil(scene:identify(contactsOf(scene).ceiling))
      assert.is_nil(scene:identify(scene.player))
    end)

    it("tells what a hit was on, and removes that", function()
      local scene = factoryAt(16)
      local hit = scene.world:getIndex(scene.tags.solid):castAll(40, 30, 0, 0, 0, 40)[1]
      assert.equal("belt", scene:identify(hit).class)
      scene:remove(hit)
      assert.same({ true, option == "classes" }, { isFree(scene, 40, 50), isFree(scene, 56, 50) })
    end)

    it("has belts that carry", function() assert.near(34 + 15, placeOf(play(factoryAt(34), 29)).x, 0.6) end)

    it("has ice, on which the player is slow to start", function()
      local onIce, onStone = play(factoryAt(66), 4, { x = 1 }), play(factoryAt(118), 4, { x = 1 })
      assert.near(0.1, (placeOf(onIce).x - 66) / (placeOf(onStone).x - 118), 0.02)
    end)

    it("has crates, whose objects go with them", function()
      local scene = play(factoryAt(88), 90, { x = 1 })
      assert.same({ 128, 116 }, { placeOf(scene, scene:each("crate")()).x, placeOf(scene).x })
    end)

    it("takes all three from a legend, in 3D too", function()
      local legend = { [">"] = { surface = { vz = 1 } }, c = { class = "crate", pushable = true } }
      assert.near(1, placeOf(play(sceneOf("y = 0\n>\n>\ny = 1\nP", legend), 30)).z, 0.05)
      local scene = play(sceneOf("y = 0\n#####\ny = 1\nPc..#", legend), 120, { x = 1 })
      assert.near(3.5, placeOf(scene, scene:each("crate")()).x, 1e-9)
    end)

    it(
      "removes a door of several solids in one call, by its object or by a solid, and a restore brings it back",
      function()
        for _, byContact in ipairs { false, true } do
          local scene = play(factoryAt(125), 20, { x = 1 })
          local before = scene.world:snapshot()
          scene:remove(byContact and contactsOf(scene).wall or scene:each("door")())
          assert.same({ true, true }, { isFree(scene, 145, 40), isFree(scene, 150, 40), (scene:each("door")()) })
          scene.world:restore(before)
          assert.same({ false, "door" }, { isFree(scene, 150, 40), select(2, scene:each("door")()).class })
        end
      end
    )

    it("removes a legend's door, and leaves the wall beside it", function()
      local scene = sceneOf(".D#\nPD#\n###", { D = { class = "door", solid = true } })
      local door = scene:each("door")()
      scene:remove(door)
      scene:remove(door)
      assert.same(
        { true, true, false, false },
        { isFree(scene, 20, 4), isFree(scene, 20, 20), isFree(scene, 36, 4), isFree(scene, 20, 36) }
      )
      scene = sceneOf("y = 0\n###\ny = 1..2\nPD#", { D = { class = "door", solid = true } })
      scene:remove((scene:each("door")()))
      assert.near(1.7, placeOf(play(scene, 60, { x = 1 })).x, 1e-9)
    end)

    it("is the same after it has been converted", function()
      local level = support.load("tiled/factory.world", { whole = true, [option] = true })
      local function hashOf(given) return play(Scene.new(given), 150, { x = 1 }).world:hash() end
      assert.equal(hashOf(level), hashOf(assert(Level.parse(write.level(level)))))
    end)
  end)
end

describe("a scene of a level with tiles", function()
  it("has grids that can be dug", function()
    local scene = Scene.new(support.parse("P\n#\n#", { tiles = true }))
    scene.grids[1]:set(0, 1, 0)
    assert.equal(18, placeOf(play(scene, 30)).y)
  end)

  it("plays as it does with solids", function()
    local random = Random.new(3)
    for _ = 1, 10 do
      local function row(choices)
        return (("."):rep(12):gsub(".", function() return random:pick(choices) end))
      end
      local text = ("#%s#\n#P%s\n#%s#"):format(
        row { ".", ".", "=" },
        row { ".", ".", ".", "/", "\\", "#" },
        row { "#", "I", ">" }
      )
      local legend = { I = { surface = { grip = 0.2 } }, [">"] = { surface = { vx = 20 } } }
      local boxes = Scene.new(support.parse(text, { legend = legend }))
      local cells = Scene.new(support.parse(text, { legend = legend, tiles = true }))
      for _ = 1, 20 do
        local input = { x = random:pick { 1, 1, 0, -1 }, jump = random:pick { true, false } }
        local a, b = placeOf(play(boxes, 10, input)), placeOf(play(cells, 10, input))
        assert.near(0, math.abs(a.x - b.x) + math.abs(a.y - b.y), 1e-6, text)
      end
    end
  end)

  it("raises when it is asked of a whole grid", function()
    local scene = Scene.new(support.parse("P\n#", { tiles = true }))
    expect.raises(function() scene:identify(scene.grids[1].id) end, "scene:identify", "give the cell's kind too")
    expect.raises(function() scene:remove(scene.grids[1].id) end, "scene:remove", "give a hit")
    expect.raises(function() scene:remove("door") end, "scene:remove", "must be an entity or a hit")
  end)
end)

describe("a scene of a level without classes", function()
  local LEGEND = { legend = { D = { class = "door", solid = true } } }

  it("removes a door whose solid has its very box", function()
    local scene = Scene.new(support.parse("PD\n##", LEGEND))
    scene:remove((scene:each("door")()))
    assert.is_true(isFree(scene, 20, 4))
  end)

  it("says what to pass for any other, and removes nothing", function()
    local scene = Scene.new(support.parse("PDD\n###", LEGEND))
    local door = scene:each("door")()
    expect.raises(function() scene:remove(door) end, "scene:remove", "load it with classes = true")
    assert.is_true(scene.world:isAlive(door))
  end)
end)
