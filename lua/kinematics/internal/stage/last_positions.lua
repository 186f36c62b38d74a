--- Where the bodies and movers were before the last tick, for drawing them between two ticks.
---@class kinematics.internal.LastPositions
---@field private query kinematics.Query
---@field private positionDef kinematics.Definition
---@field private ids kinematics.Id[]
---@field private columns { x: number[], y: number[], z: number[]? } in the order of `ids`
---@field private rowOf table<kinematics.Id, integer> it may be out of date
---@field private isIndexed boolean
local LastPositions = {}
LastPositions.__index = LastPositions

--- Takes note of where everything is now.
function LastPositions:record()
  self.query:ids(self.ids)
  for axis, column in pairs(self.columns) do
    self.query:readColumn(self.positionDef, axis, column)
  end
  self.isIndexed = false
end

--- The rows seldom change from tick to tick, so they are looked up again only when one has.
---@private
---@param id kinematics.Id
---@return integer?
function LastPositions:find(id)
  if self.ids[self.rowOf[id]] ~= id and not self.isIndexed then
    for other in pairs(self.rowOf) do
      self.rowOf[other] = nil
    end
    for row, other in ipairs(self.ids) do
      self.rowOf[other] = row
    end
    self.isIndexed = true
  end
  return self.rowOf[id]
end

--- The place that lies `alpha` of the way from where an entity was to where it is.
---@param id kinematics.Id
---@param alpha number from 0 to 1
---@param ... number its position now
---@return number ...
function LastPositions:blend(id, alpha, ...)
  local row, columns, x, y, z = self:find(id), self.columns, ...
  if not (row and x) then return ... end
  local fromX, fromY = columns.x[row], columns.y[row]
  x, y = fromX + (x - fromX) * alpha, fromY + (y - fromY) * alpha
  if not z then return x, y end
  return x, y, columns.z[row] + (z - columns.z[row]) * alpha
end

---@param world kinematics.World
---@param defs kinematics.SpaceDefs
---@param dimensions 2|3
---@return kinematics.internal.LastPositions
return function(world, defs, dimensions)
  return setmetatable({
    query = world:query(defs.velocity, defs.position),
    positionDef = defs.position,
    ids = {},
    columns = { x = {}, y = {}, z = dimensions == 3 and {} or nil },
    rowOf = {},
    isIndexed = true,
  }, LastPositions)
end
