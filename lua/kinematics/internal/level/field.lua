--- Takes fields of the right type out of a parsed file, or refuses it and says where. A field without a default is
--- required, and false counts as absent, since it stands for JSON's null.
local Budget = require("kinematics.internal.level.budget")
local refusal = require("kinematics.internal.level.refusal")
local tables = require("kinematics.internal.tables")

local field = {}

--- A whole number prints as "16" and not as "16.0", whichever way the file wrote it.
---@param value any text will do, as XML has nothing else
---@return number? number nil unless it is finite
function field.toNumber(value)
  -- Where the locale has a decimal comma, Lua would take "1,5" for a number.
  if type(value) == "string" and (#value > 100 or value:find(",", 1, true)) then return nil end
  local number = tonumber(value or "")
  if not number or number - number ~= 0 then return nil end
  return number % 1 == 0 and math.floor(number) or number
end

---@param expected string
---@param convert fun(value: any): any gives nil or false for a wrong value
---@return fun(where: string, record: table, key: string|integer, default: any): any
local function reader(expected, convert)
  return function(where, record, key, default)
    local value = record[key]
    if not value and default ~= nil then return default end
    local converted = convert(value)
    if not converted then refusal.raise("%s: %s must be %s, got %s", where, key, expected, refusal.quote(value)) end
    return converted
  end
end

local function numberFrom(lowest, highest, whole)
  return function(value)
    local number = field.toNumber(value)
    return number and number >= lowest and number <= highest and (not whole or number % 1 == 0) and number
  end
end

local FAR = Budget.COORDINATE
field.number = reader("a number between -1e9 and 1e9", numberFrom(-FAR, FAR))
field.integer = reader("a whole number between -1e9 and 1e9", numberFrom(-FAR, FAR, true))
field.count = reader("a whole number from 0 to 1e9", numberFrom(0, FAR, true))
field.size = reader("a whole number from 1 to 1e9", numberFrom(1, FAR, true))
field.gid = reader("a tile number of 32 bits", numberFrom(0, 2 ^ 32 - 1, true))
field.string = reader("text", function(value) return type(value) == "string" and value end)
field.table = reader("a table", function(value) return type(value) == "table" and value end)
field.list = reader("a list", function(value) return tables.isList(value) and value end)
field.strings = reader("a list of names", function(value) return tables.isList(value, "string") and value end)
field.records = reader("a list of tables", function(value) return tables.isList(value, "table") and value end)

--- The two numbers of a list such as `[16, 32]`.
---@param default? table
---@return number
---@return number
function field.pair(where, record, key, default)
  local pair = field.table(where, record, key, default)
  return field.number(where .. ", " .. key, pair, 1), field.number(where .. ", " .. key, pair, 2)
end

return field
