--- The rule for an argument that must be a world.
local K = require("kinematics")
local check = require("kinematics.internal.check")

local metatable = getmetatable(K.newWorld())

return check.rule("a world", function(value) return getmetatable(value) == metatable end)
