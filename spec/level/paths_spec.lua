local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local support = require("spec.level.support")

local box, objects, parse, tmx = support.box, support.objects, support.parse, support.tmx

local CORNER = { { x = 0, y = 0 }, { x = 60, y = 0 }, { x = 60, y = -30 } }

local function withMove(move, text) return parse(text or "P.M\n#", { legend = { M = { move = move } } }) end

--- Where the first solid is after each half second, measured from its start.
local function placesOf(level, count)
  local scene, places, solid = Scene.new(level), {}, nil
  for index, candidate in ipairs(level.solids) do
    solid = solid or (candidate.move and index)
  end
  for index = 1, count do
    for _ = 1, 30 do
      scene:step()
    end
    local at, from = scene.world:getStore(scene.defs.position):get(scene.entities.solids[solid]), level.solids[solid]
    local parts = { at.x - from.x, at.y - from.y, from.z and at.z - from.z }
    for axis, value in ipairs(parts) do
      parts[axis] = ("%g"):format(math.floor(value * 1e6 + 0.5) / 1e6)
    end
    places[index] = table.concat(parts, ",")
  end
  return table.concat(places, " ")
end

describe("a path in a legend", function()
  it(
    "is followed there and back",
    function()
      assert.equal("30,0 60,0 60,-30 60,0 30,0 0,0 30,0", placesOf(withMove { points = CORNER, speed = 60 }, 7))
    end
  )

  it("can loop, and wait at each point", function()
    local square = { { 0, 0 }, { 30, 0 }, { 30, -30 }, { 0, -30 } }
    assert.equal("30,0 30,-30 0,-30 0,0", placesOf(withMove { points = square, speed = 60, loop = true }, 4))
    assert.equal("30,0 30,0 0,0 0,0 30,0", placesOf(withMove { x = 30, speed = 60, wait = 0.5 }, 5))
  end)

  it(
    "is followed from where the solid stands, wherever its first point is",
    function() assert.equal("30,0 0,0", placesOf(withMove { points = { { 500, 7 }, { 530, 7 } }, speed = 60 }, 2)) end
  )

  it("has a z in 3D", function()
    local move = { points = { { 0, 0, 0 }, { z = 1 }, { y = 1, z = 1 } }, speed = 2 }
    assert.equal("0,0,1 0,1,1 0,0,1", placesOf(withMove(move, "y = 0\n#.M\ny = 1\nP"), 3))
  end)

  it("has its defaults filled in, and lies within the bounds", function()
    local level = withMove { points = CORNER }
    assert.same({ points = CORNER, speed = 32, loop = false, wait = 0 }, level.solids[1].move)
    assert.same(box(0, -30, 108, 62), level.bounds)
  end)

  it("is drawn leg by leg, for a level and for a scene", function()
    local level = withMove { points = CORNER, loop = true }
    for _, subject in ipairs { level, Scene.new(level) } do
      assert.matches("M40 8l60 0l0 -30l-60 30", require("kinematics.picture").svg(subject), 1, true)
    end
  end)

  it("raises when it is wrong, and names the cause", function()
    for words, move in pairs {
      ["a path needs at least two points, counting its start, got 1"] = { points = { { 64, 0 } } },
      ["all the points of the path are the same"] = { points = { { 4, 0 }, { x = 4 } } },
      ["takes either points, or how far to travel"] = { points = CORNER, x = 4 },
      ["move.points[2] must have 2 numbers, got 3"] = { points = { { 0, 0 }, { 1, 2, 3 } } },
      ['move.points[1] has the unknown field "z"'] = { points = { { z = 1 }, {} } },
      ["move.wait must be a finite number, 0 or more"] = { points = CORNER, wait = -1 },
    } do
      expect.raises(function() Level.parse("M", { legend = { M = { move = move } } }) end, "Level.parse", words)
    end
  end)
end)

describe("a path in Tiled", function()
  local function mapOf(properties, line, options)
    local lift = '<object id="1" x="8" y="40" width="16" height="4"><properties>%s</properties></object>'
    line = line or '<polyline points="0,0 60,0 60,-30"/>'
    local track = ('<object id="2" name="track" x="16" y="42">%s</object>'):format(line)
    return parse(tmx(objects("Collision", lift:format(properties) .. track)), options)
  end
  local BY_ID = '<property name="movePath" type="object" value="2"/>'

  it("is a polyline, by reference or by name, which is not solid itself", function()
    local more = '<property name="speed" type="int" value="20"/><property name="wait" type="float" value="1.5"/>'
    local lift = box(8, 40, 16, 4, { move = { points = CORNER, speed = 20, wait = 1.5, loop = false } })
    for _, path in ipairs { BY_ID, '<property name="move_path" value="track"/>' } do
      local level = mapOf(path .. more)
      assert.same({ { lift }, {} }, { level.solids, level.warnings })
    end
    assert.equal(1, #mapOf(BY_ID, nil, { solid = { layer = "Collision" } }).solids)
  end)

  it("loops when it is a polygon, unless a property says otherwise", function()
    local ring = '<polygon points="0,0 60,0 60,-30"/>'
    assert.is_true(mapOf(BY_ID, ring).solids[1].move.loop)
    assert.is_false(mapOf(BY_ID .. '<property name="loop" type="bool" value="false"/>', ring).solids[1].move.loop)
  end)

  it("leaves the solid still when it cannot be followed, with a warning", function()
    for words, level in pairs {
      ["its path has only one point"] = mapOf(BY_ID, '<polyline points="0,0"/>'),
      ["its movePath must be a polyline"] = mapOf(BY_ID, "<point/>"),
      ["speed must be above 0"] = mapOf(BY_ID .. '<property name="speed" value="fast"/>'),
      ['its property "path" counts only with the classes option'] = mapOf((BY_ID:gsub("movePath", "path"))),
    } do
      assert.is_nil(level.solids[1].move)
      assert.matches("object 1 at (8, 40) does not move: " .. words, level.warnings[1], 1, true)
    end
  end)

  it("gets a warning when it was drawn far from its mover", function()
    local level = mapOf(BY_ID, '<polyline points="90,0 0,0"/>')
    assert.matches("is far from the first point", level.warnings[1])
  end)
end)

describe("a path in LDtk", function()
  local function moveOf(points)
    local field = { __identifier = "MovePath", __type = "Array<Point>", __value = points }
    local entity = { __identifier = "Raft", px = { 12, 16 }, __pivot = { 0.5, 1 }, width = 24, height = 4 }
    entity.fieldInstances = { field }
    local solid = parse(support.ldtk { __type = "Entities", entityInstances = { entity } }).solids[1]
    return solid and solid.move.points
  end

  it("begins at the entity's own cell, and makes the entity solid", function()
    local expected = { { x = 0, y = 0 }, { x = 24, y = 0 }, { x = 24, y = -8 } }
    assert.same(expected, moveOf { { cx = 4, cy = 1 }, { cx = 4, cy = 0 } })
    assert.same(expected, moveOf { { cx = 1, cy = 1 }, { cx = 4, cy = 1 }, { cx = 4, cy = 0 } })
  end)

  it("is none when its list is empty", function() assert.is_nil(moveOf {}) end)
end)
