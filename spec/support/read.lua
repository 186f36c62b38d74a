--- The bytes of a file that must be there.
local readFile = require("kinematics.internal.read_file")

return function(path)
  local bytes, message = readFile(path, math.huge)
  return bytes or error(path .. ": " .. message, 2)
end
