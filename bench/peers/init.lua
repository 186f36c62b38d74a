--- What a case needs to play on a 2D peer, be it the hand-written grid or bump.lua.
local newBumpSpace = require("bench.peers.bump")
local newGrid = require("bench.peers.grid")

local peers = {}

local DT = 1 / 60

--- Items are tables with `x`, `y`, `w` and `h`. Bodies also have `vx`, `vy`, `heading` and `ground`.
---@class bench.Space
---@field add fun(item: table)
---@field remove fun(item: table)
---@field update fun(item: table, x: number, y: number)
---@field addBody fun(body: table)
---@field removeBody fun(body: table)
---@field updateBody fun(body: table, x: number, y: number)
---@field move fun(body: table, dx: number, dy: number) slides along solids, and zeroes the velocity into them
---@field query fun(x: number, y: number, w: number, h: number): table[], integer
---@field cast fun(x: number, y: number, w: number, h: number, dx: number, dy: number): number?

--- An empty space of the peer that this trial is against.
---@param settings bench.Settings
---@param cellSize number
---@return bench.Space
function peers.newSpace(settings, cellSize)
  return settings.library and newBumpSpace(settings.library, cellSize) or newGrid(cellSize)
end

--- Adds the box `{ x, y, w, h }`, and returns its item.
---@param space bench.Space
---@param row number[]
---@return table
function peers.addSolid(space, row)
  local item = { x = row[1], y = row[2], w = row[3], h = row[4], visit = 0 }
  space.add(item)
  return item
end

--- Adds the body `{ x, y, w, h, vx }`, and returns its item.
---@param space bench.Space
---@param row number[]
---@return table
function peers.addBody(space, row)
  local body = { x = row[1], y = row[2], w = row[3], h = row[4], vx = row[5], vy = 0, heading = row[5], ground = false }
  space.addBody(body)
  return body
end

---@class bench.Walkers: bench.Side
---@field bodies table[]

--- The game of `games.storeys`.
---@param space bench.Space
---@return bench.Walkers
function peers.walkers(space, solids, rows)
  local bodies = {}
  for _, row in ipairs(solids) do
    peers.addSolid(space, row)
  end
  for i, row in ipairs(rows) do
    bodies[i] = peers.addBody(space, row)
  end

  local function logic(tick)
    for i = 1, #bodies do
      local body = bodies[i]
      if body.vx == 0 then
        body.heading, body.vx = -body.heading, -body.heading
      end
      if (tick + i) % 90 == 0 and body.ground then body.vy = -330 end
    end
  end

  local function step()
    for i = 1, #bodies do
      local body = bodies[i]
      body.vy = math.min(body.vy + 1200 * DT, 900)
      space.move(body, body.vx * DT, body.vy * DT)
    end
  end

  local function outcome(i) return bodies[i].x, bodies[i].y end
  return { logic = logic, step = step, outcome = outcome, bodies = bodies }
end

--- A plan for walking bodies. Where one only just meets a corner, the sides' rules and rounding may differ, and it goes
--- its own way from there. Rounds against a library are short because they are slow.
---@param settings bench.Settings
---@param count integer
---@return bench.Plan
function peers.walkersPlan(settings, count) return { count = count, ticks = settings.library and 8, atLeast = 0.6 } end

return peers
