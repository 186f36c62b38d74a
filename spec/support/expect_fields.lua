--- `expect.near` for a live view: the fields that `expected` lists match.
local expect = require("spec.support.expect")

return function(expected, view)
  local problem = expect.mismatch(expected, setmetatable({}, { __index = view }), 1e-9)
  if problem then error(problem, 2) end
end
