--- Sets of collected pickups. Equal sets are one table, so they compare and serve as keys as they are.

---@class kinematics.internal.Bag
---@field number integer in order of first sight
---@field size integer
---@field kinds integer equal for bags that hold the same classes and names, however many of each
---@field left integer how many entities had the pickup tag when it was seen
---@field holds table<integer, true> by index among the pickups
---@field covers table<kinematics.internal.Bag, boolean> whether it holds all that another does

---@class kinematics.internal.Bags
---@field count integer of the bags so far
---@field bytes integer about what they take
---@field private tag kinematics.Tag
---@field private pickups { id: integer, object?: kinematics.LevelObject, reached?: true }[]
---@field private known table<string, kinematics.internal.Bag>
---@field private kinds table<string, integer>
local Bags = {}
Bags.__index = Bags

local BAG_BYTES, PICKUP_BYTES = 800, 40

local lazyCovers = {
  __index = function(covers, other)
    local answer = true
    for index in pairs(other.holds) do
      answer = answer and covers.holds[index] or false
    end
    covers[other] = answer
    return answer
  end,
}

---@param scene kinematics.Scene at its start
---@return kinematics.internal.Bags
function Bags.new(scene)
  local tag, objects, pickups = scene.world:getTag(scene.tags.pickup), {}, {}
  for id, object in scene:each() do
    objects[id] = object
  end
  for id in tag:each() do
    pickups[#pickups + 1] = { id = id, object = objects[id] }
  end
  return setmetatable({ count = 0, bytes = 0, tag = tag, pickups = pickups, known = {}, kinds = {} }, Bags)
end

--- The bag of the world as it is now. Its pickups count as reached from then on.
---@return kinematics.internal.Bag
function Bags:current()
  local left = self.tag:count()
  local holds, indices, kinds, hasKind = {}, {}, {}, {}
  for index, pickup in ipairs(self.pickups) do
    if not self.tag:has(pickup.id) then
      holds[index], indices[#indices + 1], pickup.reached = true, index, true
      local kind = pickup.object and pickup.object.class .. "/" .. pickup.object.name or ""
      if not hasKind[kind] then
        kinds[#kinds + 1], hasKind[kind] = kind, true
      end
    end
  end

  local name = left .. ":" .. table.concat(indices, " ")
  if not self.known[name] then
    table.sort(kinds)
    local kind = table.concat(kinds, "\n")
    self.count, self.bytes = self.count + 1, self.bytes + BAG_BYTES + #indices * PICKUP_BYTES
    self.kinds[kind] = self.kinds[kind] or self.count
    local covers = setmetatable({ holds = holds }, lazyCovers)
    self.known[name] =
      { number = self.count, size = #indices, kinds = self.kinds[kind], left = left, holds = holds, covers = covers }
  end
  return self.known[name]
end

--- The level's pickups that no bag has held.
---@return kinematics.LevelObject[]
---@return integer[] ids
function Bags:unreached()
  local objects, ids = {}, {}
  for _, pickup in ipairs(self.pickups) do
    if pickup.object and not pickup.reached then
      objects[#objects + 1], ids[#ids + 1] = pickup.object, pickup.id
    end
  end
  return objects, ids
end

return Bags
