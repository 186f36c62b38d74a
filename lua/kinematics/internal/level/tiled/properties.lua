--- Reads the custom properties and the class of anything in a Tiled file.
local field = require("kinematics.internal.level.field")
local refusal = require("kinematics.internal.level.refusal")

local properties = {}

local NUMERIC = { int = true, float = true, object = true }

local fromList, fromMembers

--- The value of `{ type, value }`. XML gives every value as text, and a class's members as another list.
local function typedValue(where, entry)
  local value = entry.value
  if entry.type == "class" then
    if entry.members then return fromList(where, field.records(where, entry, "members")) end
    return fromMembers(where, field.table(where, entry, "value", {}))
  elseif entry.type == "list" then
    local items = {}
    for index, item in ipairs(field.records(where, entry, "value", items)) do
      items[index] = typedValue(where, item)
    end
    return items
  elseif entry.type == "bool" then
    return value == true or value == "true" or value == "1"
  elseif NUMERIC[entry.type or ""] then
    local number = field.toNumber(value ~= "" and value or 0)
    if not number then refusal.raise("%s must be a number, got %s", where, refusal.quote(value)) end
    return number
  end
  return value == nil and "" or value
end

function fromList(where, list)
  local result = {}
  for _, entry in ipairs(list) do
    local name = field.string(where .. ", a property", entry, "name")
    result[name] = typedValue(("%s: the property %s"):format(where, refusal.quote(name)), entry)
  end
  return result
end

--- JSON writes the members of a class as bare values, except that the items of a list keep their types.
function fromMembers(where, members)
  local result = {}
  for name, value in pairs(members) do
    if type(value) ~= "table" then
      result[name] = value
    elseif type(value[1]) == "table" and value[1].type then
      result[name] = typedValue(where, { type = "list", value = value })
    else
      result[name] = fromMembers(where, value)
    end
  end
  return result
end

--- The Lua export and early JSON have bare values. In Lua an object is referred to as `{ id = 7 }`, which is also how
--- a class with that one member is written, so it is a reference only if an object can have that id.
---@param nextId number
local function fromBare(values, nextId)
  local result = {}
  for name, value in pairs(values) do
    if type(value) == "table" then
      local id = next(value, (next(value))) == nil and value.id
      value = type(id) == "number" and id % 1 == 0 and id >= 0 and id < nextId and id or fromBare(value, nextId)
    end
    result[name] = value
  end
  return result
end

--- Values by name.
---@param where string
---@param record table
---@param nextId? number the first id that no object of the map has had
---@return table<string, any>
function properties.of(where, record, nextId)
  local given = field.table(where, record, "properties", {})
  if given[1] ~= nil then return fromList(where, field.records(where, record, "properties")) end
  return fromBare(given, nextId or math.huge)
end

--- The class of an object or a tile, which Tiled 1.9 alone does not call its type.
---@param where string
---@param record table
---@return string
function properties.classOf(where, record)
  local class = field.string(where, record, "class", "")
  return class ~= "" and class or field.string(where, record, "type", "")
end

return properties
