--- A game that keeps its own state, as `Solver.solveGame` takes it, with every answer of its functions checked.
local check = require("kinematics.internal.check")
local tables = require("kinematics.internal.tables")

local STATUSES = { playing = true, won = true, dead = true }

--- A state of the game, with the key that it had.
---@class kinematics.internal.GameState
---@field saved any
---@field key string|number

---@class kinematics.internal.CheckedGame
---@field private where string
---@field private game kinematics.SolverGame
local Game = {}
Game.__index = Game

--- Whether a subject is meant as such a game. One that lacks some of its functions still is.
---@param subject any
---@return boolean
function Game.isOne(subject)
  if type(subject) ~= "table" or subject.solids or subject.scheduler then return false end
  return (subject.actions or subject.step or subject.save or subject.load or subject.key) ~= nil
end

---@param where string the public function that was called
---@param game kinematics.SolverGame
---@return kinematics.internal.CheckedGame
function Game.new(where, game)
  check.value(where, "game", game, check.table)
  for _, name in ipairs { "step", "save", "load", "key" } do
    check.value(where, "game." .. name, game[name], check.callback)
  end
  if game.distance ~= nil then check.value(where, "game.distance", game.distance, check.callback) end
  local actions = game.actions
  if type(actions) ~= "function" and not (tables.isList(actions) and #actions > 0) then
    local format = "game.actions must be a list of one action or more, or a function that gives a list, got %s"
    check.fail(where, format, check.describe(actions))
  end
  return setmetatable({ where = where, game = game }, Game)
end

---@private
---@param name string of the function
---@param expected string
---@param value any
function Game:refuse(name, expected, value)
  check.fail(self.where, "game.%s must return %s, got %s", name, expected, check.describe(value))
end

--- Those worth trying now. It is a copy when the game may reuse its list.
---@return any[]
function Game:actions()
  local actions = self.game.actions
  if type(actions) == "table" then return actions end
  local list = actions()
  if not tables.isList(list) then self:refuse("actions", "a list", list) end
  return tables.copy(list)
end

---@param action any
---@return kinematics.SceneStatus
function Game:step(action)
  local status = self.game.step(action)
  if not STATUSES[status] then self:refuse("step", '"playing", "won" or "dead"', status) end
  return status
end

---@return string|number
function Game:key()
  local key = self.game.key()
  if type(key) ~= "string" and (type(key) ~= "number" or key ~= key) then
    self:refuse("key", "a string or a number", key)
  end
  return key
end

---@return number? distance nil when the game has no such function
function Game:distance()
  if not self.game.distance then return nil end
  local distance = self.game.distance()
  if type(distance) ~= "number" or distance ~= distance then self:refuse("distance", "a number", distance) end
  return distance
end

---@param key string|number the game's now
---@return kinematics.internal.GameState
function Game:save(key) return { saved = self.game.save(), key = key } end

--- A state is loaded once for each action, so this also finds a `load` that lets `step` change the saved state.
---@param state kinematics.internal.GameState
function Game:load(state)
  self.game.load(state.saved)
  local key = self:key()
  if key == state.key then return end
  local format =
    "game.load does not bring back the key: it was %s when the state was saved, and is %s after loading; %s"
  local advice = "save and load must both copy all that step changes"
  check.fail(self.where, format, check.describe(state.key), check.describe(key), advice)
end

return Game
