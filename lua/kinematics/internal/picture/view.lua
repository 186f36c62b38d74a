--- A view: one flat projection of a world, in world units, with u running to the right and v down.
local tables = require("kinematics.internal.tables")

local view = {}

local SIZE = { x = "w", y = "h", z = "d" }

--- Browsers draw in single precision, so a level further than this from the origin is moved to it.
local FAR = 1e5
--- Nothing beyond this is in view, so that no length can overflow.
local LIMIT = 1e15

---@alias kinematics.internal.Axis "x"|"y"|"z"
--- The least and the greatest coordinate on each axis.
---@alias kinematics.internal.Extent { low: kinematics.Point, high: kinematics.Point }

---@class kinematics.internal.View
---@field name "front"|"above"|"side"
---@field across kinematics.internal.Axis the axis that u follows
---@field down kinematics.internal.Axis the axis that v follows
---@field sign 1|-1 -1 when that axis points up the picture
---@field toward? kinematics.internal.Axis the line of sight, in 3D
---@field nearSign? 1|-1 1 when that axis points at the eye
---@field before number the share of a box that lies before its position
---@field originU number
---@field originV number
---@field left number
---@field top number
---@field width number
---@field height number
---@field tile number
---@field pixel number the length of one pixel of the picture
local View = {}
View.__index = View

---@param point kinematics.Point|kinematics.LevelBox
---@return number u
---@return number v
function View:point(point) return point[self.across] - self.originU, self.sign * point[self.down] - self.originV end

---@param vector table
---@return number u
---@return number v
function View:vector(vector) return vector[self.across] or 0, self.sign * (vector[self.down] or 0) end

---@param box kinematics.LevelBox
---@return number left
---@return number top
---@return number width
---@return number height
function View:box(box)
  local u, v = self:point(box)
  local width, height = box[SIZE[self.across]] or 0, box[SIZE[self.down]] or 0
  return u - width * self.before, v - height * self.before, width, height
end

--- How far the nearest face of a box lies towards the eye.
---@param box kinematics.LevelBox
---@return number
function View:nearness(box) return self.nearSign * box[self.toward] + box[SIZE[self.toward]] / 2 end

local function sign(value) return value > 1e-9 and 1 or value < -1e-9 and -1 or 0 end

--- The middle of the side, or the corner, with which a body touches, and the normal there.
---@param body kinematics.LevelBox
---@param contact kinematics.internal.Contact
---@return number u
---@return number v
---@return number du
---@return number dv
function View:contact(body, contact)
  local left, top, w, h = self:box(body)
  local du, dv = self:vector(contact)
  return left + w * (1 - sign(du)) / 2, top + h * (1 - sign(dv)) / 2, du, dv
end

--- How far the corners of a slope's outline are cut, as this view sees them.
---@param slope? table
---@return number topLeft
---@return number topRight
---@return number bottomLeft
---@return number bottomRight
function View:cuts(slope)
  if not slope or self.name == "above" then return 0, 0, 0, 0 end
  if self.name == "front" then return slope.topLeft, slope.topRight, slope.bottomLeft, slope.bottomRight end
  if slope.axis == self.across then return slope.topMin, slope.topMax, slope.bottomMin, slope.bottomMax end
  local top, bottom = math.min(slope.topMin, slope.topMax), math.min(slope.bottomMin, slope.bottomMax)
  return top, top, bottom, bottom
end

local AXES = {
  front = { across = "x", down = "y", sign = 1 },
  above = { across = "x", down = "z", sign = 1, toward = "y", nearSign = 1 },
  side = { across = "x", down = "y", sign = -1, toward = "z", nearSign = 1 },
}
local TURNED_AXES = {
  above = { across = "z", down = "x", sign = -1, toward = "y", nearSign = 1 },
  side = { across = "z", down = "y", sign = -1, toward = "x", nearSign = -1 },
}

--- A view in the world's own coordinates, with x across, and no frame yet.
---@param name "front"|"above"|"side"
---@param turned? boolean has z across
---@return kinematics.internal.View
function view.new(name, turned)
  local own = { name = name, originU = 0, originV = 0, before = name == "front" and 0 or 0.5 }
  return setmetatable(tables.copy((turned and TURNED_AXES or AXES)[name], own), View)
end

--- One view in 2D. In 3D one from above and one from the side, both with the longer level axis across.
---@param dimensions 2|3
---@param extent kinematics.internal.Extent
---@param tile number
---@return kinematics.internal.View[]
function view.list(dimensions, extent, tile)
  local low, high = extent.low, extent.high
  local turned = dimensions == 3 and high.z - low.z > 1.5 * (high.x - low.x)
  local views = dimensions == 3 and { view.new("above", turned), view.new("side", turned) } or { view.new("front") }
  for _, each in ipairs(views) do
    local left, top = low[each.across], each.sign == 1 and low[each.down] or -high[each.down]
    each.originU, each.originV = math.abs(left) > FAR and left or 0, math.abs(top) > FAR and top or 0
    each.left, each.top = left - each.originU, top - each.originV
    each.width, each.height = high[each.across] - left, high[each.down] - low[each.down]
    each.tile = tile
  end
  return views
end

--- The middle of a box.
---@param box kinematics.LevelBox
---@return kinematics.Point
function view.centre(box)
  if box.d then return { x = box.x, y = box.y, z = box.z } end
  return { x = box.x + box.w / 2, y = box.y + box.h / 2 }
end

--- The box round lists of boxes and points, grown by `margin`.
---@param dimensions 2|3
---@param lists table[][]
---@param margin number
---@return kinematics.internal.Extent
function view.extent(dimensions, lists, margin)
  local extent, before = { low = {}, high = {} }, dimensions == 3 and 0.5 or 0
  for _, axis in ipairs { "x", "y", dimensions == 3 and "z" or nil } do
    local low, high, size = math.huge, -math.huge, SIZE[axis]
    for _, list in ipairs(lists) do
      for _, box in ipairs(list) do
        local length = box[size] or 0
        local from = box[axis] - length * before
        low, high = math.min(low, from), math.max(high, from + length)
      end
    end
    if low > high then
      low, high = 0, 0
    end
    low, high = math.max(-LIMIT, math.min(low, LIMIT)), math.max(-LIMIT, math.min(high, LIMIT))
    -- Far from the origin a margin can be lost in rounding, and a view must have a size.
    local room = math.max(margin, math.abs(low) * 1e-12)
    extent.low[axis], extent.high[axis] = low - room, high + room
  end
  return extent
end

return view
