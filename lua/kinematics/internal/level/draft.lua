--- A level while a reader fills it in.
local Budget = require("kinematics.internal.level.budget")
local bounds = require("kinematics.internal.level.bounds")
local casting = require("kinematics.internal.level.casting")
local decimal = require("kinematics.internal.text.decimal")
local refusal = require("kinematics.internal.level.refusal")
local tables = require("kinematics.internal.tables")
local terrain = require("kinematics.internal.level.terrain")

local MOST_WARNINGS = 200

---@class kinematics.internal.Draft
---@field level kinematics.Level
---@field budget kinematics.internal.Budget
---@field options kinematics.LevelOptions
---@field classes boolean whether solids keep their class and properties
---@field room? string the room of a world that is being worked on
---@field firstRoom? string the one that the player should start in
---@field private warned table<string, true>
---@field private unsaid integer
local Draft = {}
Draft.__index = Draft

---@param budget kinematics.internal.Budget
---@param options kinematics.LevelOptions
---@return kinematics.internal.Draft
function Draft.new(budget, options)
  local level = { dimensions = 2, solids = {}, objects = {}, layers = {}, warnings = {}, properties = {} }
  level.grids = options.tiles and {} or nil
  local draft = { level = level, budget = budget, options = options, warned = {}, unsaid = 0 }
  draft.classes = options.classes == true or options.tiles == true
  return setmetatable(draft, Draft)
end

---@param format string
---@param ... any
function Draft:warn(format, ...)
  local warning, warnings = decimal.format(format, ...), self.level.warnings
  if self.room then warning = ("room %s: %s"):format(refusal.quote(self.room), warning) end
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

---@private
---@param model table a piece's solid or object
---@return table
function Draft:moved(model, x, y, w, h, z, d)
  local box = { x = model.x + x, y = model.y + y, w = model.w + w, h = model.h + h }
  if z then
    box.z, box.d = model.z + z, model.d + d
  end
  for key, value in next, model do
    if key == "properties" or (key == "move" and value.points) then
      box[key] = self:copy(value)
    elseif type(value) == "table" then
      box[key] = tables.copy(value) -- these are small and flat, so they need no budget
    elseif box[key] == nil then
      box[key] = value
    end
  end
  return terrain.centred(box)
end

--- Adds a copy of a piece's object and solids, moved by `x, y, z` and grown by `w, h, d`.
---@param piece kinematics.internal.Piece
---@param x number
---@param y number
---@param w number
---@param h number
---@param z? number
---@param d? number
function Draft:place(piece, x, y, w, h, z, d)
  local solids, objects = self.level.solids, self.level.objects
  if piece.object then
    self.budget:spend("boxes", #piece.solids) -- merging has paid for one box only
    objects[#objects + 1] = self:moved(piece.object, x, y, w, h, z, d)
  end
  for _, model in ipairs(piece.solids) do
    local solid = self:moved(model, x, y, w, h, z, d)
    solid.object, solids[#solids + 1] = piece.object and #objects, solid
  end
end

---@private
---@return string
function Draft:layerNames()
  local names, listed = {}, {}
  for _, layer in ipairs(self.level.layers) do
    names[#names + 1], listed[layer.name] = not (layer.room and listed[layer.name]) and layer.name or nil, true
  end
  return refusal.list(names)
end

---@param area? kinematics.LevelBox the map's own
---@return kinematics.Level
function Draft:finish(area)
  local level, warnings = self.level, self.level.warnings
  casting.apply(self)
  level.bounds = bounds.of(level, area)
  for _, extent in pairs(level.bounds) do
    if math.abs(extent) > 2 * Budget.COORDINATE or extent ~= extent then
      refusal.raise("the level is too large: the limit is 2e9 across")
    end
  end
  if self.unsaid > 0 then warnings[#warnings + 1] = ("and %d more warnings"):format(self.unsaid) end
  if not terrain.hasSolids(level) then
    local advice = (level.format == "tiled" or level.format == "ldtk") and "; say what is with the solid option" or ""
    table.insert(warnings, 1, ("nothing is solid%s (the layers are: %s)"):format(advice, self:layerNames()))
  end
  return level
end

return Draft
