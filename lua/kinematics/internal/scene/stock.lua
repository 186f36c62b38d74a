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

--- The four `run` functions, if a tick of the scene calls them and nothing else. C can then step it by itself: see
--- kinCheckScene in csrc/lua/scene_run.h. The functions are compared, since a game may reuse the systems' names.
---@param scene kinematics.Scene
---@return function[]?
function stock.runsOf(scene)
  local runs, ctx = runsByScene[scene], scene.ctx
  if not runs or scene.step ~= stepByScene[scene] or ctx.world ~= scene.world or ctx.dt ~= scene.dt then return nil end
  local systems = scheduler.systemsOf(scene.scheduler)
  if #systems ~= #runs then return nil end
  for index, system in ipairs(systems) do
    if system.run ~= runs[index] or system.init then return nil end
  end
  return runs
end

return stock
