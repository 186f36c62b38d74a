--- One search of a scene. The searching itself is done in C, by csrc/solver.
local boxes = require("kinematics.internal.solver.boxes")
local budget = require("kinematics.internal.solver.budget")
local core = require("kinematics.core")
local goals = require("kinematics.internal.solver.goal")
local listActions = require("kinematics.internal.solver.actions")
local proof = require("kinematics.internal.solver.proof")
local stock = require("kinematics.internal.scene.stock")

local STAGES = 3
local STOCK_INPUTS = { x = true, z = true, jump = true, down = true }
--- In ticks: how long a sample is played on for. A scene that was spoilt later on still has sound snapshots.
local PLAY_ON = 30

---@alias kinematics.internal.SearchEnd "done"|"exhausted"|"ticks"|"memory"|"seconds"

---@class kinematics.internal.Search
---@field scene kinematics.Scene
---@field ending kinematics.internal.SearchEnd
---@field findings kinematics.internal.Findings
---@field progress kinematics.SolverProgress as it ended
---@field private where string
---@field private newScene fun(): kinematics.Scene
---@field private prelude table[] the inputs that the scene was given before the search
---@field private start kinematics.Snapshot kept, so that the count of memory does not depend on the collector
---@field private inputs table[] by action
---@field private solver kinematics.internal.Solver
local Search = {}
Search.__index = Search

--- A system's `init` runs on its first tick, and a restore does not make it run again. So when the first tick cannot
--- be repeated, the search starts after it.
---@private
function Search:prepareScene()
  local scene, twin = self.newScene(), self.newScene()
  local world = scene.world
  if world:hash() ~= twin.world:hash() then proof.refuse(self.where, "two fresh scenes differ from the start") end

  self.start = world:snapshot()
  scene.step {}
  local hash = world:hash()
  world:restore(self.start)
  if pcall(scene.step, {}) and world:hash() == hash then
    world:restore(self.start)
    self.scene, self.prelude = scene, {}
  else
    twin.step {}
    self.scene, self.prelude = twin, { {} }
  end
end

---@param scene kinematics.Scene
---@return boolean
local function isStock(scene)
  for name in pairs(scene.inputs) do
    if not STOCK_INPUTS[name] then return false end
  end
  return stock.runsOf(scene) ~= nil
end

--- An input with a value for every name, and floats for numbers, as a scene hands it to its systems.
---@param scene kinematics.Scene
---@param input table
---@return table
local function completed(scene, input)
  local full = {}
  for name, values in pairs(scene.inputs) do
    full[name] = input[name] or false
    if type(values[1]) == "number" then full[name] = (input[name] or 0) + 0.0 end
  end
  return full
end

---@param scene kinematics.Scene
---@return table<integer, kinematics.LevelObject> by id
local function objectsOf(scene)
  local objects = {}
  for index, id in ipairs(scene.entities.objects) do
    objects[id] = scene.level.objects[index]
  end
  return objects
end

---@param scene kinematics.Scene
---@return { id: integer, kind: integer, isWanted: boolean }[]
local function listPickups(scene)
  local objects, pickups, kinds, count = objectsOf(scene), {}, {}, 0
  for id in scene.world:getTag(scene.tags.pickup):each() do
    local object = objects[id]
    local kind = object and object.class .. "/" .. object.name or ""
    if not kinds[kind] then
      kinds[kind], count = count, count + 1
    end
    pickups[#pickups + 1] = { id = id, kind = kinds[kind], isWanted = object ~= nil }
  end
  return pickups
end

---@private
---@param options kinematics.SolverOptions
---@param findsSoftlocks boolean
---@return kinematics.internal.SolverRequest
function Search:request(options, findsSoftlocks)
  local scene = self.scene
  local goal, status = goals.new(self.where, scene, options.goal), scene:getStatus()
  local actions, inputs = listActions(self.where, scene, options.inputs), {}
  for index, action in ipairs(actions) do
    inputs[index] = completed(scene, action.input)
  end
  local runs, order = stock.partsOf(scene)
  return {
    dimensions = scene.dimensions,
    player = scene.player,
    hasWon = status == "won",
    hasDied = status == "dead",
    dt = scene.dt,
    gravity = scene.controller.gravity,
    terminalVelocity = scene.controller.terminalVelocity,
    stepHeight = scene.controller.stepHeight,
    tileSize = scene.level.tileSize,
    bounds = boxes.forCore(scene.level.bounds, scene.dimensions),
    isStock = status == "playing" and isStock(scene),
    runs = status == "playing" and runs or nil,
    order = order,
    ctx = scene.ctx,
    ctxInput = scene.ctx.input,
    step = scene.step,
    actions = actions,
    inputs = inputs,
    places = goal.places,
    goalIsTouch = goal.isTouch,
    isGoal = goal.predicate,
    pickups = listPickups(scene),
    wantsPickups = options.pickups,
    findsSoftlocks = findsSoftlocks,
    maxTicks = options.maxTicks,
    maxMemory = options.maxMemory,
  }
end

--- Searches until there is an answer or the budget is spent.
---@param where string the public function that was called
---@param newScene fun(): kinematics.Scene
---@param options kinematics.SolverOptions with the defaults
---@param findsSoftlocks boolean
---@return kinematics.internal.Search
function Search.run(where, newScene, options, findsSoftlocks)
  local self, isTimeUp = setmetatable({ where = where, newScene = newScene }, Search), budget.watcher(options)
  self:prepareScene()
  local request = self:request(options, findsSoftlocks)
  self.inputs, self.solver = request.inputs, core.newSolver(self.scene.world, request)

  local ticks = 0
  repeat
    local progress = { passes = STAGES, maxTicks = options.maxTicks }
    local ending
    ending, progress.pass, ticks, progress.states, progress.memory, progress.solved =
      self.solver:run(ticks + budget.SLICE)
    progress.ticks = ticks
    if ending == "paused" and isTimeUp(progress) then ending = "seconds" end
    self.ending, self.progress = ending, progress
  until ending ~= "paused"
  self.findings = self.solver:findings()
  return self
end

--- The inputs that lead to a node of the findings, and the hash that they gave the search.
---@private
---@param node integer
---@param playOn integer ticks to add
---@return kinematics.internal.Branch
function Search:branchTo(node, playOn)
  local inputs = { self.prelude[1] }
  for _, action in ipairs(self.solver:visit(node)) do
    inputs[#inputs + 1] = self.inputs[action]
  end
  for _ = 1, playOn do
    inputs[#inputs + 1] = self.inputs[2] or self.inputs[1]
    self.scene.step(inputs[#inputs])
  end
  return { inputs = inputs, hash = self.scene.world:hash() }
end

--- Records the way to a node of the findings on a fresh scene. Raises unless it plays out the same there.
---@param node integer
---@return kinematics.Recording
---@return kinematics.SolverPoint[] route
---@return kinematics.Scene
function Search:record(node)
  local scene = self.newScene()
  local recording, route = proof.record(self.where, scene, self:branchTo(node, 0))
  return recording, route, scene
end

--- Raises if a sample of the search's branches shows that the scene keeps state outside its world. A stock scene has
--- nowhere to keep any.
function Search:replaySamples()
  if isStock(self.scene) then return end
  table.insert(self.findings.samples, 0) -- the start
  for _, node in ipairs(self.findings.samples) do
    proof.replay(self.where, self.newScene(), self:branchTo(node, PLAY_ON))
  end
end

--- The fields that every result has.
---@return table
function Search:summary()
  local findings, size, area = self.findings, self.findings.cellSize, {}
  for index, row in ipairs(findings.rows) do
    local box = { x = row.x * size, y = row.y * size, w = row.length * size, h = size }
    if self.scene.dimensions == 3 then
      box.x, box.y, box.z, box.d = box.x + box.w / 2, box.y + size / 2, (row.z + 0.5) * size, size
    end
    area[index] = box
  end
  return {
    area = area,
    exhausted = self.ending == "exhausted",
    resolution = findings.resolution,
    level = self.scene.level,
    ticks = self.progress.ticks,
    states = self.progress.states,
    memory = findings.peakMemory,
  }
end

--- The level's pickups that the search never touched.
---@return kinematics.LevelObject[]
function Search:unreached()
  local objects, unreached = objectsOf(self.scene), {}
  for index, id in ipairs(self.findings.unreached) do
    unreached[index] = objects[id]
  end
  return unreached
end

--- Frees the search's memory without waiting for the collector.
function Search:close() self.solver:close() end

return Search
