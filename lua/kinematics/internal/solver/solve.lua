--- Checks a request, searches, and replays what was found before saying so.
local Search = require("kinematics.internal.solver.search")
local check = require("kinematics.internal.check")
local goals = require("kinematics.internal.solver.goal")
local listActions = require("kinematics.internal.solver.actions")
local proof = require("kinematics.internal.solver.proof")
local report = require("kinematics.internal.solver.report")
local sceneSource = require("kinematics.internal.solver.subject")
local settings = require("kinematics.internal.solver.settings")

local PLAY_ON = 30

--- A system's `init` runs on its first tick, and a restore does not make it run again. So when the first tick cannot
--- be repeated, the search starts after it.
---@param where string
---@param newScene fun(): kinematics.Scene
---@param input table
---@return kinematics.Scene
---@return table[] prelude the inputs that it has been given
local function prepare(where, newScene, input)
  local scene, twin = newScene(), newScene()
  local world = scene.world
  if world:hash() ~= twin.world:hash() then proof.refuse(where, "two fresh scenes differ from the start") end

  local start = world:snapshot()
  scene.step(input)
  local hash = world:hash()
  world:restore(start)
  if pcall(scene.step, input) and world:hash() == hash then
    world:restore(start)
    return scene, {}
  end
  twin.step(input)
  return twin, { input }
end

---@param search kinematics.internal.Search
---@param prelude table[]
---@param mark kinematics.internal.Mark
---@param more? integer ticks to play on for: a scene that was spoilt later on still has sound snapshots
---@return kinematics.internal.Branch
local function branchOf(search, prelude, mark, more)
  local inputs = mark.tree:inputsTo(mark.node)
  for index, input in ipairs(prelude) do
    table.insert(inputs, index, input)
  end
  search.scene.world:restore(mark.snapshot)
  for _ = 1, more or 0 do
    inputs[#inputs + 1] = search.actions[math.min(2, #search.actions)].input
    search.scene.step(inputs[#inputs])
  end
  return { inputs = inputs, hash = search.scene.world:hash() }
end

---@param search kinematics.internal.Search
---@return kinematics.SolverResolution
local function resolutionOf(search)
  local resolution, unit = search.resolution, search.unit
  return {
    position = resolution.air * unit,
    groundPosition = resolution.ground * unit,
    speed = resolution.speed * unit,
    ticks = resolution.airTicks,
    groundTicks = resolution.groundTicks,
    ignored = search.census.ignored,
  }
end

---@param where string the public function that was called
---@param subject kinematics.SolverSubject
---@param given? kinematics.SolverOptions
---@return kinematics.SolverResult
return function(where, subject, given)
  local options = settings.withDefaults(check.options(where, given, settings.rules))
  local newScene = sceneSource(where, subject)
  local scene, prelude = prepare(where, newScene, {})
  local goal = goals.new(where, scene, options.goal)
  local search = Search.new(scene, goal, listActions(where, scene, options.inputs), options)
  search:run()

  local result = {
    status = search.solution and "solved" or search.exhausted and "not found" or "out of budget",
    area = search.area:toBoxes(scene.dimensions),
    unreached = search.bags:unreached(),
    exhausted = search.exhausted,
    resolution = resolutionOf(search),
    level = scene.level,
    ticks = search.ticks,
    states = search.states,
    memory = search.memory,
  }
  local fresh = newScene()
  if search.solution then
    local freshGoal = goals.new(where, fresh, options.goal)
    result.recording, result.route = proof.record(where, fresh, branchOf(search, prelude, search.solution))
    if not freshGoal.isMet(fresh:getStatus()) then proof.refuse(where, "the goal is not met on a fresh scene") end
  else
    result.attempt, result.route = proof.record(where, fresh, branchOf(search, prelude, search.nearest))
    local last = result.route[#result.route]
    if #goal.places > 0 then
      result.nearest = { x = last.x, y = last.y, z = last.z, distance = search:gapToGoal(), tick = #result.route - 1 }
    end
    for _, mark in ipairs(search.samples) do
      proof.replay(where, newScene(), branchOf(search, prelude, mark, PLAY_ON))
    end
  end
  result.message = report.message(result, search.spent)
  return result
end
