--- Draws with `love.graphics` in the units of a world, under whatever camera the game has set.
local pen = {}

---@class kinematics.internal.Pen
---@field graphics table `love.graphics`
---@field pixel number the length of one pixel of the screen
---@field left number with the next three, the part of the world that is on the screen
---@field top number
---@field right number
---@field bottom number
local Pen = {}
Pen.__index = Pen

---@param graphics table
---@return kinematics.internal.Pen
function pen.new(graphics)
  local canvas, width, height = graphics.getCanvas(), graphics.getDimensions()
  if type(canvas) == "table" then canvas = canvas[1] and canvas[1][1] end -- the form for mipmaps and stencils
  if canvas then
    width, height = canvas:getDimensions()
  end
  -- All four corners, as the camera may be turned.
  local u1, v1 = graphics.inverseTransformPoint(0, 0)
  local u2, v2 = graphics.inverseTransformPoint(width, 0)
  local u3, v3 = graphics.inverseTransformPoint(0, height)
  local u4, v4 = graphics.inverseTransformPoint(width, height)
  return setmetatable({
    graphics = graphics,
    pixel = math.sqrt((u2 - u1) ^ 2 + (v2 - v1) ^ 2) / width,
    left = math.min(u1, u2, u3, u4),
    top = math.min(v1, v2, v3, v4),
    right = math.max(u1, u2, u3, u4),
    bottom = math.max(v1, v2, v3, v4),
  }, Pen)
end

---@param colour string as "#rrggbb"
---@param opacity? number
function Pen:use(colour, opacity)
  local value = tonumber(colour:sub(2), 16)
  local red, green, blue = math.floor(value / 65536), math.floor(value / 256) % 256, value % 256
  self.graphics.setColor(red / 255, green / 255, blue / 255, opacity or 1)
end

--- LÖVE cannot draw a line through the same point twice in a row, as where a slope's corners meet.
---@param points number[]
---@param closed? boolean
---@return number[]
local function withoutRepeats(points, closed)
  local kept = { points[1], points[2] }
  for index = 3, #points, 2 do
    local u, v = points[index], points[index + 1]
    if u ~= kept[#kept - 1] or v ~= kept[#kept] then
      kept[#kept + 1], kept[#kept + 2] = u, v
    end
  end
  if closed and #kept > 2 and kept[1] == kept[#kept - 1] and kept[2] == kept[#kept] then
    kept[#kept], kept[#kept - 1] = nil, nil
  end
  return kept
end

---@param points number[] u and v of each corner of a convex shape
function Pen:fill(points)
  points = withoutRepeats(points, true)
  if #points >= 6 then self.graphics.polygon("fill", points) end
end

--- A shape of no area still shows, as a line or a dot.
---@param points number[]
---@param width number in pixels
---@param closed? boolean
function Pen:stroke(points, width, closed)
  points = withoutRepeats(points, closed)
  if #points == 2 then return self:dot(points[1], points[2], width) end
  self.graphics.setLineWidth(width * self.pixel)
  if closed and #points >= 6 then return self.graphics.polygon("line", points) end
  self.graphics.line(points)
end

---@param u number
---@param v number
---@param radius number in pixels
function Pen:dot(u, v, radius) self.graphics.circle("fill", u, v, radius * self.pixel, 12) end

--- Writes in the current font at the screen's own scale, with the text's bottom-left corner at the place.
---@param text string valid UTF-8
---@param u number
---@param v number
function Pen:write(text, u, v)
  self.graphics.print(text, u, v - self.graphics.getFont():getHeight() * self.pixel, 0, self.pixel)
end

return pen
