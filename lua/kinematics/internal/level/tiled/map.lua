--- Reads a Tiled map, parsed from any of its three formats.
local cells = require("kinematics.internal.level.tiled.cells")
local field = require("kinematics.internal.level.field")
local grid = require("kinematics.internal.level.grid")
local items = require("kinematics.internal.level.tiled.items")
local properties = require("kinematics.internal.level.tiled.properties")
local refusal = require("kinematics.internal.level.refusal")
local tilesets = require("kinematics.internal.level.tiled.tilesets")

local map = {}

local function checkIsMap(data)
  if data.type == "tileset" or data.type == "template" or (data.tilecount and not data.layers) then
    refusal.raise("it is a Tiled %s; load a map that uses it", data.type == "template" and "template" or "tileset")
  elseif data.type == "world" then
    refusal.raise("it is a Tiled world; load one of its maps")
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
---@param draft kinematics.internal.Draft
local function inherit(parent, data, draft)
  local own = field.string("a layer", data, "name", "")
  local name = parent.name and parent.name .. "/" .. own or own
  local where = "layer " .. refusal.quote(name)
  if #name > 1000 then refusal.raise("%s: the name is too long: the limit is 1,000 bytes", where) end

  local names, classes = draft:copy(parent.names), draft:copy(parent.classes)
  table.insert(names, 1, own)
  table.insert(classes, 1, field.string(where, data, "class", ""))
  local cell = draft:copy(parent.cell)
  cell.x, cell.y = cell.x + field.number(where, data, "offsetx", 0), cell.y + field.number(where, data, "offsety", 0)
  local inherited = draft:copy(parent.properties, properties.of(where, data))
  return { name = name, names = names, classes = classes, properties = inherited, cell = cell, items = {} }, where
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

---@param data table
---@param path string
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map
function map.read(data, path, files, draft)
  checkIsMap(data)
  local cell =
    { x = 0, y = 0, w = field.size("the map", data, "tilewidth"), h = field.size("the map", data, "tileheight") }
  local columns, rows = field.count("the map", data, "width", 0), field.count("the map", data, "height", 0)
  local infinite = data.infinite == true or field.toNumber(data.infinite) == 1
  local level = draft.level
  level.format, level.tileSize, level.properties = "tiled", cell.h, properties.of("the map", data)

  local file = { path = path, files = files, draft = draft }
  file.tilesets = tilesets.read(field.records("the map", data, "tilesets", {}), path, files)

  local layers, chunked = {}, infinite
  local function readGroup(groupWhere, group, parent)
    local children = field.records(groupWhere, group, "layers", {})
    files.budget:spend("layers", #children)
    for _, child in ipairs(children) do
      local layer, where = inherit(parent, child, draft)
      if child.type == "group" then
        readGroup(where, child, layer)
      elseif child.type == "tilelayer" then
        child.width, child.height = child.width or columns, child.height or rows
        readTiles(where, layer, child, infinite, file)
        chunked = chunked or child.chunks ~= nil -- the Lua export has no other sign of an infinite map
        layer.full = not child.chunks and rows > 1 and layer.survey.count == columns * rows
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
  readGroup("the map", data, { names = {}, classes = {}, properties = {}, cell = cell })

  return { layers = layers, area = not chunked and { x = 0, y = 0, w = columns * cell.w, h = rows * cell.h } or nil }
end

return map
