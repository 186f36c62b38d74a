--- Makes a level of what the Tiled and LDtk readers found. They describe a map in the terms below, and know nothing of
--- what is solid.
local field = require("kinematics.internal.level.field")
local grid = require("kinematics.internal.level.grid")
local outline = require("kinematics.internal.level.outline")
local roles = require("kinematics.internal.level.roles")
local selection = require("kinematics.internal.level.selection")

---@class kinematics.internal.Map
---@field layers kinematics.internal.Layer[]
---@field area? kinematics.LevelBox

---@class kinematics.internal.Layer
---@field name string the whole path
---@field kind string
---@field names string[] its own, then those of its groups
---@field classes string[]
---@field properties table with those of its groups
---@field items kinematics.internal.Item[] its objects, or one for each entry of `survey.values`
---@field chunks? kinematics.internal.Chunk[] this and the rest are for grid layers only
---@field survey? kinematics.internal.Survey
---@field cell? kinematics.LevelBox the cell in column 0 and row 0
---@field full? boolean every cell is in use

--- An object, or a kind of tile placed in a cell at the origin.
---@class kinematics.internal.Item: kinematics.internal.Named
---@field where string for warnings
---@field outline kinematics.internal.Outline
---@field parts kinematics.internal.Part[]
---@field id? integer|string
---@field role? kinematics.internal.Role
---@field value? integer in an IntGrid
---@field traced? boolean a polygon or polyline, whose points a game may want

--- What may collide: one of a tile's collision shapes, or else the whole item.
---@class kinematics.internal.Part
---@field outline kinematics.internal.Outline
---@field classes string[] its own, then those it inherits
---@field properties table with those it inherits
---@field drawn? kinematics.internal.Named the collision shape itself
---@field role? kinematics.internal.Role
---@field solid? boolean
---@field oneWay? boolean

---@param layer kinematics.internal.Layer
---@param source kinematics.internal.Named
local function objectOf(layer, source, shapes)
  local object = outline.box(shapes) --[[@as kinematics.LevelObject]]
  object.name, object.class, object.properties, object.layer = source.name, source.class, source.properties, layer.name
  return object
end

---@param item kinematics.internal.Item
---@param draft kinematics.internal.Draft
---@return kinematics.LevelMove?
local function moveOf(item, draft)
  local given = item.properties
  if not given.moveX and not given.moveY then return nil end
  local x, y = field.toNumber(given.moveX or 0), field.toNumber(given.moveY or 0)
  local speed = field.toNumber(given.speed or (2 * draft.level.tileSize))
  if not (x and y and speed and speed > 0) then
    return draft:warn("%s does not move: moveX and moveY must be numbers, and speed above 0", item.where)
  end
  return (x ~= 0 or y ~= 0) and { x = x, y = y, speed = speed } or nil
end

---@param item kinematics.internal.Item
---@param draft kinematics.internal.Draft
---@return kinematics.LevelSolid[]
local function solidsOf(item, draft)
  local all = {}
  for _, part in ipairs(item.parts) do
    if part.solid then
      local solids, inexact = outline.solids(part.outline, draft.budget)
      if #solids == 0 then inexact = "is a point, and cannot be solid" end
      if inexact then draft:warn("%s %s", item.where, inexact) end
      local move = moveOf(item, draft)
      for _, solid in ipairs(solids) do
        solid.oneWay, solid.move, all[#all + 1] = part.oneWay or nil, move, solid
      end
    end
  end
  return all
end

--- Every object of an object layer is kept. A tile is kept when it has a role, or has a class and is not solid.
---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param draft kinematics.internal.Draft
---@return kinematics.LevelObject[]
local function objectsOf(layer, item, solid, draft)
  local objects, shapes = {}, {}
  local function add(source, role, outlines)
    local object = objectOf(layer, source, outlines)
    if (#outlines > 1 or not outline.isBox(outlines[1])) and role then
      draft:warn("%s is a %s that is not an upright box, and counts as the box round it", item.where, role)
    end
    objects[#objects + 1] = object
    return object
  end

  for _, part in ipairs(item.parts) do
    if part.drawn and roles.of(part.drawn) then
      add(part.drawn, part.role, { part.outline })
    elseif layer.chunks then
      shapes[#shapes + 1] = part.outline
    end
  end
  if not layer.chunks then
    local object = add(item, item.role, { item.outline })
    object.id, object.solid = item.id, solid or nil
    if item.traced then
      object.points, object.closed = item.outline.points, not item.outline.open or nil
    end
  elseif
    #shapes > 0
    and layer.kind ~= "autotiles"
    and (item.role or (not solid and (item.class ~= "" or item.value)))
  then
    add(item, item.role, shapes).solid = solid or nil
  end
  return objects
end

---@param layer kinematics.internal.Layer
---@param draft kinematics.internal.Draft
local function addObjects(layer, draft)
  local level = draft.level
  for _, item in ipairs(layer.items) do
    local solids = solidsOf(item, draft)
    local objects = objectsOf(layer, item, #solids > 0, draft)
    draft.budget:spend("boxes", #solids + #objects)
    for _, solid in ipairs(solids) do
      solid.move, level.solids[#level.solids + 1] = solid.move and draft:copy(solid.move), solid
    end
    for _, object in ipairs(objects) do
      object.properties, level.objects[#level.objects + 1] = draft:copy(object.properties), object
    end
  end
  return { name = layer.name, kind = layer.kind, count = #layer.items }
end

--- The pieces of one kind of tile. Equal plain boxes share a piece through `plain`, so that different tiles merge.
---@param layer kinematics.internal.Layer
---@return kinematics.internal.Piece[]
local function piecesOf(layer, item, plain, draft)
  local cell, pieces, held = layer.cell, {}, {} ---@cast cell -nil
  local solids = solidsOf(item, draft)
  for _, solid in ipairs(solids) do
    local across, down = solid.w == cell.w, solid.h == cell.h and not solid.oneWay
    local piece = { solid = solid, joinsAcross = across and not solid.slope, joinsDown = down and not solid.slope }
    if not solid.slope and not solid.move then
      local key = table.concat({ solid.x, solid.y, solid.w, solid.h, tostring(solid.oneWay) }, " ")
      plain[key] = plain[key] or piece
      piece = plain[key]
    end
    if not held[piece] then
      held[piece], pieces[#pieces + 1] = true, piece
    end
  end
  for _, object in ipairs(objectsOf(layer, item, #solids > 0, draft)) do
    local role = roles.of(object)
    local area = role ~= "pickup" and role ~= "start"
    pieces[#pieces + 1] =
      { object = object, joinsAcross = area and object.w == cell.w, joinsDown = area and object.h == cell.h }
  end
  return pieces
end

---@param layer kinematics.internal.Layer
---@param draft kinematics.internal.Draft
local function addCells(layer, draft)
  local cell, survey, pieces, plain = layer.cell, layer.survey, {}, {} ---@cast cell -nil
  ---@cast survey -nil
  for index, value in ipairs(survey.values) do
    local held = piecesOf(layer, layer.items[index], plain, draft)
    draft.budget:spend("cells", math.max(#held - 1, 0) * survey.uses[value])
    pieces[value] = #held > 0 and held or nil
  end
  local function boxOf(column, row, columns, rows)
    return cell.x + column * cell.w, cell.y + row * cell.h, columns * cell.w, rows * cell.h
  end
  if next(pieces) then
    grid.merge(
      layer.chunks,
      pieces,
      draft.budget,
      function(piece, column, row, columns, rows) draft:place(piece, boxOf(column, row, columns - 1, rows - 1)) end
    )
  end

  local summary = { name = layer.name, kind = layer.kind, count = survey.count }
  if survey.count > 0 then
    local x, y, w, h = boxOf(survey.column, survey.row, survey.columns, survey.rows)
    summary.bounds = { x = x, y = y, w = w, h = h }
  end
  return summary
end

---@param layers kinematics.internal.Layer[]
local function giveRoles(layers)
  local items, named = {}, {}
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.items) do
      items[#items + 1] = item
      named[#items] = { name = item.name, class = item.class, properties = item.properties, layer = layer.name }
    end
  end
  local roleOf = roles.among(named)
  for index, item in ipairs(items) do
    item.role = roleOf(named[index])
    for _, part in ipairs(item.parts) do
      part.role = part.drawn and roles.of(part.drawn) or item.role
    end
  end
end

---@param map kinematics.internal.Map
---@param choice? kinematics.SolidChoice
---@param draft kinematics.internal.Draft
---@return kinematics.Level
return function(map, choice, draft)
  giveRoles(map.layers)
  local convention = selection.apply(map.layers, choice, draft)
  for index, layer in ipairs(map.layers) do
    draft.level.layers[index] = (layer.chunks and addCells or addObjects)(layer, draft)
  end
  draft.level.convention = #draft.level.solids > 0 and convention or nil
  return draft:finish(map.area)
end
