--- The checksum that ends a save, worked out apart from the engine.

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

--- The 8 bytes that belong after `text`.
return function(text) return digest(#text, text .. ("\0"):rep(-#text % 8)) end
