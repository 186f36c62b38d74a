--- Numbers as text, the same in every Lua and locale.
local decimal = {}

local MAX_LENGTH = 40
local MAX_WHOLE = 9007199254740992 -- 2^53
local NEGATIVE_ZERO = -1 / math.huge

--- A decimal number; neither Lua's other forms (hexadecimal, LuaJIT's "inf") nor one that overflows.
--- Whole values are integers where Lua has them.
---@param text string
---@return number?
function decimal.read(text)
  local digits = text:match("^[+-]?([0-9.]+)$") or text:match("^[+-]?([0-9.]+)[eE][+-]?[0-9][0-9]?[0-9]?$")
  local value = digits and #text <= MAX_LENGTH and tonumber(text)
  if not value or value - value ~= 0 then return nil end
  if value == 0 then return text:sub(1, 1) == "-" and NEGATIVE_ZERO or 0 end
  value = value + 0.0 -- Lua 5.4 reads more digits of an integer than LuaJIT can
  return value % 1 == 0 and math.abs(value) <= MAX_WHOLE and math.floor(value) or value
end

--- With as few digits as it takes to be read back the same.
---@param value number finite
---@return string
function decimal.exact(value)
  value = value * 1.0
  local text
  for precision = 15, 17 do
    text = ("%." .. precision .. "g"):format(value):gsub("[^0-9e+-]+", ".") -- a locale may ask for a decimal comma
    if tonumber(text) == value then break end
  end
  return text
end

--- `string.format`, with a point in each number whatever the locale asks for.
---@param format string
---@param ... any
---@return string
function decimal.format(format, ...)
  local values, count = { ... }, 0
  local text = format:gsub("(%%[-+ #0-9.]*(.))", function(directive, kind)
    if kind == "%" then return "%" end
    count = count + 1
    local piece = directive:format(values[count])
    local isFloat = type(values[count]) == "number" and kind:find("[efgs]")
    return isFloat and piece:gsub("(%d)[^%de ]+(%d)", "%1.%2", 1) or piece
  end)
  return text
end

--- To three decimals at most.
---@param value number
---@return string
function decimal.rounded(value)
  if value >= 1e15 or value <= -1e15 then return decimal.format("%.17g", value) end
  if value % 1 == 0 then return ("%d"):format(value) end
  -- Rounded here, as the C libraries and LuaJIT differ on halves.
  if math.abs(value) < 1e12 then value = math.floor(value * 1000 + 0.5) / 1000 end
  return (("%.3f"):format(value):gsub("[^%d-]+", "."):gsub("0+$", ""):gsub("%.$", ""))
end

return decimal
