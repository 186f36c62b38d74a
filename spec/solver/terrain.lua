--- Random terrain: stepping stones over a void, with spikes, roofs and climbs that double back. It makes no promise
--- that a stone can be reached; spec/solver/possible.lua finds that out by playing.
local terrain = {}

local ROWS, HIGHEST, LOWEST = 30, 12, 27
--- In tiles: more than any jump covers, so barriers this far apart take a jump each.
local APART = 10

local Builder = {}
Builder.__index = Builder

function Builder:fill(fromColumn, toColumn, fromRow, toRow, character)
  for row = fromRow, toRow do
    for column = fromColumn, toColumn do
      self.cells[row][column] = character
    end
  end
end

--- Something to stand on, whose top is that of `row`. The stones are listed in the order of the tour.
function Builder:stone(left, width, row, kind)
  local stone = { left = left, right = left + width - 1, row = row }
  self:fill(stone.left, stone.right, row, kind == "pillar" and ROWS or row, kind == "one-way" and "=" or "#")
  self.tour[#self.tour + 1] = stone
  return stone
end

--- Whether nothing in the columns before `stone` is high enough to walk off and land on it.
function Builder:takesJump(stone)
  for _, earlier in ipairs(self.tour) do
    local isBehind = earlier ~= stone and earlier.row and earlier.right > stone.left - APART
    if isBehind and earlier.row < stone.row then return false end
  end
  return true
end

--- One more stone, to the right or to the left.
function Builder:hop(from, way)
  local random = self.random
  local row = math.max(HIGHEST, math.min(LOWEST, from.row + random:integer(-3, 3)))
  local gap, width = random:integer(2, row <= from.row - 2 and 4 or 5), random:integer(1, 5)
  local left = way > 0 and from.right + gap + 1 or from.left - gap - width
  local stone = self:stone(left, width, row, random:pick { "pillar", "pillar", "ledge", "one-way" })
  if width >= 4 and random:chance(0.5) then self:fill(left + 2, left + 2, row - 1, row - 1, "^") end
  if gap <= 3 and random:chance(0.3) then
    local column, roof = way > 0 and left - 1 or stone.right + 1, math.min(row, from.row) - random:integer(3, 4)
    self:fill(column, column, roof - 3, roof, "#")
  end
  if way > 0 and left >= self.lastBarrier + APART and self:takesJump(stone) then
    stone.isBarrier, self.lastBarrier = true, left
  end
  return stone
end

--- A wall that is too high, and a ledge behind the player to climb it by.
function Builder:switchback(from)
  local floor = self:stone(from.right + 3, 7, from.row, "pillar")
  self:stone(floor.left + 4, 2, floor.row - 3, "one-way")
  self:stone(floor.left, 2, floor.row - 6, "ledge")
  self:stone(floor.left + 4, 1, floor.row - 8, "ledge")
  return self:stone(floor.right + 1, 3, floor.row - 9, "pillar")
end

function Builder:slope(from)
  local foot = self:stone(from.right + 3, 2, from.row, "pillar")
  for step = 1, 2 do
    self:fill(foot.right + step, foot.right + step, foot.row - step, foot.row - step, "/")
    self:fill(foot.right + step, foot.right + step, foot.row - step + 1, ROWS, "#")
  end
  return self:stone(foot.right + 3, 2, foot.row - 2, "pillar")
end

--- A long floor comes first, so that no higher stone is near enough to leap the obstacle from.
function Builder:approach(from) return self:stone(from.right + 3, APART, math.max(from.row, 20), "pillar") end

--- A ferry over a gap that is too wide, or a lift up a wall that is too high.
function Builder:mover(from)
  local random, bank = self.random, self:approach(from)
  local isLift, tiles = random:chance(0.5), random:integer(6, 8)
  local move = { x = isLift and 0 or tiles * 16, y = isLift and -tiles * 16 or 0, speed = random:integer(24, 70) }
  self.legend.M = { oneWay = random:chance(0.5), move = move, h = 8 }
  self:fill(bank.right + 2, bank.right + 3, bank.row, bank.row, "M")
  self.tour[#self.tour + 1] = { isMover = true, period = math.ceil(2 * tiles * 16 / move.speed * 60) }
  local far = self:stone(bank.right + 5 + (isLift and 0 or tiles), 3, bank.row - (isLift and tiles or 0), "pillar")
  far.isPastObstacle = true
  return far
end

function Builder:door(from)
  local floor = self:approach(from)
  self:fill(floor.right, floor.right, 1, floor.row - 3, "#")
  self:fill(floor.right, floor.right, floor.row - 2, floor.row - 1, "D")
  local far = self:stone(floor.right + 1, 3, floor.row, "pillar")
  far.isPastObstacle = true
  return far
end

--- The key lies away from the goal, where a search that heads for the goal looks last.
function Builder:fetchKey(start)
  local stone, first = start, #self.tour
  for _ = 1, self.random:integer(2, 4) do
    stone = self:hop(stone, -1)
  end
  self:fill(stone.left, stone.left, stone.row - 1, stone.row - 1, "k")
  stone.hasKey = true
  for index = #self.tour - 1, first, -1 do
    self.tour[#self.tour + 1] = self.tour[index]
  end
end

function Builder:text()
  local lines = {}
  for row, cells in ipairs(self.cells) do
    local line = {}
    for column = 1, self.columns do
      line[column] = cells[column] or "."
    end
    lines[row] = table.concat(line)
  end
  return table.concat(lines, "\n")
end

--- `needs` is "mover", "key" or nil. Returns the text, its legend, and the stones in the order to visit them.
function terrain.new(random, columns, needs)
  local builder = { random = random, columns = columns, cells = {}, tour = {}, lastBarrier = -APART }
  builder.legend = { k = "key", D = { class = "door" } }
  for row = 1, ROWS do
    builder.cells[row] = {}
  end
  setmetatable(builder, Builder)

  local stone = builder:stone(needs == "key" and 42 or 1, 3, random:integer(20, LOWEST), "pillar")
  builder:fill(stone.left + 1, stone.left + 1, stone.row - 1, stone.row - 1, "P")
  if needs == "key" then builder:fetchKey(stone) end
  local obstacleAt = needs and random:integer(stone.right, stone.right + (columns - stone.right - 30) / 2)
  while stone.right < columns - 13 do
    if obstacleAt and stone.right >= obstacleAt then
      stone, obstacleAt = needs == "key" and builder:door(stone) or builder:mover(stone), nil
    elseif stone.row >= HIGHEST + 9 and random:chance(0.12) then
      stone = builder:switchback(stone)
    elseif stone.row >= HIGHEST + 2 and random:chance(0.1) then
      stone = builder:slope(stone)
    else
      stone = builder:hop(stone, 1)
    end
  end
  return builder:text(), builder.legend, builder.tour
end

return terrain
