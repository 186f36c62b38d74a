--- Outlines of shapes, and how they become the boxes and trapezoids that the engine collides with.
local outline = {}

---@class kinematics.internal.Outline
---@field points { x: number, y: number }[]
---@field open? boolean a polyline
---@field inexact? string how it differs from what was drawn

local min, max, floor = math.min, math.max, math.floor

--- Rounds to nine decimals. That keeps what an editor wrote, and drops the noise of flips and rotations, which would
--- leave slivers and differ between platforms.
---@param value number
---@return number
local function tidy(value)
  if value % 1 ~= 0 and math.abs(value) < 1e6 then value = floor(value * 1e9 + 0.5) / 1e9 end
  return value % 1 == 0 and math.abs(value) < 2 ^ 53 and floor(value) + 0 or value
end

---@param w number
---@param h number
---@return kinematics.internal.Outline
function outline.rectangle(w, h)
  return { points = { { x = 0, y = 0 }, { x = w, y = 0 }, { x = w, y = h }, { x = 0, y = h } } }
end

--- A box whose corners are quarter ellipses, each drawn with four sides.
---@param w number
---@param h number
---@param radiusX number
---@param radiusY number
---@return kinematics.internal.Outline
function outline.rounded(w, h, radiusX, radiusY)
  local points = {}
  for quarter = 0, 3 do
    local x, y = (quarter == 0 or quarter == 3) and w - radiusX or radiusX, quarter < 2 and h - radiusY or radiusY
    for step = 0, 4 do
      local angle = (quarter * 4 + step) * math.pi / 8
      points[#points + 1] = { x = x + radiusX * math.cos(angle), y = y + radiusY * math.sin(angle) }
    end
  end
  return { points = points, inexact = "is round, and became a polygon" }
end

---@param shape kinematics.internal.Outline
---@param transform fun(x: number, y: number): number, number
---@return kinematics.internal.Outline
function outline.map(shape, transform)
  local points = {}
  for index, point in ipairs(shape.points) do
    local x, y = transform(point.x, point.y)
    points[index] = { x = tidy(x), y = tidy(y) }
  end
  return { points = points, open = shape.open, inexact = shape.inexact }
end

--- Turns clockwise about the origin, and then moves.
---@param shape kinematics.internal.Outline
---@param toX number
---@param toY number
---@param degrees? number
---@return kinematics.internal.Outline
function outline.place(shape, toX, toY, degrees)
  degrees = (degrees or 0) % 360
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  if degrees % 90 == 0 then
    cos, sin = floor(cos + 0.5), floor(sin + 0.5)
  end
  return outline.map(shape, function(x, y) return toX + (x * cos - y * sin), toY + (x * sin + y * cos) end)
end

--- The box round some outlines.
---@param shapes kinematics.internal.Outline[]
---@return kinematics.LevelBox
function outline.box(shapes)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, shape in ipairs(shapes) do
    for _, point in ipairs(shape.points) do
      left, right, top, bottom = min(left, point.x), max(right, point.x), min(top, point.y), max(bottom, point.y)
    end
  end
  return { x = left, y = top, w = tidy(right - left), h = tidy(bottom - top) }
end

--- What the outline encloses, when it is closed and does not cross itself.
---@param shape kinematics.internal.Outline
---@return number
function outline.area(shape)
  local points, twice = shape.points, 0.0
  for index, point in ipairs(points) do
    local following = points[index % #points + 1]
    twice = twice + (following.x - point.x + 0.0) * (following.y + point.y)
  end
  return math.abs(twice) / 2
end

--- Whether the outline is its own bounding box.
---@param shape kinematics.internal.Outline
---@return boolean
function outline.isBox(shape)
  local points = shape.points
  if #points > 4 or (shape.open and #points > 2) then return false end
  for index, point in ipairs(points) do
    local following = points[index % #points + 1]
    if point.x ~= following.x and point.y ~= following.y then return false end
  end
  return true
end

--- The solid between two upright sides, from the y of its four corners.
---@return kinematics.LevelSolid
local function trapezoid(left, right, topLeft, topRight, bottomLeft, bottomRight)
  local top, bottom = min(topLeft, topRight), max(bottomLeft, bottomRight)
  local solid = { x = left, y = top, w = tidy(right - left), h = tidy(bottom - top) }
  if topLeft ~= topRight or bottomLeft ~= bottomRight then
    -- Rounded separately, the two cuts of a side could come to more than the height.
    local cutLeft, cutRight = min(tidy(topLeft - top), solid.h), min(tidy(topRight - top), solid.h)
    solid.slope = {
      topLeft = cutLeft,
      topRight = cutRight,
      bottomLeft = min(tidy(bottom - bottomLeft), tidy(solid.h - cutLeft)),
      bottomRight = min(tidy(bottom - bottomRight), tidy(solid.h - cutRight)),
    }
  end
  return solid
end

--- The outline's edges, each from left to right.
local function edgesOf(shape)
  local points, edges = shape.points, {}
  for index = 1, shape.open and #points - 1 or #points do
    local from, to = points[index], points[index % #points + 1]
    if to.x < from.x or (to.x == from.x and to.y < from.y) then
      from, to = to, from
    end
    if from.x ~= to.x or from.y ~= to.y then edges[#edges + 1] = { from = from, to = to, index = index } end
  end
  return edges
end

--- Each edge as a solid of no thickness.
local function segments(edges)
  local solids = {}
  for index, edge in ipairs(edges) do
    local from, to = edge.from, edge.to
    solids[index] = from.x == to.x and trapezoid(from.x, to.x, from.y, from.y, to.y, to.y)
      or trapezoid(from.x, to.x, from.y, to.y, from.y, to.y)
  end
  return solids
end

local function heightAt(edge, x)
  local from, to = edge.from, edge.to
  return x == to.x and to.y or tidy(from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x)))
end

local function isHigher(a, b)
  if a.left + a.right ~= b.left + b.right then return a.left + a.right < b.left + b.right end
  return a.index < b.index
end

--- Cuts a polygon upright at every corner. Within one strip the edges pair off from the top, each pair a trapezoid,
--- which grows through the following strips for as long as it lies between the same two edges.
---@return kinematics.LevelSolid[] solids
---@return boolean crossed whether two edges cross inside a strip
local function strips(edges, budget)
  local cuts, startingAt = {}, {}
  for _, edge in ipairs(edges) do
    for _, x in ipairs { edge.from.x, edge.to.x } do
      if not startingAt[x] then
        startingAt[x], cuts[#cuts + 1] = {}, x
      end
    end
    table.insert(startingAt[edge.from.x], edge)
  end
  table.sort(cuts)

  local spans, active, crossed = {}, {}, false
  for index = 1, #cuts - 1 do
    local left, right, crossing = cuts[index], cuts[index + 1], {}
    for _, candidates in ipairs { active, startingAt[left] } do
      for _, edge in ipairs(candidates) do
        if edge.to.x > left then
          edge.left, edge.right, crossing[#crossing + 1] = heightAt(edge, left), heightAt(edge, right), edge
        end
      end
    end
    active = crossing
    budget:spend("steps", 4 * #active)
    table.sort(active, isHigher)
    for rank = 2, #active do
      local top, bottom = active[rank - 1], active[rank]
      crossed = crossed or top.left > bottom.left + 1e-6 or top.right > bottom.right + 1e-6
      if rank % 2 == 0 and top.span and top.span.bottom == bottom and top.span.right == left then
        top.span.right = right
      elseif rank % 2 == 0 then
        top.span = { top = top, bottom = bottom, left = left, right = right }
        spans[#spans + 1] = top.span
      end
    end
  end

  local solids = {}
  for _, span in ipairs(spans) do
    local a, b = heightAt(span.top, span.left), heightAt(span.top, span.right)
    local c, d = heightAt(span.bottom, span.left), heightAt(span.bottom, span.right)
    if a ~= c or b ~= d then
      solids[#solids + 1] = trapezoid(span.left, span.right, min(a, c), min(b, d), max(a, c), max(b, d))
    end
  end
  return solids, crossed
end

---@param shape kinematics.internal.Outline
---@param budget kinematics.internal.Budget
---@return kinematics.LevelSolid[] solids none for a point
---@return string? inexact
function outline.solids(shape, budget)
  if outline.isBox(shape) then
    local box = outline.box { shape }
    return (box.w > 0 or box.h > 0) and { box } or {}, shape.inexact
  end
  local edges = edgesOf(shape)
  if shape.open then return segments(edges), shape.inexact end
  local solids, crossed = strips(edges, budget)
  if #solids == 0 then return segments(edges), shape.inexact end
  return solids, crossed and "crosses itself, and is filled in round the crossing" or shape.inexact
end

return outline
