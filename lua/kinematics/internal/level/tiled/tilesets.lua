--- Reads Tiled's tilesets, finds the tile that a gid means, and works out where its pixels land.
local field = require("kinematics.internal.level.field")
local properties = require("kinematics.internal.level.tiled.properties")
local refusal = require("kinematics.internal.level.refusal")

local tilesets = {}

---@class kinematics.internal.Tileset
---@field where string
---@field path string the file it is written in
---@field w integer
---@field h integer
---@field count integer|false how many tiles its image has, where that is known
---@field offsetX number
---@field offsetY number
---@field anchor number[] of its tile objects, as shares of their width and height
---@field fillsCell boolean
---@field keepsAspect boolean
---@field records table<integer, table> the tiles that carry data, by id
---@field tiles table<integer, kinematics.internal.Tile> those read so far

---@class kinematics.internal.Tile
---@field where string
---@field tileset kinematics.internal.Tileset
---@field w integer
---@field h integer
---@field class string
---@field properties table
---@field group? table its collision shapes as the file has them
---@field shapes? table[] the same once they are read

-- stylua: ignore
local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
  unspecified = { 0, 1 },
}
local HORIZONTAL, VERTICAL, DIAGONAL, FLAGS = 0x80000000, 0x40000000, 0x20000000, 0x10000000

--- Tiled carries a tileset for its automapping rules within the program. Its tiles have neither shapes nor classes.
local BUILT_IN = { name = "built-in", tilewidth = 32, tileheight = 32, tilerendersize = "grid" }

---@param source any
---@return boolean
local function isBuiltIn(source)
  return type(source) == "string" and (source:find("^:/") or source:find("^qrc:/")) ~= nil
end

--- Early JSON keys its tiles by id, and keeps their properties apart.
local function recordsById(where, data)
  local records, tiles = {}, field.table(where, data, "tiles", {})
  for key in pairs(tiles) do
    local record = field.table(where .. ", tiles", tiles, key)
    records[field.count(where .. ", a tile", type(key) == "string" and { id = key } or record, "id")] = record
  end
  for key, values in pairs(field.table(where, data, "tileproperties", {})) do
    local id = field.count(where .. ", a tile", { id = key }, "id")
    records[id] = records[id] or {}
    records[id].properties = values
  end
  return records
end

---@param files kinematics.internal.Files
---@return kinematics.internal.Tileset
local function readTileset(data, path, files)
  local where = "tileset " .. refusal.quote(field.string("a tileset", data, "name", ""))
  local function follow(key)
    return files:follow("tileset", path, field.string(where, data, key), function(content, found)
      if content.layers or (content.type or "tileset") ~= "tileset" then refusal.raise("it is not a tileset") end
      return readTileset(content, found, files)
    end)
  end
  if isBuiltIn(data.source or data.filename) then return readTileset(BUILT_IN, path, files) end
  if data.source then return follow("source") end
  -- Early Lua exports name the file and hold its contents too. A game may ship only the tileset's own export.
  if data.filename and not data.tilewidth then
    return data.exportfilename and refusal.catch(follow, "exportfilename") or follow("filename")
  end

  local offset, alignment = field.table(where, data, "tileoffset", {}), data.objectalignment or "unspecified"
  if not ANCHORS[alignment] then refusal.raise("%s has the unknown alignment %s", where, refusal.quote(alignment)) end
  local count = data.image and field.count(where, data, "tilecount", 0) or 0
  return {
    where = where,
    path = path,
    w = math.max(field.count(where, data, "tilewidth"), 1),
    h = math.max(field.count(where, data, "tileheight"), 1),
    count = count > 0 and count,
    offsetX = field.number(where, offset, "x", 0),
    offsetY = field.number(where, offset, "y", 0),
    anchor = ANCHORS[alignment],
    fillsCell = data.tilerendersize == "grid",
    keepsAspect = data.fillmode == "preserve-aspect-fit",
    records = recordsById(where, data),
    tiles = {},
  }
end

--- The tilesets of a map or a template, ready for `tilesets.find`.
---@param entries table[]
---@param path string
---@param files kinematics.internal.Files
---@return { first: integer, tileset: kinematics.internal.Tileset }[]
function tilesets.read(entries, path, files)
  local list = {}
  files.budget:spend("shapes", #entries)
  for index, entry in ipairs(entries) do
    local first = field.size("a tileset", entry, "firstgid")
    list[index] = { first = first, tileset = readTileset(entry, path, files), index = index }
  end
  table.sort(list, function(a, b) return a.first < b.first or (a.first == b.first and a.index < b.index) end)
  return list
end

---@param gid integer
---@return integer gid without its flips
function tilesets.unflipped(gid) return gid % FLAGS end

---@param tileset kinematics.internal.Tileset
---@return kinematics.internal.Tile
local function readTile(tileset, id)
  local where, record = ("%s, tile %d"):format(tileset.where, id), tileset.records[id] or {}
  local function size(key, default)
    local own = field.count(where, record, key, 0)
    if own == 0 then own = field.count(where, record, "image" .. key, 0) end
    return own > 0 and own or default
  end
  return {
    where = where,
    tileset = tileset,
    w = size("width", tileset.w),
    h = size("height", tileset.h),
    class = properties.classOf(where, record),
    properties = properties.of(where, record),
    group = field.table(where, record, record.objectGroup and "objectGroup" or "objectgroup", false) or nil,
  }
end

---@param list { first: integer, tileset: kinematics.internal.Tileset }[]
---@param gid integer
---@return kinematics.internal.Tile? tile nil when no tileset has it
function tilesets.find(list, gid)
  gid = tilesets.unflipped(gid)
  local low, high = 0, #list
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if list[middle].first <= gid then
      low = middle
    else
      high = middle - 1
    end
  end
  if low == 0 then return nil end
  local tileset, id = list[low].tileset, gid - list[low].first
  if tileset.count and id >= tileset.count and not tileset.records[id] then return nil end
  tileset.tiles[id] = tileset.tiles[id] or readTile(tileset, id)
  return tileset.tiles[id]
end

--- A stand-in for a tile that no tileset has.
---@param w integer
---@param h integer
---@return kinematics.internal.Tile
function tilesets.blank(w, h)
  local tileset = { w = w, h = h, offsetX = 0, offsetY = 0, anchor = ANCHORS.unspecified }
  return { where = "an unknown tile", tileset = tileset, w = w, h = h, class = "", properties = {} }
end

--- Takes a point of the tile to where Tiled draws it, when the tile is flipped as `gid` says and stretched over a box
--- of `w` by `h` whose bottom-left corner is at `left, bottom`.
---@param tile kinematics.internal.Tile
---@param gid integer
---@return fun(x: number, y: number): number, number
function tilesets.transform(tile, gid, left, bottom, w, h)
  local scaleX, scaleY = w / tile.w, h / tile.h
  if tile.tileset.keepsAspect then
    scaleX, scaleY = math.min(scaleX, scaleY), math.min(scaleX, scaleY)
  end
  local diagonal = gid % VERTICAL >= DIAGONAL
  local signX, signY = gid >= HORIZONTAL and -1 or 1, gid % HORIZONTAL >= VERTICAL and -1 or 1
  local centreX = left + (diagonal and h or w) / 2 + tile.tileset.offsetX * scaleX
  local centreY = bottom - (diagonal and w or h) / 2 + tile.tileset.offsetY * scaleY
  return function(x, y)
    x, y = (x - tile.w / 2) * scaleX, (y - tile.h / 2) * scaleY
    if diagonal then
      x, y = y, x
    end
    return centreX + signX * x, centreY + signY * y
  end
end

return tilesets
