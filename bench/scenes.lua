--- The levels that the benchmarks play. Each function returns a list of solids and a list of bodies.
local scenes = {}

--- Numbers between 0 and 1, the same on both Luas.
---@param seed integer
---@return fun(): number
local function random(seed)
  return function()
    seed = (seed * 48271) % 2147483647
    return seed / 2147483647
  end
end
scenes.random = random

--- Sixteen storeys of unmerged 16-pixel tiles, with holes and bumps: about 16 solids a column.
--- Solids are { x, y, w, h } and bodies { x, y, w, h, vx }.
function scenes.storeys(bodyCount, columns, seed)
  columns = columns or 512
  local rand, solids, bodies = random(seed or 7), {}, {}
  local function tile(column, y) solids[#solids + 1] = { column * 16, y, 16, 16 } end
  for storey = 0, 15 do
    local top = storey * 96
    for column = 0, columns - 1 do
      local edge = column == 0 or column == columns - 1
      if storey == 15 or edge or rand() < 0.95 then tile(column, top + 80) end
      if edge then
        for row = 0, 4 do
          tile(column, top + row * 16)
        end
      elseif rand() < 0.05 then
        tile(column, top + 64)
      end
    end
  end
  for i = 1, bodyCount do
    local x, y = math.floor(24 + rand() * (columns * 16 - 72)), math.floor(rand() * 16) * 96 + 20
    bodies[i] = { x, y, 12, 14, (rand() < 0.5 and -1 or 1) * math.floor(60 + rand() * 120) }
  end
  return solids, bodies
end

--- What a world of `bench/platformer.lua` holds. Each is a list, and may be left out.
---@class bench.Layout
---@field tiles? number[][] { x, y, w, h }
---@field coins? number[][] { x, y, w, h }
---@field lifts? number[][] { x, y, w, h, vx, vy }; each turns round every 60 ticks
---@field actors? { [integer]: number, kind: bench.ActorKind }[] { x, y, w, h, vx }

---@alias bench.ActorKind
---| "player" # runs and jumps under the stock controller, and turns at walls
---| "walker" # the same by setting its velocity
---| "solid" # a walker that blocks the others
---| "leaning" # a walker that keeps pushing against the first wall
---| "idle"

--- The level of `storeys`, whose bodies are actors of one kind.
---@param kind bench.ActorKind
---@return bench.Layout
function scenes.crowd(kind, bodyCount, columns, seed)
  local tiles, actors = scenes.storeys(bodyCount, columns, seed)
  for _, actor in ipairs(actors) do
    actor.kind = kind
  end
  return { tiles = tiles, actors = actors }
end

--- A whole game in the level of `storeys`. Of ten actors nine are players and one is solid. There is a coin for each,
--- and a lift for every twenty.
---@return bench.Layout
function scenes.game(bodyCount, columns, seed)
  local layout = scenes.crowd("player", bodyCount, columns, seed)
  layout.coins, layout.lifts = {}, {}
  for i, actor in ipairs(layout.actors) do
    if i % 10 == 0 then actor.kind = "solid" end
    layout.coins[i] = { actor[1] * 7 % (8 * bodyCount), actor[2] + 30, 8, 8 }
  end
  for i = 1, math.ceil(bodyCount / 20) do
    layout.lifts[i] = { i * 150, i % 16 * 96 + 36, 48, 4, 40, 0 }
  end
  return layout
end

--- A walled square yard of unit cubes with scattered blocks.
--- Solids are { x, y, z, w, h, d } and bodies { x, y, z, w, h, d, vx, vz }.
function scenes.yard(bodyCount, side, seed)
  side = side or 96
  local rand, solids, bodies = random(seed or 11), {}, {}
  for x = 0, side - 1 do
    for z = 0, side - 1 do
      solids[#solids + 1] = { x, -0.5, z, 1, 1, 1 }
      if x == 0 or z == 0 or x == side - 1 or z == side - 1 then
        solids[#solids + 1] = { x, 2, z, 1, 4, 1 }
      elseif rand() < 0.05 then
        solids[#solids + 1] = { x, 0.5, z, 1, 1, 1 }
      end
    end
  end
  for i = 1, bodyCount do
    local x, z = 2 + rand() * (side - 5), 2 + rand() * (side - 5)
    bodies[i] = { x, 2.5, z, 0.625, 1.75, 0.625, (rand() - 0.5) * 12, (rand() - 0.5) * 12 }
  end
  return solids, bodies
end

--- Solids with sides of 8 to 512 pixels, strewn over one floor of 200,000 by 1,000, and bodies of 8 to 64 pixels.
--- The lists have the form of those of `storeys`.
function scenes.mixed(bodyCount, solidCount, seed)
  local rand, solids, bodies = random(seed or 13), { { -50000, 0, 200000, 1000 } }, {}
  local function scatter(largest)
    local w, h = math.floor(8 * (largest / 8) ^ rand()), math.floor(8 * (largest / 8) ^ rand())
    return { math.floor(rand() * solidCount * 24), -h - math.floor(rand() * 2000), w, h }
  end
  local function isFree(b)
    for _, s in ipairs(solids) do
      if b[1] < s[1] + s[3] and s[1] < b[1] + b[3] and b[2] < s[2] + s[4] and s[2] < b[2] + b[4] then return false end
    end
    return true
  end
  for i = 2, solidCount do
    solids[i] = scatter(512)
  end
  while #bodies < bodyCount do
    local body = scatter(64)
    body[5] = (rand() < 0.5 and -1 or 1) * math.floor(60 + rand() * 120)
    if isFree(body) then bodies[#bodies + 1] = body end
  end
  return solids, bodies
end

return scenes
