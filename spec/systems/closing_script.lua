-- Leaves a finalizer that is older than the library, and so runs after the library's own as the state closes.
local world
local function finalize() print("closing", pcall(world.hash, world)) end

package.loaded.guard = require("spec.support.memory").onCollection(finalize)

world = require("kinematics").newWorld()
