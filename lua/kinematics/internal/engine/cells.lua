--- The cells of a square grid that a box covers, for games that keep a broadphase of their own.
local check = require("kinematics.internal.check")

local WHERE = "cellsForAabb"

--- From here on doubles skip whole numbers, so counting through cells would never end.
local CELL_LIMIT = 2 ^ 53

---@param axis string
---@param start number
---@param size number
---@param cellSize number
---@return integer first
---@return integer last
local function span(axis, start, size, cellSize)
  -- Adding 0.0 keeps integers from wrapping round, and turns -0 into 0.
  start = start + 0.0
  local low, high = start / cellSize, (start + size) / cellSize
  if low <= -CELL_LIMIT or high >= CELL_LIMIT then
    local format = "%s = %s with size %s reaches more than 2^53 cells of cellSize %s from the origin"
    check.fail(WHERE, format, axis, start, size, cellSize)
  end
  local first = math.floor(low)
  return first, math.max(first, math.ceil(high) - 1)
end

--- Iterates `cx, cy` row by row. Cell 0 runs from 0 to `cellSize`. A cell that the box only touches is left out, so a
--- tile covers one cell; a box of no size covers the cell that holds its position.
---@param x number
---@param y number
---@param w number
---@param h number
---@param cellSize number
---@return fun(): integer?, integer?
local function cellsForAabb(x, y, w, h, cellSize)
  check.value(WHERE, "x", x, check.finite)
  check.value(WHERE, "y", y, check.finite)
  check.value(WHERE, "w", w, check.notNegative)
  check.value(WHERE, "h", h, check.notNegative)
  check.value(WHERE, "cellSize", cellSize, check.positive)
  local left, right = span("x", x, w, cellSize)
  local top, bottom = span("y", y, h, cellSize)

  local cx, cy = left - 1, top
  return function()
    if cx < right then
      cx = cx + 1
    elseif cy < bottom then
      cx, cy = left, cy + 1
    else
      return nil
    end
    return cx, cy
  end
end

return cellsForAabb
