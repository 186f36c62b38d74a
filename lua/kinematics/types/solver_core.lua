---@meta
--- What passes between the solver's Lua and its C. None of it is public.

---@class kinematics.internal.SolverRequest
---@field dimensions 2|3
---@field player integer
---@field hasWon boolean at the start
---@field hasDied boolean
---@field dt number
---@field gravity number
---@field terminalVelocity number
---@field stepHeight number
---@field tileSize number
---@field bounds table a box, as `index:fits` takes it in 3D
---@field isStock boolean the scene has only the stock systems and inputs
---@field runs? function[] the stock ones; with these the scene is stepped in C
---@field order? function[] the `run` of each system, stock or not
---@field ctx kinematics.SceneContext
---@field ctxInput table
---@field step fun(input: table): kinematics.SceneStatus for a scene without `runs`
---@field actions kinematics.internal.Action[]
---@field inputs table[] by action, each as `ctx.input` would have it
---@field places ({ id: integer }|{ box: table })[]
---@field goalIsTouch? boolean
---@field isGoal? fun(): any
---@field pickups { id: integer, kind: integer, object?: kinematics.LevelObject }[] those with an object are sought
---@field wantsPickups? boolean
---@field findsSoftlocks boolean
---@field maxTicks integer
---@field maxMemory number
---@field deadline number by `os.clock`; the ticks run out when it has passed

--- States are given as the numbers of nodes, which `solver:visit` takes.
---@class kinematics.internal.Findings
---@field solution? integer
---@field nearest integer
---@field gap? number from the player at `nearest` to the goal, when that has a place
---@field samples integer[]
---@field softlocks integer[]
---@field rows { x: number, y: number, z: number, length: number }[] the area, as runs of cells along x
---@field cellSize number
---@field resolution kinematics.SolverResolution
---@field unreached integer[] places in the request's list of pickups
---@field isGoalSealed boolean
---@field peakMemory integer

--- After an error in any of its calls, it refuses all others.
---@class kinematics.internal.Solver
local Solver = {}

--- Searches until this many ticks have been played in all, or there is an answer.
---@param pauseAt integer
---@return "paused"|kinematics.internal.SearchEnd ending never "seconds": the ticks run out then
---@return integer stage
---@return integer ticks
---@return integer states
---@return integer bytes
---@return boolean isSolved
function Solver:run(pauseAt) end

---@return kinematics.internal.Findings
function Solver:findings() end

--- Restores the world to a node.
---@param node integer
---@return integer[] actions that of each tick on the way there
function Solver:visit(node) end

--- Frees its memory.
function Solver:close() end
