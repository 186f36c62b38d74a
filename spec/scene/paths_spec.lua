local expect = require("spec.support.expect")
local levels = require("spec.scene.levels")
local paths = require("kinematics.internal.engine.paths")

local FLOORS = { [2] = "P\n#", [3] = "y = 0\n#\ny = 1\nP" }

--- A scene with one mover, far from the player, on a path. Gives the scene, and the mover's position and id.
local function sceneWith(dimensions, points, move)
  local scene = levels.scene(FLOORS[dimensions])
  local defs = scene.defs
  local id = scene.world:spawn {
    [defs.position] = points[1],
    [defs.shape] = { w = 2, h = 2, d = dimensions == 3 and 2 or nil },
    [defs.velocity] = {},
    [scene.tags.solid] = true,
    [scene.tags.mover] = true,
  }
  paths.add(scene.world, id, points, move)
  return scene, levels.view(scene, "position", id), id
end

--- Plays up to each of the ticks that `places` lists, where the mover must then be.
local function expectPlaces(scene, position, places)
  local tick = 0
  for _, place in ipairs(places) do
    levels.hold(scene, place[1] - tick)
    tick = place[1]
    expect.near({ x = place[2], y = place[3], z = place[4] }, position)
  end
end

-- Its sides are 30, 40 and 50 long.
local TRIANGLE = { { x = 100, y = 0 }, { x = 130, y = 0 }, { x = 130, y = 40 } }

describe("a mover on a path", function()
  it("visits the points and goes back the way it came", function()
    local scene, position = sceneWith(2, TRIANGLE, { speed = 60 })
    expectPlaces(
      scene,
      position,
      { { 10, 110, 0 }, { 40, 130, 10 }, { 70, 130, 40 }, { 115, 125, 0 }, { 145, 105, 0 } }
    )
  end)

  it("goes round with loop", function()
    local scene, position = sceneWith(2, TRIANGLE, { speed = 60, loop = true })
    expectPlaces(scene, position, { { 70, 130, 40 }, { 95, 115, 20 }, { 120, 100, 0 }, { 121, 101, 0 } })
  end)

  it("rests at each point that it comes to", function()
    local scene, position = sceneWith(2, TRIANGLE, { speed = 60, wait = 0.1 })
    expectPlaces(scene, position, { { 1, 101, 0 }, { 30, 130, 0 }, { 36, 130, 0 }, { 37, 130, 1 }, { 83, 130, 39 } })
  end)

  it("moves along z in 3D", function()
    local scene, position = sceneWith(3, { { x = 9, y = 0, z = 0 }, { x = 9, y = 3, z = 4 } }, { speed = 60 })
    expectPlaces(scene, position, { { 1, 9, 0.6, 0.8 }, { 5, 9, 3, 4 }, { 10, 9, 0, 0 } })
  end)

  it("comes back to the very same state, also when no leg is a whole number of ticks", function()
    -- At 37 units a second the sides take 49, 65 and 82 ticks, and each wait takes 2.
    for loop, period in pairs { [true] = 49 + 65 + 82 + 3 * 2, [false] = 2 * (49 + 65) + 4 * 2 } do
      local scene = sceneWith(2, TRIANGLE, { speed = 37, loop = loop, wait = 0.03 })
      levels.hold(scene, period)
      local hash = scene.world:hash()
      levels.hold(scene, 3 * period)
      assert.equal(hash, scene.world:hash())
    end
  end)

  it("goes on from a save, and carries its rider round a corner", function()
    local points = { { x = 100, y = 0 }, { x = 130, y = 0 }, { x = 130, y = -40 } }
    local first, second = sceneWith(2, points, { speed = 60 }), sceneWith(2, points, { speed = 60 })
    first.world:getStore(first.defs.position):write(first.player, 95, -14)
    levels.hold(first, 20)
    assert(second.world:deserialize(first.world:serialize()))
    levels.hold(second, 30)
    expect.near({ x = 125, y = -34 }, levels.view(second, "position"))
  end)

  it("takes a point that is given twice in its stride", function()
    local scene, position = sceneWith(2, { TRIANGLE[1], TRIANGLE[1], TRIANGLE[2] }, { speed = 60 })
    expectPlaces(scene, position, { { 1, 100, 0 }, { 11, 110, 0 } })
  end)

  it("stops when its speed is 0, or its waypoints are gone", function()
    local scene, position, id = sceneWith(2, TRIANGLE, { speed = 60 })
    local path = scene.world:getStore(paths.PathDef):get(id)
    levels.hold(scene, 10)
    path.speed = 0
    expectPlaces(scene, position, { { 5, 110, 0 } })
    path.speed = 60
    expectPlaces(scene, position, { { 5, 115, 0 } })
    scene.world:destroyEntity(path.from)
    expectPlaces(scene, position, { { 5, 115, 0 } })
  end)
end)
