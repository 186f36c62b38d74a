--- An editor's map, in the terms that the Tiled and LDtk readers share. They know nothing of what is solid: the fields
--- that say so are filled in later.
local map = {}

---@class kinematics.internal.Map
---@field layers kinematics.internal.Layer[]
---@field area? kinematics.LevelBox what it adds to the bounds beside its boxes; an infinite map may have none
---@field span kinematics.LevelBox what its tile layers span, measured from its own origin
---@field room? kinematics.LevelRoom when it is one of a world

---@class kinematics.internal.Layer
---@field name string the whole path
---@field kind string
---@field names string[] its own, then those of its groups
---@field classes string[]
---@field properties table with those of its groups
---@field items kinematics.internal.Item[] its objects, or one for each entry of `survey.values`
---@field parallax? boolean it scrolls at another speed than the map
---@field marks kinematics.internal.LayerMarks
---@field cell kinematics.LevelBox the cell in column 0 and row 0
---@field chunks? kinematics.internal.Chunk[] this and the rest are for grid layers only
---@field survey? kinematics.internal.Survey
---@field summary? { count: integer, bounds: kinematics.LevelBox? } where the editor's cells are not those of `chunks`
---@field full? boolean every cell is in use

--- An object, or a kind of tile placed in a cell at the origin.
---@class kinematics.internal.Item: kinematics.internal.Named
---@field where string for warnings
---@field outline kinematics.internal.Outline
---@field parts kinematics.internal.Part[]
---@field id? integer|string
---@field value? integer in an IntGrid
---@field traced? boolean a polygon or polyline, whose points a game may want
---@field home? { x: number, y: number } the centre of an LDtk entity's cell, from where its points lead on
---@field plays? kinematics.internal.Role its role, whether that was set or guessed
---@field move? kinematics.LevelMove along a path
---@field isMover? boolean it is solid for having that path
---@field isPath? boolean something moves along it
---@field remark? string a warning about its path, in case it is solid

--- What may collide: one of a tile's collision shapes, or else the whole item.
---@class kinematics.internal.Part
---@field outline kinematics.internal.Outline
---@field classes string[] its own, then those it inherits
---@field properties table with those it inherits
---@field tags? string[] of the auto tiles on an IntGrid's cell
---@field drawn? kinematics.internal.Named the collision shape itself
---@field plays? kinematics.internal.Role
---@field solid? boolean
---@field oneWay? boolean
---@field guessed? boolean it is solid by nothing but a name such as Ground
---@field ruledOut? boolean the map says that it is not solid
---@field passedOver? boolean a convention would have made it solid, but another came first

---@param layers kinematics.internal.Layer[]
---@param visit fun(layer: kinematics.internal.Layer, item: kinematics.internal.Item, part: kinematics.internal.Part)
function map.eachPart(layers, visit)
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.items) do
      for _, part in ipairs(item.parts) do
        visit(layer, item, part)
      end
    end
  end
end

--- How many cells or objects an entry of `layer.items` stands for.
---@param layer kinematics.internal.Layer
---@param index integer
---@return integer
function map.uses(layer, index) return layer.survey and layer.survey.uses[layer.survey.values[index]] or 1 end

--- The box round the cells that a survey found.
---@param survey kinematics.internal.Survey
---@param cell kinematics.LevelBox the one in column 0 and row 0
---@return kinematics.LevelBox? box nil when it found none
function map.boxOf(survey, cell)
  if survey.count == 0 then return nil end
  local x, y = cell.x + survey.column * cell.w, cell.y + survey.row * cell.h
  return { x = x, y = y, w = survey.columns * cell.w, h = survey.rows * cell.h }
end

--- The box round two, of which the first may be missing.
---@param a? kinematics.LevelBox
---@param b kinematics.LevelBox
---@return kinematics.LevelBox
function map.union(a, b)
  a = a or b
  local x, y = math.min(a.x, b.x), math.min(a.y, b.y)
  return { x = x, y = y, w = math.max(a.x + a.w, b.x + b.w) - x, h = math.max(a.y + a.h, b.y + b.h) - y }
end

return map
