--- The search of a game that keeps its own state. It plays one tick at a time, and merges only states of equal keys.
--- Its states and keys are Lua values, and nearly all of its time goes to the game's functions, so it stays in Lua.
local Heap = require("kinematics.internal.solver.heap")
local check = require("kinematics.internal.check")
local settings = require("kinematics.internal.solver.settings")

--- About how many bytes the search holds for each state and each link, apart from the game's own.
local STATE_BYTES, LINK_BYTES = 120, 24

--- States are numbered from 1, which is the first. Each is reached from its parent by one action.
---@class kinematics.internal.GameSearch
---@field ending? kinematics.internal.SearchEnd
---@field solution? integer a state that has won
---@field nearest integer the state of the least distance, or else the last
---@field count integer of the states
---@field ticks integer
---@field memory integer the most bytes at once
---@field exits table<integer, true> the states from which one action ends the game
---@field links? integer[][] for each state, those that lead to it in one tick; only when it explores
---@field private where string
---@field private game kinematics.internal.CheckedGame
---@field private options kinematics.GameOptions
---@field private first kinematics.internal.GameState
---@field private parents integer[]
---@field private actions any[]
---@field private keys (string|number|false)[] false for the state that has won
---@field private numbers table<string|number, integer> by key
---@field private saved table<integer, kinematics.internal.GameState> those that are yet to be expanded
---@field private open kinematics.internal.Heap
---@field private least number the distance of `nearest`
---@field private linkCount integer
---@field private stateBytes integer about what the search keeps of each state
---@field private savedBytes integer about what one saved state takes
local GameSearch = {}
GameSearch.__index = GameSearch

--- An estimate that is the same on every run, which the collector's own count is not.
---@param value any
---@param seen table<table, true>
---@return integer
local function bytesOf(value, seen)
  if type(value) == "string" then return 32 + #value end
  if type(value) ~= "table" or seen[value] then return 0 end
  seen[value] = true
  local bytes = 64
  for _, member in next, value do
    bytes = bytes + 32 + (type(member) == "table" and bytesOf(member, seen) or 0)
  end
  return bytes
end

---@private
---@param parent integer
---@param action any
---@param key string|number|false
---@return integer state
function GameSearch:add(parent, action, key)
  local state = self.count + 1
  self.count, self.parents[state], self.actions[state], self.keys[state] = state, parent, action, key
  return state
end

--- Queues the state that the game is in. In order of their numbers, states are searched breadth first.
---@private
---@param state integer
---@param key string|number
function GameSearch:enqueue(state, key)
  local distance = self.game:distance()
  self.numbers[key], self.saved[state] = state, self.game:save(key)
  if self.links then self.links[state] = {} end
  if not distance or distance < self.least then
    self.nearest, self.least = state, distance or math.huge
  end
  if not distance or self.options.shortest or self.links then return self.open:push(state, state) end
  self.open:push(state, distance)
end

---@private
---@param parent integer
function GameSearch:expand(parent)
  local game, saved = self.game, self.saved[parent]
  self.saved[parent] = nil
  game:load(saved)
  for index, action in ipairs(game:actions()) do
    if self.ticks >= self.options.maxTicks then return end
    if index > 1 then game:load(saved) end
    local status = game:step(action)
    self.ticks = self.ticks + 1
    if status == "playing" then
      local key = game:key()
      if not self.numbers[key] then self:enqueue(self:add(parent, action, key), key) end
      if self.links then
        table.insert(self.links[self.numbers[key]], parent)
        self.linkCount = self.linkCount + 1
      end
    elseif self.links then
      self.exits[parent] = true
    elseif status == "won" then
      self.solution = self:add(parent, action, false)
      return
    end
  end
end

---@private
---@return kinematics.internal.SearchEnd? ending
---@return integer bytes
function GameSearch:account()
  local bytes = self.count * self.stateBytes + self.open.size * self.savedBytes + self.linkCount * LINK_BYTES
  self.memory = math.max(self.memory, bytes)
  if self.solution then return "done", bytes end
  if self.ticks >= self.options.maxTicks then return "ticks", bytes end
  if self.open.size == 0 then return "exhausted", bytes end
  return bytes > self.options.maxMemory and "memory" or nil, bytes
end

--- Searches until the game is won or the budget is spent. One that explores goes on through every state.
---@param where string the public function that was called
---@param game kinematics.internal.CheckedGame
---@param options kinematics.GameOptions with the defaults
---@param explores boolean
---@return kinematics.internal.GameSearch
function GameSearch.run(where, game, options, explores)
  local self = setmetatable({ where = where, game = game, options = options }, GameSearch)
  self.parents, self.actions, self.keys, self.numbers, self.saved, self.exits = {}, {}, {}, {}, {}, {}
  self.count, self.ticks, self.memory, self.linkCount, self.nearest, self.least = 0, 0, 0, 0, 1, math.huge
  self.open, self.links = Heap.new(), explores and {} or nil
  self.first = game:save(game:key())
  self.stateBytes, self.savedBytes =
    STATE_BYTES + bytesOf(self.first.key, {}), STATE_BYTES + bytesOf(self.first.saved, {})
  self:enqueue(self:add(0, false, self.first.key), self.first.key)

  local deadline, nextReport = os.clock() + options.maxSeconds, settings.PROGRESS_EVERY
  repeat
    self:expand((assert(self.open:pop())))
    local ending, bytes = self:account()
    if not ending and deadline < math.huge and os.clock() >= deadline then ending = "seconds" end
    if not ending and options.onProgress and self.ticks >= nextReport then
      nextReport = self.ticks + settings.PROGRESS_EVERY
      local progress = { pass = 1, passes = 1, ticks = self.ticks, maxTicks = options.maxTicks, solved = false }
      progress.states, progress.memory = self.count, bytes
      options.onProgress(progress)
    end
    self.ending = ending
  until ending
  return self
end

--- Plays the way to a state again from the first, with no load on the way, and raises unless it goes the same.
---@param state integer
---@return any[] actions
function GameSearch:replay(state)
  local backward, actions = {}, {}
  while state > 1 do
    backward[#backward + 1], state = state, self.parents[state]
  end
  self.game:load(self.first)
  for tick = 1, #backward do
    local reached = backward[#backward + 1 - tick]
    actions[tick] = self.actions[reached]
    local status, expected = self.game:step(actions[tick]), reached == self.solution and "won" or "playing"
    local key = status == "playing" and self.game:key()
    if status ~= expected or key ~= self.keys[reached] then
      local now, before = key and "key " .. check.describe(key) or status, self.keys[reached]
      local format = "the replay differs from the search on tick %d: the game gave %s then, and gives %s now; %s"
      local advice = "step must depend on nothing but its action and what save and load copy"
      check.fail(self.where, format, tick, before and "key " .. check.describe(before) or expected, now, advice)
    end
  end
  return actions
end

--- Leaves the game as it was found.
function GameSearch:rewind() self.game:load(self.first) end

return GameSearch
