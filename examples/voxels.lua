-- A voxel world that streams its chunks. One grid spans all of it, and holds only the chunks round the player, since
-- empty cells take no memory. A chunk that the player has changed is put away as a string, and comes back as it was.
local K = require("kinematics")

local SIDE, HEIGHT, CHUNKS, REACH = 16, 32, 512, 2
local AIR, STONE, GRASS, TORCH = 0, 1, 2, 3

local stage = K.newStage3D { gravity = 26, stepHeight = 1 }
local land = stage:addGrid {
  w = CHUNKS * SIDE,
  h = HEIGHT,
  d = CHUNKS * SIDE,
  cellSize = 1,
  kinds = { [TORCH] = { solid = false } },
}

--- Rises from 0 to `top` and falls again, one step in every `run`.
local function wave(at, run, top) return math.abs(math.floor(at / run) % (2 * top) - top) end

--- The cells of a new chunk: x runs fastest, then y, then z.
local function generate(left, back)
  local cells = {}
  for z = back, back + SIDE - 1 do
    for y = 0, HEIGHT - 1 do
      for x = left, left + SIDE - 1 do
        local surface = 8 + wave(x, 5, 6) + wave(z, 7, 4)
        cells[#cells + 1] = string.char(y < surface and STONE or y == surface and GRASS or AIR)
      end
    end
  end
  return table.concat(cells)
end

local loaded, putAway, generated = {}, {}, 0

local function keyOf(column, row) return row * CHUNKS + column end

local function loadChunk(column, row)
  local key, left, back = keyOf(column, row), column * SIDE, row * SIDE
  if loaded[key] then return end
  if not putAway[key] then generated = generated + 1 end
  land:load(left, 0, back, SIDE, HEIGHT, SIDE, putAway[key] or generate(left, back))
  loaded[key] = { column = column, row = row }
end

local function unloadChunk(key, chunk)
  local left, back = chunk.column * SIDE, chunk.row * SIDE
  if chunk.isChanged then putAway[key] = land:read(left, 0, back, SIDE, HEIGHT, SIDE) end
  land:fill(left, 0, back, SIDE, HEIGHT, SIDE, AIR)
  loaded[key] = nil
end

local function streamRound(x, z)
  local column, row = math.floor(x / SIDE), math.floor(z / SIDE)
  for key, chunk in pairs(loaded) do
    if math.abs(chunk.column - column) > REACH or math.abs(chunk.row - row) > REACH then unloadChunk(key, chunk) end
  end
  for nearRow = math.max(row - 1, 0), math.min(row + 1, CHUNKS - 1) do
    for nearColumn = math.max(column - 1, 0), math.min(column + 1, CHUNKS - 1) do
      loadChunk(nearColumn, nearRow)
    end
  end
end

local function place(cx, cy, cz, kind)
  land:set(cx, cy, cz, kind)
  loaded[keyOf(math.floor(cx / SIDE), math.floor(cz / SIDE))].isChanged = true
end

local player = stage:addBody(4000.5, 24, 4000.5, 0.6, 1.8, 0.6)

local function walk(ticks, speed)
  local airborne = 0
  for _ = 1, ticks do
    streamRound(player.x, player.z)
    player.vx = speed
    stage:step()
    if not player.onGround then airborne = airborne + 1 end
  end
  return airborne
end

walk(90, 0)

-- A ray picks the cell that the player looks at, and its normal leads to the empty cell in front of that.
local hit = stage:castAll(player.x, player.y + 0.7, player.z, 0, 0, 0, 0, -4, 4)[1]
local cx, cy, cz = hit.cx + hit.nx, hit.cy + hit.ny, hit.cz + hit.nz
place(cx, cy, cz, TORCH)
print(("a torch stands at %d, %d, %d"):format(cx, cy, cz))

for _, speed in ipairs { 10, -10 } do
  local airborne, chunks = walk(1200, speed), 0
  for _ in pairs(loaded) do
    chunks = chunks + 1
  end
  local torch = land:get(cx, cy, cz) == TORCH and "there" or "put away"
  local report = "at x = %.1f, after %d ticks in the air: %d of %d chunks are loaded, and the torch is %s"
  print(report:format(player.x, airborne, chunks, generated, torch))
end
