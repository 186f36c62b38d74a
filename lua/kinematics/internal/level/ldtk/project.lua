--- Reads one level of an LDtk project, or all those of a world.
local entities = require("kinematics.internal.level.ldtk.entities")
local field = require("kinematics.internal.level.field")
local readIntGrid = require("kinematics.internal.level.ldtk.int_grid")
local refusal = require("kinematics.internal.level.refusal")
local rooms = require("kinematics.internal.level.rooms")
local tiles = require("kinematics.internal.level.ldtk.tiles")

local ldtk = {}

local KINDS = { IntGrid = "intgrid", Entities = "entities", Tiles = "tiles", AutoLayer = "autotiles" }
local READERS = { intgrid = readIntGrid, entities = entities.read, tiles = tiles.read, autotiles = tiles.read }

---@class kinematics.internal.LdtkProject
---@field data table
---@field path string
---@field files kinematics.internal.Files
---@field draft kinematics.internal.Draft
---@field budget kinematics.internal.Budget
---@field layers table<integer, table> with the next two, the definitions by uid
---@field entities table<integer, table>
---@field tilesets table<integer, table>

---@class kinematics.internal.LdtkLevel
---@field name string as the `level` option takes it
---@field data table
---@field world table what lists it: the project, or one of its worlds

--- Whether parsed JSON is a project, or a level saved on its own.
---@param data table
---@return boolean
function ldtk.recognizes(data)
  return (data.jsonVersion or data.defs or data.layerInstances or data.externalRelPath) and true or false
end

---@return kinematics.internal.LdtkLevel[]
local function listLevels(project)
  if project.layerInstances ~= nil then
    return { { name = field.string("the level", project, "identifier"), data = project, world = {} } }
  end
  local levels = {}
  local function add(prefix, holder)
    for _, data in ipairs(field.records("the project", holder, "levels", {})) do
      levels[#levels + 1] =
        { name = prefix .. field.string("a level", data, "identifier"), data = data, world = holder }
    end
  end
  add("", project)
  for _, world in ipairs(field.records("the project", project, "worlds", {})) do
    add(refusal.shorten(field.string("a world", world, "identifier"), 1000) .. "/", world)
  end
  return levels
end

local function chooseLevel(levels, allNames, wanted)
  if #levels == 0 then refusal.raise("the project has no levels") end
  local matches, matchNames = {}, {}
  for _, level in ipairs(levels) do
    if not wanted or level.name == wanted or level.data.iid == wanted then return level end
    if level.data.identifier == wanted then
      matches[#matches + 1], matchNames[#matches + 1] = level, level.name
    end
  end
  if #matches == 0 then
    refusal.raise("there is no level %s (the levels are: %s)", refusal.quote(wanted), refusal.list(allNames))
  end
  if #matches > 1 then
    refusal.raise("several worlds have the level %s: say which of %s", refusal.quote(wanted), refusal.list(matchNames))
  end
  return matches[1]
end

--- The project's definitions of one kind, by uid.
local function definitions(project, kind)
  local byUid = {}
  for _, definition in ipairs(field.records("defs", field.table("the project", project, "defs", {}), kind, {})) do
    byUid[field.integer("defs." .. kind, definition, "uid")] = definition
  end
  return byUid
end

---@param origin kinematics.LevelPoint
---@param project kinematics.internal.LdtkProject
---@return kinematics.internal.Layer?
local function readLayer(data, origin, project)
  local name = field.string("a layer", data, "__identifier")
  local where, kind = "layer " .. refusal.quote(name), KINDS[data.__type or ""]
  if not kind then
    return project.draft:warn("%s is of the unknown type %s, and was left out", where, refusal.quote(data.__type))
  end
  local size = field.size(where, data, "__gridSize")
  local x, y = field.number(where, data, "__pxTotalOffsetX", 0), field.number(where, data, "__pxTotalOffsetY", 0)
  local layer = { name = name, kind = kind, names = { name }, classes = {}, properties = {}, items = {} }
  layer.cell = { x = origin.x + x, y = origin.y + y, w = size, h = size }

  local definition = project.layers[field.integer(where, data, "layerDefUid", -1)] or {}
  layer.parallax = field.number(where, definition, "parallaxFactorX", 0) ~= 0
    or field.number(where, definition, "parallaxFactorY", 0) ~= 0
  READERS[kind](where, layer, data, project)
  return layer
end

--- Before 0.6 the layers had other fields, so the version is a better reason for a refusal than a missing field.
---@param project kinematics.internal.LdtkProject
---@return kinematics.internal.Layer?
local function readLayerOfAnyVersion(data, origin, project)
  local layer, message = refusal.catch(readLayer, data, origin, project)
  if not message then return layer end
  local version = project.data.jsonVersion
  if type(version) == "number" or (type(version) == "string" and version:find("^0%.[0-5]%f[^0-9]")) then
    local format = "it was saved by LDtk version %s, which is too old to read; save it again with LDtk 1.0 or later"
    refusal.raise(format, refusal.shorten(tostring(version), 20))
  end
  refusal.raise("%s", message)
end

---@param entry kinematics.internal.LdtkLevel
---@param origin kinematics.LevelPoint
---@param project kinematics.internal.LdtkProject
---@return kinematics.internal.Map map
---@return table fields
local function readLevel(entry, origin, project)
  local where, content, level = "level " .. refusal.quote(entry.name), entry.data, project.draft.level
  if content == project.data then
    local warning = "%s was loaded without its project, which has the names of IntGrid values and the tags of tiles"
    project.draft:warn(warning, where)
  elseif not content.layerInstances and content.externalRelPath then
    local path = field.string(where, content, "externalRelPath")
    content = project.files:follow("level file", project.path, path, function(external)
      if not external.layerInstances then refusal.raise("it is not an LDtk level with layers of its own") end
      return external
    end)
  end

  local layers, instances, firstSize = {}, field.records(where, content, "layerInstances"), nil
  project.budget:spend("layers", #instances)
  for _, instance in ipairs(instances) do
    local layer = readLayerOfAnyVersion(instance, origin, project)
    local size = layer and field.size(where, instance, "__gridSize")
    layers[#layers + 1], firstSize = layer, firstSize or size
    if layer and layer.kind == "intgrid" then level.tileSize = level.tileSize or size end
  end
  level.tileSize = level.tileSize or firstSize or 16

  local w, h = field.count(where, content, "pxWid"), field.count(where, content, "pxHei")
  local area, span = { x = origin.x, y = origin.y, w = w, h = h }, { x = 0, y = 0, w = w, h = h }
  return { layers = layers, area = area, span = span }, entities.fields(where, content)
end

--- In a linear layout the file has no places, so the levels are laid end to end.
---@param world table
---@param data table of the level
---@param last? kinematics.LevelBox the area of the one before
---@return kinematics.LevelPoint
local function originOf(world, data, last)
  if world.worldLayout == "Free" or world.worldLayout == "GridVania" then
    return { x = field.number("the level", data, "worldX"), y = field.number("the level", data, "worldY") }
  end
  if not last then return { x = 0, y = 0 } end
  return world.worldLayout == "LinearVertical" and { x = 0, y = last.y + last.h } or { x = last.x + last.w, y = 0 }
end

---@param levels kinematics.internal.LdtkLevel[] of all worlds
---@param project kinematics.internal.LdtkProject
---@return kinematics.internal.Map[]
local function readWorld(levels, project)
  local draft, world, maps = project.draft, nil, {}
  local wanted = draft.options.level
  for _, entry in ipairs(levels) do
    if wanted and entry.world.identifier == wanted then world = entry.world end
  end
  if not world then
    local chosen = chooseLevel(levels, draft.level.levels, wanted)
    world, draft.firstRoom = chosen.world, wanted and chosen.name
  end
  draft.level.name = world ~= project.data and world.identifier or nil
  if not wanted and levels[#levels].world ~= world then
    draft:warn("of several worlds, %s was taken; the level option can say otherwise", refusal.quote(world.identifier))
  end

  for _, entry in ipairs(levels) do
    if entry.world == world then
      project.budget:spend("rooms", 1)
      maps[#maps + 1] = rooms.within(entry.name, draft, function()
        local map, fields = readLevel(entry, originOf(world, entry.data, maps[#maps] and maps[#maps].area), project)
        return rooms.add(map, entry.name, map.area, fields, draft)
      end)
    end
  end
  return maps
end

---@param data table
---@param path string
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map[]
function ldtk.read(data, path, files, draft)
  local level, levels = draft.level, listLevels(data)
  level.format, level.levels = "ldtk", {}
  for index, entry in ipairs(levels) do
    level.levels[index] = entry.name
  end
  local project = { data = data, path = path, files = files, draft = draft, budget = files.budget }
  for _, kind in ipairs { "layers", "entities", "tilesets" } do
    project[kind] = definitions(data, kind)
  end
  if draft.options.whole then return readWorld(levels, project) end

  local chosen = chooseLevel(levels, level.levels, draft.options.level)
  local map, fields = readLevel(chosen, { x = 0, y = 0 }, project)
  level.name, level.properties = chosen.name, fields
  return { map }
end

return ldtk
