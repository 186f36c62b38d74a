--- How far each place is from the goal, going through the level. It only orders the search, and never rules a place
--- out: a wall is dear rather than closed, since it may be a door, and so is air that no jump seems to reach.
local Heap = require("kinematics.internal.solver.heap")
local boxes = require("kinematics.internal.solver.boxes")

local abs, ceil, floor, max, min = math.abs, math.ceil, math.floor, math.max, math.min

local MAX_CELLS = 60000
--- Cells round the level, whose sides and top are open.
local MARGIN = 2
--- What it costs to cross a cell, where an easy one costs 1.
local WALL, HAZARD, HIGH_AIR, HIGH_CLIMB = 40, 6, 2, 12

--- Cells are numbered from 1, along x, then y, then z.
---@class kinematics.internal.Field
---@field size number of a cell
---@field private scene kinematics.Scene
---@field private low table<string, number> the grid's corner
---@field private count table<string, integer> cells on each axis
---@field private costs table<integer, number> of walls and hazards
---@field private high table<integer, boolean> out of reach of a jump from anything near
local Field = {}
Field.__index = Field

--- Calls `visit` with each cell that has its centre in a box, or with the nearest where the box is thinner than a cell.
---@private
---@param box kinematics.internal.Box
---@param visit fun(cell: integer)
function Field:cover(box, visit)
  local function range(axis, half)
    local middle, reach, last = (box[axis] - self.low[axis]) / self.size, half / self.size, self.count[axis] - 1
    local from, to = ceil(middle - reach - 0.5), floor(middle + reach - 0.5)
    if from > to then
      from, to = floor(middle), floor(middle)
    end
    return max(0, min(from, last)), max(0, min(to, last))
  end
  local fromX, toX = range("x", box.halfX)
  local fromY, toY = range("y", box.halfY)
  local fromZ, toZ = range("z", box.halfZ)
  for z = fromZ, toZ do
    for y = fromY, toY do
      for x = fromX, toX do
        visit((z * self.count.y + y) * self.count.x + x + 1)
      end
    end
  end
end

--- The box that a solid sweeps.
---@param dimensions 2|3
---@param solid kinematics.LevelSolid
---@return kinematics.internal.Box
local function travelOf(dimensions, solid)
  local box, move = boxes.fromLevel(dimensions, solid), solid.move or {}
  for axis, half in pairs { x = "halfX", y = "halfY", z = "halfZ" } do
    box[axis], box[half] = box[axis] + (move[axis] or 0) / 2, box[half] + abs(move[axis] or 0) / 2
  end
  return box
end

--- Marks walls and hazards, and the air that is too far above anything to stand on.
---@private
function Field:survey()
  local scene, size, costs, within = self.scene, self.size, self.costs, {}
  local controller, up = scene.controller, scene.dimensions == 3 and 1 or -1
  local jumps = controller.jumpSpeed and controller.gravity > 0 and not controller.wallJump
  local rise = jumps and controller.jumpSpeed * controller.jumpSpeed / (2 * controller.gravity) + controller.height

  for _, box in ipairs(boxes.ofEntities(scene, (scene.world:query(scene.tags.hazard):ids()))) do
    self:cover(box, function(cell) costs[cell] = HAZARD end)
  end
  local function block(cell) costs[cell] = WALL end
  local function reach(cell) within[cell] = true end
  for _, solid in ipairs(scene.level.solids) do
    local box = travelOf(scene.dimensions, solid)
    if not (solid.oneWay or solid.slope or solid.move) then self:cover(box, block) end
    if rise then
      box.y, box.halfY = box.y + up * rise / 2, box.halfY + rise / 2
      box.halfX, box.halfZ = box.halfX + 2 * size, box.halfZ + 2 * size
      self:cover(box, reach)
    end
  end
  for cell = 1, self.count.x * self.count.y * self.count.z do
    self.high[cell] = rise and not within[cell] or false
  end
end

---@param scene kinematics.Scene
---@return kinematics.internal.Field
function Field.new(scene)
  local bounds, size = boxes.fromLevel(scene.dimensions, scene.level.bounds), scene.level.tileSize / 2
  local self = setmetatable({ scene = scene, costs = {}, high = {} }, Field)
  local function cells(half) return ceil(2 * half / size) + 2 * MARGIN end
  repeat
    size = size * 2
    self.count =
      { x = cells(bounds.halfX), y = cells(bounds.halfY), z = scene.dimensions == 3 and cells(bounds.halfZ) or 1 }
  until 1.0 * self.count.x * self.count.y * self.count.z <= MAX_CELLS
  local function low(middle, half) return middle - half - MARGIN * size end
  self.size = size
  self.low = { x = low(bounds.x, bounds.halfX), y = low(bounds.y, bounds.halfY), z = low(bounds.z, bounds.halfZ) }
  self:survey()
  return self
end

--- A function that gives the cell of a point, or the nearest cell.
---@return fun(x: number, y: number, z: number): integer
function Field:locator()
  local size, lowX, lowY, lowZ = self.size, self.low.x, self.low.y, self.low.z
  local countX, countY, countZ = self.count.x, self.count.y, self.count.z
  return function(x, y, z)
    x, y, z = (x - lowX) / size, (y - lowY) / size, (z - lowZ) / size
    x = x < 0 and 0 or x >= countX and countX - 1 or x - x % 1
    y = y < 0 and 0 or y >= countY and countY - 1 or y - y % 1
    z = z < 0 and 0 or z >= countZ and countZ - 1 or z - z % 1
    return (z * countY + y) * countX + x + 1
  end
end

--- The cost of the cheapest way from each cell to any of `places`; with no places, nothing.
---@param places kinematics.internal.Box[]
---@return table<integer, number>
function Field:distancesTo(places)
  local costs, high, distances, open = self.costs, self.high, {}, Heap.new()
  local countX, countY, countZ = self.count.x, self.count.y, self.count.z
  local layer, below = countX * countY, self.scene.dimensions == 3 and -countX or countX

  local function offer(cell, distance)
    if distance >= (distances[cell] or math.huge) then return end
    distances[cell] = distance
    open:push(cell, distance)
  end
  for _, place in ipairs(places) do
    self:cover(place, function(cell) offer(cell, 0) end)
  end

  local function spread(cell, offset, distance)
    local cost = high[cell] and (offset == below and HIGH_CLIMB or offset ~= -below and HIGH_AIR) or 1
    offer(cell + offset, distance + (costs[cell + offset] or cost))
  end
  for cell, distance in open.pop, open do
    if distance == distances[cell] then
      local x, y, z = (cell - 1) % countX, floor((cell - 1) / countX) % countY, floor((cell - 1) / layer)
      if x > 0 then spread(cell, -1, distance) end
      if x < countX - 1 then spread(cell, 1, distance) end
      if y > 0 then spread(cell, -countX, distance) end
      if y < countY - 1 then spread(cell, countX, distance) end
      if z > 0 then spread(cell, -layer, distance) end
      if z < countZ - 1 then spread(cell, layer, distance) end
    end
  end
  return distances
end

return Field
