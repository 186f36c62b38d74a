--- The colours of a picture, and the inks that it is drawn with. Every kind of thing differs in shape as well.
local theme = {
  font = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  --- The width of a character as a share of the font's size.
  advance = 0.61,
  page = "#10141c",
  sky = "#171d2a",
  grid = "#1f2737",
  text = "#e6ebf5",
  faint = "#8593ad",
  solid = "#3a4763",
  edge = "#93a7cc",
  oneWay = "#52d3c8",
  mover = "#f0a552",
  hazard = "#ff5d73",
  goal = "#62e08e",
  pickup = "#ffd95e",
  object = "#b79dff",
  player = "#6cb8ff",
  body = "#f58fd0",
  path = "#f4f8ff",
  contact = "#ffb86b",
}

---@class kinematics.internal.Ink
---@field name string the class of its group in the SVG
---@field fill? string
---@field stroke? string
---@field width? number of the stroke, in pixels
---@field dash? number in pixels
---@field tint? number the opacity of the fill
---@field opacity? number

--- From the back to the front.
---@type kinematics.internal.Ink[]
theme.inks = {
  { name = "left-out", fill = theme.faint, tint = 0.3, stroke = theme.faint, width = 0.75, opacity = 0.4 },
  { name = "room", stroke = theme.faint, width = 1, dash = 6, opacity = 0.8 },
  { name = "scenery", stroke = theme.object, width = 1, opacity = 0.3 },
  { name = "reachable", fill = theme.player, opacity = 0.2 },
  { name = "travel", stroke = theme.mover, width = 1, dash = 3, opacity = 0.55 },
  { name = "mesh-shadow", fill = theme.solid, opacity = 0.55 },
  { name = "solid", fill = theme.solid, stroke = theme.solid, width = 0.6 },
  { name = "edge", stroke = theme.edge, width = 2 },
  { name = "mesh-wall", stroke = theme.edge, width = 1, opacity = 0.9 },
  { name = "mesh-floor", stroke = theme.edge, width = 1.25 },
  { name = "incline", stroke = theme.text, width = 1.25, opacity = 0.7 },
  { name = "reachable-over", fill = theme.player, opacity = 0.22 },
  { name = "one-way", fill = theme.oneWay, tint = 0.22 },
  { name = "one-way-edge", stroke = theme.oneWay, width = 2 },
  { name = "mover", fill = theme.mover, tint = 0.35 },
  { name = "mesh-mover", fill = theme.mover, stroke = theme.mover, width = 1.5, opacity = 0.7 },
  { name = "mesh-one-way", fill = theme.oneWay, stroke = theme.oneWay, width = 1.5, opacity = 0.5 },
  { name = "mover-edge", stroke = theme.mover, width = 2 },
  { name = "object", fill = theme.object, tint = 0.08, stroke = theme.object, width = 1, opacity = 0.85 },
  { name = "object-line", stroke = theme.object, width = 1, opacity = 0.85 },
  { name = "hazard", fill = theme.hazard, tint = 0.16 },
  { name = "hazard-sign", fill = theme.hazard, stroke = theme.hazard, width = 0.6 },
  { name = "goal", fill = theme.goal, tint = 0.14 },
  { name = "goal-sign", fill = theme.goal, stroke = theme.goal, width = 1.5 },
  { name = "start", stroke = theme.player, width = 1.25, dash = 3 },
  { name = "start-sign", fill = theme.player },
  { name = "pickup", fill = theme.pickup },
  { name = "collected", stroke = theme.pickup, width = 1.25, opacity = 0.7 },
  { name = "ghost", fill = theme.player, tint = 0.14, stroke = theme.player, width = 1, opacity = 0.6 },
  { name = "course", stroke = theme.path, width = 1, opacity = 0.25 },
  { name = "other-path", stroke = theme.body, width = 1.25, opacity = 0.8 },
  { name = "path", stroke = theme.path, width = 1.75 },
  { name = "body", fill = theme.body, tint = 0.85 },
  { name = "player", fill = theme.player },
  { name = "contact", fill = theme.contact, stroke = theme.contact, width = 1.5 },
  { name = "mark", stroke = theme.hazard, width = 2 },
}

--- The key under a picture lists those of these inks that were used.
theme.key = {
  { "solid", "solid", theme.edge },
  { "one-way-edge", "one-way", theme.oneWay },
  { "mesh-one-way", "one-way mesh", theme.oneWay },
  { "mover-edge", "mover", theme.mover },
  { "mesh-mover", "moving mesh", theme.mover },
  { "hazard", "hazard", theme.hazard },
  { "start", "start", theme.player },
  { "goal", "goal", theme.goal },
  { "pickup", "pickup", theme.pickup },
  { "object", "object", theme.object },
  { "left-out", "left out", "#2f384b" },
  { "body", "body", theme.body },
  { "reachable", "reachable", "#2f4c70" },
  { "path", "path", theme.path },
  { "contact", "contact", theme.contact },
}

--- The colour of a solid in 3D: the nearer to the eye, the lighter.
---@param nearness number from 0 to 1
---@return string
function theme.shade(nearness)
  local function channel(far, near) return math.floor(far + (near - far) * nearness + 0.5) end
  return ("#%02x%02x%02x"):format(channel(0x2d, 0x62), channel(0x38, 0x75), channel(0x50, 0x9c))
end

return theme
