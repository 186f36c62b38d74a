--- The busy scene again, with a grid in its way that keeps being dug and built on, and a second one that moves.
local Random = require("spec.support.random")
local play = require("spec.determinism.scene")

-- As in scene.lua, LuaJIT must not fuse this file's arithmetic, nor that of the numbers that it draws.
local jit = rawget(_G, "jit")
if jit then
  jit.off(true, true)
  jit.off(Random.number)
end

local COLUMNS, ROWS, LAYERS, KINDS = 60, 5, 6, 6

local function kindsFor(dimensions, size)
  local function slope(low, high)
    if dimensions == 2 then return { topLeft = low * size, topRight = high * size } end
    return { topMin = low * size, topMax = high * size }
  end
  return {
    [2] = { slope = slope(0.6, 0) },
    [3] = { slope = slope(0.1, 0.7), oneWay = true },
    [4] = { x = 0.2 * size, y = 0.3 * size, w = 0.7 * size, category = 2 },
    [5] = { surface = { vx = 2.3 * size } },
    [6] = { solid = false },
  }
end

--- `height` is that of its bottom above the floor.
local function addGrid(scene, columns, height, tags)
  local world, flat, size = scene.world, scene.dimensions == 2, 0.65 * scene.cell
  local grid = world:spawnGrid {
    x = scene.origin + 0.3 * scene.cell,
    y = flat and scene.origin - height - ROWS * size or scene.origin + height,
    z = not flat and 0.1 or nil,
    w = columns,
    h = ROWS,
    d = not flat and LAYERS or nil,
    cellSize = size,
    kinds = kindsFor(scene.dimensions, size),
  }
  for _, tag in ipairs(tags) do
    scene:tag(tag, grid.id)
  end
  return grid
end

local function edit(grid, random)
  local w, h, d = grid:size()
  local x, y = random:integer(0, w - 1), random:integer(0, h - 1)
  local kind = random:chance(0.8) and 0 or random:integer(1, KINDS)
  if d then return grid:set(x, y, random:integer(0, d - 1), kind) end
  grid:set(x, y, kind)
end

--- Returns the hash. `watch(scene)` is called after each tick.
return function(watch)
  local random = Random.new(1)
  return play(function(scene)
    local tags = scene.tags
    scene.land = scene.land or addGrid(scene, COLUMNS, 0, { tags.solid })
    scene.raft = scene.raft or addGrid(scene, 9, 2.2 * scene.cell, { tags.solid, tags.mover })
    scene:setVelocity(scene.raft.id, 1.1, 0, 0)
    for _ = 1, 3 do
      edit(scene.land, random)
    end
    edit(scene.raft, random)
    if watch then watch(scene) end
  end)
end
