--- What to draw of a result: the reachable area, the route, the nearest approach and the pickups that were missed.
local boxes = require("kinematics.internal.solver.boxes")

--- Options for `Picture.svg(result.level, ...)`. `Picture.html` takes them too, and has no need of `paths`.
---@param result kinematics.SolverResult
---@param title? string
---@return kinematics.PictureOptions
return function(result, title)
  local dimensions, nearest, marks = result.level.dimensions, result.nearest, {}
  if nearest then marks[1] = { x = nearest.x, y = nearest.y, z = nearest.z, label = "nearest" } end
  for _, pickup in ipairs(result.exhausted and result.unreached or {}) do
    local box = boxes.fromLevel(dimensions, pickup)
    marks[#marks + 1] = { x = box.x, y = box.y, z = dimensions == 3 and box.z or nil, label = "not reached" }
  end
  local caption = result.recording and result.message:sub(1, -2) or result.status
  return { title = title, caption = caption, reachable = result.area, paths = { result.route }, marks = marks }
end
