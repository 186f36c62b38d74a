--- JSON that is the same on every run: keys are sorted, numbers are exact and strings are valid UTF-8.
local ascii = require("kinematics.internal.text.ascii")
local decimal = require("kinematics.internal.text.decimal")
local encoding = require("kinematics.internal.text.encoding")
local escape = require("kinematics.internal.text.escape")
local failure = require("kinematics.internal.cli.failure")
local library = require("kinematics.internal.files.library")

local json = {}

local MAX_DEPTH = 120
local OBJECT = { __jsontype = "object" }

--- Marks a table that is an object even when it is empty.
---@param fields table
---@return table
function json.object(fields) return next(fields) == nil and setmetatable({}, OBJECT) or fields end

---@return fun(value: any): string
function json.newEncoder()
  local dkjson = library("dkjson", "--json", failure.raise)
  local exact = { __tojson = function(boxed) return decimal.exact(boxed[1]) end }

  -- The properties of a scene script's level may hold anything, a cycle included.
  local function prepare(value, depth, open)
    local kind = type(value)
    if kind == "boolean" then return value end
    if kind == "string" then return encoding.isUtf8(value) and value or escape.line(value) end
    if kind == "number" and value - value == 0 then return setmetatable({ value }, exact) end
    if kind ~= "table" or depth > MAX_DEPTH or open[value] then return dkjson.null end
    if getmetatable(value) == OBJECT then return value end

    local copy, keys, count = {}, {}, 0
    for _ in pairs(value) do
      count = count + 1
    end
    open[value] = true
    for given, item in pairs(value) do
      local key = count == #value and given or escape.line(tostring(given))
      if copy[key] == nil then keys[#keys + 1] = key end
      copy[key] = prepare(item, depth + 1, open)
    end
    open[value] = nil
    if count == #value then return copy end
    table.sort(keys, ascii.less)
    return setmetatable(copy, { __jsonorder = keys, __jsontype = "object" })
  end

  return function(value) return dkjson.encode(prepare(value, 1, {}), { indent = true }) end
end

return json
