-- Digging and building in a grid of tiles. A miner digs down to the ore, tunnels along it, and builds a way back up.
local K = require("kinematics")

local TILE, AIR, DIRT, ORE, PLANK = 16, 0, 1, 2, 3
local SIGNS = { [AIR] = " ", [DIRT] = "#", [ORE] = "*", [PLANK] = "=" }

local stage = K.newStage { gravity = 1200 }
local ground = stage:addGrid { w = 14, h = 8, cellSize = TILE, kinds = { [PLANK] = { oneWay = true, h = 4 } } }
ground:fill(0, 2, 14, 6, DIRT)
ground:fill(4, 6, 5, 1, ORE)

local miner = stage:addBody(2 * TILE + 2, 0, 12, 14, { controller = true })
local ore = 0

local function hold(ticks, x, jump)
  miner.input.x, miner.input.jump = x, jump or false
  for _ = 1, ticks do
    stage:step()
  end
end

--- The cell that is so many across and down from the miner's own.
local function cellBeside(across, down)
  local cx, cy = ground:cellAt(miner.x + miner.w / 2, miner.y + miner.h / 2)
  return cx + across, cy + down
end

local function dig(cx, cy)
  if ground:get(cx, cy) == ORE then ore = ore + 1 end
  ground:set(cx, cy, AIR)
end

--- A whole block must not be put where a body is. A plank may be, since it only stops what comes from above.
local function build(kind, cx, cy)
  local inTheWay = stage:query(cx * TILE, cy * TILE, TILE, TILE, { tag = stage.tags.body })
  if kind ~= PLANK and #inTheWay > 0 then return print("there is no room for a block") end
  ground:set(cx, cy, kind)
end

hold(30, 0)
for _ = 1, 5 do
  dig(cellBeside(0, 1))
  hold(20, 0)
end
for _ = 1, 6 do
  dig(cellBeside(1, 0))
  hold(20, 1)
end
print(("the miner has %d ore"):format(ore))

build(DIRT, cellBeside(0, 0))
hold(90, -1)
for _ = 1, 5 do
  build(PLANK, cellBeside(0, 0))
  hold(5, 0, true)
  hold(40, 0)
end
print(("and stands on a %s"):format(miner.groundKind == PLANK and "plank" or "block"))

local column, row = cellBeside(0, 0)
for cy = 1, 7 do
  local line = ground:read(0, cy, 14, 1):gsub(".", function(cell) return SIGNS[cell:byte()] end)
  print(cy == row and line:sub(1, column) .. "@" or line)
end
