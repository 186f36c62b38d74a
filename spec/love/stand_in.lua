--- Stands in for LÖVE, and records what is drawn in the pixels of the screen. It refuses what LÖVE would refuse.
local function copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

local FONT = {
  getHeight = function() return 14 end,
  getWrap = function(_, text) return #text, { text } end,
}

--- Sets the global `love`, and gives it. `love.drawn` lists `{ mode, points, colour, opacity, scissor }`, where the
--- mode is "fill", "line", "dot" or "text", and the colour is as "#rrggbb". `love.pads` are the gamepads.
return function(width, height)
  local love = { drawn = {}, pads = {}, stack = {}, state = { x = 0, y = 0, scale = 1, cos = 1, sin = 0 } }
  local graphics = {}

  local function record(mode, points, text)
    local state, onScreen = love.state, {}
    for index = 1, #points, 2 do
      local u, v = points[index] * state.scale, points[index + 1] * state.scale
      assert(u - u == 0 and v - v == 0, "a point is not finite")
      assert(points[index] ~= points[index - 2] or points[index + 1] ~= points[index - 1], "a point is repeated")
      onScreen[index] = state.x + u * state.cos - v * state.sin
      onScreen[index + 1] = state.y + u * state.sin + v * state.cos
    end
    local colour = ("#%02x%02x%02x"):format(state.red, state.green, state.blue)
    love.drawn[#love.drawn + 1] =
      { mode = mode, points = onScreen, text = text, colour = colour, opacity = state.opacity, scissor = state.scissor }
  end

  function graphics.polygon(mode, points) record(mode, (assert(#points >= 6 and points, "too few points"))) end
  function graphics.line(points) record("line", (assert(#points >= 4 and points, "too few points"))) end
  function graphics.circle(_, u, v) record("dot", { u, v }) end
  function graphics.rectangle(mode, u, v, w, h) record(mode, { u, v, u + w, v, u + w, v + h, u, v + h }) end
  function graphics.print(text, u, v)
    assert(require("kinematics.internal.text.encoding").isUtf8(text), "the text is not UTF-8")
    record("text", { u, v }, text)
  end
  graphics.printf = graphics.print
  function graphics.clear() love.drawn = {} end

  function graphics.push(what)
    assert(what == "all", "only the transform would be restored")
    love.stack[#love.stack + 1] = copy(love.state)
  end
  function graphics.pop() love.state = assert(table.remove(love.stack)) end
  function graphics.setColor(red, green, blue, opacity)
    local state = love.state
    state.red, state.green = math.floor(red * 255 + 0.5), math.floor(green * 255 + 0.5)
    state.blue, state.opacity = math.floor(blue * 255 + 0.5), opacity
  end
  function graphics.getColor() return 0, 0, 0 end
  function graphics.setLineWidth(lineWidth) love.state.lineWidth = lineWidth end
  function graphics.setLineJoin(join) love.state.join = join end
  function graphics.setScissor(_, top) love.state.scissor = top end

  -- A spec translates first, and then turns and scales.
  function graphics.translate(x, y)
    love.state.x, love.state.y = x, y
  end
  function graphics.rotate(angle)
    love.state.cos, love.state.sin = math.cos(angle), math.sin(angle)
  end
  function graphics.scale(scale) love.state.scale = scale end
  function graphics.inverseTransformPoint(x, y)
    local state = love.state
    x, y = (x - state.x) / state.scale, (y - state.y) / state.scale
    return x * state.cos + y * state.sin, y * state.cos - x * state.sin
  end

  function graphics.getDimensions() return width, height end
  function graphics.getCanvas() return love.canvas end
  function graphics.getFont() return FONT end

  --- The points of all that was drawn in this mode and colour.
  function love.find(mode, colour)
    local found = {}
    for _, item in ipairs(love.drawn) do
      if item.mode == mode and item.colour == colour then found[#found + 1] = item.points end
    end
    return found
  end

  function love.text()
    local lines = {}
    for _, item in ipairs(love.drawn) do
      lines[#lines + 1] = item.text
    end
    return table.concat(lines, "\n")
  end

  love.graphics = graphics
  love.joystick = { getJoysticks = function() return love.pads end }
  love.window = { setMode = function() return true end, setTitle = function() end }
  rawset(_G, "love", love)
  return love
end
