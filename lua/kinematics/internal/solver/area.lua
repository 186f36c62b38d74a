--- The cells that the player's centre has been in.
local sortedKeys = require("kinematics.internal.tables").sortedKeys

local floor = math.floor

---@class kinematics.internal.Area
---@field private size number of a cell
---@field private rows table<integer, table<integer, table<integer, true>>> by z, y and x
local Area = {}
Area.__index = Area

---@param size number of a cell
---@return kinematics.internal.Area
function Area.new(size) return setmetatable({ size = size, rows = {} }, Area) end

function Area:add(x, y, z)
  local size, rows = self.size, self.rows
  x, y, z = floor(x / size), floor(y / size), floor(z / size)
  if not rows[z] then rows[z] = {} end
  if not rows[z][y] then rows[z][y] = {} end
  rows[z][y][x] = true
end

--- One box for each run of cells along x.
---@param dimensions 2|3
---@return kinematics.LevelBox[]
function Area:toBoxes(dimensions)
  local size, list = self.size, {}
  local function add(from, to, y, z)
    local box = { x = from * size, y = y * size, w = (to - from + 1) * size, h = size }
    if dimensions == 3 then
      box.x, box.y, box.z, box.d = box.x + box.w / 2, box.y + size / 2, (z + 0.5) * size, size
    end
    list[#list + 1] = box
  end
  for _, z in ipairs(sortedKeys(self.rows)) do
    for _, y in ipairs(sortedKeys(self.rows[z])) do
      local row, from = self.rows[z][y], nil
      for _, x in ipairs(sortedKeys(row)) do
        if not row[x - 1] then from = x end
        if not row[x + 1] then add(from, x, y, z) end
      end
    end
  end
  return list
end

return Area
