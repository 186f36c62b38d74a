local K = require("kinematics")
local Level = require("kinematics.level")
local Love = require("kinematics.love")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local standIn = require("spec.love.stand_in")
local theme = require("kinematics.internal.picture.theme")

local Solid = K.defineTag("solid")

local function newScene(text, legend) return Scene.new(assert(Level.parse(text, { legend = legend }))) end

local function newWorld(boxes)
  local world = K.newWorld()
  for _, def in ipairs { K.PositionDef, K.ShapeAabbDef, K.VelocityDef, K.GroundedDef, K.SlopeDef } do
    world:registerComponent(def)
  end
  world:registerTag(Solid)
  for _, box in ipairs(boxes) do
    local parts = box[5] or { [Solid] = true }
    parts[K.PositionDef], parts[K.ShapeAabbDef] = { x = box[1], y = box[2] }, { w = box[3], h = box[4] }
    world:spawn(parts)
  end
  return world
end

local function corners(x, y, w, h) return { x, y, x + w, y, x + w, y + h, x, y + h } end

describe("the debug view", function()
  local love
  before_each(function() love = standIn(320, 200) end)
  after_each(function() rawset(_G, "love", nil) end)

  it("draws each part of a scene at its true outline", function()
    local legend = { o = "coin", M = { move = { y = -32 } }, k = "sign" }
    Love.draw(newScene("P/o^G=Mk\n###.....", legend))
    local solids = love.find("fill", theme.solid)
    table.sort(solids, function(a, b) return #a < #b end)
    assert.same({ { 16, 16, 32, 0, 32, 16 }, corners(0, 16, 48, 16) }, solids)
    assert.same({ corners(2, 2, 12, 14) }, love.find("fill", theme.player))
    assert.same({ corners(32, 0, 16, 16) }, love.find("fill", theme.pickup))
    assert.same({ corners(48, 0, 16, 16) }, love.find("fill", theme.hazard))
    assert.same({ corners(64, 0, 16, 16) }, love.find("fill", theme.goal))
    assert.same({ { 80, 0, 96, 0 } }, love.find("line", theme.oneWay))
    assert.same({ { 104, 8, 104, -24 }, corners(96, 0, 16, 16) }, love.find("line", theme.mover))
    assert.equal("sign", love.text())
  end)

  it("draws contacts and velocities, unless told not to", function()
    local scene = newScene("P.#\n###")
    scene.world:getStore(K.PositionDef):write(scene.player, 20)
    scene:step { x = 1 }
    scene.world:getStore(K.VelocityDef):write(scene.player, -100, 50)
    Love.draw(scene)
    assert.same({ { 26, 16 }, { 32, 9 } }, love.find("dot", theme.contact))
    assert.same({ { 26, 16, 26, 4 }, { 32, 9, 20, 9 } }, love.find("line", theme.contact))
    assert.same({ { 26, 9, 14, 15 } }, love.find("line", theme.goal))

    love.graphics.clear()
    Love.draw(scene, { contacts = false, velocities = false, opacity = 0 })
    for _, item in ipairs(love.drawn) do
      assert.is_true(item.mode == "line" and (item.colour == theme.edge or item.colour == theme.player))
    end
  end)

  it("draws a plain world, and one that something holds", function()
    local world = newWorld {
      { 0, 50, 100, 10 },
      { 10, 10, 4, 4, { [K.VelocityDef] = {}, [K.GroundedDef] = {} } },
      { 30, 10, 5, 5, {} },
    }
    Love.draw(world)
    assert.same({ corners(0, 50, 100, 10), corners(30, 10, 5, 5) }, love.find("fill", theme.solid))
    assert.same({ corners(10, 10, 4, 4) }, love.find("fill", theme.body))
    local holder = { world = world, tags = { solid = Solid } }
    for subject, options in pairs { [world] = { staticTag = Solid }, [holder] = {} } do
      love.graphics.clear()
      Love.draw(subject, options)
      assert.same({ corners(0, 50, 100, 10) }, love.find("fill", theme.solid))
      assert.same({ corners(30, 10, 5, 5) }, love.find("line", theme.object))
    end
  end)

  it("draws nothing of an empty world, and shows shapes of no area", function()
    Love.draw(K.newWorld())
    assert.same({}, love.drawn)
    local ramp = { [K.SlopeDef] = { topLeft = 9, bottomRight = 9 } }
    Love.draw(newWorld { { 5, 5, 0, 0 }, { 5, 5, 9, 0 }, { 5, 5, 0, 9 }, { 5, 5, 9, 9, ramp } })
    assert.same({ { 5, 5 } }, love.find("dot", theme.edge))
    assert.same({ { 5, 5, 14, 5 }, { 5, 5, 5, 14 }, { 5, 14, 14, 5 } }, love.find("line", theme.edge))
  end)

  it("draws all that a camera sees and little else, however it is set", function()
    local boxes = {}
    for index = 0, 1599 do
      boxes[index + 1] = { index % 40 * 50 - 1000, math.floor(index / 40) * 50 - 1000, 10, 10 }
    end
    local world = newWorld(boxes)
    for _, camera in ipairs { { 0, 0, 1, 0 }, { 900, -400, 2, 0 }, { 160, 100, 0.7, 2 } } do
      love = standIn(320, 200)
      love.graphics.translate(camera[1], camera[2])
      love.graphics.scale(camera[3])
      love.graphics.rotate(camera[4])
      love.graphics.setColor(0, 0, 0)
      for _, box in ipairs(boxes) do
        love.graphics.rectangle("fill", box[1], box[2], 10, 10)
      end
      local function inSight(shapes)
        local seen = {}
        for _, points in ipairs(shapes) do
          if points[1] >= 0 and points[1] <= 320 and points[2] >= 0 and points[2] <= 200 then
            seen[#seen + 1] = points
          end
        end
        return seen
      end
      Love.draw(world)
      local drawn, wanted = love.find("fill", theme.solid), inSight(love.find("fill", "#000000"))
      assert.same(wanted, inSight(drawn))
      assert.is_true(#wanted > 3 and #drawn < 4 * #wanted)
    end
  end)

  it("fills a canvas that is larger than the window", function()
    love.canvas = { { { getDimensions = function() return 1000, 200 end } } }
    Love.draw(newWorld { { 900, 0, 1, 1 } })
    assert.equal(1, #love.find("fill", theme.solid))
  end)

  it("leaves LÖVE's state and the world as they were", function()
    local scene = newScene("P\n#")
    local hash = scene.world:hash()
    Love.draw(scene)
    assert.same({ {}, standIn(1, 1).state, hash }, { love.stack, love.state, scene.world:hash() })
  end)

  it("shows 3D from the side and from above, with the nearer in front", function()
    local scene = newScene("y = 3\n..\n.#\ny = 1\nP.\n..\ny = 0\n##\n##")
    love.graphics.translate(100, 100)
    love.graphics.scale(10)
    local function fills(options)
      love.graphics.clear()
      Love.draw(scene, options)
      local list = {}
      for _, item in ipairs(love.drawn) do
        if item.mode == "fill" and item.colour ~= theme.player then list[#list + 1] = item.points end
      end
      return list
    end
    assert.same({ corners(110, 60, 10, 10), corners(100, 90, 20, 10) }, fills { view = "side", near = 5 })
    assert.same({ corners(100, 90, 20, 10) }, fills { near = 0.5 })
    assert.same({ corners(100, 100, 20, 20), corners(110, 110, 10, 10) }, fills { view = "above" })
    assert.same({ corners(100, 100, 20, 20) }, fills { view = "above", near = 2 })
  end)

  it("keeps no scene alive", function()
    local kept = setmetatable({}, { __mode = "v" })
    coroutine.wrap(function(scene)
      kept[1] = scene
      Love.draw(scene)
    end)(newScene("P\n#"))
    collectgarbage()
    collectgarbage()
    assert.is_nil(kept[1])
  end)

  it("names a mistake", function()
    local world = newWorld {}
    expect.raises(function() Love.draw() end, "Love.draw", "a stage, a scene or a world", "nil")
    expect.raises(function() Love.draw(world, { opacity = 2 }) end, "opacity", "from 0 to 1")
    expect.raises(function() Love.draw(world, { veiw = "side" }) end, "veiw")
    expect.raises(function() Love.draw(world, { staticTag = K.OneWayTag }) end, "staticTag", "not registered")
    expect.raises(function() Love.draw(newScene("P\n#"), { staticTag = Solid }) end, "unknown option")
    rawset(_G, "love", nil)
    expect.raises(function() Love.draw(world) end, "no love.graphics")
  end)
end)
