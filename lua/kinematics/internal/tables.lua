--- What Lua's own `table` lacks.
local ascii = require("kinematics.internal.text.ascii")

local tables = {}

--- A shallow copy, with the fields of `over` on top.
---@param source table
---@param over? table
---@return any
function tables.copy(source, over)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = value
  end
  if not over then return copy end
  for key, value in pairs(over) do
    copy[key] = value
  end
  return copy
end

--- `source` itself if it has no metatable. Otherwise a plain copy, with what it inherits for the keys of `known`. An
--- inherited function is taken for a method of its class, and left out.
---@param source table
---@param known table
---@return table
function tables.withInherited(source, known)
  if getmetatable(source) == nil then return source end
  local copy = tables.copy(source)
  for key in pairs(known) do
    if copy[key] == nil and type(source[key]) ~= "function" then copy[key] = source[key] end
  end
  return copy
end

--- For an order that depends neither on hashing nor on the locale.
---@generic K
---@param source table<K, any>
---@return K[]
function tables.sortedKeys(source)
  local keys = {}
  for key in pairs(source) do
    keys[#keys + 1] = key
  end
  table.sort(keys, type(keys[1]) == "string" and ascii.less or nil)
  return keys
end

---@param list any[]
---@param value any
---@return integer?
function tables.indexOf(list, value)
  for index, item in ipairs(list) do
    if item == value then return index end
  end
end

--- Whether `value` is a table with no keys but 1 to n.
---@param value any
---@param itemType? type of every item
---@return boolean
function tables.isList(value, itemType)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil or (itemType and type(value[count]) ~= itemType) then return false end
  end
  return true
end

return tables
