--- Reads LDtk's entities, and the fields of entities and levels.
local field = require("kinematics.internal.level.field")
local newItem = require("kinematics.internal.level.ldtk.item")
local outline = require("kinematics.internal.level.outline")
local refusal = require("kinematics.internal.level.refusal")

local entities = {}

--- Field values by name. A null is left out, or is false within an array. A point gains its cell's centre in pixels.
---@param cell? kinematics.LevelBox
function entities.fields(where, record, cell)
  local values = {}
  for _, instance in ipairs(field.records(where, record, "fieldInstances", {})) do
    local name, value = field.string(where, instance, "__identifier"), instance.__value
    if instance.__type == "Int" or instance.__type == "Float" then value = field.toNumber(value) or value end
    if value or instance.__type == "Bool" then values[name] = value end
    if value and cell and (instance.__type == "Point" or instance.__type == "Array<Point>") then
      for _, point in ipairs(instance.__type == "Point" and { value } or field.list(where, instance, "__value")) do
        if type(point) == "table" then
          point.cx, point.cy = field.integer(where, point, "cx"), field.integer(where, point, "cy")
          point.x, point.y = cell.x + (point.cx + 0.5) * cell.w, cell.y + (point.cy + 0.5) * cell.h
        end
      end
    end
  end
  return values
end

--- To a whole pixel, as the editor draws an entity whose pivot falls between two. Halves go away from zero.
---@param value number
---@return integer
local function round(value) return value < 0 and 0 - math.floor(0.5 - value) or math.floor(value + 0.5) end

--- The centre of the cell that holds an entity's pivot. A pivot on the far edge of its entity lies in the cell before.
---@return number
local function middleOfCell(pixel, pivot, size)
  return (math.floor((pivot == 1 and pixel - 1 or pixel) / size) + 0.5) * size
end

---@param layer kinematics.internal.Layer
---@param project kinematics.internal.LdtkProject
function entities.read(where, layer, data, project)
  local cell, records =
    layer.cell, --[[@as kinematics.LevelBox]]
    field.records(where, data, "entityInstances", {})
  project.budget:spend("shapes", #records)
  for index, entity in ipairs(records) do
    local class = field.string(where, entity, "__identifier")
    local named = ("%s, entity %s"):format(where, refusal.quote(class))
    -- Early versions keep the size and the pivot in the definition only.
    local definition = project.entities[field.integer(named, entity, "defUid", -1)] or {}
    local w = field.count(named, entity.width and entity or definition, "width")
    local h = field.count(named, entity.height and entity or definition, "height")
    local pivotX, pivotY = field.pair(named, entity, "__pivot", { definition.pivotX or 0, definition.pivotY or 0 })
    local x, y = field.pair(named, entity, "px")
    local corner = { x = cell.x + round(x - pivotX * w), y = cell.y + round(y - pivotY * h) }

    local classes = project.draft:copy(field.strings(named, entity, "__tags", {}))
    table.insert(classes, 1, class)
    local values, shape =
      entities.fields(named, entity, cell), outline.place(outline.rectangle(w, h), corner.x, corner.y)
    local item, name =
      newItem(named .. " at " .. refusal.place(corner), classes, values, shape), values.name or values.Name
    item.id, item.name = field.string(named, entity, "iid", false) or nil, type(name) == "string" and name or ""
    item.home = { x = cell.x + middleOfCell(x, pivotX, cell.w), y = cell.y + middleOfCell(y, pivotY, cell.h) }
    layer.items[index] = item
  end
end

return entities
