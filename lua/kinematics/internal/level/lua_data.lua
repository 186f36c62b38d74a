--- Parses `return { ... }` as data. Nothing is run: even in an empty environment a chunk could loop or fill the memory.
local Budget = require("kinematics.internal.level.budget")
local encoding = require("kinematics.internal.text.encoding")
local refusal = require("kinematics.internal.level.refusal")

local luaData = {}

local ESCAPES = { a = "\a", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", v = "\v" }
for _, itself in ipairs { "\\", '"', "'", "\n" } do
  ESCAPES[itself] = itself
end

local function fail(text, position, expected)
  if position > #text then refusal.raise("the Lua table is cut short: %s should follow", expected) end
  local before = text:sub(1, position - 1)
  refusal.raise(
    "line %d, column %d: expected %s, got %s (a Lua file is read as plain data, and never run)",
    encoding.count(before, "\n", math.huge) + 1,
    position - #(before:match("^.*\n") or ""),
    expected,
    refusal.quote(text:match("^[A-Za-z0-9_]+", position) or text:match(encoding.CHARACTER, position))
  )
end

--- The text between long brackets that open at `position`, and the position after them.
---@return string? text nil when none open there, or they are not closed
---@return integer position
local function longBrackets(text, position)
  local equals, first = text:match("^%[(=?=?=?=?=?=?=?=?)%[\n?()", position)
  if not equals then return nil, position end
  local from, to = text:find("]" .. equals .. "]", first, true)
  if not from then return nil, #text + 1 end
  return text:sub(first, from - 1), to + 1
end

--- The position of the next thing that is neither space nor comment.
local function skip(text, position)
  position = text:match("^%s*()", position)
  while text:find("^%-%-", position) do
    local _, after = longBrackets(text, position + 2)
    position = text:match(after > position + 2 and "^%s*()" or "^[^\n]*%s*()", after)
  end
  return position
end

--- `position` is just after the backslash.
local function parseEscape(text, position)
  local simple = ESCAPES[text:sub(position, position)]
  if simple then return simple, position + 1 end
  if text:find("^z", position) then return "", text:match("^%s*()", position + 1) end

  local digits, after = text:match("^(%d%d?%d?)()", position)
  if digits and tonumber(digits) < 256 then return string.char(tonumber(digits, 10)), after end
  digits, after = text:match("^x(%x%x)()", position)
  if digits then return string.char(tonumber(digits, 16)), after end
  digits, after = text:match("^u{(%x%x?%x?%x?%x?%x?)}()", position)
  if digits then return encoding.character(tonumber(digits, 16)), after end
  fail(text, position, "an escape sequence")
end

local function parseString(text, position)
  local quote = text:sub(position, position)
  local plain, pieces = "^([^\\\n" .. quote .. "]*)(.?)()", {}
  position = position + 1
  while true do
    local piece, stop, after = text:match(plain, position)
    pieces[#pieces + 1] = piece
    if stop == quote then
      local value = table.concat(pieces)
      if not encoding.isUtf8(value) then fail(text, after - 1, "a string in UTF-8") end
      return value, after
    end
    if stop ~= "\\" then fail(text, after - #stop, "the end of the string") end
    pieces[#pieces + 1], position = parseEscape(text, after)
  end
end

local function parseScalar(text, position)
  if text:find("^[\"']", position) then return parseString(text, position) end
  local long, after = longBrackets(text, position)
  if long then return long, after end
  if after > position then fail(text, after, "the end of the string") end

  local word = text:match("^%-?[%d.]+[eE][+-]%d+", position) or text:match("^%-?[A-Za-z0-9_.]+", position) or ""
  after = position + #word
  if word == "nil" then return nil, after end
  if word == "true" or word == "false" then return word == "true", after end
  local number = word:find("^%-?[%d.]") and tonumber(word)
  if not number then fail(text, text:find("^[[-]?%s*$", after) and #text + 1 or position, "a value") end
  return number, after
end

--- The key of a field that has one, and the position of its value.
local function parseKey(text, position)
  local name, after = text:match("^([A-Za-z_][A-Za-z0-9_]*)()", position)
  if name then
    after = skip(text, after)
    if text:find("^=", after) then return name, skip(text, after + 1) end
  elseif text:find("^%[[^[=]", position) then
    local key
    key, after = parseScalar(text, skip(text, position + 1))
    if key == nil then fail(text, position + 1, "a key") end
    for _, mark in ipairs { "]", "=" } do
      after = skip(text, after)
      if text:sub(after, after) ~= mark then fail(text, after, '"' .. mark .. '"') end
      after = after + 1
    end
    return key, skip(text, after)
  end
  return nil, position
end

local function parseValue(text, position, depth)
  if not text:find("^{", position) then return parseScalar(text, position) end
  Budget.checkDepth(depth)
  local result, count = {}, 0
  position = position + 1
  while true do
    -- Nearly all of a large map is whole numbers in a row.
    local digits, after = text:match("^%s*(%d+),()", position)
    if digits then
      count, position = count + 1, after
      result[count] = tonumber(digits)
    else
      position = skip(text, position)
      if text:find("^}", position) then return result, position + 1 end
      local key
      key, position = parseKey(text, position)
      if key == nil then
        count = count + 1
        key = count
      end
      result[key], position = parseValue(text, position, depth + 1)
      position = skip(text, position)
      if not text:find("^[,;}]", position) then fail(text, position, '"," or "}"') end
      position = text:match("^[,;]?()", position)
    end
  end
end

--- Whether the text is Lua, data or not.
---@param text string
---@return boolean
function luaData.recognizes(text)
  local word = text:match("^[a-z]+", skip(text, 1))
  return word == "return" or word == "local"
end

---@param text string
---@param budget kinematics.internal.Budget
---@return table
function luaData.parse(text, budget)
  budget:spend("tables", encoding.count(text, "{", 5e6))
  budget:spend("values", encoding.count(text, ",", 21e6) + encoding.count(text, ";", 21e6))

  local position = skip(text, 1)
  if not text:find("^return", position) then fail(text, position, '"return"') end
  position = skip(text, position + #"return")
  if not text:find("^{", position) then fail(text, position, "a table") end
  local data, after = parseValue(text, position, 1)
  after = skip(text, text:match("^;?()", skip(text, after)))
  if after <= #text then fail(text, after, "the end of the file") end
  return data --[[@as table]]
end

return luaData
