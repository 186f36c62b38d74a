--- Walks the cells of a grid layer: counts them, and merges what they hold into few boxes.
local grid = {}

--- A rectangle of cells, row by row. A cell's value is whatever the format keeps there.
---@class kinematics.internal.Chunk
---@field column integer
---@field row integer
---@field columns integer
---@field rows integer
---@field cells any[]

--- One thing that a cell holds. Cells merge where they hold the very same piece.
---@class kinematics.internal.Piece
---@field joinsAcross boolean
---@field joinsDown boolean
---@field stacks? boolean in 3D, whether it joins the same piece in the layer above
---@field solids kinematics.LevelSolid[] relative to the cell, as is `object`
---@field object? kinematics.LevelObject whose solids those are

---@class kinematics.internal.Survey
---@field count integer cells in use
---@field values any[] the distinct values in use, in order of appearance
---@field uses table<any, integer|false> cells by value
---@field column number with the next three, the rectangle round the cells in use
---@field row number
---@field columns number
---@field rows number

---@param chunks kinematics.internal.Chunk[]
---@param isUsed fun(value: any): boolean asked once for each distinct value
---@return kinematics.internal.Survey
function grid.survey(chunks, isUsed)
  local count, values, uses = 0, {}, {}
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, chunk in ipairs(chunks) do
    local cells, index = chunk.cells, 0
    for row = chunk.row, chunk.row + chunk.rows - 1 do
      local first, last
      for column = chunk.column, chunk.column + chunk.columns - 1 do
        index = index + 1
        local value = cells[index]
        local used = uses[value]
        if used == nil then
          used = isUsed(value) and 0
          uses[value] = used
          if used then values[#values + 1] = value end
        end
        if used then
          uses[value], count, first, last = used + 1, count + 1, first or column, column
        end
      end
      if first then
        left, right, top, bottom =
          math.min(left, first), math.max(right, last), math.min(top, row), math.max(bottom, row)
      end
    end
  end
  local columns, rows = right - left + 1, bottom - top + 1
  return { count = count, values = values, uses = uses, column = left, row = top, columns = columns, rows = rows }
end

--- Groups the chunks that lie side by side, so that a row can be walked across all of them.
---@param chunks kinematics.internal.Chunk[]
---@return kinematics.internal.Chunk[][]
local function bandsOf(chunks)
  local order, bands, band = {}, {}, nil
  for index = 1, #chunks do
    order[index] = index
  end
  table.sort(order, function(first, second)
    local a, b = chunks[first], chunks[second]
    if a.row ~= b.row then return a.row < b.row end
    if a.column ~= b.column then return a.column < b.column end
    return first < second
  end)
  for _, index in ipairs(order) do
    local chunk = chunks[index]
    if not band or band[1].row ~= chunk.row or band[1].rows ~= chunk.rows then
      band = {}
      bands[#bands + 1] = band
    end
    band[#band + 1] = chunk
  end
  return bands
end

--- Joins cells into runs along each row, and stacks runs of equal width. Calls `emit` for each box in reading order.
---@param chunks kinematics.internal.Chunk[]
---@param piecesOf table<any, kinematics.internal.Piece[]> by cell value
---@param budget kinematics.internal.Budget
---@param emit fun(piece: kinematics.internal.Piece, column: integer, row: integer, columns: integer, rows: integer)
function grid.merge(chunks, piecesOf, budget, emit)
  -- Parallel arrays, so that no table is made for a box before the budget has allowed them all.
  local count, pieces, lefts, tops, widths, heights = 0, {}, {}, {}, {}, {}
  local above = {} -- by piece and column, the last box that began there

  local function stack(first, row)
    local kept = first - 1
    for run = first, count do
      local piece, left = pieces[run], lefts[run]
      local box = above[piece] and above[piece][left]
      if box and widths[box] == widths[run] and tops[box] + heights[box] == row then
        heights[box] = heights[box] + 1
      else
        kept = kept + 1
        pieces[kept], lefts[kept], tops[kept], widths[kept], heights[kept] = piece, left, row, widths[run], 1
        if piece.joinsDown then
          above[piece] = above[piece] or {}
          above[piece][left] = kept
        end
      end
    end
    budget:spend("boxes", kept - first + 1)
    count = kept
  end

  for _, band in ipairs(bandsOf(chunks)) do
    for offset = 0, band[1].rows - 1 do
      local first, open = count + 1, {}
      for _, chunk in ipairs(band) do
        local cells, before = chunk.cells, offset * chunk.columns + 1 - chunk.column
        for column = chunk.column, chunk.column + chunk.columns - 1 do
          local held = piecesOf[cells[before + column]]
          for index = 1, held and #held or 0 do
            local piece = held[index]
            local run = open[piece]
            if run and lefts[run] + widths[run] == column then
              widths[run] = widths[run] + 1
            else
              count = count + 1
              pieces[count], lefts[count], widths[count], open[piece] = piece, column, 1, piece.joinsAcross and count
              if count - first > 2e6 then budget:spend("boxes", count - first) end
            end
          end
        end
      end
      stack(first, band[1].row + offset)
    end
  end
  for box = 1, count do
    emit(pieces[box], lefts[box], tops[box], widths[box], heights[box])
  end
end

return grid
