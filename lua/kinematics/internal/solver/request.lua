--- Describes a scene and a question about it to the search in C.
local boxes = require("kinematics.internal.solver.boxes")
local goals = require("kinematics.internal.solver.goal")
local listActions = require("kinematics.internal.solver.actions")
local stock = require("kinematics.internal.scene.stock")

local STOCK_INPUTS = { x = true, z = true, jump = true, down = true }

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
---@return { id: integer, kind: integer, object?: kinematics.LevelObject }[]
local function listPickups(scene)
  local objects, pickups, kinds, count = {}, {}, {}, 0
  for id, object in scene:each() do
    objects[id] = object
  end
  for id in scene.world:getTag(scene.tags.pickup):each() do
    local object = objects[id]
    local kind = object and object.class .. "/" .. object.name or ""
    if not kinds[kind] then
      kinds[kind], count = count, count + 1
    end
    pickups[#pickups + 1] = { id = id, kind = kinds[kind], object = object }
  end
  return pickups
end

---@param where string the public function that was called
---@param scene kinematics.Scene at its start, with every `init` run
---@param options kinematics.SolverOptions
---@param findsSoftlocks boolean
---@param deadline number by `os.clock`
---@return kinematics.internal.SolverRequest
return function(where, scene, options, findsSoftlocks, deadline)
  local goal, status = goals.new(where, scene, options.goal), scene:getStatus()
  local actions, inputs = listActions(where, scene, options.inputs), {}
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
    deadline = deadline,
  }
end
