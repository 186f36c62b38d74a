--- Reads an IntGrid layer of LDtk.
local field = require("kinematics.internal.level.field")
local grid = require("kinematics.internal.level.grid")
local marks = require("kinematics.internal.level.marks")
local names = require("kinematics.internal.level.names")
local newItem = require("kinematics.internal.level.ldtk.item")
local outline = require("kinematics.internal.level.outline")
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")
local selection = require("kinematics.internal.level.selection")
local tables = require("kinematics.internal.tables")
local tiles = require("kinematics.internal.level.ldtk.tiles")

local SLOPED = names.set("slope ramp")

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

--- Whether a tag says how a cell collides. Others, such as Grass, would only split what belongs together.
---@param tag string
---@param choice? kinematics.SolidChoice
---@return boolean
local function isTelling(tag, choice)
  local said = marks.find({ tag }, "solid") or marks.find({ tag }, "oneWay") or roles.named(tag) == "hazard"
  return said ~= false or tables.indexOf(selection.entries(choice, "class"), tag) ~= nil
end

--- Replaces each cell that lies under auto tiles with telling tags by a `Tagged` value, whose `base` is what it held.
---@param chunk kinematics.internal.Chunk
---@param project kinematics.internal.LdtkProject
---@return boolean any whether the tileset has such tags
local function addTags(where, chunk, size, data, project)
  local draft, cells, roots = project.draft, chunk.cells, {}
  local tileset = tiles.tilesetOf(
    where,
    data,
    size,
    project,
    function(tag) return isTelling(tag, draft.options.solid) end
  )
  if not next(tileset.tags) then return false end

  local function tag(column, row, tags)
    local index = row * chunk.columns + column + 1
    local value = column >= 0 and column < chunk.columns and cells[index]
    if not value or field.toNumber(value) == 0 then return false end
    if type(value) ~= "table" then
      roots[value] = roots[value] or tiles.untagged(value)
      value = roots[value]
    end
    cells[index] = tiles.withTags(value, tags, draft)
    return true
  end

  local across = math.max(1, math.floor(tileset.size / size))
  for _, tile in ipairs(field.records(where, data, "autoLayerTiles", {})) do
    local tags, taken = tileset.tags[field.count(where, tile, "t", -1)], false
    if tags then
      local x, y = field.pair(where, tile, "px")
      local left, top = math.floor(x / size + 0.5), math.floor(y / size + 0.5)
      project.budget:spend("steps", across * across)
      for cell = 0, across * across - 1 do
        taken = tag(left + cell % across, top + math.floor(cell / across), tags) or taken
      end
      if not taken then
        draft:warn(
          "%s: auto tiles tagged %s lie on empty cells, and were taken for decoration",
          where,
          refusal.quote(tags[1])
        )
      end
    end
  end
  return true
end

---@param layer kinematics.internal.Layer
---@param project kinematics.internal.LdtkProject
return function(where, layer, data, project)
  local columns, rows, size = field.size(where, data, "__cWid"), field.size(where, data, "__cHei"), layer.cell.w
  project.budget:spend("cells", columns * rows)
  local chunk =
    { column = 0, row = 0, columns = columns, rows = rows, cells = readIntCells(where, data, columns * rows) }
  layer.chunks = { chunk }
  layer.survey = grid.survey(layer.chunks, function(value)
    project.budget:spend("shapes", 1)
    return field.count(where, { ["a cell"] = value }, "a cell") ~= 0
  end)
  if addTags(where, chunk, size, data, project) then
    layer.survey = grid.survey(layer.chunks, function(value) return field.toNumber(value) ~= 0 end)
    project.budget:spend("shapes", #layer.survey.values)
  end

  local definition = project.layers[field.integer(where, data, "layerDefUid", -1)] or {}
  local classes = valueClasses(where, definition, project.budget)
  for index, given in ipairs(layer.survey.values) do
    local tags, square = type(given) == "table" and given.tags or nil, outline.rectangle(size, size)
    local value = field.toNumber(tags and given.base or given)
    local item = newItem(("%s, value %d"):format(where, value), classes[value] or {}, { value = value }, square)
    item.value, item.parts[1].tags, layer.items[index] = value, tags, item
    item.role = tags and roles.named(tags[1]) == "hazard" and "hazard" or nil
    if names.mentions(item.class, SLOPED) then square.inexact = "is named as a slope, but became a square" end
  end
end
