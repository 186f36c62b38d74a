--- Geometry to check the engine against. It is slow and plain, and works by other methods than the engine does.
local model = {}

local function minus(a, b) return { a[1] - b[1], a[2] - b[2], a[3] - b[3] } end
local function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
local function cross(a, b)
  local x, y = a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3]
  return { x, y, a[1] * b[2] - a[2] * b[1] }
end
local function between(a, b, t)
  local way = minus(b, a)
  return { a[1] + way[1] * t, a[2] + way[2] * t, a[3] + way[3] * t }
end

--- The triangles of what K.newMesh takes, each as three points and the corners of its box.
function model.triangles(shape)
  local list = {}
  for first = 1, #shape.triangles, 3 do
    local triangle = { low = {}, high = {} }
    for corner = 1, 3 do
      local at = 3 * shape.triangles[first + corner - 1]
      triangle[corner] = { shape.vertices[at - 2], shape.vertices[at - 1], shape.vertices[at] }
    end
    for axis = 1, 3 do
      triangle.low[axis] = math.min(triangle[1][axis], triangle[2][axis], triangle[3][axis])
      triangle.high[axis] = math.max(triangle[1][axis], triangle[2][axis], triangle[3][axis])
    end
    list[#list + 1] = triangle
  end
  return list
end

--- How far from `from` to `to` the line goes through the triangle, or nil. It compares the volumes of tetrahedra.
function model.crossing(triangle, from, to)
  local a, b, c, way = minus(triangle[1], from), minus(triangle[2], from), minus(triangle[3], from), minus(to, from)
  local u, v, w = dot(cross(b, c), way), dot(cross(c, a), way), dot(cross(a, b), way)
  if math.min(u, v, w) < 0 and math.max(u, v, w) > 0 or u + v + w == 0 then return nil end
  local t = dot(cross(a, b), c) / (u + v + w)
  return t >= 0 and t <= 1 and t or nil
end

--- Whether a closed mesh has the point inside it.
function model.encloses(triangles, point)
  local far, isInside = { point[1] + 731.7, point[2] + 412.9, point[3] + 593.3 }, false
  for _, triangle in ipairs(triangles) do
    if model.crossing(triangle, point, far) then isInside = not isInside end
  end
  return isInside
end

local function distanceTo(triangle, point)
  local normal = cross(minus(triangle[2], triangle[1]), minus(triangle[3], triangle[1]))
  local nearest, isOver = math.huge, dot(normal, normal) > 1e-18
  for corner = 1, 3 do
    local a, b = triangle[corner], triangle[corner % 3 + 1]
    local edge, offset = minus(b, a), minus(point, a)
    local gap = minus(point, between(a, b, math.max(0, math.min(1, dot(offset, edge) / (dot(edge, edge) + 1e-300)))))
    nearest = math.min(nearest, math.sqrt(dot(gap, gap)))
    isOver = isOver and dot(cross(edge, offset), normal) >= 0
  end
  return isOver and math.abs(dot(normal, minus(point, triangle[1]))) / math.sqrt(dot(normal, normal)) or nearest
end

--- The distance falls and then rises along the axis, and never faster than the axis goes, so halving finds its least.
local function axisComesWithin(triangle, center, half, radius)
  local function at(height) return distanceTo(triangle, { center[1], center[2] + height, center[3] }) end
  local low, high = -half, half
  repeat
    local middle = (low + high) / 2
    local distance = at(middle)
    if distance < radius then return true end
    if distance - (high - middle) >= radius then return false end
    if at(middle + 1e-6) < distance then
      low = middle
    else
      high = middle
    end
  until high - low < 1e-7
  return false
end

--- Whether any of the triangle is left after cutting away all that is outside the box.
local function reachesIntoBox(triangle, center, half)
  local polygon = triangle
  for axis = 1, 3 do
    for sign = -1, 1, 2 do
      local kept = {}
      for at, a in ipairs(polygon) do
        local b = polygon[at % #polygon + 1]
        local outA, outB = sign * (a[axis] - center[axis]) - half[axis], sign * (b[axis] - center[axis]) - half[axis]
        if outA <= 0 then kept[#kept + 1] = a end
        if outA * outB < 0 then kept[#kept + 1] = between(a, b, outA / (outA - outB)) end
      end
      polygon = kept
    end
  end
  return #polygon > 0
end

--- Whether a "capsule" or a "box" of this half size, grown by `margin` all round, meets any of the triangles.
function model.meets(triangles, kind, center, half, margin)
  local grown, radius = { half[1] + margin, half[2] + margin, half[3] + margin }, math.min(half[1], half[2], half[3])
  for _, triangle in ipairs(triangles) do
    local isNear = true
    for axis = 1, 3 do
      isNear = isNear
        and triangle.low[axis] <= center[axis] + grown[axis]
        and triangle.high[axis] >= center[axis] - grown[axis]
    end
    if isNear and reachesIntoBox(triangle, center, grown) then
      if kind == "box" or axisComesWithin(triangle, center, half[2] - radius, radius + margin) then return true end
    end
  end
  return false
end

return model
