--- One search of a scene. The searching itself is done in C, by csrc/solver.
local core = require("kinematics.core")
local newRequest = require("kinematics.internal.solver.request")
local proof = require("kinematics.internal.solver.proof")
local settings = require("kinematics.internal.solver.settings")

local STAGES = 3
--- In ticks: how long a sample is played on for. A scene that was spoilt later on still has sound snapshots.
local PLAY_ON = 30

---@alias kinematics.internal.SearchEnd "done"|"exhausted"|"ticks"|"memory"|"seconds"

---@class kinematics.internal.Search
---@field scene kinematics.Scene
---@field ending kinematics.internal.SearchEnd
---@field findings kinematics.internal.Findings
---@field private ticks integer
---@field private states integer
---@field private where string
---@field private newScene fun(): kinematics.Scene
---@field private prelude table[] the inputs that the scene was given before the search
---@field private start kinematics.Snapshot kept, so that the count of memory does not depend on the collector
---@field private request kinematics.internal.SolverRequest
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
  local idle = {} ---@type table
  scene.step(idle)
  local hash = world:hash()
  world:restore(self.start)
  if pcall(scene.step, idle) and world:hash() == hash then
    world:restore(self.start)
    self.scene, self.prelude = scene, {}
  else
    twin.step(idle)
    self.scene, self.prelude = twin, { idle }
  end
end

--- Searches until there is an answer or the budget is spent.
---@param where string the public function that was called
---@param newScene fun(): kinematics.Scene
---@param options kinematics.SolverOptions with the defaults
---@param findsSoftlocks boolean
---@return kinematics.internal.Search
function Search.run(where, newScene, options, findsSoftlocks)
  local self, deadline = setmetatable({ where = where, newScene = newScene }, Search), os.clock() + options.maxSeconds
  self:prepareScene()
  self.request = newRequest(where, self.scene, options, findsSoftlocks, deadline)
  self.solver = core.newSolver(self.scene.world, self.request)

  self.ticks = 0
  repeat
    local ending, pass, ticks, states, memory, solved = self.solver:run(self.ticks + settings.PROGRESS_EVERY)
    self.ticks, self.states = ticks, states
    if ending ~= "paused" then
      ---@cast ending kinematics.internal.SearchEnd
      self.ending = ending == "ticks" and ticks < options.maxTicks and "seconds" or ending
    elseif options.onProgress then
      local progress = { pass = pass, passes = STAGES, ticks = ticks, maxTicks = options.maxTicks }
      progress.states, progress.memory, progress.solved = states, memory, solved
      options.onProgress(progress)
    end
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
  local inputs, ofAction = { self.prelude[1] }, self.request.inputs
  for _, action in ipairs(self.solver:visit(node)) do
    inputs[#inputs + 1] = ofAction[action]
  end
  for _ = 1, playOn do
    inputs[#inputs + 1] = ofAction[2] or ofAction[1]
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
  if self.request.isStock then return end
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
    ticks = self.ticks,
    states = self.states,
    memory = findings.peakMemory,
  }
end

--- The level's pickups that the search never touched.
---@return kinematics.LevelObject[]
function Search:unreached()
  local unreached = {}
  for index, number in ipairs(self.findings.unreached) do
    unreached[index] = self.request.pickups[number].object
  end
  return unreached
end

--- Frees the search's memory without waiting for the collector.
function Search:close() self.solver:close() end

return Search
