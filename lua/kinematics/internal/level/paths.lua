--- The way that a mover goes: to one place and back, or along a path of points.
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")

local paths = {}

local AXES = { [2] = { "x", "y" }, [3] = { "x", "y", "z" } }
local MOVE = { [2] = "x y points speed loop wait", [3] = "x y z points speed loop wait" }

--- In tiles a second.
paths.SPEED = 2

--- The places that a mover goes through, measured from where it starts, which is the first of them.
---@param move kinematics.LevelMove
---@return { x: number, y: number, z: number }[]
function paths.stops(move)
  if not move.points then return { { x = 0, y = 0, z = 0 }, { x = move.x or 0, y = move.y or 0, z = move.z or 0 } } end
  local stops, first = {}, move.points[1]
  for index, point in ipairs(move.points) do
    stops[index] = { x = point.x - first.x, y = point.y - first.y, z = (point.z or 0) - (first.z or 0) }
  end
  return stops
end

--- Whether a mover ever leaves its place.
---@param move kinematics.LevelMove
---@return boolean
function paths.leadsAway(move)
  for _, stop in ipairs(paths.stops(move)) do
    if stop.x ~= 0 or stop.y ~= 0 or stop.z ~= 0 then return true end
  end
  return false
end

--- A point is `{ x = 64, y = 0 }` or `{ 64, 0 }`, and a coordinate that is left out is 0.
---@param context kinematics.internal.Validation
---@return kinematics.LevelPoint
local function copyPoint(context, path, given)
  local where, axes, point = context.where, AXES[context.dimensions], {}
  local listed = check.list.accepts(given) and #given > 0
  if not listed then
    checks.fields(where, path, given, table.concat(axes, " "))
  elseif #given ~= #axes then
    check.fail(where, "%s must have %d numbers, got %d", path, #axes, #given)
  end
  for index, axis in ipairs(axes) do
    point[axis] = checks.field(where, path, given, listed and index or axis, check.finite, 0)
  end
  return point
end

--- A full copy of the `move` that a script or a legend wrote.
---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelMove
function paths.validate(context, path, given)
  local where = context.where
  checks.fields(where, path, given, MOVE[context.dimensions])
  local move = copyPoint(context, path, { x = given.x, y = given.y, z = given.z }) --[[@as kinematics.LevelMove]]
  if given.points ~= nil then
    if given.x or given.y or given.z then check.fail(where, "%s takes either points, or how far to travel", path) end
    move = { points = checks.list(context, path, given, "points", copyPoint) }
    if #move.points < 2 then
      check.fail(where, "%s.points: a path needs at least two points, counting its start, got %d", path, #move.points)
    end
    if not paths.leadsAway(move) then check.fail(where, "%s.points: all the points of the path are the same", path) end
  elseif not paths.leadsAway(move) then
    check.fail(where, "%s must say how far the solid travels, as in { x = 64 }", path)
  elseif given.wait ~= nil or given.loop ~= nil then
    move = { points = { copyPoint(context, path, {}), { x = move.x, y = move.y, z = move.z } } }
  end

  move.speed = checks.field(where, path, given, "speed", check.positive, paths.SPEED * context.tileSize)
  if move.points then
    move.loop = checks.field(where, path, given, "loop", check.boolean, false)
    move.wait = checks.field(where, path, given, "wait", check.notNegative, 0)
  end
  return move
end

return paths
