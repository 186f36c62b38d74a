--- One kind of box for both 2D and 3D: a centre and half extents, with a z of 0 in 2D.
local abs, max, sqrt = math.abs, math.max, math.sqrt

local boxes = {}

---@class kinematics.internal.Box
---@field x number
---@field y number
---@field z number
---@field halfX number
---@field halfY number
---@field halfZ number

---@param dimensions 2|3
---@param box kinematics.SolverBox|kinematics.LevelBox
---@return kinematics.internal.Box
function boxes.fromLevel(dimensions, box)
  local halfX, halfY, halfZ = (box.w or 0) / 2, (box.h or 0) / 2, (box.d or 0) / 2
  if dimensions == 3 then return { x = box.x, y = box.y, z = box.z, halfX = halfX, halfY = halfY, halfZ = halfZ } end
  return { x = box.x + halfX, y = box.y + halfY, z = 0, halfX = halfX, halfY = halfY, halfZ = 0 }
end

--- A function that gives an entity's centre and half extents as they are now, or nothing when it has no position.
---@param scene kinematics.Scene
---@return fun(id: integer): number, number, number, number, number, number
function boxes.reader(scene)
  local positions, shapes = scene.world:getStore(scene.defs.position), scene.world:getStore(scene.defs.shape)
  return function(id)
    local x, y, z = positions:read(id)
    if not x then return end ---@diagnostic disable-line: missing-return-value
    local w, h, d = shapes:read(id)
    if not w then return x, y, z or 0, 0, 0, 0 end
    if z then return x, y, z, w / 2, h / 2, d / 2 end
    return x + w / 2, y + h / 2, 0, w / 2, h / 2, 0
  end
end

--- A function that gives the player's centre, or nil once the game has destroyed the player.
---@param scene kinematics.Scene
---@return fun(): kinematics.SolverPoint?
function boxes.playerLocator(scene)
  local read = boxes.reader(scene)
  return function()
    local x, y, z = read(scene.player)
    return x and { x = x, y = y, z = scene.dimensions == 3 and z or nil }
  end
end

--- The boxes of those entities that have a position.
---@param scene kinematics.Scene
---@param ids integer[]
---@return kinematics.internal.Box[]
function boxes.ofEntities(scene, ids)
  local read, list = boxes.reader(scene), {}
  for _, id in ipairs(ids) do
    local x, y, z, halfX, halfY, halfZ = read(id)
    list[#list + 1] = x and { x = x, y = y, z = z, halfX = halfX, halfY = halfY, halfZ = halfZ } or nil
  end
  return list
end

--- The distance from `box` to another, which is 0 when they touch.
---@param box kinematics.internal.Box
---@return number
function boxes.gap(box, x, y, z, halfX, halfY, halfZ)
  local gapX = max(0.0, abs(x - box.x) - halfX - box.halfX)
  local gapY = max(0.0, abs(y - box.y) - halfY - box.halfY)
  local gapZ = max(0.0, abs(z - box.z) - halfZ - box.halfZ)
  return sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ)
end

return boxes
