--- LDtk has no collision shapes, so an entity, a tile or an IntGrid value is an item of one part.
---@param where string
---@param classes string[]
---@param properties table
---@param shape kinematics.internal.Outline
---@return kinematics.internal.Item
return function(where, classes, properties, shape)
  local part = { outline = shape, classes = classes, properties = properties }
  return {
    where = where,
    name = "",
    class = classes[1] or "",
    properties = properties,
    outline = shape,
    parts = { part },
  }
end
