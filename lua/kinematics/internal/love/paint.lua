--- Draws things in LÖVE, in the colours of the pictures, and each at its true outline.
local centre = require("kinematics.internal.picture.view").centre
local escape = require("kinematics.internal.text.escape")
local meshes = require("kinematics.internal.picture.meshes")
local theme = require("kinematics.internal.picture.theme")

local paint = {}

--- In seconds: a velocity is drawn as the way that it covers in this time.
local LOOK_AHEAD = 0.12
--- In pixels.
local NORMAL = 12
local MAX_TEETH = 200
--- The opacity of an outline that should not catch the eye.
local FAINT = 0.35

-- Each role has a sign inside its box, so that colour is not all that tells them apart.

local function teeth(u, v, w, h)
  local points, size = {}, math.min(w, h)
  local count = size > 0 and 2 * math.min(math.ceil(2 * w / size), MAX_TEETH) or 1
  for index = 0, count do
    points[2 * index + 1], points[2 * index + 2] = u + w * index / count, v + size * (index % 2 == 0 and 1 or 0.3)
  end
  return points
end

local function flag(u, v, w, h)
  local pole = u + 0.3 * w
  return { pole, v + h, pole, v + 0.15 * h, u + 0.8 * w, v + 0.35 * h, pole, v + 0.55 * h }
end

local function diamond(u, v, w, h)
  local x, y, radius = u + w / 2, v + h / 2, 0.3 * math.min(w, h)
  return { x, y - radius, x + radius, y, x, y + radius, x - radius, y, x, y - radius }
end

--- `tint` is the share of the opacity that the fill gets, and `edge` the outline's opacity. A higher `layer` is
--- in front.
local STYLES = {
  scenery = { layer = 0, colour = theme.object, tint = 0, edge = FAINT },
  solid = { layer = 1, colour = theme.edge, fill = theme.solid, tint = 1 },
  ["one-way"] = { layer = 2, colour = theme.oneWay, tint = 0.25 },
  mover = { layer = 2, colour = theme.mover, tint = 0.4 },
  object = { layer = 3, colour = theme.object, tint = 0.1 },
  start = { layer = 3, colour = theme.player, tint = 0 },
  hazard = { layer = 3, colour = theme.hazard, tint = 0.3, sign = teeth },
  goal = { layer = 3, colour = theme.goal, tint = 0.3, sign = flag },
  pickup = { layer = 3, colour = theme.pickup, tint = 0.15, sign = diamond },
  body = { layer = 4, colour = theme.body, tint = 1 },
  player = { layer = 5, colour = theme.player, tint = 1 },
}

--- The corners of a box or slope, clockwise from the top left.
---@param view kinematics.internal.View
---@param thing kinematics.internal.Thing|kinematics.LevelBox
---@return number[]
function paint.outline(view, thing)
  local u, v, w, h = view:box(thing)
  local topLeft, topRight, bottomLeft, bottomRight = view:cuts(rawget(thing, "slope"))
  return { u, v + topLeft, u + w, v + topRight, u + w, v + h - bottomRight, u, v + h - bottomLeft }
end

--- Sorts what is to be seen from the back to the front.
---@param view kinematics.internal.View
---@param things kinematics.internal.Thing[]
---@return { thing: kinematics.internal.Thing, style: table, nearness: number, order: integer }[]
local function layered(view, things)
  local entries = {}
  for order, thing in ipairs(things) do
    local style = STYLES[thing.kind == "object" and not thing.label and "scenery" or thing.kind]
    if style and not thing.mesh and not (thing.amongSolids and thing.kind == "object") then
      local nearness = view.toward and view:nearness(thing) or 0
      entries[#entries + 1] = { thing = thing, style = style, nearness = nearness, order = order }
    end
  end
  table.sort(entries, function(a, b)
    if a.style.layer ~= b.style.layer then return a.style.layer < b.style.layer end
    if a.nearness ~= b.nearness then return a.nearness < b.nearness end
    return a.order < b.order
  end)
  return entries
end

---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param thing kinematics.internal.Thing
local function travel(pen, view, thing)
  local from = thing.travel.from
  local u, v = view:point(centre { x = from.x, y = from.y, z = from.z, w = thing.w, h = thing.h, d = thing.d })
  local line = { u, v }
  for index, stop in ipairs(thing.travel.stops) do
    local du, dv = view:vector(stop)
    line[2 * index + 1], line[2 * index + 2] = u + du, v + dv
  end
  pen:use(theme.mover, 0.5)
  pen:stroke(line, 1)
end

--- From above a slope looks like a box, so a chevron points uphill.
---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param thing kinematics.internal.Thing
local function incline(pen, view, thing)
  local slope, u, v = thing.slope, view:point(thing)
  if not slope or slope.topMin == slope.topMax then return end
  local size = math.min(thing.w, thing.d) / 6
  local du, dv = view:vector { [slope.axis] = slope.topMin > slope.topMax and size or -size }
  pen:stroke({ u - du / 2 - dv, v - dv / 2 - du, u + du / 2, v + dv / 2, u - du / 2 + dv, v - dv / 2 + du }, 1)
end

--- A mesh is drawn beneath all else, as faint floors and the outlines of its triangles.
---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param thing kinematics.internal.Thing
---@param opacity number of the fills
local function wireframe(pen, view, thing, opacity)
  local style = STYLES[thing.kind] or STYLES.solid
  if thing.travel then travel(pen, view, thing) end
  for sort, faces in ipairs { meshes.faces(view, thing) } do
    local isFloor = sort == 1
    for _, face in ipairs(faces) do
      local corners = { face[1], face[2], face[3], face[4], face[5], face[6] }
      pen:use(style.fill or style.colour, opacity / 2)
      if isFloor then pen:fill(corners) end
      pen:use(style.colour, isFloor == (view.name == "above") and FAINT / 2 or nil)
      pen:stroke(corners, 1, true)
    end
  end
end

---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param things kinematics.internal.Thing[]
---@param opacity number of the fills
---@param clearFrom? number what lies wholly nearer than this is a faint outline
function paint.shapes(pen, view, things, opacity, clearFrom)
  for _, thing in ipairs(things) do
    if thing.mesh then wireframe(pen, view, thing, opacity) end
  end
  local entries, far, near = layered(view, things), math.huge, -math.huge
  for _, entry in ipairs(entries) do
    if entry.thing.kind == "solid" then
      far, near = math.min(far, entry.nearness), math.max(near, entry.nearness)
    end
  end

  for _, entry in ipairs(entries) do
    local thing, style = entry.thing, entry.style
    local corners, fill = paint.outline(view, thing), style.fill or style.colour
    if thing.kind == "solid" and near > far then fill = theme.shade((entry.nearness - far) / (near - far)) end
    if thing.travel then travel(pen, view, thing) end
    local seenThrough = clearFrom and view.toward and 2 * thing[view.toward] - entry.nearness > clearFrom
    if style.tint * opacity > 0 and not seenThrough then
      pen:use(fill, style.tint * opacity)
      pen:fill(corners)
    end
    pen:use(thing.crushed and theme.hazard or style.colour, seenThrough and FAINT or style.edge)
    if thing.oneWay and view.name ~= "above" then
      pen:stroke({ corners[1], corners[2], corners[3], corners[4] }, 2)
    else
      pen:stroke(corners, 1, true)
    end
    if style.sign then pen:stroke(style.sign(view:box(thing)), 2) end
    if view.name == "above" then incline(pen, view, thing) end
    if thing.kind == "object" and thing.label then pen:write(escape.line(thing.label), corners[1], corners[2]) end
  end
end

---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param things kinematics.internal.Thing[]
function paint.velocities(pen, view, things)
  pen:use(theme.goal)
  for _, thing in ipairs(things) do
    local du, dv = view:vector { x = thing.vx, y = thing.vy, z = thing.vz }
    if du ~= 0 or dv ~= 0 then
      local u, v = view:point(centre(thing))
      pen:stroke({ u, v, u + du * LOOK_AHEAD, v + dv * LOOK_AHEAD }, 2)
    end
  end
end

--- For each contact, a dot where the body touches and a line along the normal.
---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param things kinematics.internal.Thing[]
function paint.contacts(pen, view, things)
  pen:use(theme.contact)
  for _, thing in ipairs(things) do
    for _, contact in ipairs(thing.contacts or {}) do
      local u, v, du, dv = view:contact(thing, contact)
      pen:dot(u, v, 3)
      pen:stroke({ u, v, u + du * NORMAL * pen.pixel, v + dv * NORMAL * pen.pixel }, 2)
    end
  end
end

return paint
