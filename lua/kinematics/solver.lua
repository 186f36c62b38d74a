--- Finds out whether a level can be finished, by playing the real game. types/solver.lua describes the results.
require("kinematics") -- It comes first, because it refuses a stale C module.

local ask = require("kinematics.internal.solver.ask")
local settings = require("kinematics.internal.solver.settings")
local solve = require("kinematics.internal.solver.solve")
local solveGame = require("kinematics.internal.solver.solve_game")

local Solver = {}

--- Searches for inputs that reach the goal. Unless `maxSeconds` cuts it short, the same request always gives the same
--- result. Raises when the level has no start or no goal, the start is inside a solid, or the scene keeps state outside
--- its world.
---@param subject kinematics.SolverSubject
---@param options? kinematics.SolverOptions
---@return kinematics.SolverResult
function Solver.solve(subject, options)
  local where = "Solver.solve"
  local result = solve.reach(where, subject, settings.read(where, options, settings.rules.reach.scene))
  return result
end

--- Searches for places that the player can reach, and then neither win nor die from. It raises as `Solver.solve` does.
---@param subject kinematics.SolverSubject|kinematics.SolverGame
---@param options? kinematics.SoftlockOptions
---@return kinematics.SoftlockResult
function Solver.findSoftlocks(subject, options)
  local result = ask("Solver.findSoftlocks", "softlocks", subject, options)
  return result
end

--- Searches for actions that win a game which keeps its own state, and leaves the game as it was. Raises when the game
--- lacks a function, when `load` does not bring back its key, and when a replay differs.
---@param game kinematics.SolverGame
---@param options? kinematics.GameOptions
---@return kinematics.GameResult
function Solver.solveGame(game, options)
  local where = "Solver.solveGame"
  local result = solveGame.reach(where, game, settings.read(where, options, settings.rules.reach.game))
  return result
end

return Solver
