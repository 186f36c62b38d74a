--- Follows the player through one view of a level.
local centre = require("kinematics.internal.picture.view").centre

--- In pixels for a tile. A level is shown whole if its tiles can be this large, and scrolls if not.
local MIN_TILE, MAX_TILE = 20, 48
--- In seconds: the time in which the camera makes up about two thirds of its lag.
local LAG = 0.12

---@class kinematics.internal.Camera
---@field view kinematics.internal.View
---@field u? number with `v`, the place in the middle of the panel
---@field v number
---@field scale number pixels in a world unit
local Camera = {}
Camera.__index = Camera

---@param view kinematics.internal.View
---@return kinematics.internal.Camera
function Camera.new(view) return setmetatable({ view = view }, Camera) end

--- The middle, along one axis, that keeps the player in sight and shows no more beyond the level than it must.
---@param player number
---@param from number where the level begins
---@param length number of the level
---@param span number of the panel
---@return number
local function middleOf(player, from, length, span)
  local middle = length <= span and from + length / 2
    or math.max(from + span / 2, math.min(player, from + length - span / 2))
  return math.max(player - span * 0.45, math.min(middle, player + span * 0.45))
end

--- The pixels in a world unit at which a panel shows the level best.
---@param level kinematics.Level
---@param width number in pixels
---@param height number
---@return number
function Camera:fittingScale(level, width, height)
  local _, _, w, h = self.view:box(level.bounds)
  local tile = level.tileSize
  local fitting = math.floor(math.min(width / (w + 2 * tile), height / (h + 2 * tile)) * tile)
  return math.max(MIN_TILE, math.min(fitting, MAX_TILE)) / tile
end

---@param level kinematics.Level
---@param player? kinematics.LevelBox
---@param width number of the panel, in pixels
---@param height number
---@param seconds number since the last call
function Camera:follow(level, player, width, height, seconds)
  local left, top, w, h = self.view:box(level.bounds)
  local tile, across, down = level.tileSize, width / self.scale, height / self.scale
  local u, v = self.view:point(centre(player or level.bounds))
  local wantedU, wantedV = middleOf(u, left - tile, w + 2 * tile, across), middleOf(v, top - tile, h + 2 * tile, down)
  -- After a restart or a long fall the camera jumps, rather than leave the player out of sight.
  local lost = not self.u or math.abs(u - self.u) > across / 2 or math.abs(v - self.v) > down / 2
  if lost then
    self.u, self.v = wantedU, wantedV
  end
  local share = 1 - math.exp(-seconds / LAG)
  self.u, self.v = self.u + (wantedU - self.u) * share, self.v + (wantedV - self.v) * share
end

return Camera
