--- Draws what lies over a level: paths, contacts, a reachable area and marks.
local Canvas = require("kinematics.internal.picture.canvas")
local centre = require("kinematics.internal.picture.view").centre
local shapes = require("kinematics.internal.picture.shapes")
local sortedKeys = require("kinematics.internal.tables").sortedKeys
local theme = require("kinematics.internal.picture.theme")

local overlays = {}

local path, floor = Canvas.path, math.floor

--- In pixels.
local NORMAL, DOT, MARK = 9, 2, 9

---@param canvas kinematics.internal.Canvas
---@param points kinematics.Point[]
---@param ink string
function overlays.path(canvas, points, ink)
  if #points < 2 then return end
  local view, lines = canvas.view, {}
  local u, v = view:point(points[1])
  local lastU, lastV = u, v
  for index = 2, #points do
    local nextU, nextV = view:point(points[index])
    if math.abs(nextU - lastU) + math.abs(nextV - lastV) >= view.pixel or index == #points then
      lines[#lines + 1], lastU, lastV = path("L", nextU, nextV), nextU, nextV
    end
  end
  canvas:draw(ink, u, v, table.concat(lines))
end

local function circle(canvas, ink, u, v, radius)
  canvas:draw(
    ink,
    u - radius,
    v,
    path("a", radius, radius, 0, 1, 1, 2 * radius, 0, radius, radius, 0, 1, 1, -2 * radius, 0)
  )
end

--- A dot on the side or corner of the body that touches, and a line along the normal.
---@param canvas kinematics.internal.Canvas
---@param body kinematics.internal.Thing
---@param contact kinematics.internal.Contact
function overlays.contact(canvas, body, contact)
  local view = canvas.view
  local u, v, du, dv = view:contact(body, contact)
  local length = math.min(NORMAL * view.pixel, view.tile * 0.6)
  circle(canvas, "contact", u, v, math.min(DOT * view.pixel, view.tile / 6))
  canvas:draw("contact", u, v, path("l", du * length, dv * length))
end

---@param state? kinematics.internal.Thing
---@param side string
local function touches(state, side)
  for _, contact in ipairs(state and state.contacts or {}) do
    if contact.side == side then return true end
  end
  return false
end

---@param track kinematics.internal.Thing[]
---@return kinematics.Point[]
function overlays.centres(track)
  local points = {}
  for _, state in ipairs(track) do
    if state.kind ~= "gone" then points[#points + 1] = centre(state) end
  end
  return points
end

--- The way that a body went: its path, each contact where it began, and for the first body its box there too.
---@param canvas kinematics.internal.Canvas
---@param track kinematics.internal.Thing[]
---@param first boolean
function overlays.journey(canvas, track, first)
  for index, state in ipairs(track) do
    for _, contact in ipairs(index > 1 and index < #track and state.contacts or {}) do
      if not touches(track[index - 1], contact.side) then
        overlays.contact(canvas, state, contact)
        if first then shapes.body(canvas, state, "ghost") end
      end
    end
  end
  overlays.path(canvas, overlays.centres(track), first and "path" or "other-path")
end

--- The union of boxes, as runs of cells of two pixels, so that its size does not grow with their number.
---@param canvas kinematics.internal.Canvas
---@param boxes kinematics.LevelBox[]
function overlays.reachable(canvas, boxes)
  local view, rows = canvas.view, {}
  local cell = math.max(view.tile / 8, view.pixel)
  local firstRow, lastRow = floor(view.top / cell), floor((view.top + view.height) / cell)
  for _, box in ipairs(boxes) do
    local u, v, w, h = view:box(box)
    local from, top = floor(u / cell + 0.5), floor(v / cell + 0.5)
    local to, bottom = math.max(from + 1, floor((u + w) / cell + 0.5)), math.max(top + 1, floor((v + h) / cell + 0.5))
    for row = math.max(top, firstRow), math.min(bottom - 1, lastRow) do
      rows[row] = rows[row] or {}
      rows[row][from] = math.max(rows[row][from] or to, to)
    end
  end

  -- One outline for all, or seams would show between the rows.
  local runs = {}
  for _, row in ipairs(sortedKeys(rows)) do
    local starts = sortedKeys(rows[row])
    local from, to = starts[1], starts[1]
    for index, start in ipairs(starts) do
      to = math.max(to, rows[row][start])
      if (starts[index + 1] or math.huge) > to then
        runs[#runs + 1] =
          path("M", from * cell, row * cell, "H", to * cell, "V", (row + 1) * cell, "H", from * cell, "z")
        from = starts[index + 1]
      end
    end
  end
  -- In 3D the area lies in front of solids and above them, where they would hide it.
  if #runs > 0 then canvas:draw(view.name == "front" and "reachable" or "reachable-over", 0, 0, table.concat(runs)) end
end

---@param canvas kinematics.internal.Canvas
---@param mark kinematics.PictureMark
function overlays.mark(canvas, mark)
  local view = canvas.view
  local u, v = view:point(mark)
  local radius = math.max(MARK * view.pixel, view.tile * 0.6)
  circle(canvas, "mark", u, v, radius)
  if mark.label then canvas:label(mark.label, u, v - radius, theme.hazard) end
end

return overlays
