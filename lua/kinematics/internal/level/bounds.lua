--- The box round a level.
local roles = require("kinematics.internal.level.roles")

local bounds = {}

local AXES = { { "x", "w" }, { "y", "h" }, { "z", "d" } }

--- Objects without a role are left out: a cloud far below the map should not put off the player's death.
---@param level kinematics.Level
---@param area? kinematics.LevelBox the map's own
---@return kinematics.LevelBox
function bounds.of(level, area)
  local before = level.dimensions == 3 and 0.5 or 0 -- the share of a box that lies before its position
  local result, roleOf = {}, roles.among(level.objects)
  for axis = 1, level.dimensions do
    local position, size = AXES[axis][1], AXES[axis][2]
    local low, high = math.huge, -math.huge
    local function reach(box)
      local from = before == 0 and box[position] or box[position] - box[size] * before
      local travel = box.move and box.move[position] or 0
      return from + math.min(travel, 0), from + box[size] + math.max(travel, 0)
    end
    if area then
      low, high = reach(area)
    end
    for _, solid in ipairs(level.solids) do
      local from, to = reach(solid)
      low, high = math.min(low, from), math.max(high, to)
    end
    for _, object in ipairs(level.objects) do
      local from, to = reach(object)
      if (from < low or to > high) and roleOf(object) then
        low, high = math.min(low, from), math.max(high, to)
      end
    end
    if low > high then
      low, high = 0, 0
    end
    result[position], result[size] = before == 0 and low or (low + high) / 2, high - low
  end
  return result
end

return bounds
