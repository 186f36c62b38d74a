--- Where a scene's player is.
local centre = require("kinematics.internal.picture.view").centre
local space = require("kinematics.internal.scene.space")

local player = {}

--- Nil once the game has destroyed the player.
---@param scene kinematics.Scene
---@return kinematics.LevelBox?
function player.box(scene)
  local x, y, z = scene.world:getStore(scene.defs.position):read(scene.player)
  local w, h, d = scene.world:getStore(scene.defs.shape):read(scene.player)
  return x and w and { x = x, y = y, z = z, w = w, h = h, d = d }
end

---@param scene kinematics.Scene
---@return kinematics.Point?
function player.centre(scene)
  local box = player.box(scene)
  return box and centre(box)
end

--- Puts one scene's player where the other's feet are, if it fits there, and gives it the other's motion.
---@param from kinematics.Scene
---@param to kinematics.Scene
---@return boolean fitted
function player.carryOver(from, to)
  local old, box = player.box(from), player.box(to)
  if not (old and box and from.dimensions == to.dimensions) then return false end
  if box.z then
    box.x, box.y, box.z = old.x, old.y + (box.h - old.h) / 2, old.z
  else
    box.x, box.y = old.x + (old.w - box.w) / 2, old.y + (old.h - box.h)
  end
  if not space[to.dimensions].fits(to.world, box) then return false end

  to.world:getStore(to.defs.position):set(to.player, { x = box.x, y = box.y, z = box.z })
  for _, def in ipairs { to.defs.velocity, to.defs.grounded } do
    local values = from.world:getStore(def):get(from.player)
    if values then to.world:getStore(def):set(to.player, values) end
  end
  return true
end

return player
