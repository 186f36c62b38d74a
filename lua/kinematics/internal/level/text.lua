--- Reads a level drawn in characters: one picture from the side in 2D, or a stack of plans from above in 3D.
local Budget = require("kinematics.internal.level.budget")
local TileGrid = require("kinematics.internal.level.tile_grid")
local ascii = require("kinematics.internal.text.ascii")
local encoding = require("kinematics.internal.text.encoding")
local grid = require("kinematics.internal.level.grid")
local legend = require("kinematics.internal.level.legend")
local refusal = require("kinematics.internal.level.refusal")
local tables = require("kinematics.internal.tables")
local terrain = require("kinematics.internal.level.terrain")

local text = {}

local centred = terrain.centred

-- The no-break spaces that browsers, chat programs and word processors put in.
local SPACES = { "\194\160", "\226\128\135", "\226\128\175" }

--- The lines under one heading, or all those of a 2D level.
---@class kinematics.internal.Sheet
---@field first integer line number
---@field last integer
---@field name string
---@field bottom? integer with `top`, the range of y that a 3D sheet fills
---@field top? integer
---@field chunks kinematics.internal.Chunk[] one for each row
---@field used kinematics.internal.Survey

---@param source string
---@param budget kinematics.internal.Budget
---@return string[] lines without trailing spaces
local function splitLines(source, budget)
  budget:spend("lines", encoding.count(source, "\n", 1e6))
  for _, space in ipairs(SPACES) do
    if source:find(space, 1, true) then source = source:gsub(space, " ") end
  end
  local lines = {}
  for line in (source .. "\n"):gmatch("([^\n]*)\n") do
    lines[#lines + 1] = line:match("^.*[^ ]") or ""
  end
  return lines
end

---@return integer? bottom
---@return integer? top
local function parseHeading(line, number)
  local range = line:match("^ *y *= *(%-?%d.*)")
  if not range then return nil end
  local bottom, top = range:match("^(%-?%d+) *%.%. *(%-?%d+)$")
  bottom = tonumber(bottom or range:match("^%-?%d+$") or "")
  top = tonumber(top or "") or bottom
  if not bottom or top < bottom or bottom < -1e6 or top > 1e6 then
    refusal.raise('line %d: a layer starts with a line like "y = 0" or "y = 1..3", got %s', number, refusal.quote(line))
  end
  return bottom, top
end

---@param lines string[]
---@return kinematics.internal.Sheet[]
local function splitSheets(lines)
  local sheets, sheet = {}, nil
  for number, line in ipairs(lines) do
    local bottom, top = parseHeading(line, number)
    if bottom then
      if sheet and not sheet.bottom then
        refusal.raise('line %d: in a 3D level a line like "y = 0" must come before the first row', sheet.first)
      end
      local name = top > bottom and ("y = %d..%d"):format(bottom, top) or ("y = %d"):format(bottom)
      sheet = { name = name, first = number + 1, last = number, bottom = bottom, top = top }
      sheets[#sheets + 1] = sheet
    elseif line ~= "" then
      if not sheet then
        sheet = { name = "text", first = number }
        sheets[1] = sheet
      end
      sheet.last = number
    end
  end
  if not sheet then refusal.raise("it is empty") end
  return sheets
end

local function refuseCharacter(character, line, column, piecesOf)
  local place = ("line %d, column %d"):format(line, column)
  if character == "\t" then refusal.raise("%s: a tab could stand for any number of tiles; use spaces", place) end
  local known = {}
  for key in pairs(piecesOf) do
    known[#known + 1] = key ~= " " and key or nil
  end
  table.sort(known, ascii.less)
  local shown = character:find("^[^ -~\128-\255]") and "" or '"' .. character .. '" '
  if not character:find("^[!-~]") then shown = ("%s(U+%04X) "):format(shown, encoding.code(character)) end
  local hint = "the legend has %s and space, and the legend option adds more"
  refusal.raise("%s: unknown character %s- " .. hint, place, shown, refusal.shorten(table.concat(known, " "), 200))
end

---@return kinematics.internal.Chunk[] chunks one for each row
---@return integer columns
local function readRows(lines, sheet, piecesOf)
  local chunks, widest = {}, 0
  for number = sheet.first, sheet.last do
    local cells, count = {}, 0
    for character in lines[number]:gmatch(encoding.CHARACTER) do
      count = count + 1
      if not piecesOf[character] then refuseCharacter(character, number, count, piecesOf) end
      cells[count] = character
    end
    chunks[#chunks + 1] = { column = 0, row = number - sheet.first, columns = count, rows = 1, cells = cells }
    widest = math.max(widest, count)
  end
  return chunks, widest
end

---@param draft kinematics.internal.Draft
---@param sheet kinematics.internal.Sheet
---@return kinematics.LevelBox? bounds
local function addPicture(draft, sheet, piecesOf)
  local size, used = draft.level.tileSize, sheet.used
  grid.merge(
    sheet.chunks,
    piecesOf,
    draft.budget,
    function(piece, column, row, columns, rows)
      draft:place(piece, column * size, row * size, (columns - 1) * size, (rows - 1) * size)
    end
  )
  if used.count == 0 then return nil end
  return { x = used.column * size, y = used.row * size, w = used.columns * size, h = used.rows * size }
end

---@param draft kinematics.internal.Draft
---@param sheet kinematics.internal.Sheet
---@return kinematics.LevelBox? bounds
local function addPlan(draft, sheet, piecesOf)
  local chunks, used, height = sheet.chunks, sheet.used, sheet.top - sheet.bottom + 1
  if height > 1 then -- what does not stack is repeated, so those boxes are paid for before any is made
    local function pay(piece) draft.budget:spend("boxes", piece.stacks and 0 or height - 1) end
    grid.merge(chunks, piecesOf, Budget.new(), pay)
  end
  grid.merge(chunks, piecesOf, draft.budget, function(piece, column, row, columns, rows)
    local copies = piece.stacks and 1 or height
    for y = sheet.bottom, sheet.bottom + copies - 1 do
      draft:place(piece, column, y, columns - 1, height - copies, row, rows - 1)
    end
  end)
  if used.count == 0 then return nil end
  return centred { x = used.column, y = sheet.bottom, z = used.row, w = used.columns, h = height, d = used.rows }
end

--- Whether two sheets of a 3D level share a height.
---@param sheets kinematics.internal.Sheet[]
---@return boolean
local function overlap(sheets)
  local sorted = {}
  for index, sheet in ipairs(sheets) do
    sorted[index] = sheet
  end
  table.sort(sorted, function(a, b) return a.bottom < b.bottom end)
  for index = 2, #sorted do
    if sorted[index].bottom <= sorted[index - 1].top then return true end
  end
  return false
end

--- Makes one grid of all the sheets, and takes the solids that it holds out of `piecesOf`.
---@param draft kinematics.internal.Draft
---@param sheets kinematics.internal.Sheet[]
---@param extent kinematics.LevelBox in cells, from the lowest corner
local function keepCells(draft, sheets, piecesOf, extent)
  if extent.d and overlap(sheets) then return draft:warn("the level is no grid, as two of its layers overlap") end
  if extent.w == 0 then return end
  local tiles, listed = {}, {}
  for _, sheet in ipairs(sheets) do
    for _, character in ipairs(sheet.used.values) do
      local tile =
        { value = character, where = "the character " .. refusal.quote(character), pieces = piecesOf[character] }
      tiles[#tiles + 1], listed[character] = not listed[character] and tile or nil, true
    end
  end
  local cells = TileGrid.new(tables.copy(extent, { cellSize = draft.level.tileSize, layer = "text" }), tiles, draft)
  if not cells then return end
  for _, sheet in ipairs(sheets) do
    for y = sheet.bottom or 0, sheet.top or 0 do
      cells:fill(sheet.chunks, (y - extent.y) * extent.w, extent.d and extent.w * extent.h or extent.w)
    end
  end
  cells:finish()
  for _, tile in ipairs(tiles) do
    piecesOf[tile.value] = tile.pieces
  end
end

---@param source string
---@param compileLegend fun(dimensions: 2|3): table<string, kinematics.internal.Piece[]>
---@param draft kinematics.internal.Draft
---@return kinematics.Level
function text.read(source, compileLegend, draft)
  local level, lines = draft.level, splitLines(source, draft.budget)
  local sheets = splitSheets(lines)
  level.format, level.dimensions = "text", sheets[1].bottom and 3 or 2
  level.tileSize = legend.TILE_SIZE[level.dimensions]
  local piecesOf = compileLegend(level.dimensions)

  draft.budget:spend("layers", #sheets)
  for _, sheet in ipairs(sheets) do
    for number = sheet.first, sheet.last do
      local _, tails = lines[number]:gsub("[\128-\191]", "")
      draft.budget:spend("cells", (#lines[number] - tails) * (sheet.top and sheet.top - sheet.bottom + 1 or 1))
    end
  end

  local columns, rows, bottom, top = 0, 0, math.huge, -math.huge
  for _, sheet in ipairs(sheets) do
    local chunks, widest = readRows(lines, sheet, piecesOf)
    sheet.chunks, sheet.used = chunks, grid.survey(chunks, function(character) return #piecesOf[character] > 0 end)
    columns, rows = math.max(columns, widest), math.max(rows, #chunks)
    bottom, top = math.min(bottom, sheet.bottom or 0), math.max(top, sheet.top or 0)
  end
  local deep, size = level.dimensions == 3, level.tileSize
  local extent = deep and { x = 0, y = bottom, z = 0, w = columns, h = top - bottom + 1, d = rows }
    or { x = 0, y = 0, w = columns, h = rows }
  if draft.options.tiles then keepCells(draft, sheets, piecesOf, extent) end

  for index, sheet in ipairs(sheets) do
    local count = sheet.used.count * (deep and sheet.top - sheet.bottom + 1 or 1)
    local bounds = (deep and addPlan or addPicture)(draft, sheet, piecesOf)
    level.layers[index] = { name = sheet.name, kind = "tiles", count = count, bounds = bounds }
  end
  return draft:finish(deep and centred(extent) or { x = 0, y = 0, w = columns * size, h = rows * size })
end

return text
