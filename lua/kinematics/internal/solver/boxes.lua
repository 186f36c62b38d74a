--- Centres of boxes, in 2D and 3D.
local boxes = {}

--- The centre of a box as a level gives it.
---@param box kinematics.LevelBox
---@return kinematics.SolverPoint
function boxes.centreOf(box)
  if box.z then return { x = box.x, y = box.y, z = box.z } end
  return { x = box.x + box.w / 2, y = box.y + box.h / 2 }
end

--- A function that gives the player's centre, or nil once the game has destroyed the player.
---@param scene kinematics.Scene
---@return fun(): kinematics.SolverPoint?
function boxes.playerLocator(scene)
  local positions, shapes = scene.world:getStore(scene.defs.position), scene.world:getStore(scene.defs.shape)
  return function()
    local x, y, z = positions:read(scene.player)
    local w, h = shapes:read(scene.player)
    return x and boxes.centreOf { x = x, y = y, z = z, w = w or 0, h = h or 0 }
  end
end

--- A box as the C core takes it. With no size it is a point.
---@param box kinematics.SolverBox|kinematics.LevelBox
---@param dimensions 2|3
---@return table
function boxes.forCore(box, dimensions)
  local w, h, d = box.w or 0, box.h or 0, box.d or 0
  if dimensions == 2 then return { x = box.x, y = box.y, w = w, h = h } end
  return { center = { x = box.x, y = box.y, z = box.z }, half = { x = w / 2, y = h / 2, z = d / 2 } }
end

return boxes
