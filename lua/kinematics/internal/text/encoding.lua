--- Turns a file's bytes, however an editor saved them, into UTF-8 with "\n" line ends.
local encoding = {}

local char, floor = string.char, math.floor

--- Matches one character of valid UTF-8.
encoding.CHARACTER = "[^\128-\191][\128-\191]*"

-- Where Windows-1252 differs from Latin-1: the bytes 128 to 159.
-- stylua: ignore
local WINDOWS = {
  0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0xFFFD,
  0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A,
  0x0153, 0xFFFD, 0x017E, 0x0178,
}

---@param code integer
---@return string
function encoding.character(code)
  if code < 0x80 then return char(code) end
  local tail, room = "", 0x40
  repeat
    tail, code, room = char(0x80 + code % 0x40) .. tail, floor(code / 0x40), room / 2
  until code < room
  return char(0x100 - 2 * room + code) .. tail
end

---@param character string
---@return integer
function encoding.code(character)
  if #character == 1 then return character:byte() end
  local code = character:byte() % floor(2 ^ (7 - #character))
  for index = 2, #character do
    code = code * 0x40 + character:byte(index) % 0x40
  end
  return code
end

--- A table for `gsub` that calls `convert` once for each distinct match.
local function remembering(convert)
  return setmetatable({}, {
    __index = function(known, key)
      known[key] = convert(key)
      return known[key]
    end,
  })
end

local function fromUtf16(bytes, bigEndian)
  local units = remembering(function(unit)
    local first, second = unit:byte(1, 2)
    return encoding.character(bigEndian and first * 256 + second or second * 256 + first)
  end)
  local text = bytes:gsub("..", units):gsub(
    "(\237[\160-\175].)(\237[\176-\191].)",
    function(high, low)
      return encoding.character(0x10000 + (encoding.code(high) - 0xD800) * 0x400 + encoding.code(low) - 0xDC00)
    end
  )
  return (text:gsub("\237[\160-\191].", "\239\191\189")) -- half a surrogate pair
end

local SEQUENCES = {
  "[\194-\223][\128-\191]",
  "\224[\160-\191][\128-\191]",
  "[\225-\236\238\239][\128-\191][\128-\191]",
  "\237[\128-\159][\128-\191]",
  "\240[\144-\191][\128-\191][\128-\191]",
  "[\241-\243][\128-\191][\128-\191][\128-\191]",
  "\244[\128-\143][\128-\191][\128-\191]",
}

---@param text string
---@return boolean
function encoding.isUtf8(text)
  if select(2, text:find("^[^\128-\255]*")) == #text then return true end
  text = text:gsub("[^\128-\255]+", " ")
  for _, sequence in ipairs(SEQUENCES) do
    text = text:gsub(sequence, " ")
  end
  return not text:find("[\128-\255]")
end

---@param bytes string
---@return string? text
---@return string? message why it is not text
function encoding.decode(bytes)
  local text, first, second = bytes, bytes:byte(1, 2)
  local bigEndian = (first == 0xFE and second == 0xFF) or (first == 0 and second ~= nil)
  if bigEndian or (first == 0xFF and second == 0xFE) or second == 0 then
    if #bytes % 2 == 1 then return nil, "it is cut short in the middle of a UTF-16 character, or is not text" end
    text = fromUtf16(bytes, bigEndian)
  end
  if text:find("\0", 1, true) then return nil, "it is not text in UTF-8 or UTF-16" end
  if text:sub(1, 3) == "\239\187\191" then text = text:sub(4) end
  if not encoding.isUtf8(text) then
    local legacy = remembering(function(byte) return encoding.character(WINDOWS[byte:byte() - 127] or byte:byte()) end)
    text = text:gsub("[\128-\255]", legacy)
  end
  if text:find("\r", 1, true) then text = text:gsub("\r\r?\n", "\n"):gsub("\r", "\n") end
  return text
end

--- How often a character occurs.
---@param text string
---@param character string
---@param enough number counting stops here
---@return integer
function encoding.count(text, character, enough)
  local count, position = 0, text:find(character, 1, true)
  while position and count < enough do
    count, position = count + 1, text:find(character, position + 1, true)
  end
  return count
end

return encoding
