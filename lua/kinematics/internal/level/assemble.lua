--- Makes a level of the maps that the Tiled and LDtk readers found.
local Budget = require("kinematics.internal.level.budget")
local TileGrid = require("kinematics.internal.level.tile_grid")
local casting = require("kinematics.internal.level.casting")
local grid = require("kinematics.internal.level.grid")
local map = require("kinematics.internal.level.map")
local movers = require("kinematics.internal.level.movers")
local pieces = require("kinematics.internal.level.pieces")
local refusal = require("kinematics.internal.level.refusal")
local rivals = require("kinematics.internal.level.rivals")
local roles = require("kinematics.internal.level.roles")
local rooms = require("kinematics.internal.level.rooms")
local selection = require("kinematics.internal.level.selection")
local terrain = require("kinematics.internal.level.terrain")

local LEFT_OUT = { { solids = {}, joinsAcross = true, joinsDown = true } }

---@param layer kinematics.internal.Layer
---@param draft kinematics.internal.Draft
local function addObjects(layer, draft)
  local level = draft.level
  for _, item in ipairs(layer.items) do
    local solids = pieces.solidsOf(layer, item, draft)
    local objects = pieces.objectsOf(layer, item, #solids > 0, draft)
    draft.budget:spend("boxes", #solids + #objects)
    for _, object in ipairs(objects) do
      object.properties, level.objects[#level.objects + 1] = draft:copy(object.properties), object
    end
    for _, solid in ipairs(solids) do
      solid.move, level.solids[#level.solids + 1] = solid.move and draft:copy(solid.move), solid
      solid.object = draft.classes and #level.objects or nil
    end
  end
end

--- Adds the layer to `level.grids`, and takes the solids that it holds out of their pieces.
---@param layer kinematics.internal.Layer
---@param tiles kinematics.internal.GridTile[]
---@param span kinematics.LevelBox
---@param draft kinematics.internal.Draft
---@return kinematics.LevelBox? box round the solid cells
local function keepCells(layer, tiles, span, draft)
  local cell, survey =
    layer.cell, --[[@as kinematics.LevelBox]]
    assert(layer.survey)
  local left, top = math.floor(span.x / cell.w), math.floor(span.y / cell.h)
  local right, bottom = math.ceil((span.x + span.w) / cell.w), math.ceil((span.y + span.h) / cell.h)
  local range = { x = left, y = top, w = math.max(right - left, 1), h = math.max(bottom - top, 1) }
  range = map.union(map.boxOf(survey, { x = 0, y = 0, w = 1, h = 1 }), range)

  local shape = { x = cell.x + range.x * cell.w, y = cell.y + range.y * cell.h, w = range.w, h = range.h }
  shape.cellSize, shape.layer = cell.w == cell.h and cell.w or { w = cell.w, h = cell.h }, layer.name
  local cells = TileGrid.new(shape, tiles, draft)
  if not cells then return end
  cells:fill(layer.chunks, -range.y * range.w - range.x, range.w)
  cells:finish()
  return map.boxOf(grid.survey(layer.chunks, function(value) return cells:isSolid(value) end), cell)
end

--- Adds to `level.leftOut` the cells that gave neither a solid nor an object.
---@param layer kinematics.internal.Layer
---@param blank table<any, kinematics.internal.Piece[]> by cell value
---@param draft kinematics.internal.Draft
local function addLeftOut(layer, blank, draft)
  local cell, list =
    layer.cell, --[[@as kinematics.LevelBox]]
    assert(draft.level.leftOut)
  local function add(_, column, row, columns, rows)
    local x, y = cell.x + column * cell.w, cell.y + row * cell.h
    list[#list + 1] = { x = x, y = y, w = columns * cell.w, h = rows * cell.h, layer = layer.name }
  end
  -- A picture's background is no reason to refuse a level, so it has a budget of its own.
  local budget = Budget.new()
  budget:spend("boxes", #list)
  if select(2, refusal.catch(grid.merge, layer.chunks, blank, budget, add)) then
    draft:warn("layer %s has too many scattered tiles to list those left out", refusal.quote(layer.name))
  end
end

--- Whether a layer fills the map behind other tiles, which a picture of it would hide.
---@param layer kinematics.internal.Layer
---@param each kinematics.internal.Map
---@return boolean
local function isBackdrop(layer, each)
  for _, other in ipairs(layer.full and each.layers or {}) do
    if other.survey and other.survey.count > 0 and not other.full then return true end
  end
  return false
end

---@param layer kinematics.internal.Layer
---@param each kinematics.internal.Map the one that it is in
---@param draft kinematics.internal.Draft
local function addCells(layer, each, draft)
  local cell, survey =
    layer.cell, --[[@as kinematics.LevelBox]]
    assert(layer.survey)
  local tiles, blank, shared, used = {}, {}, {}, false
  for index, value in ipairs(survey.values) do
    local item = layer.items[index]
    local tile = { value = value, where = item.where, pieces = pieces.ofTile(layer, item, shared, draft) }
    draft.budget:spend("cells", math.max(#tile.pieces - 1, 0) * survey.uses[value])
    if draft.options.tiles then
      local classes = { item.class ~= "" and item.class or nil }
      tile.class, tile.properties = pieces.describe(layer, { classes = classes, properties = item.properties }, draft)
    end
    tiles[index], blank[value], used = tile, #tile.pieces == 0 and LEFT_OUT or nil, used or #tile.pieces > 0
  end

  -- An auto-layer repeats, as decoration, what another layer says.
  local decoration = layer.kind == "autotiles" and not used
  local filled = draft.options.tiles and not decoration and keepCells(layer, tiles, each.span, draft)
  if filled then each.area = map.union(each.area, filled) end
  if draft.options.leftOut and not (decoration or isBackdrop(layer, each)) then addLeftOut(layer, blank, draft) end

  local piecesOf = {}
  for _, tile in ipairs(tiles) do
    piecesOf[tile.value] = #tile.pieces > 0 and tile.pieces or nil
  end
  if not next(piecesOf) then return end
  grid.merge(
    layer.chunks,
    piecesOf,
    draft.budget,
    function(piece, column, row, columns, rows)
      draft:place(piece, cell.x + column * cell.w, cell.y + row * cell.h, (columns - 1) * cell.w, (rows - 1) * cell.h)
    end
  )
end

--- Sets `plays` on every item and part. Nothing in a layer with parallax can be touched, as it is not where it seems.
---@param layers kinematics.internal.Layer[]
---@param draft kinematics.internal.Draft
local function giveRoles(layers, draft)
  local options, named = draft.options, {}
  for _, layer in ipairs(layers) do
    layer.parallax = layer.parallax and not selection.picksLayer(options.solid, layer)
    for _, item in ipairs(layer.items) do
      item.layer, named[#named + 1] = layer.name, item
    end
  end
  local roleOf = roles.among(named)
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.items) do
      -- A spawner that lost the start to the player is still no wall.
      local guess = (item.class ~= "" or item.name ~= "") and roles.of(item) or roleOf(item)
      local given = casting.roleOf(options, item)
      if layer.parallax and guess and guess ~= "start" and not given then
        item.role, guess = false, nil
        rivals.ofParallax(layer, draft)
      end
      item.role, item.plays = given or item.role, given or guess
      for _, part in ipairs(item.parts) do
        part.plays = part.drawn and not layer.parallax and roles.of(part.drawn) or item.plays
      end
    end
  end
end

---@param layer kinematics.internal.Layer
---@param room? string
---@return kinematics.LevelLayer
local function summarize(layer, room)
  local summary = { name = layer.name, kind = layer.kind, count = #layer.items, room = room }
  if layer.survey then
    local own = layer.summary or { count = layer.survey.count, bounds = map.boxOf(layer.survey, layer.cell) }
    summary.count, summary.bounds = own.count, own.bounds
  end
  return summary
end

---@param maps kinematics.internal.Map[] one, or the rooms of a world
---@param draft kinematics.internal.Draft
---@return kinematics.Level
return function(maps, draft)
  local level, choice, area = draft.level, selection.new(draft), nil
  level.leftOut = draft.options.leftOut and {} or nil
  level.rooms = rooms.list(maps)
  for _, each in ipairs(maps) do
    rooms.within(each.room and each.room.name, draft, function()
      giveRoles(each.layers, draft)
      movers.findPaths(each.layers, draft)
      choice:apply(each.layers)
      for _, layer in ipairs(each.layers) do
        if layer.chunks then
          addCells(layer, each, draft)
        else
          addObjects(layer, draft)
        end
        level.layers[#level.layers + 1] = summarize(layer, draft.room)
      end
    end)
    area = each.area and map.union(area, each.area) or area
  end
  local convention = choice:finish()
  level.convention = terrain.hasSolids(level) and convention or nil
  return draft:finish(area)
end
