--- Checks and copies one entry of `level.grids`.
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")
local terrain = require("kinematics.internal.level.terrain")

local field, optional = checks.field, checks.optional

local AXES = { { "x", "w" }, { "y", "h" }, { "z", "d" } }

local SIDE = check.rule(
  "a whole number of cells from 1 to 1,048,576",
  function(value) return check.count.accepts(value) and value <= terrain.LONGEST_SIDE end
)
local CELLS = check.rule(
  "a string of bytes or a list of kinds",
  function(value) return type(value) == "string" or check.list.accepts(value) end
)

--- A kind's box is left out when it is the whole cell, and otherwise reaches to the cell's far sides.
---@param context kinematics.internal.Validation
---@param cell { w: number, h: number, d: number? }
---@return kinematics.LevelKind
local function copyKind(context, path, given, cell)
  local where, kind, whole = context.where, {}, true
  checks.fields(where, path, given, checks.BOX[context.dimensions] .. " solid oneWay slope surface class properties")
  for axis = 1, context.dimensions do
    local position, extent = AXES[axis][1], AXES[axis][2]
    local size = cell[extent]
    kind[position] = field(where, path, given, position, check.notNegative, 0)
    kind[extent] = field(where, path, given, extent, check.notNegative, math.max(size - kind[position], 0))
    if kind[position] + kind[extent] > size then check.fail(where, "%s reaches out of its cell", path) end
    whole = whole and kind[extent] == size
  end
  local height = kind.h
  if whole then kind = {} end
  if not field(where, path, given, "solid", check.boolean, true) then kind.solid = false end
  checks.addSubstance(context, path, given, kind, height)
  return kind
end

---@param context kinematics.internal.Validation
---@return number|table
local function copyCellSize(context, path, given)
  local where, deep = context.where, context.dimensions == 3
  if type(given.cellSize) ~= "table" then
    return field(where, path, given, "cellSize", check.positive, context.tileSize)
  end
  local size, at = {}, path .. ".cellSize"
  checks.fields(where, at, given.cellSize, deep and "w h d" or "w h")
  for axis = 1, context.dimensions do
    size[AXES[axis][2]] = field(where, at, given.cellSize, AXES[axis][2], check.positive)
  end
  return size
end

---@param count integer of the grid's kinds
---@return string
local function copyCells(where, path, given, count)
  local cells = field(where, path, given, "cells", CELLS)
  local function fail(index, kind)
    check.fail(where, "%s.cells[%d] must be 0 or one of the %d kinds, got %s", path, index, count, check.describe(kind))
  end
  if type(cells) == "table" then
    for index, kind in ipairs(cells) do
      if type(kind) ~= "number" or kind % 1 ~= 0 or kind < 0 or kind > count then fail(index, kind) end
    end
    return terrain.pack(cells)
  end
  -- Searching for each byte that must not be there is many times quicker than looking at each cell.
  for kind = count + 1, terrain.MOST_KINDS do
    local index = cells:find(string.char(kind), 1, true)
    if index then fail(index, kind) end
  end
  return cells
end

---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelGrid
return function(context, path, given)
  local where, grid, count = context.where, {}, 1.0
  checks.fields(where, path, given, checks.BOX[context.dimensions] .. " cellSize kinds cells layer room")
  for axis = 1, context.dimensions do
    local position, extent = AXES[axis][1], AXES[axis][2]
    grid[position] = field(where, path, given, position, check.finite)
    grid[extent] = math.floor(field(where, path, given, extent, SIDE))
    count = count * grid[extent]
  end
  grid.cellSize = copyCellSize(context, path, given)
  grid.layer = optional(where, path, given, "layer", check.string)
  grid.room = optional(where, path, given, "room", check.string)

  local cell = terrain.cellOf(grid)
  grid.kinds = checks.list(
    context,
    path,
    given,
    "kinds",
    function(_, at, kind) return copyKind(context, at, kind, cell) end
  )
  if #grid.kinds > terrain.MOST_KINDS then
    check.fail(where, "%s has %d kinds, and the limit is %d", path, #grid.kinds, terrain.MOST_KINDS)
  end
  grid.cells = copyCells(where, path, given, #grid.kinds)
  if #grid.cells ~= count then
    check.fail(where, "%s: its size calls for %.0f cells, but it has %d", path, count, #grid.cells)
  end
  return grid
end
