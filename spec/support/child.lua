--- Runs a Lua script in a process of its own, on the Lua and the paths that the specs have. It returns what the script
--- printed, and raises with that when the script fails.
local shell = require("spec.support.shell")

return function(...)
  local line = "%s -e %s" .. (" %s"):rep(select("#", ...))
  local output, code = shell.runAnywhere(line, shell.interpreter(), shell.paths(), ...)
  if code ~= 0 then error(("%s ended with status %d:\n%s"):format(..., code, output), 2) end
  return output
end
