--- Meshes for specs. No two triangles share a vertex by its number.
local shapes = {}

function shapes.empty() return { vertices = {}, triangles = {} } end

--- Adds a convex polygon of points { x, y, z } as a fan.
function shapes.polygon(shape, ...)
  local points = { ... }
  for last = 3, #points do
    for _, point in ipairs { points[1], points[last - 1], points[last] } do
      for axis = 1, 3 do
        shape.vertices[#shape.vertices + 1] = point[axis]
      end
      shape.triangles[#shape.triangles + 1] = #shape.triangles + 1
    end
  end
  return shape
end

--- Adds `columns` by `rows` quads, whose corners are `pointAt(column, row)`.
function shapes.sheet(shape, columns, rows, pointAt)
  for column = 0, columns - 1 do
    for row = 0, rows - 1 do
      local a, b = pointAt(column, row), pointAt(column + 1, row)
      shapes.polygon(shape, a, b, pointAt(column + 1, row + 1), pointAt(column, row + 1))
    end
  end
  return shape
end

--- Adds a line of points { x, y }, drawn out from z = -20 to 20.
function shapes.profile(shape, points)
  return shapes.sheet(
    shape,
    #points - 1,
    4,
    function(at, row) return { points[at + 1][1], points[at + 1][2], row * 10 - 20 } end
  )
end

--- Adds an upright wall along a line of points { x, z }.
function shapes.wall(shape, points, bottom, top)
  return shapes.sheet(
    shape,
    #points - 1,
    2,
    function(at, row) return { points[at + 1][1], bottom + (top - bottom) * row / 2, points[at + 1][2] } end
  )
end

function shapes.floor() return shapes.profile(shapes.empty(), { { -40, 0 }, { 0, 0 }, { 40, 0 } }) end

function shapes.box(shape, x0, y0, z0, x1, y1, z1)
  shapes.wall(shape, { { x0, z0 }, { x1, z0 }, { x1, z1 }, { x0, z1 }, { x0, z0 } }, y0, y1)
  for _, y in ipairs { y0, y1 } do
    shapes.polygon(shape, { x0, y, z0 }, { x1, y, z0 }, { x1, y, z1 }, { x0, y, z1 })
  end
  return shape
end

--- The profile of `count` stairs that begin at x = 1, with a landing at each end.
function shapes.stairs(count, rise, tread)
  local points = { { -40, 0 } }
  for step = 1, count do
    points[#points + 1] = { 1 + (step - 1) * tread, (step - 1) * rise }
    points[#points + 1] = { 1 + (step - 1) * tread, step * rise }
  end
  points[#points + 1] = { 60, count * rise }
  return shapes.profile(shapes.empty(), points)
end

--- A closed, lumpy ball round the origin, from `least` to `most` in radius. Its poles are fans of slivers.
function shapes.cave(random, least, most)
  local around, down = random:integer(5, 12), random:integer(3, 7)
  local points = {}
  for row = 0, down do
    points[row] = {}
    local polar = math.pi * (row == 1 and 0.001 or row / down)
    for column = 0, around - 1 do
      local radius, angle = random:number(least, most), 2 * math.pi * column / around
      local across = radius * math.sin(polar)
      local point = { across * math.cos(angle), radius * math.cos(polar), across * math.sin(angle) }
      points[row][column] = row % down == 0 and (points[row][0] or { 0, point[2], 0 }) or point
    end
  end
  return shapes.sheet(shapes.empty(), around, down, function(column, row) return points[row][column % around] end)
end

--- The same shape with `offset` added to every coordinate.
function shapes.shifted(shape, offset)
  local vertices = {}
  for at, value in ipairs(shape.vertices) do
    vertices[at] = value + offset
  end
  return { vertices = vertices, triangles = shape.triangles }
end

return shapes
