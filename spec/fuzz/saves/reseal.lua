--- Gives an altered save the length and the checksum that go with it, so that it gets past them to the parser.

-- The two Luas have no way of doing 64-bit arithmetic in common, so each compiles its own.
local DIGEST = rawget(_G, "jit")
    and [[
  local ffi, bit = require("ffi"), require("bit")
  local function mix(digest, word)
    local mixed = bit.bxor(digest, word) + 0x9E3779B97F4A7C15ULL
    mixed = bit.bxor(mixed, bit.rshift(mixed, 30)) * 0xBF58476D1CE4E5B9ULL
    mixed = bit.bxor(mixed, bit.rshift(mixed, 27)) * 0x94D049BB133111EBULL
    return bit.bxor(mixed, bit.rshift(mixed, 31))
  end
  local length, padded = ...
  local digest, words = mix(0ULL, length), ffi.cast("const uint64_t *", padded)
  for at = 0, #padded / 8 - 1 do digest = mix(digest, words[at]) end
  return ffi.string(ffi.new("uint64_t[1]", digest), 8)
]]
  or [[
  local function mix(digest, word)
    local mixed = (digest ~ word) + 0x9E3779B97F4A7C15
    mixed = (mixed ~ mixed >> 30) * 0xBF58476D1CE4E5B9
    mixed = (mixed ~ mixed >> 27) * 0x94D049BB133111EB
    return mixed ~ mixed >> 31
  end
  local length, padded = ...
  local digest = mix(0, length)
  for at = 1, #padded, 8 do digest = mix(digest, (string.unpack("<i8", padded, at))) end
  return string.pack("<i8", digest)
]]
local digest = assert(load(DIGEST))

local reseal = {}

--- A whole number as so many bytes, lowest first.
function reseal.bytes(number, size)
  if size == 0 then return "" end
  return string.char(math.floor(number % 256)) .. reseal.bytes(math.floor(number / 256), size - 1)
end

--- Returns what is between the header and the checksum.
function reseal.open(save) return save:sub(21, -9) end

--- Makes a save of these contents, with the magic and the version of `model`.
function reseal.close(model, contents)
  local text = model:sub(1, 12) .. reseal.bytes(#contents + 28, 8) .. contents
  return text .. digest(#text, text .. ("\0"):rep(-#text % 8))
end

return reseal
