--- The solver's options: their rules and defaults.
local check = require("kinematics.internal.check")
local goal = require("kinematics.internal.solver.goal")
local tables = require("kinematics.internal.tables")

local settings = {}

local DEFAULTS = { maxTicks = 10000000, maxMemory = 512 * 1024 * 1024, maxSeconds = math.huge }

--- How many ticks lie between two calls of `onProgress`.
settings.PROGRESS_EVERY = 20000

local BUDGET =
  { maxTicks = check.count, maxMemory = check.positive, maxSeconds = check.positive, onProgress = check.callback }
local SCENE = tables.copy(BUDGET, { goal = goal.rule, inputs = check.table })

--- The options of each question, for a scene and for a game that keeps its own state.
settings.rules = {
  reach = {
    scene = tables.copy(SCENE, { pickups = check.boolean }),
    game = tables.copy(BUDGET, { shortest = check.boolean }),
  },
  softlocks = { scene = SCENE, game = BUDGET },
}

--- Checks the options that were given, and returns a copy with the defaults.
---@param where string
---@param given any
---@param rules table<string, kinematics.internal.Rule>
---@return table
function settings.read(where, given, rules) return tables.copy(DEFAULTS, check.options(where, given, rules)) end

return settings
