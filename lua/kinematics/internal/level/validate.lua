--- Turns a table that a script wrote into a full level, or raises and names the field at fault.
local bounds = require("kinematics.internal.level.bounds")
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")
local copyGrid = require("kinematics.internal.level.validate_grid")
local meshes = require("kinematics.internal.level.meshes")
local paths = require("kinematics.internal.level.paths")

local validate = {}

local BOX, field, optional = checks.BOX, checks.field, checks.optional

local LEVEL = "solids objects grids rooms dimensions bounds tileSize name properties layers warnings format convention"
  .. " levels leftOut meshes"
local SOLID = " oneWay slope move surface pushable class properties object"
local OBJECT = " name class properties role layer room id solid grid points closed"

local ROLE = check.rule(
  '"start", "goal", "hazard", "pickup" or false',
  function(value) return not value or value == "start" or value == "goal" or value == "hazard" or value == "pickup" end
)

---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelSolid
function validate.solid(context, path, given)
  local where = context.where
  checks.fields(where, path, given, BOX[context.dimensions] .. SOLID)
  local solid = checks.box(context, path, given)
  checks.addSubstance(context, path, given, solid, solid.h)
  if given.move ~= nil then solid.move = paths.validate(context, path .. ".move", given.move) end
  if given.pushable ~= nil then solid.pushable = field(where, path, given, "pushable", check.boolean) end
  if solid.pushable and (solid.move or solid.slope) then
    check.fail(where, "%s is pushable, so it cannot have a slope or a move", path)
  end
  solid.object = optional(where, path, given, "object", check.count)
  return solid
end

---@param context kinematics.internal.Validation
---@return kinematics.LevelPoint
local function copyPoint(context, path, given)
  local where = context.where
  checks.fields(where, path, given, "x y")
  return { x = field(where, path, given, "x", check.finite), y = field(where, path, given, "y", check.finite) }
end

---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelObject
function validate.object(context, path, given)
  local where = context.where
  checks.fields(where, path, given, BOX[context.dimensions] .. OBJECT)
  local object = checks.box(context, path, given, 0)
  object.name = field(where, path, given, "name", check.string, "")
  object.class = field(where, path, given, "class", check.string, "")
  object.properties = field(where, path, given, "properties", check.table, {})
  object.role, object.id = field(where, path, given, "role", ROLE), given.id
  object.layer = optional(where, path, given, "layer", check.string)
  object.room = optional(where, path, given, "room", check.string)
  object.solid = optional(where, path, given, "solid", check.boolean)
  object.grid = optional(where, path, given, "grid", check.count)
  object.closed = optional(where, path, given, "closed", check.boolean)
  if given.points ~= nil then object.points = checks.list(context, path, given, "points", copyPoint) end
  return object
end

--- A check for boxes that have nothing else but one text.
---@param label? string the field of that text
---@return fun(context: kinematics.internal.Validation, path: string, given: any): table
local function boxWith(label)
  return function(context, path, given)
    checks.fields(context.where, path, given, BOX[context.dimensions] .. (label and " " .. label or ""))
    local box = checks.box(context, path, given)
    if label then box[label] = field(context.where, path, given, label, check.string) end
    return box
  end
end

local copyBounds = boxWith()

---@param context kinematics.internal.Validation
---@return kinematics.LevelLayer
local function copyLayer(context, path, given)
  local where = context.where
  checks.fields(where, path, given, "name kind count bounds room")
  return {
    name = field(where, path, given, "name", check.string),
    kind = field(where, path, given, "kind", check.string),
    count = field(where, path, given, "count", check.notNegative),
    bounds = given.bounds ~= nil and copyBounds(context, path .. ".bounds", given.bounds) or nil,
    room = optional(where, path, given, "room", check.string),
  }
end

--- Raises unless the field `name` of each entry of one list is a place in another.
---@param level kinematics.Level
local function checkLinks(where, level, from, name, to)
  for index, entry in ipairs(level[from]) do
    if entry[name] and not (level[to] or {})[entry[name]] then
      check.fail(where, "level.%s[%d].%s is %s, but level.%s is shorter", from, index, name, entry[name], to)
    end
  end
end

---@param where string
---@param given table
---@return 2|3
local function dimensionsOf(where, given)
  local first = field(where, "level", given, "solids", check.list)[1]
    or field(where, "level", given, "objects", check.list, {})[1]
  local deep = given.meshes or type(first) == "table" and (first.z or first.d)
  return field(where, "level", given, "dimensions", check.dimensions, deep and 3 or 2)
end

--- A loaded level passes too, and comes back equal. The given table is left as it was.
---@param where string the public function that was called, for error messages
---@param given kinematics.Level|kinematics.LevelSketch
---@return kinematics.Level
function validate.level(where, given)
  checks.fields(where, "level", given, LEVEL)
  local dimensions = dimensionsOf(where, given)
  local tileSize = field(where, "level", given, "tileSize", check.positive, dimensions == 3 and 1 or 16)
  local context = { where = where, dimensions = dimensions, tileSize = tileSize }
  local function list(name, copy) return checks.list(context, "level", given, name, copy) end
  local function listIfGiven(name, copy) return given[name] ~= nil and list(name, copy) or nil end

  local level = {
    dimensions = dimensions,
    tileSize = tileSize,
    solids = list("solids", validate.solid),
    objects = list("objects", validate.object),
    layers = list("layers", copyLayer),
    grids = listIfGiven("grids", copyGrid),
    meshes = listIfGiven("meshes", meshes.validate),
    rooms = listIfGiven("rooms", boxWith("name")),
    leftOut = listIfGiven("leftOut", boxWith("layer")),
    warnings = field(where, "level", given, "warnings", check.names, {}),
    properties = field(where, "level", given, "properties", check.table, {}),
    format = field(where, "level", given, "format", check.string, "table"),
    convention = optional(where, "level", given, "convention", check.string),
    name = optional(where, "level", given, "name", check.string),
    levels = optional(where, "level", given, "levels", check.names),
  }
  checkLinks(where, level, "solids", "object", "objects")
  checkLinks(where, level, "objects", "grid", "grids")
  level.bounds = bounds.of(level, given.bounds ~= nil and copyBounds(context, "level.bounds", given.bounds) or nil)
  return level
end

return validate
