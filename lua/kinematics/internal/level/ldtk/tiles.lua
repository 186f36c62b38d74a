--- Reads LDtk's layers of tiles, whose only meaning is in the enum values that they are tagged with.
local field = require("kinematics.internal.level.field")
local grid = require("kinematics.internal.level.grid")
local map = require("kinematics.internal.level.map")
local newItem = require("kinematics.internal.level.ldtk.item")
local outline = require("kinematics.internal.level.outline")
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")

local tiles = {}

--- The tags of all the tiles that are stacked in a cell. These form a tree, in which each tag leads on to the value
--- that has that one too, so cells with the same tags share a value.
---@class kinematics.internal.Tagged
---@field tags string[] those with a role first
---@field with table<string, kinematics.internal.Tagged>
---@field base any what the cell holds apart from its tiles

---@param base? any
---@return kinematics.internal.Tagged
function tiles.untagged(base) return { tags = {}, with = {}, base = base } end

---@param value kinematics.internal.Tagged
---@param tags string[]
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Tagged
function tiles.withTags(value, tags, draft)
  for _, tag in ipairs(tags) do
    draft.budget:spend("steps", 1)
    if not value.with[tag] then
      local more = { tags = draft:copy(value.tags), with = {}, base = value.base }
      table.insert(more.tags, roles.named(tag) and 1 or #more.tags + 1, tag)
      value.with[tag] = more
    end
    value = value.with[tag]
  end
  return value
end

--- The size of the tiles of a layer, and the tags of each by its id.
---@param size integer of the layer's grid
---@param project kinematics.internal.LdtkProject
---@param isWanted? fun(tag: string): boolean
---@return { size: integer, tags: table<integer, string[]> }
function tiles.tilesetOf(where, data, size, project, isWanted)
  local tileset, tags = project.tilesets[field.integer(where, data, "__tilesetDefUid", -1)] or {}, {}
  for _, tag in ipairs(field.records(where, tileset, "enumTags", {})) do
    local name, ids = field.string(where, tag, "enumValueId"), field.list(where, tag, "tileIds")
    project.budget:spend("steps", 1)
    for index = 1, (not isWanted or isWanted(name)) and #ids or 0 do
      project.budget:spend("steps", 1)
      local id = field.count(where .. ", tileIds", ids, index)
      tags[id] = tags[id] or {}
      table.insert(tags[id], name)
    end
  end
  return { size = field.size(where, tileset, "tileGridSize", size), tags = tags }
end

--- A chunk for each cell that holds a tile's top-left corner.
---@param placed { x: number, y: number, tags: string[] }[]
---@param origin kinematics.LevelPoint of the cell in column 0 and row 0
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Chunk[] chunks
---@return kinematics.internal.Survey survey
local function cellsOf(placed, origin, size, draft)
  local chunks, chunkAt, untagged = {}, {}, tiles.untagged()
  for _, tile in ipairs(placed) do
    local column, row = math.floor((tile.x - origin.x) / size), math.floor((tile.y - origin.y) / size)
    chunkAt[row] = chunkAt[row] or {}
    local chunk = chunkAt[row][column]
    if not chunk then
      chunk = { column = column, row = row, columns = 1, rows = 1, cells = { untagged } }
      chunkAt[row][column], chunks[#chunks + 1] = chunk, chunk
    end
    chunk.cells[1] = tiles.withTags(chunk.cells[1], tile.tags, draft)
  end
  return chunks, grid.survey(chunks, function() return true end)
end

--- The first tile that is not on a grid.
---@param placed kinematics.LevelPoint[]
---@param origin kinematics.LevelPoint
---@return kinematics.LevelPoint?
local function firstOff(placed, origin, size)
  for _, tile in ipairs(placed) do
    if (tile.x - origin.x) % size ~= 0 or (tile.y - origin.y) % size ~= 0 then return tile end
  end
end

--- Tiles may be larger or smaller than the layer's cells, and then stand in them by the layer's pivot. Large ones that
--- lie edge to edge get a grid of their own, on which they merge.
---@param layer kinematics.internal.Layer
---@param project kinematics.internal.LdtkProject
function tiles.read(where, layer, data, project)
  local cell, draft, placed, corner =
    layer.cell, --[[@as kinematics.LevelBox]]
    project.draft,
    {},
    { x = 0, y = 0 }
  local tileset, none = tiles.tilesetOf(where, data, cell.w, project), {}
  local records = field.records(where, data, layer.kind == "tiles" and "gridTiles" or "autoLayerTiles", {})
  for index, tile in ipairs(records) do
    local x, y = field.pair(where, tile, "px")
    placed[index] = { x = x, y = y, tags = tileset.tags[field.count(where, tile, "t", -1)] or none }
  end
  layer.chunks, layer.survey = cellsOf(placed, corner, cell.w, draft)
  layer.summary = { count = layer.survey.count, bounds = map.boxOf(layer.survey, cell) }

  local size, offGrid, covered = tileset.size, firstOff(placed, corner, cell.w), 1
  local definition = project.layers[field.integer(where, data, "layerDefUid", -1)] or {}
  local x = field.number(where, definition, "tilePivotX", 0) * (cell.w - size)
  local y = field.number(where, definition, "tilePivotY", 0) * (cell.h - size)
  if size > cell.w and placed[1] and not offGrid and not firstOff(placed, placed[1], size) then
    corner, covered = { x = placed[1].x % size, y = placed[1].y % size }, (size / cell.w) ^ 2
    layer.chunks, layer.survey = cellsOf(placed, corner, size, draft)
    layer.cell, x, y = { x = cell.x + corner.x + x, y = cell.y + corner.y + y, w = size, h = size }, 0, 0
  end

  project.budget:spend("shapes", #layer.survey.values)
  for index, value in ipairs(layer.survey.values) do
    local square = outline.place(outline.rectangle(size, size), x, y)
    square.inexact = offGrid
      and ("has tiles off the grid, the first at %s, which count as their cells"):format(refusal.place(offGrid))
    layer.items[index] = newItem(where, value.tags, {}, square)
  end
  local count = field.count(where, data, "__cWid", 0) * field.count(where, data, "__cHei", 0)
  layer.full = layer.survey.count * covered >= count
end

return tiles
