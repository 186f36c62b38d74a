--- A whole search: passes from coarse to fine within one budget, and what they have found between them.
local Area = require("kinematics.internal.solver.area")
local Bags = require("kinematics.internal.solver.bags")
local Census = require("kinematics.internal.solver.census")
local Field = require("kinematics.internal.solver.field")
local boxes = require("kinematics.internal.solver.boxes")
local core = require("kinematics.core")
local judgeStock = require("kinematics.internal.solver.stock")
local makePass = require("kinematics.internal.solver.pass")
local resolutions = require("kinematics.internal.solver.resolutions")

--- In units of the player's size: how far outside the level places are still told apart.
local OUTSKIRTS = 8
--- After a pass with fewer states than this, the finest is cheap enough to come next.
local FEW_STATES = 6000
local PROGRESS_EVERY = 20000
--- In ticks: how long the census watches a player who does nothing, from the start and at the end of a route.
local IDLE_AT_START, IDLE_AFTER = 1200, 120
--- Branches that are kept for replaying: one for each of so many new sets of facts or pickups, and the latest.
local SAMPLES = 12
--- Bytes of Lua's memory for each state, key, and state yet to be expanded, apart from its snapshot's pages.
local STATE_BYTES, KEY_BYTES, OPEN_BYTES = 100, 40, 400

--- A state of some pass, which outlives it.
---@class kinematics.internal.Mark
---@field tree kinematics.internal.Tree
---@field node integer
---@field snapshot kinematics.Snapshot

---@class kinematics.internal.Search
---@field scene kinematics.Scene
---@field root kinematics.Snapshot
---@field goal kinematics.internal.Goal
---@field actions kinematics.internal.Action[]
---@field options kinematics.SolverOptions with the defaults
---@field isStock boolean the scene has no system of the game's, so what it can do is known
---@field usesWalls boolean
---@field isStale? boolean the pass has been merging states that it should not have
---@field mindsPickups boolean pickups may make a difference
---@field unit number about the player's size
---@field region kinematics.internal.Box
---@field shiftX number from the player's position to its centre
---@field shiftY number
---@field census kinematics.internal.Census
---@field field kinematics.internal.Field
---@field distances table<integer, number> to what the search is after
---@field area kinematics.internal.Area
---@field bags kinematics.internal.Bags
---@field solution? kinematics.internal.Mark
---@field nearest kinematics.internal.Mark
---@field samples kinematics.internal.Mark[]
---@field resolution kinematics.internal.Resolution of the last pass
---@field spent? "ticks"|"memory" the budget that ran out
---@field exhausted boolean
---@field ticks integer
---@field states integer
---@field memory integer the most at once
---@field private read fun(id: integer): number, number, number, number, number, number
---@field private snapshotBytes integer
---@field private least number the distance of `nearest` by the field
---@field private leastGap number and in a straight line
---@field private newest kinematics.internal.Mark the last state that had facts or pickups not seen before
---@field private newestLayer integer
---@field private newestBag integer
---@field private kinds integer how many such states the pass has had
---@field private nextSample integer
---@field private nextProgress? integer
---@field private hasCollected? boolean since that was last asked
local Search = {}
Search.__index = Search

--- The C bytes that a snapshot takes after a few ticks. It is measured once, with the collector stopped, as the
--- world's own count depends on when that runs and the result must not.
---@param scene kinematics.Scene
---@param input table
---@return integer
local function measureSnapshot(scene, input)
  local world, wasRunning, most = scene.world, collectgarbage("isrunning"), 0
  for _ = 1, 8 do
    scene.step(input)
    collectgarbage("stop")
    local before = core.memoryOf(world)
    world:snapshot()
    most = math.max(most, core.memoryOf(world) - before)
    if wasRunning then collectgarbage("restart") end
  end
  return most
end

---@param scene kinematics.Scene
---@param goal kinematics.internal.Goal
---@param actions kinematics.internal.Action[]
---@param options kinematics.SolverOptions
---@return kinematics.internal.Search
function Search.new(scene, goal, actions, options)
  local self = setmetatable({ scene = scene, goal = goal, actions = actions, options = options }, Search)
  self.root, self.unit = scene.world:snapshot(), resolutions.unitOf(scene)
  self.isStock, self.usesWalls = judgeStock(scene)
  self.mindsPickups = not self.isStock or type(options.goal) == "function"
  self.ticks, self.states, self.memory, self.exhausted, self.samples = 0, 0, 0, false, {}

  local region, margin = boxes.fromLevel(scene.dimensions, scene.level.bounds), OUTSKIRTS * self.unit
  region.halfX, region.halfY, region.halfZ = region.halfX + margin, region.halfY + margin, region.halfZ + margin
  self.region, self.read = region, boxes.reader(scene)
  local _, _, _, halfX, halfY = self.read(scene.player)
  self.shiftX, self.shiftY = scene.dimensions == 2 and halfX or 0, scene.dimensions == 2 and halfY or 0

  self.area, self.bags, self.field = Area.new(self.unit / 2), Bags.new(scene), Field.new(scene)
  self.distances, self.least, self.leastGap = self.field:distancesTo(goal.places), math.huge, math.huge
  self.snapshotBytes = measureSnapshot(scene, actions[#actions].input)
  self.census = Census.new(scene, self.root)
  if not self.isStock then self:study({}, IDLE_AT_START) end
  return self
end

--- Shows the census one route.
---@private
---@param inputs table[]
---@param idleTicks integer
---@return boolean changed
function Search:study(inputs, idleTicks)
  local maxTicks = self.options.maxTicks
  local left = maxTicks - self.ticks - #inputs
  self.ticks = left < 0 and maxTicks or self.ticks + self.census:watch(inputs, math.min(idleTicks, left))
  return self.census:revise()
end

--- The distance from the player to the nearest place of the goal.
---@return number
function Search:gapToGoal()
  local least = math.huge
  for _, place in ipairs(self.goal.places) do
    least = math.min(least, boxes.gap(place, self.read(self.scene.player)))
  end
  return least
end

--- Told of each state that a pass keeps, while the scene is in it.
---@param tree kinematics.internal.Tree
---@param node integer
---@param snapshot kinematics.Snapshot
---@param place integer its cell in the field
---@param layer integer
---@param bag kinematics.internal.Bag
function Search:notice(tree, node, snapshot, place, layer, bag)
  self.states = self.states + 1
  local distance = self.distances[place] or 0
  if distance <= self.least and not self.solution then
    local gap = self:gapToGoal()
    if distance < self.least or gap < self.leastGap then
      self.least, self.leastGap, self.nearest = distance, gap, { tree = tree, node = node, snapshot = snapshot }
    end
  end

  local isFirstOfKind = layer > self.newestLayer or bag.number > self.newestBag
  if isFirstOfKind or node == self.nextSample then
    local mark = { tree = tree, node = node, snapshot = snapshot }
    if isFirstOfKind then
      self.newestLayer, self.newestBag = math.max(layer, self.newestLayer), math.max(bag.number, self.newestBag)
      self.kinds, self.newest = self.kinds + 1, mark
    end
    if node == self.nextSample then self.nextSample = node * 4 end
    if not isFirstOfKind or self.kinds <= SAMPLES then self.samples[#self.samples + 1] = mark end
  end
end

--- Told when the player has taken a pickup.
---@return kinematics.internal.Bag
function Search:collect()
  self.hasCollected = true
  return self.bags:current()
end

--- Told when the scene meets the goal.
---@param tree kinematics.internal.Tree
---@param node integer
function Search:succeed(tree, node)
  local snapshot = self.scene.world:snapshot()
  self.solution = { tree = tree, node = node, snapshot = snapshot }
end

---@private
---@return boolean
function Search:isDone() return self.solution ~= nil and not (self.options.pickups and self.bags:unreached()[1]) end

--- Notes the budget that has run out, if one has, and reports progress now and then.
---@private
---@param pass kinematics.internal.Pass
---@param index integer
function Search:account(pass, index)
  local options = self.options
  local memory = pass.tree.size * STATE_BYTES + pass.merging.keys * KEY_BYTES + self.bags.bytes
  memory = memory + pass.open.size * (OPEN_BYTES + self.snapshotBytes)
  if memory > self.memory then self.memory = memory end
  self.spent = self.ticks >= options.maxTicks and "ticks" or memory > options.maxMemory and "memory" or nil

  if options.onProgress and self.ticks >= (self.nextProgress or PROGRESS_EVERY) then
    self.nextProgress = self.ticks + PROGRESS_EVERY
    options.onProgress {
      pass = index,
      passes = #resolutions.passes(self.scene.dimensions),
      ticks = self.ticks,
      maxTicks = options.maxTicks,
      states = self.states,
      memory = memory,
      solved = self.solution ~= nil,
    }
  end
end

--- Whether the samples show the game's components to be other than the pass took them for.
---@private
---@return boolean
function Search:studySamples()
  local changed = false
  for _, mark in ipairs(self.isStock and {} or self.samples) do
    changed = self:study(mark.tree:inputsTo(mark.node), IDLE_AFTER) or changed
  end
  return changed
end

---@private
---@param index integer
---@param isFinest boolean
---@return "dry"|"again"|"over"
function Search:runPass(index, isFinest)
  self.scene.world:restore(self.root)
  if self.solution then
    local _, ids = self.bags:unreached()
    self.distances = self.field:distancesTo(boxes.ofEntities(self.scene, ids))
  end
  self.samples, self.kinds, self.newestLayer, self.newestBag, self.nextSample = {}, 0, 0, 0, 4
  local pass, wasSolved, nextStudy = makePass(self, self.resolution, isFinest), self.solution, 8
  if not wasSolved and self.goal.isMet(self.scene:getStatus()) then self:succeed(pass.tree, 1) end
  if self:isDone() then return "over" end
  repeat
    self:account(pass, index)
    if self.spent then return "over" end
    local goesOn = pass.expand()
    if self.solution and (self.hasCollected or not wasSolved) then
      self.hasCollected = false
      if self:isDone() then return "over" end
      if not wasSolved then return "again" end
    end
    if self.isStale then
      self.isStale = false
      self.census:revise()
      return "again"
    end
    -- Facts that keep coming may be no facts.
    if pass.merging.layers >= nextStudy then
      nextStudy = nextStudy * 2
      if self:study(self.newest.tree:inputsTo(self.newest.node), IDLE_AFTER) then return "again" end
    end
  until not goesOn
  local changed = self:studySamples()
  self:account(pass, index)
  return self.spent and "over" or changed and isFinest and "again" or "dry"
end

function Search:run()
  local passes, index = resolutions.passes(self.scene.dimensions), 1
  while passes[index] do
    self.resolution = passes[index]
    local before = self.states
    local outcome = self:runPass(index, index == #passes)
    if outcome == "over" then return end
    if outcome == "dry" then index = math.max(index + 1, self.states - before < FEW_STATES and #passes or 0) end
  end
  self.exhausted = true
end

return Search
