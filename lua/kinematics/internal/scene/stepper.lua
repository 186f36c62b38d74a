--- A scene's tick: checks the input, hands it to the systems and runs them.
local Controllers = require("kinematics.controllers")
local check = require("kinematics.internal.check")
local tables = require("kinematics.internal.tables")

local WHERE = "scene:step"
local NO_INPUT = {}

---@param scene kinematics.Scene
---@return fun(first: any, second: any): kinematics.SceneStatus
return function(scene)
  local world, scheduler, ctx, player = scene.world, scene.scheduler, scene.ctx, scene.player
  local statuses = world:getStore(scene.defs.status)
  local stockInputs = not scene.controller.run and world:getStore(Controllers.InputDef)
  local names, current = tables.sortedKeys(scene.inputs), ctx.input
  local idle = {} -- the value of each input when it is left out
  for name, values in pairs(scene.inputs) do
    idle[name] = type(values[1]) == "number" and 0.0
    current[name] = idle[name]
  end

  local function refuse(name, value)
    if idle[name] == nil then
      local format = "unknown input %s (the inputs are %s; the inputs option of Scene.new adds more)"
      check.fail(WHERE, format, check.describe(name), table.concat(names, ", "))
    end
    check.value(WHERE, "input " .. name, value, idle[name] and check.finite or check.boolean)
  end

  local function load(input)
    for index = 1, #names do
      local name = names[index]
      current[name] = idle[name]
    end
    for name, value in next, input do
      local kind = idle[name]
      if kind and type(value) == "number" and value - value == 0 then
        current[name] = value + 0.0 -- 1 and 1.0, or 0 and -0, are the same input and must give the same bits
      elseif kind == false and (value == true or value == false) then
        current[name] = value
      else
        refuse(name, value)
      end
    end
  end

  return function(first, second)
    local input = first
    if first == scene then input = second end
    if input == nil then input = NO_INPUT end
    if type(input) ~= "table" then check.value(WHERE, "input", input, check.table) end
    load(tables.withInherited(input, idle))

    -- A player that the game has destroyed has no status left.
    local status = statuses:read(player) or "dead"
    if status ~= "playing" then return status end

    if stockInputs then stockInputs:write(player, current.x, current.jump, current.down, current.z or 0) end
    scheduler:run(ctx)
    status = statuses:read(player)
    -- Input is not state: worlds that differ only in what was held last should be equal.
    if stockInputs and status then stockInputs:write(player, 0, false, false, 0) end
    return status or "dead"
  end
end
