--- Turns one object of an editor's map, or one kind of tile, into the solids and objects of a level.
local movers = require("kinematics.internal.level.movers")
local outline = require("kinematics.internal.level.outline")
local roles = require("kinematics.internal.level.roles")
local traits = require("kinematics.internal.level.traits")
local write = require("kinematics.internal.level.write")

local pieces = {}

--- What something was drawn as. Where it says nothing itself, its layer speaks for it.
---@param layer kinematics.internal.Layer
---@param part kinematics.internal.Part|{ classes: string[], properties: table }
---@param draft kinematics.internal.Draft
---@return string class
---@return table properties
function pieces.describe(layer, part, draft)
  local implied = layer.chunks and draft.level.format == "ldtk" and traits.named(part.classes, draft.level.tileSize)
  return part.classes[1] or layer.classes[1] or "", draft:copy(implied or {}, layer.properties, part.properties)
end

---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param draft kinematics.internal.Draft
---@return kinematics.LevelSolid[]
function pieces.solidsOf(layer, item, draft)
  local all = {}
  for _, part in ipairs(item.parts) do
    if part.solid then
      local solids, inexact = outline.solids(part.outline, draft.budget)
      if #solids == 0 then inexact = "is a point, and cannot be solid" end
      if inexact then draft:warn("%s %s", item.where, inexact) end
      local move = movers.moveOf(item, draft)
      for _, solid in ipairs(solids) do
        solid.oneWay, solid.move, all[#all + 1] = part.oneWay or nil, move, solid
        if draft.classes then
          solid.class, solid.properties = pieces.describe(layer, part, draft)
        end
      end
    end
  end
  for _, solid in ipairs(draft.classes and all or {}) do
    local found = traits.of(solid.properties)
    if found.problem then draft:warn("%s: %s", item.where, found.problem) end
    if found.pushable and (#all > 1 or solid.move or solid.slope) then
      draft:warn("%s cannot be pushed: a crate is one plain box that is no mover", item.where)
      solid.pushable = false
    end
  end
  return all
end

--- Whether a tile is an object as well: when it has a role, or has a class and is not solid.
---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param solid boolean
---@return boolean
local function isObject(layer, item, solid)
  if layer.kind == "autotiles" then return false end
  return item.plays ~= nil or (not solid and (item.class ~= "" or item.value ~= nil))
end

--- Every object of an object layer is kept, and so is each collision shape that has a role of its own.
---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param solid boolean whether it has solids
---@param draft kinematics.internal.Draft
---@return kinematics.LevelObject[] objects
---@return kinematics.LevelObject? own the one that stands for the item itself, which is the last
function pieces.objectsOf(layer, item, solid, draft)
  local objects, shapes, ownShapes = {}, {}, {}
  local function add(source, role, outlines)
    local object = outline.box(outlines) --[[@as kinematics.LevelObject]]
    object.name, object.class, object.properties = source.name, source.class, source.properties
    object.layer, object.room, object.role = layer.name, draft.room, source.role
    if (#outlines > 1 or not outline.isBox(outlines[1])) and role then
      draft:warn("%s is a %s that is not an upright box, and counts as the box round it", item.where, role)
    end
    objects[#objects + 1] = object
    return object
  end

  for index, part in ipairs(item.parts) do
    shapes[index] = part.outline
    if part.drawn and roles.of(part.drawn) then
      local object = add(part.drawn, part.plays, { part.outline })
      if not part.plays then object.role = false end
    else
      ownShapes[#ownShapes + 1] = part.outline
    end
  end

  local own
  if not layer.chunks then
    -- What can be touched is touched by its tile's shapes, as it would be in a tile layer.
    local touched = item.plays and item.plays ~= "start" and #shapes > 0
    own = add(item, item.plays, touched and (#ownShapes > 0 and ownShapes or shapes) or { item.outline })
    own.id = item.id
    if item.traced then
      own.points, own.closed = item.outline.points, not item.outline.open or nil
    end
  elseif #ownShapes > 0 and isObject(layer, item, solid) then
    own = add(item, item.plays, ownShapes)
  end
  if own then own.solid = solid or nil end
  return objects, own
end

--- Equal plain boxes share a piece through `shared`, so that different tiles merge.
---@param solid kinematics.LevelSolid
---@param cell kinematics.LevelBox
---@param shared table<string, kinematics.internal.Piece>
---@return kinematics.internal.Piece
local function solidPiece(solid, cell, shared)
  local joins = not solid.slope and not traits.isCrate(solid)
  local piece = {
    solids = { solid },
    joinsAcross = joins and solid.w == cell.w,
    joinsDown = joins and solid.h == cell.h and not solid.oneWay,
  }
  if solid.slope or solid.move then return piece end
  local key = table.concat({ solid.x, solid.y, solid.w, solid.h, tostring(solid.oneWay) }, " ")
  if solid.class then key = key .. write.value { solid.class, solid.properties } end
  shared[key] = shared[key] or piece
  return shared[key]
end

---@param object kinematics.LevelObject
---@param cell kinematics.LevelBox
---@return kinematics.internal.Piece
local function objectPiece(object, cell)
  local role = roles.of(object)
  local area = role ~= "pickup" and role ~= "start"
  return {
    solids = {},
    object = object,
    joinsAcross = area and object.w == cell.w,
    joinsDown = area and object.h == cell.h,
  }
end

--- The pieces of one kind of tile.
---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param shared table<string, kinematics.internal.Piece> kept from one tile of the layer to the next
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Piece[]
function pieces.ofTile(layer, item, shared, draft)
  local cell, list, held =
    layer.cell, --[[@as kinematics.LevelBox]]
    {},
    {}
  local solids = pieces.solidsOf(layer, item, draft)
  local objects, own = pieces.objectsOf(layer, item, #solids > 0, draft)
  -- With classes, an object and its solids are placed together, so that each solid can name its object.
  local together = draft.classes and own and #solids > 0
  for _, solid in ipairs(together and {} or solids) do
    local piece = solidPiece(solid, cell, shared)
    if not held[piece] then
      held[piece], list[#list + 1] = true, piece
    end
  end
  for _, object in ipairs(objects) do
    list[#list + 1] = objectPiece(object, cell)
  end
  if together then
    local piece, first = list[#list], solidPiece(solids[1], cell, {})
    piece.solids = solids
    piece.joinsAcross = piece.joinsAcross and first.joinsAcross and #solids == 1
    piece.joinsDown = piece.joinsDown and first.joinsDown and #solids == 1
  end
  return list
end

return pieces
