--- Collects the outlines and labels of one view, and writes them as few SVG elements: a large map has a million.
local encoding = require("kinematics.internal.text.encoding")
local escape = require("kinematics.internal.text.escape")
local number = require("kinematics.internal.text.decimal").rounded
local theme = require("kinematics.internal.picture.theme")

--- In tiles. Outlines are grouped by region, so that a browser can skip those that are out of sight.
local REGION = 64
local MAX_LABELS, LABEL_LENGTH, LABEL_SIZE = 300, 28, 10

---@class kinematics.internal.Canvas
---@field view kinematics.internal.View
---@field used table<string, table> by ink
---@field private shaded string[]
---@field private labels table[]
---@field private tries integer
local Canvas = {}
Canvas.__index = Canvas

---@param view kinematics.internal.View
---@return kinematics.internal.Canvas
function Canvas.new(view)
  local canvas = { view = view, used = {}, shaded = {}, labels = {}, tries = 0 }
  return setmetatable(canvas, Canvas)
end

--- Path data from commands and numbers.
---@param ... string|number
---@return string
function Canvas.path(...)
  local parts = { ... }
  for index = #parts, 1, -1 do
    local part = parts[index]
    if type(part) == "number" then parts[index] = (type(parts[index - 1]) == "number" and " " or "") .. number(part) end
  end
  return table.concat(parts)
end

--- At most `length` characters of a text.
---@param text string
---@param length integer
---@return string text
---@return integer length
function Canvas.shorten(text, length)
  local characters = {}
  for character in escape.line(text):gmatch(encoding.CHARACTER) do
    if #characters == length then return table.concat(characters, "", 1, length - 1) .. "…", length end
    characters[#characters + 1] = character
  end
  return table.concat(characters), #characters
end

---@param ink string
---@param u number where the outline starts
---@param v number
---@param rest string the path data from there on
function Canvas:draw(ink, u, v, rest)
  local regions, span = self.used[ink] or { at = {} }, REGION * self.view.tile
  local key = math.floor(u / span) * 65536.0 + math.floor(v / span)
  local region = regions.at[key]
  if not region then
    region = {}
    self.used[ink], regions.at[key], regions[#regions + 1] = regions, region, region
  end
  region[#region + 1] = "M" .. number(u) .. " " .. number(v) .. rest
end

--- Adds solids of a 3D view, which cover those added before them.
---@param colour string
---@param outlines string[]
---@param isSeamless? boolean the outlines are the faces of a surface, and get no gaps between them
function Canvas:shade(colour, outlines, isSeamless)
  self.used.solid = self.used.solid or { at = {} }
  local seams = isSeamless and (' stroke="%s" fill-opacity="1"'):format(colour) or ""
  self.shaded[#self.shaded + 1] = ('<path fill="%s"%s d="%s"/>'):format(colour, seams, table.concat(outlines))
end

--- Writes above a point, or a little higher, unless other labels are in the way.
---@param text string
---@param u number
---@param v number
---@param colour string
function Canvas:label(text, u, v, colour)
  local view, pixel = self.view, self.view.pixel
  if u < view.left or u > view.left + view.width or v < view.top or v > view.top + view.height then return end
  self.tries = self.tries + 1
  if #self.labels == MAX_LABELS or self.tries > 10 * MAX_LABELS then return end
  local shown, length = Canvas.shorten(text, LABEL_LENGTH)
  local half, height = (length * theme.advance * LABEL_SIZE / 2 + 3) * pixel, (LABEL_SIZE + 2) * pixel
  u = math.max(view.left + half, math.min(u, view.left + view.width - half))
  for line = 0, 1 do
    local base, free = math.max(v - 4 * pixel - line * height, view.top + height), true
    for _, other in ipairs(self.labels) do
      free = free and (math.abs(other.u - u) >= other.half + half or math.abs(other.v - base) >= height * 0.99)
    end
    if free then
      self.labels[#self.labels + 1] = { text = shown, u = u, v = base, half = half, colour = colour }
      return
    end
  end
end

--- The SVG attributes of an ink.
---@param ink kinematics.internal.Ink
---@param pixel number
---@return string
local function attributes(ink, pixel)
  local list = { ('class="%s" fill="%s"'):format(ink.name, ink.fill or "none") }
  local function add(name, value) list[#list + 1] = value and ('%s="%s"'):format(name, value) or nil end
  add("fill-opacity", ink.tint and number(ink.tint))
  add("stroke", ink.stroke)
  add("stroke-width", ink.width and number(ink.width * pixel))
  add("stroke-dasharray", ink.dash and number(ink.dash * pixel))
  add("opacity", ink.opacity and number(ink.opacity))
  return table.concat(list, " ")
end

---@return string svg
function Canvas:write()
  local lines, pixel = {}, self.view.pixel
  for _, ink in ipairs(theme.inks) do
    if self.used[ink.name] then
      if ink.name == "solid" and #self.shaded > 0 then
        ink = { name = "solid", tint = 0.92, stroke = theme.sky, width = math.min(1, self.view.tile / pixel / 16) }
      end
      lines[#lines + 1] = ("<g %s>"):format(attributes(ink, pixel))
      if ink.name == "solid" then lines[#lines + 1] = table.concat(self.shaded, "\n") end
      for _, region in ipairs(self.used[ink.name]) do
        lines[#lines + 1] = ('<path d="%s"/>'):format(table.concat(region))
      end
      lines[#lines + 1] = "</g>"
    end
  end
  -- Scaled rather than set in world units, as browsers will not set a font that small.
  for _, label in ipairs(self.labels) do
    local place = ('transform="translate(%s %s) scale(%s)"'):format(number(label.u), number(label.v), number(pixel))
    local style = ('font-size="%d" text-anchor="middle" fill="%s"'):format(LABEL_SIZE, label.colour)
    local halo = ('stroke="%s" stroke-width="3" paint-order="stroke"'):format(theme.sky)
    lines[#lines + 1] = ("<text %s %s %s>%s</text>"):format(place, style, halo, escape.markup(label.text))
  end
  return table.concat(lines, "\n")
end

return Canvas
