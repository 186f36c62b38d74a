--- Grids against the same cells as entities: loading them, editing them, and moving among them.
local K = require("kinematics")
local core = require("kinematics.core")
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local Solid, Body = games.Static, K.defineTag("body")

local FLAT = { position = K.PositionDef, shape = K.ShapeAabbDef, velocity = K.VelocityDef, grounded = K.GroundedDef }
local DEEP =
  { position = K.Position3DDef, shape = K.ShapeAabb3Def, velocity = K.Velocity3DDef, grounded = K.Grounded3Def }

---@alias bench.GridSize { w: integer, h: integer, d: integer? } in cells

--- A size whose level sides are scaled so that it has `share` times the cells.
---@param size bench.GridSize
---@return bench.GridSize
local function scaled(size, share)
  local function side(cells) return math.max(8, math.floor(cells * math.sqrt(share))) end
  return { w = side(size.w), h = size.d and size.h or side(size.h), d = size.d and side(size.d) }
end

local function cellsIn(size) return size.w * size.h * (size.d or 1) end

--- Empty cells and three kinds at random, so that no chunk is of one kind.
local function randomCells(size, seed)
  local rand, run = scenes.random(seed or 31), {}
  for at = 1, 10007 do
    run[at] = string.char(math.floor(rand() * 4))
  end
  return table.concat(run):rep(math.ceil(cellsIn(size) / #run)):sub(1, cellsIn(size))
end

local function newWorld(size)
  local world, defs = K.newWorld(), size.d and DEEP or FLAT
  for _, def in pairs(defs) do
    world:registerComponent(def)
  end
  world:registerTag(Solid)
  world:registerTag(Body)
  return world, defs
end

--- Both of these end with the index, which a first tick would make.
local function loadGrid(world, size, cells)
  local grid = world:spawnGrid { w = size.w, h = size.h, d = size.d, cellSize = 1 }
  if size.d then
    grid:load(0, 0, 0, size.w, size.h, size.d, cells)
  else
    grid:load(0, 0, size.w, size.h, cells)
  end
  world:getTag(Solid):add(grid.id)
  return size.d and world:getIndex3(Solid) or world:getIndex(Solid), grid
end

local function spawnCells(world, size, cells, defs)
  local prefab = world:newPrefab { [defs.shape] = { w = 1, h = 1, d = size.d and 1 }, [Solid] = true }
  local at, middle = 0, size.d and 0.5 or 0
  for z = 0, (size.d or 1) - 1 do
    for y = 0, size.h - 1 do
      for x = 0, size.w - 1 do
        at = at + 1
        if cells:byte(at) ~= 0 then prefab:spawn(x + middle, y + middle, size.d and z + middle) end
      end
    end
  end
  return size.d and world:getIndex3(Solid) or world:getIndex(Solid)
end

local function loadingSide(size, cells, build)
  local world, defs = newWorld(size)
  local index
  local function outcome(i)
    local x, y = i * 37 % size.w + 0.5, i * 101 % size.h + 0.5
    if not size.d then return #index:query(x, y, 0.1, 0.1) end
    return #index:query { center = { x = x, y = y, z = i * 7 % size.d + 0.5 }, half = { x = 0.1, y = 0.1, z = 0.1 } }
  end
  return { logic = function() end, step = function() index = build(world, size, cells, defs) end, outcome = outcome },
    world
end

local function loading(label, fullSize)
  local function run(settings)
    local size = scaled(fullSize, settings.scale ^ 2)
    local cells, plan = randomCells(size, settings.seed), { count = 1000, warmUp = 0, ticks = 1, rounds = 1 }
    local ours, world = loadingSide(size, cells, loadGrid)
    local theirs, spawned = loadingSide(size, cells, spawnCells)
    local figures = measure.duel(settings, plan, ours, theirs)
    figures.time = figures.stepTime * plan.count
    figures.bytes, figures.theirBytes = core.memoryOf(world) * 100 / #cells, core.memoryOf(spawned) * 100 / #cells
    return figures
  end
  return { label = label, run = run }
end

local BODIES, EDITS = 10, 200

--- Bodies stand in a hall at the grid's corner. Each frame changes a cell outside it, but within `reach` cells, ticks,
--- and keeps a snapshot in place of an old one, as rollback does.
local function editingSide(size, reach, seed)
  local world, defs = newWorld(size)
  local _, grid = loadGrid(world, size, randomCells(size, seed))
  local options = { gravity = 30, terminalVelocity = 30, staticTag = Solid, dynamicTag = Body, continuous = true }
  local system = (size.d and K.makeKinematics3DSystem or K.makeKinematicsSystem)(options)
  if size.d then
    grid:fill(0, 0, 0, 8, 8, 8, 1)
    grid:fill(1, 1, 1, 6, 6, 6, 0)
  else
    grid:fill(0, 0, 8, 8, 1)
    grid:fill(1, 1, 6, 6, 0)
  end
  for i = 1, BODIES do
    world:spawn {
      [defs.position] = { x = 2 + i / 4, y = 3, z = size.d and 3 },
      [defs.shape] = { w = 0.5, h = 1, d = size.d and 0.5 },
      [defs.velocity] = {},
      [defs.grounded] = {},
      [Body] = true,
    }
  end

  local rand, ctx = scenes.random(5), { world = world, dt = 1 / 60, snapshots = {} }
  local function anywhere(cells) return math.floor(rand() * math.min(cells, reach)) end
  local function step()
    for edit = 1, EDITS do
      local x, y, kind = 8 + anywhere(size.w - 8), anywhere(size.h), math.floor(4 + rand() * 200)
      if size.d then
        grid:set(x, y, anywhere(size.d), kind)
      else
        grid:set(x, y, kind)
      end
      system.run(ctx)
      ctx.snapshots[edit % 8] = world:snapshot()
    end
  end
  return { logic = function() end, step = step }
end

local function editing(label, fullSize, reach)
  local function run(settings)
    local share = math.max(settings.scale ^ 2, 0.01)
    local small, large = scaled(fullSize, share), scaled(fullSize, 10 * share)
    local plan = { count = EDITS, warmUp = 3, ticks = measure.scaled(settings, 20) }
    local ours, larger = editingSide(small, reach, settings.seed), editingSide(large, reach, settings.seed)
    local figures = measure.ratios(settings, plan, ours, larger)
    return { time = figures.stepTime, growth = figures.step }
  end
  return { label = label, run = run }
end

local function walking(scene, label, options)
  local function run(settings)
    local size = scene == "storeys" and 512 * settings.scale or 96 * math.sqrt(settings.scale)
    local solids, rows = scenes[scene](measure.scaled(settings, 1000), math.max(8, math.ceil(size)), settings.seed)
    local ours = games[scene](solids, rows, { mode = options.mode, contacts = options.contacts, grid = true })
    return measure.duel(settings, peers.walkersPlan(settings, #rows), ours, games[scene](solids, rows, options))
  end
  return { label = scene .. ", " .. label, run = run }
end

local TILES, VOXELS = { w = 4200, h = 1200 }, { w = 256, h = 64, d = 256 }

---@type table<string, bench.Case>
return {
  loading = {
    name = "grid-loading",
    title = "Loading a grid, against spawning its cells",
    trials = { loading("4,200 × 1,200 tiles", TILES), loading("256 × 64 × 256 voxels", VOXELS) },
    columns = {
      { figure = "step", heading = "speed", unit = "ratio" },
      { figure = "time", heading = "ms", unit = "ms" },
      { figure = "bytes", heading = "bytes", unit = "bytes" },
      { figure = "theirBytes", heading = "as entities", unit = "bytes" },
    },
  },
  editing = {
    name = "grid-editing",
    title = "An edit, a tick and a snapshot",
    trials = {
      editing("tiles, within 64 of the bodies", TILES, 64),
      editing("tiles, anywhere", TILES, math.huge),
      editing("voxels, within 64 of the bodies", VOXELS, 64),
      editing("voxels, anywhere", VOXELS, math.huge),
    },
    columns = {
      { figure = "time", heading = "ns", unit = "ns" },
      { figure = "growth", heading = "ten times the cells", unit = "ratio" },
    },
  },
  walking = {
    name = "grid-scenes",
    title = "The standard scenes as grids, against the same as entities",
    trials = {
      walking("storeys", "push-out", { mode = "index" }),
      walking("storeys", "continuous", { mode = "continuous" }),
      walking("storeys", "with Contacts", { mode = "continuous", contacts = true }),
      walking("yard", "push-out", { mode = "index" }),
      walking("yard", "continuous", { mode = "continuous" }),
      walking("yard", "with Contacts", { mode = "continuous", contacts = true }),
    },
  },
}
