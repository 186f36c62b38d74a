--- Checks and copies the small parts of a level that a script wrote. Each raises, and names the field at fault.
local check = require("kinematics.internal.check")
local names = require("kinematics.internal.level.names")

local checks = {}

--- The fields of a box, by its dimensions.
checks.BOX = { [2] = "x y w h", [3] = "x y z w h d" }

local SLOPE = { [2] = "topLeft topRight bottomLeft bottomRight", [3] = "axis topMin topMax bottomMin bottomMax" }
local SLOPE_ENDS = {
  [2] = { { "topLeft", "bottomLeft" }, { "topRight", "bottomRight" } },
  [3] = { { "topMin", "bottomMin" }, { "topMax", "bottomMax" } },
}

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
function checks.fields(where, path, value, fields)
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
---@param rule kinematics.internal.Rule
---@return any
function checks.field(where, path, record, name, rule, default)
  local value = record[name]
  if value == nil and default ~= nil then return default end
  if not rule.accepts(value) then check.value(where, path .. "." .. name, value, rule) end
  return value
end

local field = checks.field

--- A field that may be left out, as it is when it is false.
---@param rule kinematics.internal.Rule
---@return any
function checks.optional(where, path, given, name, rule) return field(where, path, given, name, rule, false) or nil end

--- A list that may be left out, with each entry as `copy` gives it.
---@param context kinematics.internal.Validation
---@param copy fun(context: kinematics.internal.Validation, path: string, given: any): any
---@return any[]
function checks.list(context, path, record, name, copy)
  local list = {}
  for index, entry in ipairs(field(context.where, path, record, name, check.list, list)) do
    list[index] = copy(context, ("%s.%s[%d]"):format(path, name, index), entry)
  end
  return list
end

--- The box among the fields of `given`.
---@param context kinematics.internal.Validation
---@param size? number for the extents that are left out
---@return table
function checks.box(context, path, given, size)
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
---@param height number of the solid
---@return table
function checks.slope(context, path, given, height)
  local where = context.where
  checks.fields(where, path, given, SLOPE[context.dimensions])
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

---@param where string
---@return kinematics.LevelSurface
function checks.surface(where, path, given)
  checks.fields(where, path, given, "vx vz grip")
  return {
    vx = field(where, path, given, "vx", check.finite, 0),
    vz = field(where, path, given, "vz", check.finite, 0),
    grip = field(where, path, given, "grip", check.notNegative, 1),
  }
end

--- Adds to `solid` what a solid and a kind of cell have in common beside their box.
---@param context kinematics.internal.Validation
---@param height number of the box
function checks.addSubstance(context, path, given, solid, height)
  local where = context.where
  solid.oneWay = checks.optional(where, path, given, "oneWay", check.boolean)
  if given.slope ~= nil then solid.slope = checks.slope(context, path .. ".slope", given.slope, height) end
  if given.surface ~= nil then solid.surface = checks.surface(where, path .. ".surface", given.surface) end
  if given.class ~= nil or given.properties ~= nil then
    solid.class = field(where, path, given, "class", check.string, "")
    solid.properties = field(where, path, given, "properties", check.table, {})
  end
end

return checks
