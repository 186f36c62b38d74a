--- Turns a table that a script wrote into a full level, or raises and names the field at fault.
local bounds = require("kinematics.internal.level.bounds")
local check = require("kinematics.internal.check")
local names = require("kinematics.internal.level.names")

local validate = {}

local BOX = { [2] = "x y w h", [3] = "x y z w h d" }
local SLOPE = { [2] = "topLeft topRight bottomLeft bottomRight", [3] = "axis topMin topMax bottomMin bottomMax" }
local SLOPE_ENDS = {
  [2] = { { "topLeft", "bottomLeft" }, { "topRight", "bottomRight" } },
  [3] = { { "topMin", "bottomMin" }, { "topMax", "bottomMax" } },
}
local MOVE = { [2] = "x y speed", [3] = "x y z speed" }
local LEVEL = "solids objects dimensions bounds tileSize name properties layers warnings format convention levels"

local AXIS = check.rule('"x" or "z"', function(value) return value == "x" or value == "z" end)

--- What every check needs to know.
---@class kinematics.internal.Validation
---@field where string the public function that was called
---@field dimensions 2|3
---@field tileSize number

local fieldSets = {}

--- Raises unless `value` is a table with no fields but those listed.
---@param where string
---@param path string
---@param value any
---@param fields string separated by spaces
function validate.fields(where, path, value, fields)
  check.value(where, path, value, check.table)
  fieldSets[fields] = fieldSets[fields] or names.set(fields)
  for name in pairs(value) do
    if not fieldSets[fields][name] then
      local known = fields:gsub(" ", ", ")
      check.fail(where, "%s has the unknown field %s (the fields are %s)", path, check.describe(name), known)
    end
  end
end

--- A field that follows its rule. Without a default it is required.
---@return any
local function field(where, path, record, name, rule, default)
  local value = record[name]
  if value == nil and default ~= nil then return default end
  if not rule.accepts(value) then check.value(where, path .. "." .. name, value, rule) end
  return value
end

---@param context kinematics.internal.Validation
---@param size? number for the extents that are left out
---@return table
local function copyBox(context, path, given, size)
  local where = context.where
  local box = {
    x = field(where, path, given, "x", check.finite),
    y = field(where, path, given, "y", check.finite),
    w = field(where, path, given, "w", check.notNegative, size),
    h = field(where, path, given, "h", check.notNegative, size),
  }
  if context.dimensions == 3 then
    box.z, box.d = field(where, path, given, "z", check.finite), field(where, path, given, "d", check.notNegative, size)
  end
  return box
end

---@param context kinematics.internal.Validation
local function copySlope(context, path, given, height)
  local where = context.where
  validate.fields(where, path, given, SLOPE[context.dimensions])
  local slope = { axis = context.dimensions == 3 and field(where, path, given, "axis", AXIS, "x") or nil }
  for _, corners in ipairs(SLOPE_ENDS[context.dimensions]) do
    local top, bottom = corners[1], corners[2]
    slope[top] = field(where, path, given, top, check.notNegative, 0)
    slope[bottom] = field(where, path, given, bottom, check.notNegative, 0)
    local cut = slope[top] + slope[bottom]
    if cut > height + 1e-9 then
      check.fail(where, "%s: %s and %s cut %s from a solid that is %s high", path, top, bottom, cut, height)
    end
  end
  return slope
end

---@param context kinematics.internal.Validation
local function copyMove(context, path, given)
  local where = context.where
  validate.fields(where, path, given, MOVE[context.dimensions])
  local move = {
    x = field(where, path, given, "x", check.finite, 0),
    y = field(where, path, given, "y", check.finite, 0),
    z = context.dimensions == 3 and field(where, path, given, "z", check.finite, 0) or nil,
    speed = field(where, path, given, "speed", check.positive, 2 * context.tileSize),
  }
  if move.x == 0 and move.y == 0 and (move.z or 0) == 0 then
    check.fail(where, "%s must say how far the solid travels, as in { x = 64 }", path)
  end
  return move
end

---@return { x: number, y: number }[]
local function copyPoints(where, path, given)
  check.value(where, path, given, check.list)
  local points = {}
  for index, point in ipairs(given) do
    local at = ("%s[%d]"):format(path, index)
    validate.fields(where, at, point, "x y")
    points[index] = { x = field(where, at, point, "x", check.finite), y = field(where, at, point, "y", check.finite) }
  end
  return points
end

---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelSolid
function validate.solid(context, path, given)
  validate.fields(context.where, path, given, BOX[context.dimensions] .. " oneWay slope move")
  local solid = copyBox(context, path, given)
  solid.oneWay = field(context.where, path, given, "oneWay", check.boolean, false) or nil
  if given.slope ~= nil then solid.slope = copySlope(context, path .. ".slope", given.slope, solid.h) end
  if given.move ~= nil then solid.move = copyMove(context, path .. ".move", given.move) end
  return solid
end

---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelObject
function validate.object(context, path, given)
  local where = context.where
  validate.fields(where, path, given, BOX[context.dimensions] .. " name class properties layer id solid points closed")
  local object = copyBox(context, path, given, 0)
  object.name = field(where, path, given, "name", check.string, "")
  object.class = field(where, path, given, "class", check.string, "")
  object.properties = field(where, path, given, "properties", check.table, {})
  object.layer, object.id = field(where, path, given, "layer", check.string, false) or nil, given.id
  object.solid = field(where, path, given, "solid", check.boolean, false) or nil
  object.closed = field(where, path, given, "closed", check.boolean, false) or nil
  if given.points ~= nil then object.points = copyPoints(where, path .. ".points", given.points) end
  return object
end

---@param context kinematics.internal.Validation
---@return kinematics.LevelBox
local function copyBounds(context, path, given)
  validate.fields(context.where, path, given, BOX[context.dimensions])
  return copyBox(context, path, given)
end

---@param context kinematics.internal.Validation
---@return kinematics.LevelLayer
local function copyLayer(context, path, given)
  local where = context.where
  validate.fields(where, path, given, "name kind count bounds")
  return {
    name = field(where, path, given, "name", check.string),
    kind = field(where, path, given, "kind", check.string),
    count = field(where, path, given, "count", check.notNegative),
    bounds = given.bounds ~= nil and copyBounds(context, path .. ".bounds", given.bounds) or nil,
  }
end

---@param context kinematics.internal.Validation
local function copyList(context, given, name, copy)
  local list = {}
  for index, entry in ipairs(field(context.where, "level", given, name, check.list, list)) do
    list[index] = copy(context, ("level.%s[%d]"):format(name, index), entry)
  end
  return list
end

--- A loaded level passes too, and comes back equal. The given table is left as it was.
---@param where string the public function that was called, for error messages
---@param given kinematics.Level|kinematics.LevelSketch
---@return kinematics.Level
function validate.level(where, given)
  validate.fields(where, "level", given, LEVEL)
  local first = field(where, "level", given, "solids", check.list)[1]
    or field(where, "level", given, "objects", check.list, {})[1]
  local deep = type(first) == "table" and (first.z or first.d)
  local dimensions = field(where, "level", given, "dimensions", check.dimensions, deep and 3 or 2)
  local tileSize = field(where, "level", given, "tileSize", check.positive, dimensions == 3 and 1 or 16)
  local context = { where = where, dimensions = dimensions, tileSize = tileSize }

  local level = {
    dimensions = dimensions,
    tileSize = tileSize,
    solids = copyList(context, given, "solids", validate.solid),
    objects = copyList(context, given, "objects", validate.object),
    layers = copyList(context, given, "layers", copyLayer),
    warnings = field(where, "level", given, "warnings", check.names, {}),
    properties = field(where, "level", given, "properties", check.table, {}),
    format = field(where, "level", given, "format", check.string, "table"),
    convention = field(where, "level", given, "convention", check.string, false) or nil,
    name = field(where, "level", given, "name", check.string, false) or nil,
    levels = field(where, "level", given, "levels", check.names, false) or nil,
  }
  level.bounds = bounds.of(level, given.bounds ~= nil and copyBounds(context, "level.bounds", given.bounds) or nil)
  return level
end

return validate
