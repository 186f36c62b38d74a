--- The solver's options: their rules and defaults.
local check = require("kinematics.internal.check")
local goal = require("kinematics.internal.solver.goal")

local settings = {}

local DEFAULTS = { maxTicks = 10000000, maxMemory = 512 * 1024 * 1024 }

settings.rules = {
  goal = goal.rule,
  inputs = check.table,
  maxTicks = check.count,
  maxMemory = check.positive,
  pickups = check.boolean,
  onProgress = check.callback,
}

--- A copy of the solver's own options among those given.
---@param given table
---@return kinematics.SolverOptions
function settings.withDefaults(given)
  local options = {}
  for name in pairs(settings.rules) do
    options[name] = given[name] or DEFAULTS[name]
  end
  return options
end

return settings
