local K = require("kinematics")
local Twins = require("spec.grids.twins")
local core = require("kinematics.core")
local expect = require("spec.support.expect")
local memory = require("spec.support.memory")
local seeds = require("spec.support.seeds")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local function newGrid(options)
  local side = Twins.newWorld(options.d and 3 or 2)
  return side.world:spawnGrid(options), side.world, side
end

--- Calls `visit` with the number of each cell of a block, in the order of `load`.
local function eachCell(size, block, visit)
  local deep = #size == 3
  local z, depth = deep and block[3] or 0, deep and block[6] or 1
  for cz = z, z + depth - 1 do
    for cy = block[2], block[2] + block[#size + 2] - 1 do
      for cx = block[1], block[1] + block[#size + 1] - 1 do
        visit(1 + cx + size[1] * (cy + size[2] * cz))
      end
    end
  end
end

--- Often reaches to the ends, where chunks are only partly in the grid.
local function randomBlock(random, size)
  local block = {}
  for axis, count in ipairs(size) do
    block[axis] = random:chance(0.4) and 0 or random:integer(0, count - 1)
    block[#size + axis] = random:chance(0.4) and count - block[axis] or random:integer(0, count - block[axis])
  end
  return block
end

local function callWith(grid, method, arguments, count, last)
  local all = { unpack(arguments, 1, count) }
  all[count + 1] = last
  return grid[method](grid, unpack(all))
end

--- Makes one edit to a grid and to a plain list of its cells.
local function edit(random, grid, model, size)
  local block, kind, method = randomBlock(random, size), random:integer(0, 2), random:pick { "set", "fill", "load" }
  for axis = 1, method == "set" and #size or 0 do
    block[#size + axis] = 1
  end
  local bytes, noise = {}, method == "load" and random:pick { 0, 0.01 } or 0
  eachCell(size, block, function(number)
    model[number] = string.char(noise > 0 and random:chance(noise) and 255 or kind)
    bytes[#bytes + 1] = model[number]
  end)
  callWith(
    grid,
    method,
    block,
    method == "set" and #size or 2 * #size,
    method == "load" and table.concat(bytes) or kind
  )
  return block, table.concat(bytes)
end

describe("the cells of a grid", function()
  for _, size in ipairs { { 1, 1 }, { 16, 16 }, { 131, 19 }, { 2, 1030 }, { 35, 9, 8 }, { 3, 2, 130 } } do
    it("of " .. table.concat(size, " x ") .. " match a list, through edits, restores and saves", function()
      local options = { w = size[1], h = size[2], d = size[3], cellSize = 1 }
      local whole = #size == 2 and { 0, 0, unpack(size) } or { 0, 0, 0, unpack(size) }
      seeds.each(2, function(random)
        local grid, world = newGrid(options)
        local model, past = {}, {}
        eachCell(size, whole, function(number) model[number] = "\0" end)
        for step = 1, 25 do
          local block, bytes = edit(random, grid, model, size)
          assert.equal(bytes, grid:read(unpack(block)))
          local all = table.concat(model)
          assert.equal(all, grid:read(unpack(whole)))
          local first = 1 + block[1] + size[1] * (block[2] + size[2] * (#size == 3 and block[3] or 0))
          assert.equal(all:byte(first), grid:get(unpack(block, 1, #size)))

          -- The same cells make the same hash and the same save, however they came about.
          local other, otherWorld = newGrid(options)
          callWith(other, "load", whole, #whole, all)
          assert.equal(otherWorld:hash(), world:hash())
          assert.equal(otherWorld:serialize(), world:serialize())
          if step % 3 == 0 then past[#past + 1] = { world:snapshot(), all, world:hash(), world:serialize() } end
        end
        local loaded = Twins.newWorld(#size).world
        for _, state in ipairs(random:shuffled(past)) do
          world:restore(state[1])
          loaded:deserialize(state[4])
          assert.same({ state[2], state[3] }, { grid:read(unpack(whole)), world:hash() })
          assert.same({ state[2], state[3] }, { loaded:getGrid(grid.id):read(unpack(whole)), loaded:hash() })
        end
      end)
    end)
  end

  it("are 0 outside it", function()
    local grid = newGrid { w = 2, h = 2, cellSize = 1 }
    grid:fill(0, 0, 2, 2, 7)
    assert.same(
      { 7, 0, 0, 0, 0 },
      { grid:get(1, 1), grid:get(-1, 0), grid:get(0, 2), grid:get(2 ^ 32, 0), grid:get(16, 0) }
    )
  end)

  it("are found by place, wherever the grid has gone", function()
    local grid, _, side = newGrid { x = -8, y = 4, w = 4, h = 4, cellSize = { w = 16, h = 8 } }
    assert.same(
      { { 0, 0 }, { 1, 2 }, { -1, -1 } },
      { { grid:cellAt(-8, 4) }, { grid:cellAt(8, 27.9) }, { grid:cellAt(-9, 3) } }
    )
    side.positions:write(grid.id, 8, 4)
    assert.same({ 0, 0 }, { grid:cellAt(8, 4) })

    local voxels = newGrid { x = 0.1, y = 0.7, z = -0.3, w = 1000, h = 3, d = 7, cellSize = 0.1 }
    assert.same({ { 0, 0, 0 }, { 2, 1, 3 } }, { { voxels:cellAt(0.1, 0.7, -0.3) }, { voxels:cellAt(0.3, 0.8, 0) } })
  end)

  it("take next to no memory where they are of one kind, even in the largest grid", function()
    local grid, world, side = newGrid { w = 4096, h = 256, d = 4096, cellSize = 1 }
    local empty = core.memoryOf(world)
    grid:fill(0, 0, 0, 4096, 128, 4096, 1)
    grid:load(64, 128, 64, 64, 64, 64, ("\2"):rep(64 ^ 3))
    grid:set(4095, 255, 4095, 3)
    assert.is_true(core.memoryOf(world) - empty < 200000)
    assert.is_true(#world:serialize() < 20000)

    side.solids:add(grid.id)
    local ray = { center = { x = 4095.5, y = 300, z = 4095.5 }, half = { x = 0, y = 0, z = 0 } }
    local hit = side.index(Twins.Solid):castAll(ray, { x = 0, y = -50, z = 0 })[1]
    expect.near({ cx = 4095, cy = 255, cz = 4095, t = 44 / 50 }, hit)
  end)

  it("are walked along a ray, and not over its bounding box", function()
    local grid, world, side = newGrid { w = 65536, h = 65536, cellSize = 1, kinds = { { oneWay = true } } }
    grid:fill(0, 0, 65536, 65536, 1)
    grid:set(4, 4, 2)
    side.solids:add(grid.id)
    local id, t = side.index(Twins.Solid):cast(20000.5, 20000.25, 0, 0, -20000, -20000)
    expect.near({ grid.id, 19995.5 / 20000 }, { id, t })
    assert.is_true(core.memoryOf(world) < 1e6)
  end)

  for name, options in pairs { ["push-out"] = {}, ["continuous mode"] = { continuous = true } } do
    it("are gathered along a long move in " .. name .. ", and not over its bounding box", function()
      local grid, world, side = newGrid { w = 4200, h = 1200, cellSize = 16 }
      grid:fill(0, 10, 4200, 1190, 1)
      side.solids:add(grid.id)
      options.gravity, options.terminalVelocity, options.staticTag = 0, 1, Twins.Solid
      local box = world:spawn { [K.PositionDef] = { x = 2, y = 1 }, [K.ShapeAabbDef] = { w = 12, h = 14 } }
      K.makeKinematicsSystem(options):move(side.ctx, box, 60000, 16000)
      assert.same({ 60002, options.continuous and 146 or 15986 }, { side.positions:read(box) })
      assert.is_true(core.memoryOf(world) < 2e6)
    end)
  end

  it("are not all gathered for a box that is as large as the grid", function()
    local grid, world, side = newGrid { w = 4200, h = 1200, cellSize = 16 }
    grid:fill(0, 10, 4200, 1190, 1)
    side.solids:add(grid.id)
    local index = side.index(Twins.Solid)
    assert.same({ false, true }, { index:fits(8, 8, 60000, 18000), index:fits(8, 8, 60000, 152) })
    expect.near({ grid.id, 0.01, 0, -1 }, { index:cast(0, -50, 60000, 10, 0, 20000) })
    assert.is_true(core.memoryOf(world) < 2e7)
  end)

  it("make no garbage to read or change", function()
    local grid, kind = newGrid { w = 40, h = 40, cellSize = 1 }, 0
    local garbage = memory.garbage(100, function()
      kind = 1 - grid:get(grid:cellAt(20.5, 20.5))
      grid:set(20, 20, kind)
    end)
    assert.equal(0, garbage)
  end)
end)

describe("a grid", function()
  it("is an entity with the box of its cells", function()
    local grid, world, side = newGrid { x = 1, y = 2, z = 3, w = 4, h = 6, d = 8, cellSize = 0.5 }
    assert.same({ { 2, 3.5, 5 }, { 2, 3, 4 } }, { { side.positions:read(grid.id) }, { side.shapes:read(grid.id) } })
    assert.same({ { 4, 6, 8 }, { 0.5, 0.5, 0.5 } }, { { grid:size() }, { grid:cellSize() } })
    assert.equal(grid, world:getGrid(grid.id))
    assert.is_nil(world:getGrid(world:createEntity()))
  end)

  it("describes its kinds", function()
    local given = { y = 4, category = 2, surface = { vx = 3 }, slope = { topLeft = 12 } }
    local grid = newGrid { w = 1, h = 1, cellSize = 16, kinds = { [255] = setmetatable({}, { __index = given }) } }
    assert.same({ solid = true, oneWay = false, x = 0, y = 0, w = 16, h = 16 }, grid:getKind(1))
    expect.near({ y = 4, h = 12, category = 2, surface = { vx = 3, grip = 1 }, slope = given.slope }, grid:getKind(255))
  end)

  it("gives its cells the filter and the one-way tag of its entity, unless a kind has its own", function()
    local grid, _, side = newGrid { w = 2, h = 1, cellSize = 16, kinds = { [2] = { category = 4 } } }
    grid:load(0, 0, 2, 1, "\1\2")
    side.solids:add(grid.id)
    side.filters:set(grid.id, { category = 2 })
    local index = side.index(Twins.Solid)
    local function cellsWith(mask, y, dy)
      local found = {}
      for number, hit in ipairs(index:castAll(8, y, 16, 1, 0, dy, { mask = mask })) do
        found[number] = hit.cx
      end
      return found
    end
    assert.same({ {}, { 0 }, { 1 } }, { cellsWith(1, -8, 16), cellsWith(2, -8, 16), cellsWith(4, -8, 16) })
    assert.same({ 0, 1 }, cellsWith(6, 24, -16))
    side.oneWays:add(grid.id)
    assert.same({ { 0, 1 }, {} }, { cellsWith(6, -8, 16), cellsWith(6, 24, -16) })
  end)

  it("overlaps another where the cells of both are not empty", function()
    local water, world, side = newGrid { w = 40, h = 40, cellSize = 4 }
    local ship = world:spawnGrid { x = 2, y = 2, w = 9, h = 9, cellSize = 8 }
    side.terrain:add(water.id)
    side.terrain:add(ship.id)
    local pairs = 0
    local trigger =
      K.makeTriggerSystem { a = Twins.Terrain, b = Twins.Terrain, onEnter = function() pairs = pairs + 1 end }
    water:set(20, 17, 1)
    ship:set(8, 8, 1)
    trigger.run(side.ctx)
    assert.equal(0, pairs)
    water:set(18, 18, 1)
    trigger.run(side.ctx)
    assert.equal(1, pairs)
  end)

  it("leaves no cell in a hit that is reused for another solid", function()
    local grid, world, side = newGrid { x = 32, w = 1, h = 1, cellSize = 16 }
    grid:set(0, 0, 1)
    side.solids:add(grid.id)
    local shape = { w = 8, h = 8 }
    world:spawn { [K.PositionDef] = { x = -32, y = 0 }, [K.ShapeAabbDef] = shape, [Twins.Solid] = true }
    local box = world:spawn { [K.PositionDef] = { x = 0, y = 0 }, [K.ShapeAabbDef] = shape }
    local system =
      K.makeKinematicsSystem { gravity = 0, terminalVelocity = 1, staticTag = Twins.Solid, continuous = true }
    local options = { out = {} }
    expect.near({ solid = grid.id, cx = 0, cy = 0 }, system:move(side.ctx, box, 99, 0, options)[1])
    local hit = system:move(side.ctx, box, -99, 0, options)[1]
    assert.same({ 1 }, { hit.nx, hit.cx, hit.cy })
  end)
end)
