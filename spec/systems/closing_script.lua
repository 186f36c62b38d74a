-- Leaves a finalizer that is older than the library, and so runs after the library's own as the state closes.
local world
local function finalize() print("closing", pcall(world.hash, world)) end

local newproxy = rawget(_G, "newproxy")
local guard = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
getmetatable(guard).__gc = finalize
package.loaded.guard = guard

world = require("kinematics").newWorld()
