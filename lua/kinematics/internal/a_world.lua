--- The rule for an argument that must be a world.
local check = require("kinematics.internal.check")
local core = require("kinematics.core")

local metatable = getmetatable(core.newWorld())

return check.rule("a world", function(value) return getmetatable(value) == metatable end)
