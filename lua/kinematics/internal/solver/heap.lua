--- A priority queue of numbers: the lowest priority comes out first.
local floor = math.floor

---@class kinematics.internal.Heap
---@field size integer
---@field private items integer[]
---@field private priorities number[]
local Heap = {}
Heap.__index = Heap

---@return kinematics.internal.Heap
function Heap.new() return setmetatable({ size = 0, items = {}, priorities = {} }, Heap) end

---@param item integer
---@param priority number
function Heap:push(item, priority)
  local items, priorities, place = self.items, self.priorities, self.size + 1
  self.size = place
  while place > 1 do
    local above = floor(place / 2)
    if priorities[above] <= priority then break end
    items[place], priorities[place], place = items[above], priorities[above], above
  end
  items[place], priorities[place] = item, priority
end

---@return integer? item nil when there is none
---@return number? priority
function Heap:pop()
  local items, priorities, size = self.items, self.priorities, self.size - 1
  if size < 0 then return nil end
  self.size = size
  local first, lowest, item, priority = items[1], priorities[1], items[size + 1], priorities[size + 1]
  local place, below = 1, 2
  while below <= size do
    if below < size and priorities[below + 1] < priorities[below] then below = below + 1 end
    if priority <= priorities[below] then break end
    items[place], priorities[place], place, below = items[below], priorities[below], below, below * 2
  end
  items[place], priorities[place] = item, priority
  return first, lowest
end

return Heap
