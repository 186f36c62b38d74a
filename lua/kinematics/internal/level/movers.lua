--- Finds the movers of an editor's map: by the properties `moveX` and `moveY`, or by one that holds a path.
local field = require("kinematics.internal.level.field")
local names = require("kinematics.internal.level.names")
local outline = require("kinematics.internal.level.outline")
local paths = require("kinematics.internal.level.paths")
local refusal = require("kinematics.internal.level.refusal")

local movers = {}

local OWN_PATH = names.set("movepath")
--- Games have properties of these names for their own use, so they count only with the option `classes`.
local USUAL_PATH = names.set("path route patrol points waypoints")
local CARRIER = names.set("platform lift elevator mover")
local SPEED, WAIT, LOOP = names.set("speed"), names.set("wait"), names.set("loop")

--- The polylines and polygons of a map, by id and by name.
---@param layers kinematics.internal.Layer[]
---@return table<integer|string, kinematics.internal.Item>
local function findLines(layers)
  local lines = {}
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.items) do
      if item.traced and item.id then lines[item.id] = item end
      if item.traced and item.name ~= "" then lines[item.name] = lines[item.name] or item end
    end
  end
  return lines
end

--- LDtk lists the points that an entity goes to, so the path begins with the entity's own cell.
---@param home kinematics.LevelPoint
---@param value table a point or a list of them
---@return kinematics.LevelPoint[]?
local function fromHome(home, value)
  local points = { home }
  for _, point in ipairs(value.x and { value } or value) do
    if point and not (type(point) == "table" and type(point.x) == "number" and type(point.y) == "number") then
      return
    end
    if point and not (#points == 1 and point.x == home.x and point.y == home.y) then points[#points + 1] = point end
  end
  return points
end

---@param item kinematics.internal.Item
---@param points kinematics.LevelPoint[]
---@param closed boolean
---@param draft kinematics.internal.Draft
---@return kinematics.LevelMove?
---@return string? problem
local function along(item, points, closed, draft)
  local given = item.properties
  local speed = field.toNumber(select(2, names.property(given, SPEED)) or (paths.SPEED * draft.level.tileSize))
  local wait, loop = field.toNumber(select(2, names.property(given, WAIT)) or 0), names.flag(given, LOOP)
  if not (speed and speed > 0 and wait and wait >= 0) then return nil, "speed must be above 0, and wait 0 or more" end
  draft.budget:spend("steps", #points)
  local offsets = outline.place({ points = points }, -points[1].x, -points[1].y).points
  local move = { points = offsets, speed = speed, wait = wait, loop = loop == true or (loop == nil and closed) }
  if not paths.leadsAway(move) then return nil, "its path has only one point, and needs at least two" end
  return move
end

--- A mover follows the shape of its path from where it stands, which surprises if the line was drawn elsewhere.
---@param item kinematics.internal.Item
---@param point kinematics.LevelPoint
---@param reach number
---@return boolean
local function isNear(item, point, reach)
  local box = outline.box { item.outline }
  return math.max(box.x - point.x, point.x - box.x - box.w, box.y - point.y, point.y - box.y - box.h) <= reach
end

---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param lines table<integer|string, kinematics.internal.Item>
---@param draft kinematics.internal.Draft
local function attach(layer, item, lines, draft)
  local own, value = names.property(item.properties, OWN_PATH)
  local name = own
  if not own then
    name, value = names.property(item.properties, USUAL_PATH)
  end
  if not value or value == 0 or value == "" or (type(value) == "table" and next(value) == nil) then return end

  local line = lines[value]
  local points = line and line.outline.points or (item.home and type(value) == "table" and fromHome(item.home, value))
  if not points and not own then return end
  if not (own or draft.classes) then
    item.remark = ("does not move: its property %s counts only with the classes option"):format(refusal.quote(name))
    return
  end

  ---@type string?
  local problem = ("its %s must be a polyline, a polygon or a list of points"):format(name)
  if points then
    item.move, problem = along(item, points, line ~= nil and not line.outline.open, draft)
  end
  item.remark = problem and "does not move: " .. problem
  item.isMover = own ~= nil or names.mentions(item.class .. " " .. layer.names[1], CARRIER)
  if not line or line == item then return end
  line.isPath = true
  if item.move and not isNear(item, line.outline.points[1], draft.level.tileSize) then
    item.remark = "is far from the first point of its path, and follows the path's shape from where it stands"
  end
end

--- Sets `move` on the objects that have a path, and `isPath` on the lines that they follow.
---@param layers kinematics.internal.Layer[]
---@param draft kinematics.internal.Draft
function movers.findPaths(layers, draft)
  local lines = findLines(layers)
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.chunks and {} or layer.items) do
      attach(layer, item, lines, draft)
    end
  end
end

--- How an item moves, now that it is known to be solid.
---@param item kinematics.internal.Item
---@param draft kinematics.internal.Draft
---@return kinematics.LevelMove?
function movers.moveOf(item, draft)
  local given = item.properties
  if item.move or not (given.moveX or given.moveY) then
    if item.remark then draft:warn("%s %s", item.where, item.remark) end
    return item.move
  end
  local x, y = field.toNumber(given.moveX or 0), field.toNumber(given.moveY or 0)
  local speed = field.toNumber(given.speed or (paths.SPEED * draft.level.tileSize))
  if not (x and y and speed and speed > 0) then
    return draft:warn("%s does not move: moveX and moveY must be numbers, and speed above 0", item.where)
  end
  return (x ~= 0 or y ~= 0) and { x = x, y = y, speed = speed } or nil
end

return movers
