--- Reads one level of an LDtk project.
local field = require("kinematics.internal.level.field")
local grid = require("kinematics.internal.level.grid")
local names = require("kinematics.internal.level.names")
local outline = require("kinematics.internal.level.outline")
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")

local ldtk = {}

local KINDS = { IntGrid = "intgrid", Entities = "entities", Tiles = "tiles", AutoLayer = "autotiles" }
local SLOPED = names.set("slope ramp")

--- Whether parsed JSON is a project, or a level saved on its own.
---@param data table
---@return boolean
function ldtk.recognizes(data)
  return (data.jsonVersion or data.defs or data.layerInstances or data.externalRelPath) and true or false
end

---@return { name: string, data: table }[]
local function listLevels(project)
  if project.layerInstances ~= nil then
    return { { name = field.string("the level", project, "identifier"), data = project } }
  end
  local levels = {}
  local function add(prefix, holder)
    for _, data in ipairs(field.records("the project", holder, "levels", {})) do
      levels[#levels + 1] = { name = prefix .. field.string("a level", data, "identifier"), data = data }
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

--- Field values by name. A null is left out, or is false within an array. A point gains its cell's centre in pixels.
---@param cell? kinematics.LevelBox
local function readFields(where, record, cell)
  local values = {}
  for _, instance in ipairs(field.records(where, record, "fieldInstances", {})) do
    local name, value = field.string(where, instance, "__identifier"), instance.__value
    if value or instance.__type == "Bool" then values[name] = value end
    if value and cell and (instance.__type == "Point" or instance.__type == "Array<Point>") then
      for _, point in ipairs(instance.__type == "Point" and { value } or field.list(where, instance, "__value")) do
        if type(point) == "table" then
          point.x = cell.x + (field.integer(where, point, "cx") + 0.5) * cell.w
          point.y = cell.y + (field.integer(where, point, "cy") + 0.5) * cell.h
        end
      end
    end
  end
  return values
end

---@return kinematics.internal.Item
local function newItem(where, classes, properties, shape)
  local part = { outline = shape, classes = classes, properties = properties }
  return {
    where = where,
    name = "",
    class = classes[1] or "",
    properties = properties,
    outline = shape,
    parts = { part },
  }
end

local function readPair(where, record, key, default)
  local pair = field.table(where, record, key, default)
  return field.number(where .. ", " .. key, pair, 1), field.number(where .. ", " .. key, pair, 2)
end

---@param layer kinematics.internal.Layer
local function readEntities(where, layer, data, project)
  local cell, entities = layer.cell, field.records(where, data, "entityInstances", {}) ---@cast cell -nil
  project.budget:spend("shapes", #entities)
  for index, entity in ipairs(entities) do
    local class = field.string(where, entity, "__identifier")
    local named = ("%s, entity %s"):format(where, refusal.quote(class))
    -- Early versions keep the size and the pivot in the definition only.
    local definition = project.entities[field.integer(named, entity, "defUid", -1)] or {}
    local w = field.count(named, entity.width and entity or definition, "width")
    local h = field.count(named, entity.height and entity or definition, "height")
    local pivotX, pivotY = readPair(named, entity, "__pivot", { definition.pivotX or 0, definition.pivotY or 0 })
    local x, y = readPair(named, entity, "px")
    x, y = cell.x + x - pivotX * w, cell.y + y - pivotY * h

    local classes = project.draft:copy(field.strings(named, entity, "__tags", {}))
    table.insert(classes, 1, class)
    local values = readFields(named, entity, cell)
    local item =
      newItem(("%s at (%g, %g)"):format(named, x, y), classes, values, outline.place(outline.rectangle(w, h), x, y))
    local name = values.name or values.Name
    item.id, item.name = field.string(named, entity, "iid", false) or nil, type(name) == "string" and name or ""
    layer.items[index] = item
  end
end

local function readIntCells(where, data, count)
  if data.intGridCsv or not data.intGrid then
    local cells = field.list(where, data, "intGridCsv")
    if #cells ~= count then refusal.raise("%s: its size calls for %d cells, but it has %d", where, count, #cells) end
    return cells
  end
  local cells = {}
  for index = 1, count do
    cells[index] = 0
  end
  for _, entry in ipairs(field.records(where, data, "intGrid")) do
    local index = field.count(where, entry, "coordId") + 1
    if index > count then refusal.raise("%s: the cell %d lies outside it", where, index - 1) end
    cells[index] = field.count(where, entry, "v") + 1
  end
  return cells
end

--- For each IntGrid value its name, which may be empty, and then that of its group.
local function valueClasses(where, definition, budget)
  local groups, classes = {}, {}
  for _, group in ipairs(field.records(where, definition, "intGridValuesGroups", {})) do
    budget:spend("steps", 1)
    groups[field.integer(where, group, "uid")] = field.string(where, group, "identifier", false) or nil
  end
  for index, entry in ipairs(field.records(where, definition, "intGridValues", {})) do
    budget:spend("steps", 1)
    local group = groups[field.integer(where, entry, "groupUid", 0)]
    classes[field.count(where, entry, "value", index)] =
      { field.string(where, entry, "identifier", group or ""), group }
  end
  return classes
end

---@param layer kinematics.internal.Layer
local function readIntGrid(where, layer, data, project)
  local columns, rows = field.size(where, data, "__cWid"), field.size(where, data, "__cHei")
  project.budget:spend("cells", columns * rows)
  layer.chunks =
    { { column = 0, row = 0, columns = columns, rows = rows, cells = readIntCells(where, data, columns * rows) } }
  layer.survey = grid.survey(layer.chunks, function(value)
    project.budget:spend("shapes", 1)
    return field.count(where, { ["a cell"] = value }, "a cell") ~= 0
  end)
  local classes =
    valueClasses(where, project.layers[field.integer(where, data, "layerDefUid", -1)] or {}, project.budget)
  for index, given in ipairs(layer.survey.values) do
    local value, square = field.toNumber(given), outline.rectangle(layer.cell.w, layer.cell.h)
    layer.items[index] = newItem(("%s, value %d"):format(where, value), classes[value] or {}, { value = value }, square)
    layer.items[index].value = value
    if names.mentions(layer.items[index].class, SLOPED) then
      square.inexact = "is named as a slope, but became a square"
    end
  end
end

--- The enum values that each tile of a tileset is tagged with.
local function tagsByTile(where, tileset, budget)
  local tags = {}
  for _, tag in ipairs(field.records(where, tileset, "enumTags", {})) do
    local name, ids = field.string(where, tag, "enumValueId"), field.list(where, tag, "tileIds")
    budget:spend("steps", 1 + #ids)
    for index = 1, #ids do
      local id = field.count(where .. ", tileIds", ids, index)
      tags[id] = tags[id] or {}
      table.insert(tags[id], name)
    end
  end
  return tags
end

--- A cell's value stands for the tags of all the tiles that are stacked in it. Values form a tree, in which each tag
--- leads on to the value that has that one too, so cells with the same tags share a value.
---@param layer kinematics.internal.Layer
local function readTiles(where, layer, data, project)
  local size, budget = layer.cell.w, project.budget
  local tags = tagsByTile(where, project.tilesets[field.integer(where, data, "__tilesetDefUid", -1)] or {}, budget)
  local untagged, chunkAt, offGrid = { classes = {}, with = {} }, {}, nil
  layer.chunks = {}
  for _, tile in ipairs(field.records(where, data, layer.kind == "tiles" and "gridTiles" or "autoLayerTiles", {})) do
    local x, y = readPair(where, tile, "px")
    local column, row = math.floor(x / size), math.floor(y / size)
    chunkAt[row] = chunkAt[row] or {}
    local chunk = chunkAt[row][column]
    if not chunk then
      chunk = { column = column, row = row, columns = 1, rows = 1, cells = { untagged } }
      chunkAt[row][column], layer.chunks[#layer.chunks + 1] = chunk, chunk
    end
    for _, tag in ipairs(tags[field.count(where, tile, "t", -1)] or untagged.classes) do
      budget:spend("steps", 1)
      local value = chunk.cells[1]
      if not value.with[tag] then
        value.with[tag] = { classes = project.draft:copy(value.classes), with = {} }
        table.insert(value.with[tag].classes, roles.named(tag) and 1 or #value.classes + 1, tag)
      end
      chunk.cells[1] = value.with[tag]
    end
    if x % size ~= 0 or y % size ~= 0 then offGrid = offGrid or ("(%g, %g)"):format(x, y) end
  end

  layer.survey = grid.survey(layer.chunks, function() return true end)
  budget:spend("shapes", #layer.survey.values)
  for index, value in ipairs(layer.survey.values) do
    local square = outline.rectangle(size, size)
    square.inexact = offGrid and ("has tiles off the grid, the first at %s, which count as their cells"):format(offGrid)
    layer.items[index] = newItem(where, value.classes, {}, square)
  end
  layer.full = layer.survey.count >= field.count(where, data, "__cWid", 0) * field.count(where, data, "__cHei", 0)
end

local READERS = { intgrid = readIntGrid, entities = readEntities, tiles = readTiles, autotiles = readTiles }

---@return kinematics.internal.Layer?
local function readLayer(data, project)
  local name = field.string("a layer", data, "__identifier")
  local where, kind = "layer " .. refusal.quote(name), KINDS[data.__type or ""]
  if not kind then
    return project.draft:warn("%s is of the unknown type %s, and was left out", where, refusal.quote(data.__type))
  end
  local size = field.size(where, data, "__gridSize")
  local x, y = field.number(where, data, "__pxTotalOffsetX", 0), field.number(where, data, "__pxTotalOffsetY", 0)
  local layer = { name = name, kind = kind, names = { name }, classes = {}, properties = {}, items = {} }
  layer.cell = { x = x, y = y, w = size, h = size }
  READERS[kind](where, layer, data, project)
  return layer
end

---@param data table
---@param path string
---@param wanted? string
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map
function ldtk.read(data, path, wanted, files, draft)
  local level, levels = draft.level, listLevels(data)
  level.format, level.levels = "ldtk", {}
  for index, entry in ipairs(levels) do
    level.levels[index] = entry.name
  end
  local chosen = chooseLevel(levels, level.levels, wanted)
  local where, content = "level " .. refusal.quote(chosen.name), chosen.data
  if content == data then
    draft:warn("%s was loaded without its project, which has the names of IntGrid values and the tags of tiles", where)
  elseif not content.layerInstances and content.externalRelPath then
    content = files:follow("level file", path, field.string(where, content, "externalRelPath"), function(external)
      if not external.layerInstances then refusal.raise("it is not an LDtk level with layers of its own") end
      return external
    end)
  end

  local project = { draft = draft, budget = files.budget }
  for _, kind in ipairs { "layers", "entities", "tilesets" } do
    project[kind] = definitions(data, kind)
  end
  local layers, instances = {}, field.records(where, content, "layerInstances")
  files.budget:spend("layers", #instances)
  for _, instance in ipairs(instances) do
    local layer = readLayer(instance, project)
    layers[#layers + 1] = layer
    if layer and layer.kind == "intgrid" then level.tileSize = level.tileSize or layer.cell.h end
  end
  level.tileSize = level.tileSize or (layers[1] and layers[1].cell.h) or 16
  level.name, level.properties = chosen.name, readFields(where, content)
  return {
    layers = layers,
    area = { x = 0, y = 0, w = field.count(where, content, "pxWid"), h = field.count(where, content, "pxHei") },
  }
end

return ldtk
