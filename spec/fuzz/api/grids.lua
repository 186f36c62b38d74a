--- The API fuzzer's calls on grids.
local kit = require("spec.robustness.kit")
local values = require("spec.fuzz.api.values")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local number = values.number

local grids = {}

local function randomKind(fuzzer, site, isDeep)
  local random = fuzzer.random
  local function maybe(value) return random:chance(0.25) and value or nil end
  local slope = isDeep and { topMin = number(fuzzer, 0, 1) / 4 } or { topLeft = number(fuzzer, 0, 1) / 4 }
  return values.spoiled(fuzzer, {
    solid = random:chance(0.8),
    oneWay = maybe(true),
    slope = maybe(values.spoiled(fuzzer, slope, { "axis", "topRight" })),
    surface = maybe(values.fields(fuzzer, site, { "vx", "vz", "grip" })),
    category = maybe(values.field(fuzzer, site, "category")),
    x = maybe(number(fuzzer, 0, 1) / 4),
    h = maybe(0.25),
  }, { "solid", "slope", "surface", "category", "w", "d" })
end

--- The arguments that name a block, and its number of cells.
local function randomBlock(fuzzer, site, grid)
  local size, block, cells = { fuzzer:send(site, grid, "size") }, {}, 1
  for axis, count in ipairs(size) do
    block[axis] = fuzzer.random:integer(0, count - 1)
    block[#size + axis] = fuzzer.random:integer(0, math.min(count - block[axis], 40))
    cells = cells * block[#size + axis]
  end
  return block, cells
end

local function sendWith(fuzzer, site, grid, method, arguments, count, last)
  local all = { unpack(arguments, 1, count) }
  all[count + 1] = last
  return fuzzer:send(site, grid, method, unpack(all))
end

function grids.edit(fuzzer, site)
  local random, grid = fuzzer.random, fuzzer:recall(site, "grid")
  local block, cells = randomBlock(fuzzer, site, grid)
  local kind, axes = random:integer(0, 4), math.floor(#block / 2)
  sendWith(fuzzer, site, grid, "set", block, axes, random:integer(0, 4))
  sendWith(fuzzer, site, grid, "get", block, axes)
  if random:chance(0.5) then
    sendWith(fuzzer, site, grid, "fill", block, #block, kind)
  else
    sendWith(fuzzer, site, grid, "load", block, #block, ("\0\1\0\2\0\0\3"):rep(cells):sub(1, cells))
  end
  sendWith(fuzzer, site, grid, "read", block, #block)
  fuzzer:send(site, grid, "cellAt", number(fuzzer, -9, 9), number(fuzzer, -9, 9), number(fuzzer, -9, 9))
  fuzzer:send(site, grid, random:pick { "getKind", "cellSize" }, kind)
  fuzzer:keep(site, "grid", fuzzer:send(site, site.world, "getGrid", values.id(fuzzer, site)))
end

function grids.spawn(fuzzer, site)
  local random, isDeep = fuzzer.random, fuzzer.random:chance(0.5)
  local options = { x = number(fuzzer, -9, 0), y = number(fuzzer, -9, 0), z = isDeep and number(fuzzer, -9, 0) or nil }
  options.w, options.h, options.d =
    random:pick { 1, 9, 40 }, random:integer(1, 17), isDeep and random:integer(1, 9) or nil
  options.cellSize = random:chance(0.8) and 0.5 + number(fuzzer, 0, 2) or { w = 1, h = 2, d = options.d }
  options.kinds = values.spoiled(
    fuzzer,
    { randomKind(fuzzer, site, isDeep), randomKind(fuzzer, site, isDeep) },
    { 3, 256 }
  )
  local grid = fuzzer:send(site, site.world, "spawnGrid", values.spoiled(fuzzer, options, { "cellSize", "kinds", "h" }))
  if not fuzzer:keep(site, "grid", grid) then return end
  fuzzer:keep(site, "id", grid.id)
  for _, tag in ipairs { kit.Solid, random:pick(kit.tags) } do
    fuzzer:send(site, site.stores[tag], "add", grid.id)
  end
  grids.edit(fuzzer, site)
end

return grids
