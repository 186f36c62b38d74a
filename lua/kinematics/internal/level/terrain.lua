--- What is solid in a level, whether it is kept as boxes, as the cells of a grid or as meshes.
local Budget = require("kinematics.internal.level.budget")
local merge = require("kinematics.internal.level.grid").merge
local tables = require("kinematics.internal.tables")

--- The limits are those of the engine's grids.
local terrain = { MOST_KINDS = 255, LONGEST_SIDE = 2 ^ 20 }

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

--- How many values are handed to a function at once. LuaJIT allows 8,000.
local BATCH = 4096

--- Kinds as a string, one byte to a cell.
---@param cells integer[]
---@return string
function terrain.pack(cells)
  local batches = {}
  for from = 1, #cells, BATCH do
    batches[#batches + 1] = string.char(unpack(cells, from, math.min(from + BATCH - 1, #cells)))
  end
  return table.concat(batches)
end

---@param grid kinematics.LevelGrid
---@return boolean
function terrain.isSolid(grid)
  for _, kind in ipairs(grid.kinds) do
    if kind.solid ~= false then return true end
  end
  return false
end

---@param level kinematics.Level
---@return boolean
function terrain.hasMeshes(level) return level.meshes ~= nil and #level.meshes > 0 end

---@param level kinematics.Level
---@return boolean
function terrain.hasSolids(level)
  for _, grid in ipairs(level.grids or {}) do
    if terrain.isSolid(grid) then return true end
  end
  return #level.solids > 0 or terrain.hasMeshes(level)
end

--- In 3D a box is given by its centre.
---@param box table given by its lowest corner, which this changes
---@return any box
function terrain.centred(box)
  if box.d then
    box.x, box.y, box.z = box.x + box.w / 2, box.y + box.h / 2, box.z + box.d / 2
  end
  return box
end

--- The size of a grid's cells on each axis.
---@param grid kinematics.LevelGrid
---@return { w: number, h: number, d: number? }
function terrain.cellOf(grid)
  local size = grid.cellSize
  if type(size) == "table" then return size end
  return { w = size, h = size, d = grid.d and size }
end

--- The box that a grid fills.
---@param grid kinematics.LevelGrid
---@return kinematics.LevelBox
function terrain.boxOf(grid)
  local cell = terrain.cellOf(grid)
  local w, h, d = grid.w * cell.w, grid.h * cell.h, grid.d and grid.d * cell.d
  return terrain.centred { x = grid.x, y = grid.y, z = grid.z, w = w, h = h, d = d }
end

--- Appends the solid cells of a grid, merged within each slice along z.
---@param grid kinematics.LevelGrid
---@param list kinematics.LevelSolid[]
local function addCells(grid, list)
  local cell, piecesOf = terrain.cellOf(grid), {}
  local whole = tables.copy(cell, { x = 0, y = 0, z = grid.d and 0 })
  for number, kind in ipairs(grid.kinds) do
    local solid = tables.copy(whole, kind)
    local across, down = solid.w == cell.w and not kind.slope, solid.h == cell.h and not (kind.slope or kind.oneWay)
    piecesOf[number] = kind.solid ~= false and { { solids = { solid }, joinsAcross = across, joinsDown = down } } or nil
  end
  for slice = 0, (grid.d or 1) - 1 do
    local cells, before = {}, slice * grid.w * grid.h
    for index = 1, grid.w * grid.h do
      cells[index] = grid.cells:byte(before + index)
    end
    local chunks = { { column = 0, row = 0, columns = grid.w, rows = grid.h, cells = cells } }
    merge(chunks, piecesOf, Budget.unlimited, function(piece, column, row, columns, rows)
      local box = tables.copy(piece.solids[1])
      box.x, box.y = grid.x + column * cell.w + box.x, grid.y + row * cell.h + box.y
      box.z = grid.z and grid.z + slice * cell.d + box.z
      box.w, box.h = box.w + (columns - 1) * cell.w, box.h + (rows - 1) * cell.h
      list[#list + 1] = terrain.centred(box)
    end)
  end
end

--- `level.solids`, followed by the solid cells of its grids as boxes. For reading only.
---@param level kinematics.Level
---@return kinematics.LevelSolid[]
function terrain.solids(level)
  if not level.grids then return level.solids end
  local list = tables.copy(level.solids)
  for _, grid in ipairs(level.grids) do
    if terrain.isSolid(grid) then addCells(grid, list) end
  end
  return list
end

return terrain
