local K = require("kinematics")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")

local ROCK, PLANK, ICE, BELT = 1, 2, 3, 4
local KINDS = { [PLANK] = { oneWay = true }, [ICE] = { surface = { grip = 0.1 } }, [BELT] = { surface = { vx = 60 } } }

local function run(stage, ticks)
  for _ = 1, ticks do
    stage:step()
  end
end

describe("a grid on a stage", function()
  it("is a thing with the methods of a grid", function()
    local hits = {}
    local stage =
      K.newStage { gravity = 1200, onHit = function(_, hit) hits[#hits + 1] = { hit.solid, hit.cx, hit.cy } end }
    local grid = stage:addGrid { y = 32, w = 8, h = 2, cellSize = 16, data = "land" }
    grid:fill(0, 1, 8, 1, ROCK)
    local hero = stage:addBody(34, 0, 12, 14)
    run(stage, 30)
    assert.same({ 34, ROCK, "land", 128 }, { hero.y, hero.groundKind, hero.ground.data, grid.w })
    assert.is_true(#hits == 1 and hits[1][1] == grid and hits[1][2] == 2 and hits[1][3] == 1)
    assert.equal(0, memory.garbage(100, function() grid:set(0, 0, 1 - grid:get(0, 0)) end))
    expect.raises(function() grid:set(8, 0, ROCK) end, "grid:set", "outside")
    expect.raises(function() return hero.fill end, "no field")

    local other = K.newStage()
    other.world:deserialize(stage.world:serialize())
    assert.equal(ROCK, other:get(grid.id):get(7, 1))
    grid:remove()
    expect.raises(function() grid:get(0, 0) end, "removed")
  end)

  it("gives no hit for a cell that a handler has dug, as for a solid that one has destroyed", function()
    local hits = 0
    local function onHit(_, hit)
      hits = hits + 1
      hit.solid:set(hit.cx, hit.cy, 0)
    end
    local stage = K.newStage { gravity = 1200, onHit = onHit }
    stage:addGrid({ y = 32, w = 1, h = 1, cellSize = 16 }):set(0, 0, ROCK)
    stage:addBody(0, 0, 4, 4)
    stage:addBody(8, 0, 4, 4)
    run(stage, 30)
    assert.equal(1, hits)
  end)

  for _, origin in ipairs { 0.1, -70000.3 } do
    it("has no seam to catch on where its sizes are not exact, at " .. origin, function()
      local stage = K.newStage3D { gravity = 26 }
      local grid = stage:addGrid { x = origin, y = origin, z = origin, w = 700, h = 9, d = 9, cellSize = 0.1 }
      grid:fill(0, 0, 0, 700, 9, 9, ROCK)
      grid:fill(0, 3, 3, 700, 3, 3, 0)
      local snug = stage:addBody(origin + 1, origin + 0.45, origin + 0.45, 0.3, 0.3, 0.3, { vx = 13.7 })
      run(stage, 240)
      expect.near({ x = origin + 1 + 4 * 13.7, y = origin + 0.45, vx = 13.7, onGround = true }, snug, 1e-7)
    end)
  end

  it("can be a mover, or a zone", function()
    local stage, entered = K.newStage3D { gravity = 20 }, 0
    stage:addGrid({ w = 4, h = 1, d = 4, cellSize = 1, vx = 3 }):fill(0, 0, 0, 4, 1, 4, ROCK)
    local function onEnter() entered = entered + 1 end
    stage:addGrid({ w = 9, h = 9, d = 9, cellSize = 1, solid = false, onEnter = onEnter }):set(4, 1, 2, 1)
    local rider = stage:addBody(2, 1.5, 2.5, 1, 1, 1)
    run(stage, 20)
    assert.equal(0, entered)
    run(stage, 40)
    expect.near({ x = 5, y = 1.5 }, rider)
    assert.equal(1, entered)
  end)

  it("is not made at all when an option is wrong", function()
    local flat, deep = K.newStage(), K.newStage3D()
    local hash = flat.world:hash()
    expect.raises(function() flat:addGrid { w = 1, h = 1, d = 1, cellSize = 1 } end, "stage:addGrid", "d")
    expect.raises(function() flat:addGrid { w = 1, h = 1, cellSize = 1, category = -1 } end, "category")
    expect.raises(function() flat:addGrid { w = 1, cellSize = 1 } end, "h")
    expect.raises(function() deep:addGrid { w = 1, h = 1, cellSize = 1 } end, "stage:addGrid", "d")
    assert.equal(hash, flat.world:hash())
  end)

  for kind, name in pairs { [ROCK] = "rock", [PLANK] = "planks", [ICE] = "ice", [BELT] = "a belt" } do
    it("is to the stock controller what a solid is, as " .. name, function()
      local paths = {}
      for number = 1, 2 do
        local stage, path = K.newStage { gravity = 1200 }, {}
        if number == 1 then
          stage:addSolid(0, 16, 1024, 16, KINDS[kind])
        else
          stage:addGrid({ w = 64, h = 2, cellSize = 16, kinds = KINDS }):fill(0, 1, 64, 1, kind)
        end
        local hero = stage:addBody(100, 2, 12, 14, { controller = { inheritVelocity = 1 } })
        for tick = 1, 140 do
          hero.input.x, hero.input.down, hero.input.jump = tick < 30 and 1 or 0, tick > 120, tick == 50 or tick == 121
          stage:step()
          path[tick] = { hero.x, hero.y }
        end
        paths[number] = path
      end
      expect.near(paths[1], paths[2])
    end)
  end
end)
