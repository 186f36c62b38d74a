--- Lays out a still picture: a heading, each view with its rulers, and a key.
local Canvas = require("kinematics.internal.picture.canvas")
local check = require("kinematics.internal.check")
local escape = require("kinematics.internal.text.escape")
local figure = require("kinematics.internal.picture.figure")
local number = require("kinematics.internal.text.decimal").rounded
local theme = require("kinematics.internal.picture.theme")

local svg = {}

local ceil, floor, max, min = math.ceil, math.floor, math.max, math.min

-- In pixels. A picture fits a page if its tiles can still be told apart, and grows if not, up to what viewers manage.
local PAGE_WIDTH, PAGE_HEIGHT, MAX_SIDE, MIN_WIDTH = 880, 760, 8000, 420
local MIN_TILE, MAX_TILE = 8, 48
local MARGIN, RULER_GAP = 16, 72
local MAX_LINES = 6

--- Lengths are written to three decimals, which is what limits the scale.
svg.aScale = check.rule(
  "a number from 0.001 to 1000",
  function(value) return type(value) == "number" and value >= 0.001 and value <= 1000 end
)

local HEADINGS = { above = "from above: %s across, %s %s", side = "from the side: %s across, %s %s" }

--- Says which way a 3D view looks.
---@param view kinematics.internal.View
---@return string?
function svg.heading(view)
  return HEADINGS[view.name] and HEADINGS[view.name]:format(view.across, view.down, view.sign == 1 and "down" or "up")
end

---@param views kinematics.internal.View[]
---@return number scale pixels in a world unit
local function chooseScale(views)
  local width, height, tile = views[1].width, views[1].height + (views[2] and views[2].height or 0), views[1].tile
  local fitting = floor(min(PAGE_WIDTH / width, PAGE_HEIGHT / height) * tile) -- whole pixels keep the edges crisp
  local scale = max(MIN_TILE, min(fitting, MAX_TILE)) / tile
  return min(scale, MAX_SIDE / max(width, height))
end

--- The multiples of `step` along one side of a view.
---@return number[] places in the view's own coordinates
local function multiples(from, length, origin, step)
  local places, first = {}, ceil((from + origin) / step)
  for index = 0, min(floor((from + origin + length) / step) - first, MAX_SIDE) do
    places[index + 1] = (first + index) * step - origin
  end
  return places
end

--- The least number of tiles, doubling, that spans `pixels`.
local function stepOf(view, pixels)
  local step = view.tile * 1.0 -- an integer would wrap round
  while step < pixels * view.pixel do
    step = step * 2
  end
  return step
end

--- The sky and the grid of a view.
---@param view kinematics.internal.View
---@return string
function svg.backdrop(view)
  local lines, step = {}, stepOf(view, 12)
  for _, u in ipairs(multiples(view.left, view.width, view.originU, step)) do
    lines[#lines + 1] = Canvas.path("M", u, view.top, "v", view.height)
  end
  for _, v in ipairs(multiples(view.top, view.height, view.originV, step)) do
    lines[#lines + 1] = Canvas.path("M", view.left, v, "h", view.width)
  end
  local sky = Canvas.path("M", view.left, view.top, "h", view.width, "v", view.height, "h", -view.width, "z")
  local format = '<path fill="%s" d="%s"/>\n<path stroke="%s" stroke-width="%s" d="%s"/>'
  return format:format(theme.sky, sky, theme.grid, number(view.pixel), table.concat(lines))
end

local function text(x, y, content, attributes)
  return ('<text x="%s" y="%s"%s>%s</text>'):format(number(x), number(y), attributes or "", escape.markup(content))
end

--- Breaks a text between words, into a few lines at most.
---@param content string
---@param length integer characters in a line
---@return string[]
local function wrap(content, length)
  local lines, used = {}, math.huge
  for word in escape.line(content):gmatch("[^ ]+") do
    local shown, size = Canvas.shorten(word, length)
    if used + 1 + size <= length then
      lines[#lines], used = lines[#lines] .. " " .. shown, used + 1 + size
    elseif #lines < MAX_LINES then
      lines[#lines + 1], used = shown, size
    else
      lines[#lines] = Canvas.shorten(lines[#lines] .. " " .. shown, length)
      break
    end
  end
  return lines
end

--- The numbers down the left of a view.
---@return { v: number, text: string }[]
local function sideRuler(view)
  local marks = {}
  for index, v in ipairs(multiples(view.top, view.height, view.originV, stepOf(view, RULER_GAP / 2))) do
    marks[index] = { v = v, text = number(view.sign * (v + view.originV)) }
  end
  return marks
end

--- Adds one view with its rulers, and returns how high that is.
---@param lines string[]
---@param canvas kinematics.internal.Canvas
---@param x number
---@param y number
---@return number
local function addPanel(lines, canvas, x, y)
  local view = canvas.view
  local width, height = view.width / view.pixel, view.height / view.pixel
  local place = ('x="%s" y="%s" width="%s" height="%s"'):format(number(x), number(y), number(width), number(height))
  local box = Canvas.path(view.left, view.top, view.width, view.height)
  lines[#lines + 1] = ('<svg class="%s" %s viewBox="%s">'):format(view.name, place, box)
  lines[#lines + 1] = svg.backdrop(view) .. "\n" .. canvas:write() .. "\n</svg>"

  for _, mark in ipairs(sideRuler(view)) do
    lines[#lines + 1] = text(x - 6, y + (mark.v - view.top) / view.pixel + 3, mark.text, ' text-anchor="end"')
  end
  for _, u in ipairs(multiples(view.left, view.width, view.originU, stepOf(view, RULER_GAP))) do
    local at = x + (u - view.left) / view.pixel
    lines[#lines + 1] = text(at, y + height + 14, number(u + view.originU), ' text-anchor="middle"')
  end
  return height + 24
end

--- Adds the key, and returns the baseline of its last row.
local function addKey(lines, canvases, left, y, right)
  local x = left
  for _, entry in ipairs(theme.key) do
    local used = canvases[1].used
    if used[entry[1]] or used[entry[1] .. "-over"] then
      local width = 28 + #entry[2] * theme.advance * 10
      if x + width - 14 > right then
        x, y = left, y + 16
      end
      local swatch = '<rect x="%s" y="%s" width="9" height="9" rx="2" fill="%s"/>'
      lines[#lines + 1] = swatch:format(number(x), number(y - 8), entry[3]) .. text(x + 14, y, entry[2])
      x = x + width
    end
  end
  return y
end

---@param subject kinematics.internal.Figure
---@param options kinematics.PictureOptions
---@return string
function svg.write(subject, options)
  local views, canvases, digits = figure.views(subject, options), {}, 1
  local scale = options.scale or chooseScale(views)
  for index, view in ipairs(views) do
    view.pixel = 1 / scale
    canvases[index] = figure.draw(subject, view, options)
    for _, mark in ipairs(sideRuler(view)) do
      digits = max(digits, #mark.text)
    end
  end

  local left = MARGIN + 2 + ceil(digits * theme.advance * 10)
  local width = max(MIN_WIDTH, ceil(left + views[1].width * scale + MARGIN + 4))
  local lines, y = {}, MARGIN
  for _, heading in ipairs { { options.title, 14, theme.text }, { options.caption, 11, theme.faint } } do
    local content, size, colour = heading[1], heading[2], heading[3]
    for _, line in ipairs(wrap(content or "", floor((width - left - MARGIN) / (size * theme.advance)))) do
      lines[#lines + 1] = text(left, y + size - 2, line, (' font-size="%d" fill="%s"'):format(size, colour))
      y = y + size + 4
    end
    y = y + (content and 4 or 0)
  end
  for _, canvas in ipairs(canvases) do
    local heading = svg.heading(canvas.view)
    if heading then
      lines[#lines + 1] = text(left, y + 10, heading)
      y = y + 18
    end
    y = y + addPanel(lines, canvas, left, y)
  end
  local height = ceil(addKey(lines, canvases, left, y + 10, width - MARGIN) + MARGIN)

  local size = ('width="%s" height="%s"'):format(number(width), number(height))
  local style = ('font-family="%s" font-size="10" fill="%s" stroke-linejoin="round"'):format(theme.font, theme.faint)
  return table.concat({
    ('<svg xmlns="http://www.w3.org/2000/svg" role="img" %s viewBox="%s"'):format(
      size,
      Canvas.path(0, 0, width, height)
    ),
    "  " .. style .. ">",
    ("<title>%s</title>"):format(escape.markup(options.title or "A level")),
    ('<rect %s rx="8" fill="%s"/>'):format(size, theme.page),
    table.concat(lines, "\n"),
    "</svg>\n",
  }, "\n")
end

return svg
