--- Plain Lua geometry on a stage's coordinates, sharing nothing with the engine, by which specs judge it.
--- A box is `{ x, y, z, w, h, d }` by name, and a solid may also have a `slope`.
local geometry = {}

--- A box as a stage takes it, `{ x, y, w, h }` by place, in the form that is used here.
function geometry.named(box)
  return { x = box[1], y = box[2], z = box.z, w = box[3], h = box[4], d = box.d, slope = box.slope }
end

--- Whether the boxes overlap on every axis once `a` has grown by `margin`.
function geometry.overlaps(a, b, margin)
  return a.x - margin < b.x + b.w
    and b.x < a.x + a.w + margin
    and a.y - margin < b.y + b.h
    and b.y < a.y + a.h + margin
    and a.z - margin < b.z + b.d
    and b.z < a.z + a.d + margin
end

--- Narrows `from..to` to the values of t for which `start + t * rate` is above 0.
local function wherePositive(from, to, start, rate)
  if rate > 0 then return math.max(from, -start / rate), to end
  if rate < 0 then return from, math.min(to, -start / rate) end
  return from, start > 0 and to or -math.huge
end

--- Whether `box` reaches more than `depth` into `solid`.
function geometry.penetrates(box, solid, depth)
  if not geometry.overlaps(box, solid, -depth) then return false end
  local slope = solid.slope
  if not slope then return true end

  -- t runs from 0 at the solid's left side to 1 at its right. Look for one where the feet are below the top edge
  -- and the head is above the bottom edge.
  local along, size = slope.inDepth and "z" or "x", slope.inDepth and "d" or "w"
  local from = math.max(0, (box[along] + depth - solid[along]) / solid[size])
  local to = math.min(1, (box[along] + box[size] - depth - solid[along]) / solid[size])
  local topLeft, topRight = slope.topLeft or 0, slope.topRight or 0
  local bottomLeft, bottomRight = slope.bottomLeft or 0, slope.bottomRight or 0
  from, to = wherePositive(from, to, box.y + box.h - depth - solid.y - topLeft, topLeft - topRight)
  from, to = wherePositive(from, to, solid.y + solid.h - bottomLeft - box.y - depth, bottomLeft - bottomRight)
  return from < to
end

--- Whether `body` is in none of the solids that must keep it out: one-way ones need not, nor movers once it is crushed.
function geometry.isOutside(body, solids, depth)
  for _, solid in ipairs(solids) do
    local excused = solid.oneWay or solid.moves and body.crushed
    if not excused and geometry.penetrates(body, solid, depth) then return false end
  end
  return true
end

--- Whether a body that went straight down, from `before`, has passed the top of a level one-way solid that stays put.
function geometry.sankThroughOneWay(before, body, solids, depth)
  for _, solid in ipairs(solids) do
    if solid.oneWay and not (solid.moves or solid.slope) and before.feet <= solid.y and body.feet > solid.y + depth then
      local path = { x = body.x, y = solid.y, z = body.z, w = body.w, h = solid.h, d = body.d }
      if geometry.penetrates(path, solid, depth) then return true end
    end
  end
  return false
end

return geometry
