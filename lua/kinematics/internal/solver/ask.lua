--- Puts a question to the search that fits the subject.
local Game = require("kinematics.internal.solver.game")
local settings = require("kinematics.internal.solver.settings")
local solve = require("kinematics.internal.solver.solve")
local solveGame = require("kinematics.internal.solver.solve_game")
local tables = require("kinematics.internal.tables")

--- `more` has the rules of any options that are the caller's own.
---@param where string the public function that was called
---@param question "reach"|"softlocks"
---@param subject kinematics.SolverSubject|kinematics.SolverGame
---@param given any the options
---@param more? table<string, kinematics.internal.Rule>
---@return any result
return function(where, question, subject, given, more)
  local isGame = Game.isOne(subject)
  local rules = tables.copy(settings.rules[question][isGame and "game" or "scene"], more)
  local result = (isGame and solveGame or solve)[question](where, subject, settings.read(where, given, rules))
  return result
end
