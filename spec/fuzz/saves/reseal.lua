--- Gives an altered save the length and the checksum that go with it, so that it gets past them to the parser.
local checksum = require("spec.support.checksum")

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
  return text .. checksum(text)
end

return reseal
