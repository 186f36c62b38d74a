--- A figure: all that one picture holds, whatever it was made from, and the views that show it.
local Canvas = require("kinematics.internal.picture.canvas")
local overlays = require("kinematics.internal.picture.overlays")
local shapes = require("kinematics.internal.picture.shapes")
local view = require("kinematics.internal.picture.view")

local figure = {}

---@class kinematics.internal.Figure
---@field dimensions 2|3
---@field level? kinematics.Level
---@field things kinematics.internal.Thing[]
---@field journeys kinematics.internal.Thing[][] the tracks of bodies

--- Each thing as it began, and each body and grid as it ended. A pickup that was taken is left as an outline.
---@param history kinematics.internal.History
---@return kinematics.internal.Figure
function figure.ofHistory(history)
  local things = {}
  for index, track in ipairs(history.tracks) do
    local first, last = track[1], track[#track]
    things[index] = (last.contacts or last.block or last.kind == "collected") and last or first
  end
  return { dimensions = history.dimensions, level = history.level, things = things, journeys = history.bodies }
end

--- The cell of a world's first grid. Without one, a power of two near the size of a body, or else of a typical box.
---@param things kinematics.internal.Thing[]
---@return number
local function guessTile(things)
  local bodies, others = {}, {}
  for _, thing in ipairs(things) do
    if thing.tile then return thing.tile end
    local size = math.min(thing.w, thing.h)
    if size > 0 then table.insert(thing.contacts and bodies or others, size) end
  end
  local sizes = #bodies > 0 and bodies or others
  table.sort(sizes)
  local size, tile = sizes[math.ceil(#sizes / 2)] or 16, 0.25
  while tile < size and tile < 2 ^ 30 do
    tile = tile * 2
  end
  return tile
end

--- The views of a figure. Their `pixel` is for the caller to set.
---@param self kinematics.internal.Figure
---@param options kinematics.PictureOptions
---@return kinematics.internal.View[]
function figure.views(self, options)
  local tile = self.level and self.level.tileSize or guessTile(self.things)
  local lists = { self.level and { self.level.bounds } or self.things, options.marks or {}, options.reachable or {} }
  for _, group in ipairs { self.journeys, options.paths or {} } do
    for _, list in ipairs(group) do
      lists[#lists + 1] = list
    end
  end
  -- A scene may have made more than its level holds; only scenery far outside the level is left out.
  local made = {}
  for _, thing in ipairs(self.level and self.things or {}) do
    if thing.kind ~= "object" then made[#made + 1] = thing end
  end
  lists[#lists + 1] = made
  local extent =
    view.extent(self.dimensions, options.area and { { options.area } } or lists, options.area and 0 or tile)
  return view.list(self.dimensions, extent, tile)
end

--- Draws what the options add, beneath or over the things.
---@param canvas kinematics.internal.Canvas
---@param options kinematics.PictureOptions
function figure.annotate(canvas, options)
  overlays.reachable(canvas, options.reachable or {})
  for _, points in ipairs(options.paths or {}) do
    overlays.path(canvas, points, "path")
  end
  for _, mark in ipairs(options.marks or {}) do
    overlays.mark(canvas, mark)
  end
end

---@param self kinematics.internal.Figure
---@param onto kinematics.internal.View
---@param options kinematics.PictureOptions
---@return kinematics.internal.Canvas
function figure.draw(self, onto, options)
  local canvas = Canvas.new(onto)
  figure.annotate(canvas, options) -- first, so that the labels of marks get their places
  if self.level then shapes.backdrop(canvas, self.level) end
  shapes.draw(canvas, self.things)
  shapes.label(canvas, self.things)
  for _, thing in ipairs(self.things) do
    shapes.travel(canvas, thing)
    for _, contact in ipairs(thing.contacts or {}) do
      overlays.contact(canvas, thing, contact)
    end
  end
  for index, track in ipairs(self.journeys) do
    overlays.journey(canvas, track, index == 1)
  end
  return canvas
end

return figure
