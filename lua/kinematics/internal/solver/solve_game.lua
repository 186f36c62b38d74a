--- The two questions about a game that keeps its own state. Whatever a search found is replayed before it is reported.
local Game = require("kinematics.internal.solver.game")
local GameSearch = require("kinematics.internal.solver.game_search")
local report = require("kinematics.internal.solver.report")

local solveGame = {}

---@param search kinematics.internal.GameSearch
---@return table
local function summaryOf(search)
  return {
    exhausted = search.ending == "exhausted",
    ticks = search.ticks,
    states = search.count,
    memory = search.memory,
  }
end

--- With no solution to replay, a few other branches have to show whether the game keeps state that it does not save.
---@param search kinematics.internal.GameSearch
local function replaySamples(search)
  local state = search.count
  while state > 1 do
    search:replay(state)
    state = math.floor(state / 4)
  end
end

---@param where string the public function that was called
---@param game kinematics.SolverGame
---@param options kinematics.GameOptions checked, and with the defaults
---@return kinematics.GameResult
function solveGame.reach(where, game, options)
  local search = GameSearch.run(where, Game.new(where, game), options, false)
  local result = summaryOf(search)
  if search.solution then
    result.status, result.actions = "solved", search:replay(search.solution)
  else
    result.status, result.attempt = result.exhausted and "not found" or "out of budget", search:replay(search.nearest)
    replaySamples(search)
  end
  search:rewind()
  result.message = report.game(result, search.ending)
  return result
end

--- Adds to `marked` every state that the links lead to from those in `pending`.
---@param pending integer[]
---@param links integer[][]
---@param marked table<integer, true>
local function spread(pending, links, marked)
  for _, state in ipairs(pending) do
    marked[state] = true
  end
  while pending[1] do
    for _, other in ipairs(links[table.remove(pending)]) do
      if not marked[other] then pending[#pending + 1] = other end
      marked[other] = true
    end
  end
end

--- The first state of each group of stuck states that hang together.
---@param search kinematics.internal.GameSearch that has been through every state
---@return integer[]
local function findTraps(search)
  local links, exits, settled = assert(search.links), {}, {}
  for state in pairs(search.exits) do
    exits[#exits + 1] = state
  end
  spread(exits, links, settled)

  local neighbours, traps = {}, {}
  for state = 1, search.count do
    neighbours[state] = not settled[state] and {} or nil
  end
  for state, own in pairs(neighbours) do
    for _, other in ipairs(links[state]) do
      if neighbours[other] then
        own[#own + 1] = other
        table.insert(neighbours[other], state)
      end
    end
  end
  for state = 1, search.count do
    if not settled[state] then
      traps[#traps + 1] = state
      spread({ state }, neighbours, settled)
    end
  end
  return traps
end

---@param where string the public function that was called
---@param game kinematics.SolverGame
---@param options kinematics.GameOptions checked, and with the defaults
---@return kinematics.SoftlockResult
function solveGame.softlocks(where, game, options)
  local search = GameSearch.run(where, Game.new(where, game), options, true)
  local result, softlocks = summaryOf(search), {}
  for index, state in ipairs(result.exhausted and findTraps(search) or {}) do
    softlocks[index] = { actions = search:replay(state) }
  end
  replaySamples(search)
  search:rewind()
  result.softlocks, result.status =
    softlocks, softlocks[1] and "found" or result.exhausted and "none" or "out of budget"
  result.message = report.softlocks(result, search.ending)
  return result
end

return solveGame
