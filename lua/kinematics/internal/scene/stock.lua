--- The systems that a scene is built with, and whether it still runs just those.
local core = require("kinematics.core")
local scheduler = require("kinematics.internal.engine.scheduler")
local shared = require("kinematics.internal.engine.space")
local space = require("kinematics.internal.scene.space")

local stock = {}

--- For each scene with the stock controller, its four `run` functions in order. None of them refers to the scene.
---@type table<kinematics.Scene, function[]>
local runsByScene = setmetatable({}, { __mode = "k" })

--- The `step` that each scene was built with. It refers to its scene, so LuaJIT needs the values to be weak too.
local stepByScene = setmetatable({}, { __mode = "kv" })

--- Adds the controller, the movers, the kinematics system and the rules to a scene's scheduler.
---@param scene kinematics.Scene
---@param controller kinematics.System
---@param kinematics kinematics.System
function stock.addSystems(scene, controller, kinematics)
  local dimensions, bounds = scene.dimensions, scene.level.bounds
  local movers = shared.makeMovers(dimensions, scene.dt, kinematics.name)

  -- The level's bottom is measured upward, whichever way y points.
  local lowest = space[dimensions].up * bounds.y - (1 - space[dimensions].before) * bounds.h
  local rules = { name = "rules", runAfter = { kinematics.name } }
  rules.run = core.newRulesRun("Scene.new", dimensions, rules, { player = scene.player, lowest = lowest })

  scene.scheduler:add(controller):add(movers):add(kinematics):add(rules)
  if not scene.controller.run then runsByScene[scene] = { controller.run, movers.run, kinematics.run, rules.run } end
  stepByScene[scene] = scene.step
end

--- What C needs to step a scene by itself: see kinCheckScene in csrc/lua/scene_run.h. There is nothing for a scene with
--- a controller or a `step` of the game's own.
---@param scene kinematics.Scene
---@return function[]? runs the four that the scene was built with
---@return function[]? order those that a tick calls now, once every `init` has run
function stock.partsOf(scene)
  local runs, order = runsByScene[scene], {}
  if not runs or scene.step ~= stepByScene[scene] or scene.ctx.world ~= scene.world then return nil end
  for index, system in ipairs(scheduler.systemsOf(scene.scheduler)) do
    order[index] = system.run
  end
  return runs, order
end

--- The four `run` functions, if a tick of the scene calls them and nothing else. The functions are compared, since a
--- game may reuse the systems' names.
---@param scene kinematics.Scene
---@return function[]?
function stock.runsOf(scene)
  local runs = stock.partsOf(scene)
  if not runs or scene.ctx.dt ~= scene.dt then return nil end
  local systems = scheduler.systemsOf(scene.scheduler)
  if #systems ~= #runs then return nil end
  for index, system in ipairs(systems) do
    if system.run ~= runs[index] or system.init then return nil end
  end
  return runs
end

return stock
