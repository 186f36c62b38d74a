--- Decodes the cells of a Tiled tile layer.
local field = require("kinematics.internal.level.field")
local library = require("kinematics.internal.files.library")
local refusal = require("kinematics.internal.level.refusal")

local cells = {}

local byte, char, floor = string.byte, string.char, math.floor

local SEXTETS = {}
for index, code in ipairs { byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 1, -1) } do
  SEXTETS[code] = index - 1
end

local function fromBase64(digits)
  local padding = -#digits % 4
  local bytes = (digits .. ("A"):rep(padding)):gsub("....", function(group)
    local a, b, c, d = byte(group, 1, 4)
    local bits = ((SEXTETS[a] * 64 + SEXTETS[b]) * 64 + SEXTETS[c]) * 64 + SEXTETS[d]
    return char(floor(bits / 65536), floor(bits / 256) % 256, bits % 256)
  end)
  return bytes:sub(1, #bytes - padding)
end

--- Unpacks a little at a time, so that data which swells past the layer's size is dropped early.
local function inflate(where, packed, size)
  local stream, pieces, total = library("zlib", "reading compressed layers", refusal.raise).inflate(), {}, 0
  for from = 1, #packed, 1024 do
    local ok, piece, finished = pcall(stream, packed:sub(from, from + 1023))
    if not ok then refusal.raise("%s: its compressed data is damaged", where) end
    pieces[#pieces + 1], total = piece, total + #piece
    if total > size then refusal.raise("%s: its data unpacks to more than the %d bytes of its cells", where, size) end
    if finished then return table.concat(pieces) end
  end
  refusal.raise("%s: its compressed data is cut short", where)
end

--- LÖVE comes with zlib, but can only unpack all at once.
local function inflateInLove(where, packed, compression)
  local ok, bytes = pcall(require("love.data").decompress, "string", compression, packed)
  if not ok then refusal.raise("%s: its compressed data is damaged", where) end
  return bytes
end

local function checkCount(where, count, expected)
  if count ~= expected then refusal.raise("%s: its size calls for %d cells, but it has %s", where, expected, count) end
end

local function fromBinary(where, text, compression, count)
  if compression == "zstd" then
    refusal.raise("%s is compressed with zstd; in Tiled's map properties choose CSV, zlib or gzip instead", where)
  elseif compression ~= "" and compression ~= "zlib" and compression ~= "gzip" then
    refusal.raise("%s has the unknown compression %s", where, refusal.quote(compression))
  end
  local digits = text:gsub("%s+", ""):match("^([A-Za-z0-9+/]*)=?=?$")
  if not digits then refusal.raise("%s: its data is not base64", where) end
  if compression == "" then checkCount(where, floor(#digits * 3 / 16), count) end
  local bytes = fromBase64(digits)
  if compression ~= "" then
    bytes = package.loaded.love and inflateInLove(where, bytes, compression) or inflate(where, bytes, 4 * count)
  end
  checkCount(where, field.toNumber(#bytes / 4), count)
  local gids = {}
  for index = 1, count do
    local a, b, c, d = byte(bytes, 4 * index - 3, 4 * index)
    gids[index] = ((d * 256 + c) * 256 + b) * 256 + a
  end
  return gids
end

--- The cells stay text: only the few distinct ones need to be read as numbers.
local function fromCsv(where, text, count)
  local gids, found = {}, 0
  for gid in text:gmatch("[^,%s]+") do
    found = found + 1
    if found <= count then gids[found] = gid end
  end
  checkCount(where, found, count)
  return gids
end

local function decode(where, layer, holder, count)
  if type(holder.data) ~= "string" then
    local gids = field.list(where, holder, "data")
    checkCount(where, #gids, count)
    return gids
  end
  local encoding = field.string(where, layer, "encoding", "csv")
  if encoding == "csv" then return fromCsv(where, holder.data, count) end
  if encoding ~= "base64" then refusal.raise("%s has the unknown encoding %s", where, refusal.quote(encoding)) end
  return fromBinary(where, holder.data, field.string(where, layer, "compression", ""), count)
end

---@param where string
---@param layer table
---@param infinite boolean
---@param budget kinematics.internal.Budget
---@return kinematics.internal.Chunk[]
function cells.read(where, layer, infinite, budget)
  local hasData = layer.data and (type(layer.data) ~= "string" or layer.data:find("%S"))
  local holders = (layer.chunks or (infinite and not hasData)) and field.records(where, layer, "chunks", {})
    or { layer }
  local chunks = {}
  for index, holder in ipairs(holders) do
    local columns, rows = field.size(where, holder, "width"), field.size(where, holder, "height")
    budget:spend("cells", columns * rows)
    chunks[index] = { column = field.integer(where, holder, "x", 0), row = field.integer(where, holder, "y", 0) }
    chunks[index].columns, chunks[index].rows = columns, rows
  end
  for index, chunk in ipairs(chunks) do
    chunk.cells = decode(where, layer, holders[index], chunk.columns * chunk.rows)
  end
  return chunks
end

return cells
