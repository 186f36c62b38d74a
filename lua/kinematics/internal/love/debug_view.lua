--- `Love.draw`: finds what of a world is on the screen, and has it painted.
local check = require("kinematics.internal.check")
local newPen = require("kinematics.internal.love.pen").new
local paint = require("kinematics.internal.love.paint")
local source = require("kinematics.internal.picture.source")
local views = require("kinematics.internal.picture.view")

local WHERE = "Love.draw"

--- In pixels. A body that is just off the screen may have its lines on it.
local MARGIN = 32

---@class kinematics.DrawOptions: kinematics.WorldViewOptions
---@field opacity? number of the fills, from 0 to 1; 0.5 by default, so that a game's own art shows through
---@field contacts? boolean true by default
---@field velocities? boolean true by default
---@field view? "side"|"above" 3D only; "side" by default
---@field near? number 3D only: what lies wholly nearer to the eye than this z, or from above this y, is see-through

local OPTIONS = {
  opacity = check.rule(
    "a number from 0 to 1",
    function(value) return check.notNegative.accepts(value) and value <= 1 end
  ),
  contacts = check.boolean,
  velocities = check.boolean,
  view = check.rule('"side" or "above"', function(value) return value == "side" or value == "above" end),
  near = check.finite,
}

--- A scene's reader goes through all objects of the level when it is made. The values are weak too, since each holds
--- its key, and LuaJIT would never free such a pair.
local sceneReaders = setmetatable({}, { __mode = "kv" })

---@param subject kinematics.Drawable
---@param options kinematics.DrawOptions
---@return kinematics.internal.Reader
local function readerOf(subject, options)
  local reader = sceneReaders[subject] or source.newReader(WHERE, subject, options)
  if source.isScene(subject) then sceneReaders[subject] = reader end
  return reader
end

---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@return kinematics.internal.Extent
local function extentInSight(pen, view)
  local low, high, margin = {}, {}, MARGIN * pen.pixel
  local top, bottom = view.sign * (pen.top - margin), view.sign * (pen.bottom + margin)
  low[view.across], high[view.across] = pen.left - margin, pen.right + margin
  low[view.down], high[view.down] = math.min(top, bottom), math.max(top, bottom)
  if view.toward then
    low[view.toward], high[view.toward] = -math.huge, math.huge
  end
  return { low = low, high = high }
end

--- Draws the solids, slopes, bodies, contacts and velocities of a world, in its units, under the current camera.
---@param subject kinematics.Drawable
---@param options? kinematics.DrawOptions
local function draw(subject, options)
  check.value(WHERE, "subject", subject, source.rule)
  options = check.options(WHERE, options, source.rulesFor(subject, OPTIONS))
  local graphics = (rawget(_G, "love") or {}).graphics
  if not graphics then check.fail(WHERE, "there is no love.graphics: call it in LÖVE, from love.draw") end

  local reader = readerOf(subject, options)
  local view, pen = views.new(reader.dimensions == 2 and "front" or options.view or "side"), newPen(graphics)
  local things = reader:all(extentInSight(pen, view))

  graphics.push("all")
  graphics.setLineJoin("none") -- a mitre would make a spike of a slope's tip
  paint.shapes(pen, view, things, options.opacity or 0.5, options.near)
  if options.velocities ~= false then paint.velocities(pen, view, things) end
  if options.contacts ~= false then paint.contacts(pen, view, things) end
  graphics.pop()
end

return draw
