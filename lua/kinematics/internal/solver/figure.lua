--- What to draw of a result: the searched area, the routes, and marks for what went wrong.
--- Both functions give options for `Picture.svg(result.level, ...)`. `Picture.html` takes them too, without `paths`.
local boxes = require("kinematics.internal.solver.boxes")

local figure = {}

--- The area has the cells of the player's centre, which make a thin and ragged trail. One cell more on every side is
--- about the room that its body took up, and closes the gaps between trails.
---@param area kinematics.LevelBox[] each one cell high
---@return kinematics.LevelBox[]
local function widened(area)
  local wide = {}
  for index, box in ipairs(area) do
    local margin = box.h
    local corner = box.z and 0 or margin
    local w, h, d = box.w + 2 * margin, box.h + 2 * margin, box.d and box.d + 2 * margin
    wide[index] = { x = box.x - corner, y = box.y - corner, z = box.z, w = w, h = h, d = d }
  end
  return wide
end

---@param point kinematics.SolverPoint
---@param label string
---@return kinematics.PictureMark
local function mark(point, label) return { x = point.x, y = point.y, z = point.z, label = label } end

--- It marks the nearest approach and the pickups that were missed.
---@param result kinematics.SolverResult
---@param title? string
---@return kinematics.PictureOptions
function figure.reach(result, title)
  local marks = { result.nearest and mark(result.nearest, "nearest") }
  for _, pickup in ipairs(result.exhausted and result.unreached or {}) do
    marks[#marks + 1] = mark(boxes.centreOf(pickup), "not reached")
  end
  local caption = result.recording and result.message:sub(1, -2) or result.status
  return { title = title, caption = caption, reachable = widened(result.area), paths = { result.route }, marks = marks }
end

--- It marks each softlock, and has the way into each.
---@param result kinematics.SoftlockResult
---@param title? string
---@return kinematics.PictureOptions
function figure.softlocks(result, title)
  local marks, paths = {}, {}
  for index, softlock in ipairs(result.softlocks) do
    marks[index], paths[index] = mark(softlock, "softlock"), softlock.route
  end
  local caption = result.message:match("^[^:]*")
  return { title = title, caption = caption, reachable = widened(result.area), paths = paths, marks = marks }
end

return figure
