--- Reads Tiled's objects, with their templates, and its tiles, with their collision shapes.
local field = require("kinematics.internal.level.field")
local outline = require("kinematics.internal.level.outline")
local properties = require("kinematics.internal.level.tiled.properties")
local refusal = require("kinematics.internal.level.refusal")
local tilesets = require("kinematics.internal.level.tiled.tilesets")

local items = {}

--- The file that an object is written in.
---@class kinematics.internal.TiledFile
---@field path string
---@field tilesets table[]
---@field files kinematics.internal.Files
---@field draft kinematics.internal.Draft
---@field nextId? number of a map, the first id that none of its objects has had

local SHAPES = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }
local BLANK = { name = "", class = "", w = 0, h = 0, rotation = 0, shape = "rectangle", gid = 0, properties = {} }

local function readPoints(where, data, shape)
  local points = {}
  for index, point in ipairs(field.records(where, data, shape)) do
    points[index] = { x = field.number(where, point, "x"), y = field.number(where, point, "y") }
  end
  return #points > 0 and points or { { x = 0, y = 0 } }
end

--- An object's fields, filled in from its template.
---@param file kinematics.internal.TiledFile
local function readObject(where, data, file)
  local base, template = BLANK, field.string(where, data, "template", false)
  if template then
    base = file.files:follow("template", file.path, template, function(content, path)
      if type(content.object) ~= "table" then refusal.raise("it is not a template") end
      local own = tilesets.read({ field.table("the template", content, "tileset", false) or nil }, path, file.files)
      return readObject(
        "its object",
        content.object,
        { path = path, tilesets = own, files = file.files, draft = file.draft }
      )
    end)
  end

  local name, class = field.string(where, data, "name", ""), properties.classOf(where, data)
  local object = {
    name = name ~= "" and name or base.name,
    class = class ~= "" and class or base.class,
    x = field.number(where, data, "x", 0),
    y = field.number(where, data, "y", 0),
    w = field.number(where, data, "width", base.w),
    h = field.number(where, data, "height", base.h),
    rotation = field.number(where, data, "rotation", base.rotation),
    properties = file.draft:copy(base.properties, properties.of(where, data, file.nextId)),
    gid = field.gid(where, data, "gid", base.gid),
    tilesets = data.gid and file.tilesets or base.tilesets,
    shape = base.shape,
    points = base.points,
  }
  for _, shape in ipairs(SHAPES) do
    if data[shape] or data.shape == shape then
      object.shape, object.points = shape, shape:find("^poly") and readPoints(where, data, shape) or nil
      break
    end
  end
  return object
end

--- The outline of an object that is no tile, moved by `x, y`.
---@param budget kinematics.internal.Budget
---@return kinematics.internal.Outline
local function outlineOf(object, x, y, budget)
  local w, h = object.w, object.h
  local shape
  if object.points then
    shape = { points = object.points, open = object.shape == "polyline" }
  elseif object.shape == "point" then
    shape = outline.rectangle(0, 0)
  elseif object.shape == "ellipse" and w > 0 and h > 0 then
    shape = outline.rounded(w, h, w / 2, h / 2)
  elseif object.shape == "capsule" and w > 0 and h > 0 then
    shape = outline.rounded(w, h, math.min(w, h) / 2, math.min(w, h) / 2)
  else
    shape = outline.rectangle(w, h)
  end
  budget:spend("steps", #shape.points)
  return outline.place(shape, object.x + x, object.y + y, object.rotation)
end

--- A tile's collision shapes in its own pixels. Points and text have nothing to collide with.
---@param tile kinematics.internal.Tile
---@param file kinematics.internal.TiledFile
local function shapesOf(tile, file)
  if tile.shapes or not tile.group then return tile.shapes or {} end
  local within = { path = tile.tileset.path, tilesets = {}, files = file.files, draft = file.draft }
  local shared, records = properties.of(tile.where, tile.group), field.records(tile.where, tile.group, "objects", {})
  file.files.budget:spend("shapes", #records)
  tile.shapes = {}
  for _, data in ipairs(records) do
    local shape = readObject(tile.where, data, within)
    shape.outline, shape.properties =
      outlineOf(shape, 0, 0, file.files.budget), file.draft:copy(shared, shape.properties)
    local box = outline.box { shape.outline }
    if shape.shape ~= "text" and (box.w > 0 or box.h > 0) then table.insert(tile.shapes, shape) end
  end
  return tile.shapes
end

local function classesOf(...)
  local classes = {}
  for _, class in ipairs { ... } do
    classes[#classes + 1] = class ~= "" and class or nil
  end
  return classes
end

--- Gives an item the outline and the parts of a tile.
---@param item table
---@param tile kinematics.internal.Tile
---@param place fun(shape: kinematics.internal.Outline): kinematics.internal.Outline
---@param file kinematics.internal.TiledFile
---@return kinematics.internal.Item
local function withTile(item, tile, place, file)
  local shapes, budget = shapesOf(tile, file), file.files.budget
  item.outline, item.parts = place(outline.rectangle(tile.w, tile.h)), {}
  budget:spend("shapes", math.max(#shapes - 1, 0))
  for index, shape in ipairs(shapes) do
    budget:spend("steps", #shape.outline.points)
    item.parts[index] = {
      outline = place(shape.outline),
      classes = classesOf(shape.class, item.class),
      properties = file.draft:copy(item.properties, shape.properties),
      drawn = shape,
    }
  end
  item.parts[1] = item.parts[1]
    or { outline = item.outline, classes = classesOf(item.class), properties = item.properties }
  return item
end

---@param file kinematics.internal.TiledFile
local function findTile(where, list, gid, cell, file)
  local tile = tilesets.find(list, gid)
  if tile then return tile end
  file.draft:warn("%s: no tileset has the tile %d, so it counts as a plain box", where, tilesets.unflipped(gid))
  return tilesets.blank(cell.w, cell.h)
end

--- The tile `gid` in a cell whose top-left corner is the origin.
---@param where string the layer
---@param gid integer
---@param cell kinematics.LevelBox
---@param file kinematics.internal.TiledFile
---@return kinematics.internal.Item
function items.tile(where, gid, cell, file)
  local tile = findTile(where, file.tilesets, gid, cell, file)
  local size = tile.tileset.fillsCell and cell or tile
  local transform = tilesets.transform(tile, gid, 0, cell.h, size.w, size.h)
  local item = {
    where = where .. ", " .. tile.where,
    name = "",
    class = tile.class,
    properties = file.draft:copy(tile.properties),
  }
  return withTile(item, tile, function(shape) return outline.map(shape, transform) end, file)
end

---@param layerWhere string
---@param data table
---@param cell kinematics.LevelBox the layer's offset, and the size of the map's grid
---@param file kinematics.internal.TiledFile
---@return kinematics.internal.Item
function items.object(layerWhere, data, cell, file)
  local id = field.count(layerWhere .. ", an object", data, "id", 0)
  local where = layerWhere .. (id > 0 and (", object %d"):format(id) or ", an object")
  local object = readObject(where, data, file)
  local name = object.name ~= "" and " " .. refusal.quote(object.name) or ""
  local item = {
    where = ("%s%s at %s"):format(where, name, refusal.place { x = object.x + cell.x, y = object.y + cell.y }),
    id = id > 0 and id or nil,
    name = object.name,
    class = object.class,
    properties = object.properties,
  }

  if tilesets.unflipped(object.gid) == 0 then
    item.outline, item.traced = outlineOf(object, cell.x, cell.y, file.files.budget), object.points ~= nil
    local part = { outline = item.outline, classes = classesOf(item.class), properties = item.properties }
    item.parts = object.shape ~= "text" and { part } or {}
    return item
  end

  local tile = findTile(item.where, object.tilesets, object.gid, cell, file)
  local w, h, anchor = object.w ~= 0 and object.w or tile.w, object.h ~= 0 and object.h or tile.h, tile.tileset.anchor
  local transform = tilesets.transform(tile, object.gid, -anchor[1] * w, (1 - anchor[2]) * h, w, h)
  item.class, item.properties =
    item.class ~= "" and item.class or tile.class, file.draft:copy(tile.properties, item.properties)
  return withTile(
    item,
    tile,
    function(shape)
      return outline.place(outline.map(shape, transform), object.x + cell.x, object.y + cell.y, object.rotation)
    end,
    file
  )
end

return items
