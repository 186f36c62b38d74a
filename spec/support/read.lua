--- The bytes of a file that must be there, of 1 MiB at most.
local readFile = require("kinematics.internal.files.read_file")

return function(path)
  local bytes, message = readFile(path, 2 ^ 20)
  return bytes or error(path .. ": " .. message, 2)
end
