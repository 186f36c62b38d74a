--- Case and order of text, the same under every locale.
---
--- `string.lower`, `string.upper`, `<` and `table.sort` all follow the locale that the host has set: in Turkish, the
--- lower case of "I" is not "i". So do the classes of a pattern, all but `%d` and `%x`. Spell those out, as in
--- `[A-Za-z]`, and `[ \t-\r]` for white space.
local ascii = {}

local LOWER, UPPER = {}, {}
for byte = ("A"):byte(), ("Z"):byte() do
  local capital, small = string.char(byte), string.char(byte + 32)
  LOWER[capital], UPPER[small] = small, capital
end

---@param text string
---@return string
function ascii.lower(text) return (text:gsub("[A-Z]", LOWER)) end

---@param text string
---@return string
function ascii.upper(text) return (text:gsub("[a-z]", UPPER)) end

--- `a < b`, with strings compared byte by byte. It is an order for `table.sort`.
---@generic T: string|number
---@param a T
---@param b T
---@return boolean
function ascii.less(a, b)
  if type(a) ~= "string" or type(b) ~= "string" then return a < b end
  for at = 1, math.min(#a, #b) do
    local first, second = a:byte(at), b:byte(at)
    if first ~= second then return first < second end
  end
  return #a < #b
end

return ascii
