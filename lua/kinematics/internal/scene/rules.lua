--- Collecting, winning and dying.
local K = require("kinematics")
local space = require("kinematics.internal.scene.space")

--- One system, which runs after the kinematics system. Death has the last word: a goal reached in a hazard is not won.
---@param scene kinematics.Scene
---@param kinematicsName string
---@return kinematics.System
return function(scene, kinematicsName)
  local world, defs, tags, player, here = scene.world, scene.defs, scene.tags, scene.player, space[scene.dimensions]
  local statuses, contacts = world:getStore(defs.status), world:getStore(K.ContactsDef)
  local positions, shapes = world:getStore(defs.position), world:getStore(defs.shape)
  local pickups, collected = world:getTag(tags.pickup), world:getTag(tags.collected)

  -- Swept, so that a fast fall cannot skip a thin hazard.
  local function onTouch(name, handler)
    local options = { name = "kinematics.scene." .. name, a = tags.player, b = tags[name], swept = true }
    options.onEnter, options.onStay = handler, handler
    return here.makeTrigger(options).run
  end
  local collect = onTouch("pickup", function(_, _, id)
    pickups:delete(id)
    collected:add(id)
  end)
  local win = onTouch("goal", function() statuses:write(player, "won") end)
  local harm = onTouch("hazard", function() statuses:write(player, "dead") end)

  -- Heights are measured upward, whichever way y points.
  local bounds = scene.level.bounds
  local lowest = here.up * bounds.y - (1 - here.before) * bounds.h

  local function isLost()
    local _, y = positions:read(player)
    local _, height = shapes:read(player)
    local _, _, crushed = contacts:read(player)
    return crushed or here.up * y + here.before * height < lowest
  end

  return {
    name = "rules",
    runAfter = { kinematicsName },
    run = function(ctx)
      if not statuses:has(player) then return end
      collect(ctx)
      win(ctx)
      harm(ctx)
      if isLost() then statuses:write(player, "dead") end
    end,
  }
end
