local K = require("kinematics")
local Random = require("spec.support.random")
local Twins = require("spec.grids.twins")
local core = require("kinematics.core")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")
local read = require("spec.support.read")
local reseal = require("spec.fuzz.saves.reseal")

--- Written from `newMine()` by the first release that had grids. It must load for ever, so never write it again.
local SECOND_VERSION = "spec/snapshots/version_2.save"

local KINDS = { [2] = { slope = { topLeft = 8 }, oneWay = true, h = 8 }, [3] = { category = 2, surface = { vx = 5 } } }

local physics =
  K.makeKinematicsSystem { gravity = 1200, terminalVelocity = 900, staticTag = Twins.Solid, continuous = true }

local function newMine()
  local side = Twins.newWorld(2)
  local grid = side.world:spawnGrid { x = -16, w = 40, h = 20, cellSize = 16, kinds = KINDS }
  side.solids:add(grid.id)
  grid:fill(0, 4, 40, 16, 1)
  grid:load(5, 3, 3, 1, "\2\3\4")
  local miner = side.world:spawn {
    [K.PositionDef] = { x = 2, y = 50 },
    [K.ShapeAabbDef] = { w = 12, h = 14 },
    [K.VelocityDef] = {},
    [K.GroundedDef] = {},
  }
  local function feetAfter(ticks)
    for _ = 1, ticks do
      physics.run(side.ctx)
    end
    return select(2, side.positions:read(miner)) + 14
  end
  return side.world, grid, feetAfter
end

local function versionOf(world) return world:serialize():byte(9) end

describe("the state of a grid", function()
  it("reaches a body that is at rest, after an edit, a restore and a load", function()
    local world, grid, feetAfter = newMine()
    assert.equal(64, feetAfter(10))
    local whole, save = world:snapshot(), world:serialize()
    grid:set(1, 4, 0)
    local dug, dugSave = world:snapshot(), world:serialize()
    assert.equal(80, feetAfter(30))
    for _, turnTo in ipairs {
      function(isDug) world:restore(isDug and dug or whole) end,
      function(isDug) world:deserialize(isDug and dugSave or save) end,
    } do
      turnTo(false)
      assert.equal(64, feetAfter(30))
      turnTo(true)
      assert.equal(80, feetAfter(30))
    end
  end)

  it("costs a snapshot only the chunk that changed, and frees it again", function()
    local world = Twins.newWorld(2).world
    local grid = world:spawnGrid { w = 1000, h = 1000, cellSize = 1 }
    local empty = core.memoryOf(world)
    grid:load(0, 0, 1000, 1000, ("\1\2\0\3"):rep(250000))
    local snapshots = { world:snapshot() }
    local full = core.memoryOf(world)
    for number = 1, 100 do
      grid:set(number * 9, number * 7, 9)
      snapshots[#snapshots + 1] = world:snapshot()
    end
    assert.is_true(full - empty < 1.2e6)
    assert.is_true(core.memoryOf(world) - full < 100 * 2500)

    world:destroyEntity(grid.id)
    for number = #snapshots, 1, -1 do
      snapshots[number] = nil
    end
    memory.collect()
    assert.is_true(core.memoryOf(world) - empty < 10000)
  end)

  it("is right in every snapshot, however they branch and in whatever order they are dropped", function()
    local WIDTH, HEIGHT = 300, 140
    for seed = 1, 8 do
      local random, world = Random.new(seed), Twins.newWorld(2).world
      local grid = world:spawnGrid { w = WIDTH, h = HEIGHT, cellSize = 1 }
      world:snapshot()
      memory.collect()
      local empty, cells, kept = core.memoryOf(world), ("\0"):rep(WIDTH * HEIGHT), {}
      for _ = 1, 400 do
        local slot, action = random:integer(1, 6), random:integer(1, 10)
        if action <= 5 then
          local width = random:pick { 1, 1, 40 }
          local x, y, kind = random:integer(0, WIDTH - width), random:integer(0, HEIGHT - 1), random:integer(0, 2)
          grid:fill(x, y, width, 1, kind)
          cells = cells:sub(1, y * WIDTH + x) .. string.char(kind):rep(width) .. cells:sub(y * WIDTH + x + width + 1)
        elseif action <= 8 then
          kept[slot] = { world:snapshot(), cells }
        elseif action == 9 and kept[slot] then
          world:restore(kept[slot][1])
          cells = kept[slot][2]
        else
          collectgarbage()
        end
        assert.is_true(grid:read(0, 0, WIDTH, HEIGHT) == cells)
      end
      grid:fill(0, 0, WIDTH, HEIGHT, 0)
      for slot = 1, 6 do
        kept[slot] = nil
      end
      world:snapshot()
      memory.collect()
      assert.equal(empty, (core.memoryOf(world)))
    end
  end)

  it("shows in the hash: every cell, kind and size", function()
    local seen = {}
    for _, options in ipairs {
      {},
      { kinds = { { solid = false } } },
      { kinds = { [2] = { solid = false } } },
      { kinds = { { category = 0 } } },
      { kinds = { { surface = {} } } },
      { w = 8, h = 8, cellSize = 2 },
      { cell = 0 },
      { cell = 1 },
    } do
      local world = Twins.newWorld(2).world
      local grid = world:spawnGrid {
        w = options.w or 16,
        h = options.h or 16,
        cellSize = options.cellSize or 1,
        kinds = options.kinds,
      }
      if options.cell then grid:set(options.cell, 0, 1) end
      assert.is_nil(seen[world:hash()])
      seen[world:hash()] = true
    end
  end)

  it("leaves a world that has none as it was, in format 1", function()
    local world, grid = newMine()
    assert.equal(2, versionOf(world))
    world:destroyEntity(grid.id)
    local other = Twins.newWorld(2).world
    other:deserialize(world:serialize())
    assert.same({ 1, world:hash() }, { versionOf(world), other:hash() })
  end)

  it("is kept apart from a game's component of the same name", function()
    local Own, worlds = K.defineComponent("kinematics.grid", { "size" }), { newMine(), Twins.newWorld(2).world }
    worlds[1]:registerComponent(Own):set(1, { size = 3 })
    worlds[2]:registerComponent(Own)
    worlds[2]:deserialize(worlds[1]:serialize())
    assert.same({ 3, 4 }, { worlds[2]:getStore(Own):read(1), worlds[2]:getGrid(1):get(7, 3) })
  end)
end)

describe("a save with a grid", function()
  it("of the second version still loads, and plays on", function()
    local world, grid, feetAfter = newMine()
    local hash = world:hash()
    grid:fill(0, 0, 40, 20, 0)
    world:deserialize(read(SECOND_VERSION))
    assert.same({ hash, 64 }, { world:hash(), feetAfter(10) })
    assert.equal("23dcfbd897999c8f", hash)
  end)

  local function withSize(save, w, h)
    local contents = reseal.open(save)
    local at = assert(contents:find(reseal.bytes(40, 4) .. reseal.bytes(20, 4) .. reseal.bytes(1, 4), 1, true))
    return reseal.close(
      save,
      contents:sub(1, at - 1) .. reseal.bytes(w, 4) .. reseal.bytes(h, 4) .. contents:sub(at + 8)
    )
  end

  it("that has a false size is refused, and takes no more memory than its bytes account for", function()
    local world = newMine()
    local save, hash = world:serialize(), world:hash()
    assert.is_true(world:deserialize(withSize(save, 40, 20)))
    for _, size in ipairs { { 65536, 65536 }, { 2 ^ 32 - 1, 2 ^ 32 - 1 }, { 2 ^ 20, 1 }, { 0, 20 }, { 41, 20 } } do
      local _, before = core.memoryOf(world)
      expect.raises(function() world:deserialize(withSize(save, size[1], size[2])) end, "damaged")
      assert.is_true(select(2, core.memoryOf(world)) - before < 100)
      assert.equal(hash, world:hash())
    end
  end)

  it("is refused under the first version", function()
    local world = newMine()
    local save = world:serialize()
    expect.raises(
      function() world:deserialize(reseal.close(save:sub(1, 8) .. "\1\0\0\0", reseal.open(save))) end,
      "kinematics.grid"
    )
  end)
end)
