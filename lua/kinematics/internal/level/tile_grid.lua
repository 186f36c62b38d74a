--- Keeps the tiles of a layer as cells, for the option `tiles`: sorts them into kinds, and fills one of `level.grids`.
local refusal = require("kinematics.internal.level.refusal")
local tables = require("kinematics.internal.tables")
local terrain = require("kinematics.internal.level.terrain")
local traits = require("kinematics.internal.level.traits")
local write = require("kinematics.internal.level.write")

local AXES = { { "x", "w" }, { "y", "h" }, { "z", "d" } }

--- One kind of tile that a layer uses.
---@class kinematics.internal.GridTile
---@field value any what its cells hold
---@field where string for warnings
---@field pieces kinematics.internal.Piece[]
---@field class? string with `properties`, for a tile that is to be a cell even when it is not solid
---@field properties? table

---@class kinematics.internal.TileGrid
---@field private grid kinematics.LevelGrid
---@field private cell { w: number, h: number, d: number? }
---@field private draft kinematics.internal.Draft
---@field private numbers table<string, integer> of the kinds, by their text
---@field private kindOf table<any, integer> by cell value
---@field private cells integer[]
local TileGrid = {}
TileGrid.__index = TileGrid

---@param box kinematics.LevelBox measured from the cell's corner
---@param cell { w: number, h: number, d: number? }
---@return boolean within
---@return boolean whole
local function fitsCell(box, cell)
  local within, whole = true, true
  for axis = 1, box.d and 3 or 2 do
    local from, extent, size = box[AXES[axis][1]], box[AXES[axis][2]], cell[AXES[axis][2]]
    within, whole = within and from >= 0 and from + extent <= size, whole and extent == size
  end
  return within, whole
end

--- The kind for a tile's solids, or else why there can be none.
---@param solids kinematics.LevelSolid[]
---@param cell { w: number, h: number, d: number? }
---@return kinematics.LevelKind?
---@return string? reason
local function kindOfSolids(solids, cell)
  local solid = solids[1]
  local within, whole = fitsCell(solid, cell)
  if #solids > 1 then return nil, "is made of several boxes or slopes" end
  if solid.move then return nil, "moves" end
  if traits.isCrate(solid) then return nil, "can be pushed" end
  if not within then return nil, "reaches out of its cell" end
  local kind = tables.copy(solid)
  kind.pushable = nil
  for _, axis in ipairs(whole and AXES or {}) do
    kind[axis[1]], kind[axis[2]] = nil, nil
  end
  return kind
end

---@param tile kinematics.internal.GridTile
---@return kinematics.LevelSolid[]
local function solidsOf(tile)
  local solids = {}
  for _, piece in ipairs(tile.pieces) do
    for _, solid in ipairs(piece.solids) do
      solids[#solids + 1] = solid
    end
  end
  return solids
end

--- Makes a tile's cells of this kind, and leaves it only its objects.
---@private
---@param tile kinematics.internal.GridTile
---@param kind kinematics.LevelKind
---@return boolean taken false when the grid has no kind left
function TileGrid:take(tile, kind)
  local kinds, key = self.grid.kinds, write.value(kind)
  if not self.numbers[key] then
    if #kinds == terrain.MOST_KINDS then return false end
    kinds[#kinds + 1], self.numbers[key] = self.draft:copy(kind), #kinds + 1
  end
  self.kindOf[tile.value] = self.numbers[key]

  local rest, index = {}, #self.draft.level.grids + 1
  for _, piece in ipairs(tile.pieces) do
    if piece.object then
      local object = tables.copy(piece.object, { grid = fitsCell(piece.object, self.cell) and index or nil })
      rest[#rest + 1] = tables.copy(piece, { solids = {}, object = object })
    end
  end
  tile.pieces = rest
  return true
end

--- Solid tiles get their kinds first, as they matter most when there are too many.
---@private
---@param tiles kinematics.internal.GridTile[]
function TileGrid:sort(tiles)
  local passable, full = {}, ("would be one kind more than a grid's %d"):format(terrain.MOST_KINDS)
  for _, tile in ipairs(tiles) do
    local solids = solidsOf(tile)
    if #solids > 0 then
      local kind, reason = kindOfSolids(solids, self.cell)
      if not (kind and self:take(tile, kind)) then
        self.draft:warn("%s %s, so it stays a solid and is no cell of the grid", tile.where, reason or full)
      end
    elseif tile.class then
      passable[#passable + 1] = tile
    end
  end
  for _, tile in ipairs(passable) do
    if not self:take(tile, { solid = false, class = tile.class, properties = tile.properties }) then
      self.draft:warn("%s %s, so its cells are empty", tile.where, full)
    end
  end
end

--- An empty grid with the kinds for some tiles. Those that get one lose the solids of their pieces.
---@param shape table the fields of the grid, all but `kinds` and `cells`
---@param tiles kinematics.internal.GridTile[]
---@param draft kinematics.internal.Draft
---@return kinematics.internal.TileGrid? grid nil, after a warning, when it would be too large
function TileGrid.new(shape, tiles, draft)
  local count = (shape.w + 0.0) * shape.h * (shape.d or 1)
  local _, message = refusal.catch(draft.budget.spend, draft.budget, "gridCells", count)
  if math.max(shape.w, shape.h, shape.d or 0) > terrain.LONGEST_SIDE then
    message = message or "the limit is 1,048,576 cells a side"
  end
  if message then return draft:warn("layer %s is no grid: %s", refusal.quote(shape.layer), message) end

  local grid = tables.copy(shape, { kinds = {}, room = draft.room })
  local self = setmetatable({ grid = grid, draft = draft, numbers = {}, kindOf = {}, cells = {} }, TileGrid)
  self.cell = terrain.cellOf(grid)
  for index = 1, math.floor(count) do
    self.cells[index] = 0
  end
  self:sort(tiles)
  return self
end

--- Whether cells of this value are solid in the grid.
---@param value any
---@return boolean
function TileGrid:isSolid(value)
  local kind = self.grid.kinds[self.kindOf[value]]
  return kind ~= nil and kind.solid ~= false
end

--- Copies cells in. Counted from 0, the place of one is `first + row * stride + column`.
---@param chunks kinematics.internal.Chunk[]
---@param first integer
---@param stride integer
function TileGrid:fill(chunks, first, stride)
  local cells, kindOf = self.cells, self.kindOf
  for _, chunk in ipairs(chunks) do
    for row = 0, chunk.rows - 1 do
      local from, to = row * chunk.columns, first + (chunk.row + row) * stride + chunk.column
      for column = 1, chunk.columns do
        local kind = kindOf[chunk.cells[from + column]]
        if kind then cells[to + column] = kind end
      end
    end
  end
end

--- Adds the grid to the level.
function TileGrid:finish()
  self.grid.cells = terrain.pack(self.cells)
  table.insert(self.draft.level.grids, self.grid)
end

return TileGrid
