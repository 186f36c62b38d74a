--- Draws things: solids with their upper edges lit, and a sign of its own for each role.
local Canvas = require("kinematics.internal.picture.canvas")
local ascii = require("kinematics.internal.text.ascii")
local depth = require("kinematics.internal.picture.depth")
local meshes = require("kinematics.internal.picture.meshes")
local theme = require("kinematics.internal.picture.theme")

local shapes = {}

local path, max, min = Canvas.path, math.max, math.min

--- In pixels. Below this a tile has no room for detail.
local DETAIL = 7

--- The outline of a capsule, from the top of its left side.
local function roundOutline(view, thing)
  local u, v, w, h = view:box(thing)
  local r = min(thing.w, thing.h, thing.d) / 2
  local side = view.name == "above" and 0 or h - 2 * r
  local upper, lower = path("a", r, r, 0, 0, 1, 2 * r, 0), path("a", r, r, 0, 0, 1, -2 * r, 0, "z")
  return u + w / 2 - r, v + (h - side) / 2, upper .. path("v", side) .. lower
end

--- The outline of a box, slope or capsule, from its top-left corner.
---@return number u
---@return number v
---@return string rest
local function outline(view, thing)
  if thing.capsule then return roundOutline(view, thing) end
  local u, v, w, h = view:box(thing)
  local tl, tr, bl, br = view:cuts(thing.slope)
  if tl + tr + bl + br == 0 then return u, v, path("h", w, "v", h, "h", -w, "z") end
  return u, v + tl, path("l", w, tr - tl, "v", h - tr - br, "l", -w, br - bl, "z")
end

--- A thing's box, grown about its middle until it can be seen.
local function visibleBox(view, thing, pixels)
  local u, v, w, h = view:box(thing)
  local wide, high = max(w, pixels * view.pixel), max(h, pixels * view.pixel)
  return u - (wide - w) / 2, v - (high - h) / 2, wide, high
end

local function rectangle(canvas, ink, u, v, w, h) canvas:draw(ink, u, v, path("h", w, "v", h, "h", -w, "z")) end

local function diamond(canvas, ink, u, v, radius)
  canvas:draw(ink, u, v - radius, path("l", radius, radius, -radius, radius, -radius, -radius, "z"))
end

--- A line along the top, just inside it; from above, right round.
local function edge(canvas, ink, thing)
  local view = canvas.view
  local u, v, w, h = view:box(thing)
  local tl, tr = view:cuts(thing.slope)
  if view.name == "above" then return canvas:draw(ink, outline(view, thing)) end
  if w < view.pixel and h > w then return canvas:draw(ink, u, v, path("v", h)) end
  canvas:draw(ink, u, v + tl + view.pixel, path("l", w, tr - tl))
end

--- From above a slope looks like a box, so a chevron points uphill.
local function incline(canvas, thing)
  local view, slope = canvas.view, thing.slope
  if view.name ~= "above" or not slope or slope.topMin == slope.topMax then return end
  local u, v, w, h = view:box(thing)
  local size = min(w, h, view.tile) / 5
  local du, dv = view:vector { [slope.axis] = slope.topMin > slope.topMax and size or -size }
  canvas:draw("incline", u + (w - du) / 2 - dv, v + (h - dv) / 2 - du, path("l", du + dv, dv + du, dv - du, du - dv))
end

---@type table<string, fun(canvas: kinematics.internal.Canvas, thing: kinematics.internal.Thing)>
local draw = { gone = function() end }

draw["one-way"] = function(canvas, thing)
  canvas:draw("one-way", outline(canvas.view, thing))
  edge(canvas, "one-way-edge", thing)
end

function draw.mover(canvas, thing)
  canvas:draw("mover", outline(canvas.view, thing))
  if thing.oneWay then return edge(canvas, "mover-edge", thing) end
  canvas:draw("mover-edge", outline(canvas.view, thing))
end

--- The whole box harms, so all of it is tinted; the teeth only say what it is.
function draw.hazard(canvas, thing)
  local view = canvas.view
  local u, v, w, h = visibleBox(view, thing, 2)
  rectangle(canvas, "hazard", u, v, w, h)
  local teeth = max(1, math.floor(2 * w / view.tile + 0.5))
  if view.tile < DETAIL * view.pixel or teeth > 2000 then
    return rectangle(canvas, "hazard-sign", u, v, w, min(h, view.tile))
  end
  local step, rise = w / teeth / 2, min(h, view.tile) * 0.7
  if view.name == "above" then
    local rows = min(max(1, math.floor(h / view.tile + 0.5)), math.floor(2000 / teeth))
    for row = 1, rows do
      canvas:draw(
        "hazard-sign",
        u,
        v + (row - 0.5) * h / rows + rise / 4,
        path("l", step, -rise / 2, step, rise / 2):rep(teeth) .. "z"
      )
    end
  else
    canvas:draw("hazard-sign", u, v + min(h, view.tile), path("l", step, -rise, step, rise):rep(teeth) .. "z")
  end
end

function draw.goal(canvas, thing)
  local view = canvas.view
  local u, v, w, h = visibleBox(view, thing, 2)
  local size = max(min(max(w, h, view.tile * 0.75), view.tile * 1.5), 14 * view.pixel)
  rectangle(canvas, "goal", u, v, w, h)
  local flag = path("v", -size * 0.88, "l", size * 0.55, size * 0.22, -size * 0.55, size * 0.22, "z")
  canvas:draw("goal-sign", u + w / 2 - size * 0.22, v + h, flag)
end

function draw.start(canvas, thing)
  local view = canvas.view
  local u, v, w, h = view:box(thing)
  local size = max(view.tile / 5, 4 * view.pixel)
  rectangle(canvas, "start", visibleBox(view, thing, 2))
  local middle = h < 3 * size and v + h - 1.5 * size or v + h / 2
  canvas:draw("start-sign", u + w / 2 - 0.7 * size, middle - size, path("l", 1.7 * size, size, -1.7 * size, size, "z"))
end

for _, kind in ipairs { "pickup", "collected" } do
  draw[kind] = function(canvas, thing)
    local view = canvas.view
    local u, v, w, h = view:box(thing)
    diamond(canvas, kind, u + w / 2, v + h / 2, max(0.32 * max(min(w, h), view.tile * 0.7), 2.5 * view.pixel))
  end
end

--- One with neither name nor class is mostly scenery, of which there can be a lot, so it stays in the background.
function draw.object(canvas, thing)
  local view, points = canvas.view, thing.points
  if thing.amongSolids then return end
  if not (points and points[2] and view.name == "front") then
    return rectangle(canvas, thing.label and "object" or "scenery", visibleBox(view, thing, 4))
  end
  local lines = {}
  for index = 2, #points do
    lines[index - 1] = path("L", view:point(points[index]))
  end
  local u, v = view:point(points[1])
  canvas:draw("object-line", u, v, table.concat(lines) .. (thing.closed and "z" or ""))
end

--- Draws a body's box, with its corners a little rounded.
---@param canvas kinematics.internal.Canvas
---@param thing kinematics.internal.Thing
---@param ink? string
function shapes.body(canvas, thing, ink)
  local u, v, w, h = visibleBox(canvas.view, thing, 3)
  local r = min(w, h) / (thing.capsule and 2 or 7)
  local across, down = w - 2 * r, h - 2 * r
  local upper = path("q", 0, -r, r, -r, "h", across, "q", r, 0, r, r, "v", down)
  canvas:draw(ink or thing.kind, u, v + r, upper .. path("q", 0, r, -r, r, "h", -across, "q", -r, 0, -r, -r, "z"))
end
draw.body, draw.player = shapes.body, shapes.body

--- Lights the flat tops of solids, but not the stretches on which another solid stands.
---@param canvas kinematics.internal.Canvas
---@param rows { v: number, [integer]: { u: number, tops: integer, bottoms: integer } }[] where each starts and ends
local function lightExposedTops(canvas, rows)
  for _, row in ipairs(rows) do
    table.sort(row, function(a, b) return a.u < b.u end)
    local tops, bottoms, from = 0, 0, nil
    for index, change in ipairs(row) do
      tops, bottoms = tops + change.tops, bottoms + change.bottoms
      if index == #row or row[index + 1].u > change.u then
        local exposed = tops > 0 and bottoms == 0
        if from and not exposed then
          canvas:draw("edge", from, row.v + canvas.view.pixel, path("h", change.u - from))
        end
        from = exposed and (from or change.u) or nil
      end
    end
  end
end

---@param canvas kinematics.internal.Canvas
---@param solids kinematics.internal.Thing[]
local function flatSolids(canvas, solids)
  local view, rows, rowAt = canvas.view, {}, {}
  local detailed = view.tile >= DETAIL * view.pixel
  local function span(v, u, w, tops, bottoms)
    local row = rowAt[v] or { v = v }
    if not rowAt[v] then
      rowAt[v], rows[#rows + 1] = row, row
    end
    row[#row + 1] = { u = u, tops = tops, bottoms = bottoms }
    row[#row + 1] = { u = u + w, tops = -tops, bottoms = -bottoms }
  end
  for _, solid in ipairs(solids) do
    canvas:draw("solid", outline(view, solid))
    local u, v, w, h = view:box(solid)
    local tl, tr, bl, br = view:cuts(solid.slope)
    local thin = w == 0 or 2 * h - tl - tr - bl - br < 1e-6
    if thin or (detailed and tl ~= tr) then
      edge(canvas, "edge", solid)
    elseif detailed then
      span(v + tl, u, w, 1, 0)
    end
    if detailed and not thin and bl == br then span(v + h - bl, u, w, 0, 1) end
  end
  lightExposedTops(canvas, rows)
end

---@param canvas kinematics.internal.Canvas
---@param solids kinematics.internal.Thing[]
local function deepSolids(canvas, solids)
  depth.draw(canvas, solids, function(solid)
    incline(canvas, solid)
    return path("M", outline(canvas.view, solid))
  end)
end

--- A mesh that is more than a plain solid shows as its silhouette.
---@param canvas kinematics.internal.Canvas
---@param thing kinematics.internal.Thing
local function silhouette(canvas, thing)
  for _, faces in ipairs { meshes.faces(canvas.view, thing) } do
    for _, face in ipairs(faces) do
      canvas:draw("mesh-" .. thing.kind, depth.outline(face))
    end
  end
end

--- Draws a level's rooms, and faintly the tiles that its import left out.
---@param canvas kinematics.internal.Canvas
---@param level kinematics.Level
function shapes.backdrop(canvas, level)
  for _, box in ipairs(level.leftOut or {}) do
    rectangle(canvas, "left-out", canvas.view:box(box))
  end
  for _, room in ipairs(level.rooms or {}) do
    local u, v, w, h = canvas.view:box(room)
    rectangle(canvas, "room", u, v, w, h)
    canvas:label(room.name, u + w / 2, v + h, theme.faint)
  end
end

--- Draws where a mover goes.
---@param canvas kinematics.internal.Canvas
---@param thing kinematics.internal.Thing
function shapes.travel(canvas, thing)
  if not thing.travel then return end
  local view, from = canvas.view, thing.travel.from
  local start = { x = from.x, y = from.y, z = from.z, w = thing.w, h = thing.h, d = thing.d, slope = thing.slope }
  local left, top, w, h = view:box(start)
  local u, v, rest = outline(view, start)
  local legs, lastU, lastV = {}, 0, 0
  for index, stop in ipairs(thing.travel.stops) do
    local du, dv = view:vector(stop)
    canvas:draw("travel", u + du, v + dv, rest)
    legs[index], lastU, lastV = path("l", du - lastU, dv - lastV), du, dv
  end
  canvas:draw("travel", left + w / 2, top + h / 2, table.concat(legs))
end

--- A label that says no more than the sign does is left out.
local PLAIN = { hazard = "hazard", goal = "goal", start = "start", pickup = "pickup", collected = "pickup" }
local LABEL_COLOURS = { start = theme.player, collected = theme.pickup }

---@param canvas kinematics.internal.Canvas
---@param things kinematics.internal.Thing[]
function shapes.label(canvas, things)
  local view, counts = canvas.view, {}
  for _, thing in ipairs(things) do
    local text = thing.label
    if text and ascii.lower(text) ~= PLAIN[thing.kind] then
      counts[text] = (counts[text] or 0) + 1
      -- The first few of a hundred coins say what they all are.
      if counts[text] <= (PLAIN[thing.kind] and 1 or 3) then
        local u, v, w, h = view:box(thing)
        local top = PLAIN[thing.kind] and min(v, v + h - 12 * view.pixel) or v -- a sign stands above a point
        canvas:label(text, u + w / 2, top, LABEL_COLOURS[thing.kind] or theme[thing.kind] or theme.text)
      end
    end
  end
end

---@param canvas kinematics.internal.Canvas
---@param things kinematics.internal.Thing[]
function shapes.draw(canvas, things)
  local view, solids = canvas.view, {}
  for _, thing in ipairs(things) do
    local u, v, w, h = view:box(thing)
    local inSight = u <= view.left + view.width
      and u + w >= view.left
      and v <= view.top + view.height
      and v + h >= view.top
    if inSight and thing.kind == "solid" then
      solids[#solids + 1] = thing
    elseif inSight and thing.mesh and (thing.kind == "mover" or thing.kind == "one-way") then
      silhouette(canvas, thing)
    elseif inSight then
      draw[thing.kind](canvas, thing)
      incline(canvas, thing)
    end
  end
  (view.name == "front" and flatSolids or deepSolids)(canvas, solids)
end

return shapes
