--- One tick's inputs as text, such as `jump x=-0.5`. Equal inputs give equal text, and every number comes back exact.
local check = require("kinematics.internal.check")

local inputs = {}

inputs.MAX_COUNT, inputs.MAX_NAME, inputs.MAX_NUMBER = 64, 64, 40

local NEGATIVE_ZERO = -1 / math.huge
local MAX_WHOLE = 9007199254740992 -- 2^53

--- Spelt out, as `%a` depends on the locale.
local NAME = "^[A-Za-z_][A-Za-z0-9_]*$"

--- A decimal number; neither Lua's other forms (hexadecimal, LuaJIT's "inf") nor one that overflows.
--- Whole values are integers where Lua has them.
---@param text string
---@return number?
function inputs.readNumber(text)
  local digits = text:match("^[+-]?([0-9.]+)$") or text:match("^[+-]?([0-9.]+)[eE][+-]?[0-9][0-9]?[0-9]?$")
  local value = digits and #text <= inputs.MAX_NUMBER and tonumber(text)
  if not value or value - value ~= 0 then return nil end
  if value == 0 then return text:sub(1, 1) == "-" and NEGATIVE_ZERO or 0 end
  value = value + 0.0 -- Lua 5.4 reads more digits of an integer than LuaJIT can
  return value % 1 == 0 and math.abs(value) <= MAX_WHOLE and math.floor(value) or value
end

--- With as few digits as it takes to be read back the same.
---@param value number finite
---@return string
function inputs.writeNumber(value)
  value = value * 1.0
  local text
  for precision = 15, 17 do
    text = ("%." .. precision .. "g"):format(value):gsub("[^0-9e+-]+", ".") -- a locale may ask for a decimal comma
    if tonumber(text) == value then break end
  end
  return text
end

--- Raises unless `input` holds only finite numbers and booleans, by name.
---@param where string
---@param input table
---@return string
function inputs.write(where, input)
  local words = {}
  for name, value in pairs(input) do
    if type(name) ~= "string" or not name:find(NAME) or #name > inputs.MAX_NAME then
      local format = "an input's name must be up to %d letters, digits and underscores, not led by a digit, got %s"
      check.fail(where, format, inputs.MAX_NAME, check.describe(name))
    elseif type(value) ~= "boolean" and not check.finite.accepts(value) then
      check.fail(where, "input %s must be a finite number or a boolean, got %s", name, check.describe(value))
    end
    words[#words + 1] = value == true and name or name .. "=" .. (value and inputs.writeNumber(value) or "false")
  end
  if #words > inputs.MAX_COUNT then
    check.fail(where, "a tick may have %d inputs at most, got %d", inputs.MAX_COUNT, #words)
  end
  table.sort(words)
  return table.concat(words, " ")
end

--- A piece of a file, fit to be shown in a message.
---@param text string
---@return string
function inputs.quote(text)
  local shown = text:sub(1, 40):gsub("[^ -~]", function(byte) return ("\\%03d"):format(byte:byte()) end)
  return '"' .. shown .. (#text > 40 and '..."' or '"')
end

---@param word string
---@return string name
---@return number|boolean|nil value
local function readWord(word)
  local name, text = word:match("^([^=]*)=(.*)$")
  if not name then return word, true end
  text = text:lower()
  if text == "true" or text == "false" then return name, text == "true" end
  return name, inputs.readNumber(text)
end

---@param text string words, with spaces between them and none round their `=`
---@return table<string, number|boolean>? input
---@return string? problem
function inputs.read(text)
  local input, count = {}, 0
  for word in text:gmatch("[^ ]+") do
    local name, value = readWord(word)
    count = count + 1
    if count > inputs.MAX_COUNT then return nil, ("more than %d inputs"):format(inputs.MAX_COUNT) end
    if not name:find(NAME) or #name > inputs.MAX_NAME then
      return nil, ("%s is not an input, such as jump or x=-1"):format(inputs.quote(word))
    end
    if value == nil then
      return nil, ("the value in %s must be true, false or a finite number such as -0.5"):format(inputs.quote(word))
    end
    if input[name] ~= nil then return nil, ("input %s is given twice"):format(name) end
    input[name] = value
  end
  return input
end

return inputs
