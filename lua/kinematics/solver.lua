--- Finds out whether a level can be finished, by playing the real scene. types/solver.lua describes the result.
local solve = require("kinematics.internal.solver.solve")

local Solver = {}

--- Searches for inputs that reach the goal. The same request always gives the same result.
--- Raises when the level has no start or no goal, the start is inside a solid, or the scene keeps state outside its
--- world.
---@param subject kinematics.SolverSubject
---@param options? kinematics.SolverOptions
---@return kinematics.SolverResult
function Solver.solve(subject, options)
  local result = solve("Solver.solve", subject, options)
  return result
end

return Solver
