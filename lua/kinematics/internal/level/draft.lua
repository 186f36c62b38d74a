--- A level while a reader fills it in.
local Budget = require("kinematics.internal.level.budget")
local bounds = require("kinematics.internal.level.bounds")
local refusal = require("kinematics.internal.level.refusal")
local tables = require("kinematics.internal.tables")

local MOST_WARNINGS = 200

---@class kinematics.internal.Draft
---@field level kinematics.Level
---@field budget kinematics.internal.Budget
---@field private warned table<string, true>
---@field private unsaid integer
local Draft = {}
Draft.__index = Draft

---@param budget kinematics.internal.Budget
---@return kinematics.internal.Draft
function Draft.new(budget)
  local level = { dimensions = 2, solids = {}, objects = {}, layers = {}, warnings = {}, properties = {} }
  return setmetatable({ level = level, budget = budget, warned = {}, unsaid = 0 }, Draft)
end

---@param format string
---@param ... any
function Draft:warn(format, ...)
  local warning, warnings = format:format(...), self.level.warnings
  if self.warned[warning] then return end
  self.warned[warning] = true
  if #warnings < MOST_WARNINGS then
    warnings[#warnings + 1] = warning
  else
    self.unsaid = self.unsaid + 1
  end
end

--- A deep copy, so that changing one object of a level never changes another. Later sources win.
---@param ... table
---@return table
function Draft:copy(...)
  local function copyInto(result, source, depth)
    Budget.checkDepth(depth)
    for key, value in next, source do
      self.budget:spend("steps", 1)
      result[key] = type(value) == "table" and copyInto({}, value, depth + 1) or value
    end
    return result
  end
  local result = {}
  for index = 1, select("#", ...) do
    copyInto(result, select(index, ...), 1)
  end
  return result
end

--- Adds a copy of a piece's solid or object, moved to `x, y` and grown by `w, h`.
---@param piece kinematics.internal.Piece
---@param x number
---@param y number
---@param w number
---@param h number
---@return kinematics.LevelBox
function Draft:place(piece, x, y, w, h)
  local model = piece.solid or piece.object --[[@as table]]
  local box = { x = model.x + x, y = model.y + y, w = model.w + w, h = model.h + h }
  for key, value in next, model do
    if key == "properties" then
      box[key] = self:copy(value)
    elseif type(value) == "table" then
      box[key] = tables.copy(value) -- a slope or a move: small and flat, so they need no budget
    elseif box[key] == nil then
      box[key] = value
    end
  end
  local list = piece.solid and self.level.solids or self.level.objects
  list[#list + 1] = box
  return box
end

---@return string
function Draft:layerNames()
  local names = {}
  for index, layer in ipairs(self.level.layers) do
    names[index] = layer.name
  end
  return refusal.list(names)
end

---@param area? kinematics.LevelBox the map's own
---@return kinematics.Level
function Draft:finish(area)
  local level, warnings = self.level, self.level.warnings
  level.bounds = bounds.of(level, area)
  for _, extent in pairs(level.bounds) do
    if math.abs(extent) > 2 * Budget.COORDINATE then
      refusal.raise("the level is too large: the limit is 2e9 across")
    end
  end
  if self.unsaid > 0 then warnings[#warnings + 1] = ("and %d more warnings"):format(self.unsaid) end
  if #level.solids == 0 then
    local advice = (level.format == "tiled" or level.format == "ldtk") and "; say what is with the solid option" or ""
    table.insert(warnings, 1, ("nothing is solid%s (the layers are: %s)"):format(advice, self:layerNames()))
  end
  return level
end

return Draft
