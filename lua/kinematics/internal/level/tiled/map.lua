--- Reads a Tiled map, parsed from any of its three formats.
local cells = require("kinematics.internal.level.tiled.cells")
local field = require("kinematics.internal.level.field")
local grid = require("kinematics.internal.level.grid")
local items = require("kinematics.internal.level.tiled.items")
local map = require("kinematics.internal.level.map")
local outline = require("kinematics.internal.level.outline")
local properties = require("kinematics.internal.level.tiled.properties")
local refusal = require("kinematics.internal.level.refusal")
local tilesets = require("kinematics.internal.level.tiled.tilesets")

local tiled = {}

local function checkIsMap(data)
  if data.type == "tileset" or data.type == "template" or (data.tilecount and not data.layers) then
    refusal.raise("it is a Tiled %s; load a map that uses it", data.type == "template" and "template" or "tileset")
  elseif data.type ~= "map" and not (data.layers and data.tilewidth) then
    refusal.raise("it is not a Tiled map, an LDtk project or a level with solids")
  end
  local orientation = field.string("the map", data, "orientation", "orthogonal")
  if orientation ~= "orthogonal" then
    refusal.raise("the map is %s; only orthogonal maps have upright boxes to collide with", refusal.quote(orientation))
  end
end

--- What a layer has of its own and from its groups.
---@param parent table the same for its group
---@param file kinematics.internal.TiledFile
local function inherit(parent, data, file)
  local draft, own = file.draft, field.string("a layer", data, "name", "")
  local name = parent.name and parent.name .. "/" .. own or own
  local where = "layer " .. refusal.quote(name)
  if #name > 1000 then refusal.raise("%s: the name is too long: the limit is 1,000 bytes", where) end

  local names, classes = draft:copy(parent.names), draft:copy(parent.classes)
  table.insert(names, 1, own)
  table.insert(classes, 1, field.string(where, data, "class", ""))
  local cell = draft:copy(parent.cell)
  cell.x, cell.y = cell.x + field.number(where, data, "offsetx", 0), cell.y + field.number(where, data, "offsety", 0)
  local layer = { name = name, names = names, classes = classes, cell = cell, items = {} }
  layer.properties = draft:copy(parent.properties, properties.of(where, data, file.nextId))
  layer.scrollX = parent.scrollX * (field.toNumber(data.parallaxx) or 1)
  layer.scrollY = parent.scrollY * (field.toNumber(data.parallaxy) or 1)
  layer.parallax = layer.scrollX ~= 1 or layer.scrollY ~= 1
  return layer, where
end

---@param layer kinematics.internal.Layer
---@param file kinematics.internal.TiledFile
local function readTiles(where, layer, data, infinite, file)
  local budget, gids = file.files.budget, {}
  layer.kind, layer.chunks = "tiles", cells.read(where, data, infinite, budget)
  layer.survey = grid.survey(layer.chunks, function(value)
    budget:spend("shapes", 1)
    gids[value] = field.gid(where, { ["a cell"] = value }, "a cell")
    return tilesets.unflipped(gids[value]) ~= 0
  end)
  for index, value in ipairs(layer.survey.values) do
    layer.items[index] = items.tile(where, gids[value], layer.cell, file)
  end
end

--- Whether a box has the middle of every object within it, and how many there are.
---@param layers kinematics.internal.Layer[]
---@param box kinematics.LevelBox
---@return boolean all
---@return integer count
local function holdsObjects(layers, box)
  local count = 0
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.chunks and {} or layer.items) do
      local own = outline.box { item.outline }
      local x, y = own.x + own.w / 2 - box.x, own.y + own.h / 2 - box.y
      if x <= 0 or x >= box.w or y <= 0 or y >= box.h then return false, count end
      count = count + 1
    end
  end
  return true, count
end

--- An infinite map has no size, so it spans what its tiles do. A layer that fills that span fills the map, unless it
--- is a lone slab, which has the level's objects above it or none at all.
---@param layers kinematics.internal.Layer[]
---@param cell kinematics.LevelBox the map's grid, at its origin
---@param stated kinematics.LevelBox the size that the file gives all the same
---@return kinematics.LevelBox span
local function measureInfinite(layers, cell, stated)
  local span, used = nil, 0
  for _, layer in ipairs(layers) do
    local box = layer.survey and map.boxOf(layer.survey, { x = 0, y = 0, w = cell.w, h = cell.h })
    if box then
      span, used = map.union(span, box), used + 1
    end
  end
  if not span then return { x = 0, y = 0, w = 0, h = 0 } end

  local within, objects = holdsObjects(layers, { x = cell.x + span.x, y = cell.y + span.y, w = span.w, h = span.h })
  local isMap = (span.w == stated.w and span.h == stated.h) or (within and objects + used > 1)
  for _, layer in ipairs(layers) do
    layer.full = isMap
      and span.h > cell.h
      and layer.survey
      and layer.survey.count >= span.w / cell.w * (span.h / cell.h)
  end
  return span
end

---@param data table
---@param path string
---@param origin kinematics.LevelPoint where the map lies in the level
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map map
---@return table properties
function tiled.readMap(data, path, origin, files, draft)
  checkIsMap(data)
  local w, h = field.size("the map", data, "tilewidth"), field.size("the map", data, "tileheight")
  local cell = { x = origin.x, y = origin.y, w = w, h = h }
  local columns, rows = field.count("the map", data, "width", 0), field.count("the map", data, "height", 0)
  local infinite = data.infinite == true or field.toNumber(data.infinite) == 1
  draft.level.format, draft.level.tileSize = "tiled", draft.level.tileSize or h

  local file = { path = path, files = files, draft = draft, nextId = field.toNumber(data.nextobjectid) }
  local own = properties.of("the map", data, file.nextId)
  file.tilesets = tilesets.read(field.records("the map", data, "tilesets", {}), path, files)

  local layers, chunked = {}, infinite
  local function readGroup(groupWhere, group, parent)
    local children = field.records(groupWhere, group, "layers", {})
    files.budget:spend("layers", #children)
    for _, child in ipairs(children) do
      local layer, where = inherit(parent, child, file)
      if child.type == "group" then
        readGroup(where, child, layer)
      elseif child.type == "tilelayer" then
        child.width, child.height = child.width or columns, child.height or rows
        readTiles(where, layer, child, infinite, file)
        chunked = chunked or child.chunks ~= nil -- the Lua export has no other sign of an infinite map
        layer.full = rows > 1 and layer.survey.count == columns * rows
      elseif child.type == "objectgroup" then
        local objects = field.records(where, child, "objects", {})
        files.budget:spend("shapes", #objects)
        layer.kind = "objects"
        for index, object in ipairs(objects) do
          layer.items[index] = items.object(where, object, layer.cell, file)
        end
      elseif child.type ~= "imagelayer" then
        draft:warn("%s is of the unknown type %s, and was left out", where, refusal.quote(child.type))
      end
      layers[#layers + 1] = layer.kind and layer or nil
    end
  end
  readGroup("the map", data, { names = {}, classes = {}, properties = {}, cell = cell, scrollX = 1.0, scrollY = 1.0 })

  local span = { x = 0, y = 0, w = columns * w, h = rows * h }
  if chunked then return { layers = layers, span = measureInfinite(layers, cell, span) }, own end
  return { layers = layers, span = span, area = { x = origin.x, y = origin.y, w = span.w, h = span.h } }, own
end

---@param data table
---@param path string
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map[]
function tiled.read(data, path, files, draft)
  local only, own = tiled.readMap(data, path, { x = 0, y = 0 }, files, draft)
  draft.level.properties = own
  return { only }
end

return tiled
