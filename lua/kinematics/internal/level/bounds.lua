--- The box round a level.
local paths = require("kinematics.internal.level.paths")
local roles = require("kinematics.internal.level.roles")
local terrain = require("kinematics.internal.level.terrain")

local bounds = {}

local AXES = { { "x", "w" }, { "y", "h" }, { "z", "d" } }
local NONE = {}

--- Objects without a role are left out: a cloud far below the map should not put off the player's death.
---@param level kinematics.Level
---@param area? kinematics.LevelBox the map's own, which holds the solid cells of its grids
---@return kinematics.LevelBox
function bounds.of(level, area)
  local before = level.dimensions == 3 and 0.5 or 0 -- the share of a box that lies before its position
  local result, roleOf = {}, roles.among(level.objects)
  local frames = { area }
  for _, grid in ipairs(not area and level.grids or NONE) do
    frames[#frames + 1] = terrain.isSolid(grid) and terrain.boxOf(grid) or nil
  end
  for axis = 1, level.dimensions do
    local position, size = AXES[axis][1], AXES[axis][2]
    local low, high = math.huge, -math.huge
    local function reach(box)
      local from = before == 0 and box[position] or box[position] - box[size] * before
      local least, most = 0, 0
      for _, stop in ipairs(box.move and paths.stops(box.move) or NONE) do
        least, most = math.min(least, stop[position]), math.max(most, stop[position])
      end
      return from + least, from + box[size] + most
    end
    for _, boxes in ipairs { frames, level.solids, level.meshes } do
      for _, box in ipairs(boxes) do
        local from, to = reach(box)
        low, high = math.min(low, from), math.max(high, to)
      end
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
