--- Cuts a polygon in space into triangles. It may be concave, as the faces of a modelling program often are.
local polygon = {}

--- The corners as seen along the main axis of the polygon's normal, from the side on which they run anticlockwise.
---@param vertices number[]
---@param corners integer[]
---@return number[] us
---@return number[] vs
local function flatten(vertices, corners)
  local points, normal, origin = { {}, {}, {} }, { 0, 0, 0 }, 3 * corners[1] - 3
  for axis = 1, 3 do
    for at, corner in ipairs(corners) do
      points[axis][at] = vertices[3 * corner - 3 + axis] - vertices[origin + axis] + 0.0
    end
  end
  local main = 1
  for axis = 1, 3 do
    local us, vs = points[axis % 3 + 1], points[(axis + 1) % 3 + 1]
    for at = 2, #corners - 1 do
      normal[axis] = normal[axis] + us[at] * vs[at + 1] - us[at + 1] * vs[at]
    end
    if math.abs(normal[axis]) > math.abs(normal[main]) then main = axis end
  end
  local us, vs = points[main % 3 + 1], points[(main + 1) % 3 + 1]
  if normal[main] < 0 then return vs, us end
  return us, vs
end

--- Appends the triangles, by clipping ears. A convex polygon gives a fan from its first corner.
---@param vertices number[] x, y and z of each vertex
---@param corners integer[] numbers of vertices
---@param triangles integer[]
---@param budget kinematics.internal.Budget
---@return boolean exact false for a polygon that crosses itself
function polygon.triangulate(vertices, corners, triangles, budget)
  local us, vs = flatten(vertices, corners)
  local function turn(a, b, c) return (us[b] - us[a]) * (vs[c] - vs[a]) - (vs[b] - vs[a]) * (us[c] - us[a]) end

  local count, after, inward = #corners, {}, {}
  for at = 1, count do
    after[at] = at % count + 1
    if turn((at - 2) % count + 1, at, after[at]) < 0 then inward[#inward + 1] = at end
  end

  -- Only a corner that points inward can spoil an ear. A slit that leads to a hole has two corners in one place.
  local function isEar(a, b, c)
    if #inward == 0 or turn(a, b, c) == 0 then return true end
    budget:spend("steps", #inward)
    for _, other in ipairs(inward) do
      local ab, bc, ca = turn(a, b, other), turn(b, c, other), turn(c, a, other)
      if after[other] and ab > 0 and bc > 0 and ca >= 0 then return false end
    end
    return turn(a, b, c) > 0
  end

  local a, misses, exact = 1, 0, true
  while count > 2 do
    local b, c = after[a], after[after[a]]
    if count == 3 or misses == count or isEar(a, b, c) then
      local last = #triangles
      triangles[last + 1], triangles[last + 2], triangles[last + 3] = corners[a], corners[b], corners[c]
      after[a], after[b], exact, count, misses = c, false, exact and misses < count, count - 1, 0
    else
      a, misses = b, misses + 1
    end
  end
  return exact
end

return polygon
