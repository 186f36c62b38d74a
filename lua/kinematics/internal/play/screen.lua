--- The window of `kinematics play`: one panel for a 2D level, two for a 3D one, and the text over them.
local Camera = require("kinematics.internal.play.camera")
local Love = require("kinematics.love")
local escape = require("kinematics.internal.text.escape")
local failure = require("kinematics.internal.cli.failure")
local hud = require("kinematics.internal.play.hud")
local newPen = require("kinematics.internal.love.pen").new
local newView = require("kinematics.internal.picture.view").new
local outline = require("kinematics.internal.love.paint").outline
local player = require("kinematics.internal.love.player")
local tables = require("kinematics.internal.tables")
local theme = require("kinematics.internal.picture.theme")

local VIEWS = { [2] = { "front" }, [3] = { "above", "side" } }
local ZOOM_KEYS = { ["="] = 2, ["+"] = 2, ["kp+"] = 2, ["-"] = 0.5, ["kp-"] = 0.5 }
local MIN_ZOOM, MAX_ZOOM = 1 / 8, 8
--- In ticks: how long the ghost rests at the end of its route.
local GHOST_REST = 60

---@class kinematics.internal.Screen
---@field private game kinematics.internal.PlayedGame
---@field private graphics table
---@field private cameras table<string, kinematics.internal.Camera> by the name of their view
---@field private zoom number
---@field private debug boolean
local Screen = {}
Screen.__index = Screen

--- With no screen, SDL on Linux draws into memory, and the game would run unseen for ever. LÖVE does not tell of that.
---@return boolean
local function isOffScreen()
  local answered, driver = pcall(function()
    local ffi = require("ffi")
    ffi.cdef("const char *SDL_GetCurrentVideoDriver(void);")
    return ffi.string(ffi.C.SDL_GetCurrentVideoDriver())
  end)
  return answered and driver == "offscreen"
end

--- Opens the window.
---@param game kinematics.internal.PlayedGame
---@return kinematics.internal.Screen
function Screen.new(game)
  local love, size = rawget(_G, "love"), game.arguments.window or { 960, 540 }
  if isOffScreen() then failure.raise("play needs a screen, and LÖVE found none: is DISPLAY set?") end
  assert(love.window.setMode(size[1], size[2], { resizable = true, minwidth = 200, minheight = 200 }))
  love.window.setTitle(escape.line(game.subject.title) .. " - kinematics")
  local self = { game = game, graphics = love.graphics, cameras = {}, zoom = 1, debug = false }
  for _, name in ipairs { "front", "above", "side" } do
    self.cameras[name] = Camera.new(newView(name))
  end
  return setmetatable(self, Screen)
end

---@param key string
function Screen:press(key)
  if key == "tab" then self.debug = not self.debug end
  self.zoom = math.max(MIN_ZOOM, math.min(self.zoom * (ZOOM_KEYS[key] or 1), MAX_ZOOM))
end

---@private
---@return string[] names of the views
---@return number width of each one's panel
---@return number height
function Screen:layout()
  local names, width, height = VIEWS[self.game.playtest.scene.dimensions], self.graphics.getDimensions()
  return names, width, math.max(1, math.floor((height - hud.footHeight(self.graphics, self.game)) / #names))
end

---@param seconds number
function Screen:update(seconds)
  local scene, scale = self.game.playtest.scene, math.huge
  local names, width, height = self:layout()
  for _, name in ipairs(names) do
    scale = math.min(scale, self.cameras[name]:fittingScale(scene.level, width, height))
  end
  for _, name in ipairs(names) do
    self.cameras[name].scale = scale * self.zoom
    self.cameras[name]:follow(scene.level, player.box(scene), width, height, seconds)
  end
end

---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param points kinematics.Point[]
local function drawPath(pen, view, points)
  local line = {}
  for index, point in ipairs(points) do
    line[2 * index - 1], line[2 * index] = view:point(point)
  end
  if #line > 0 then pen:stroke(line, 1) end
end

--- The ghost keeps the scene's own time, so that after a restart it meets the movers where the solver did.
---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param news kinematics.internal.SearchNews
---@param size kinematics.LevelBox the player's box
---@param tick integer
local function drawGhost(pen, view, news, size, tick)
  local route, colour = news.route or {}, news.status == "solved" and theme.path or theme.body
  if #route == 0 then return end
  pen:use(colour, 0.45)
  drawPath(pen, view, route)
  local box = tables.copy(size, route[math.min(tick % (#route + GHOST_REST) + 1, #route)])
  if not box.d then
    box.x, box.y = box.x - box.w / 2, box.y - box.h / 2
  end
  pen:fill(outline(view, box))
  pen:use(colour)
  pen:stroke(outline(view, box), 1, true)
end

--- Draws the world, under a camera that is set.
---@private
---@param view kinematics.internal.View
function Screen:drawWorld(view)
  local game, pen = self.game, newPen(self.graphics)
  local scene, box = game.playtest.scene, player.box(game.playtest.scene)
  pen:use(theme.sky)
  pen:fill(outline(view, scene.level.bounds))

  local options = { opacity = self.debug and 0.4 or 1, contacts = self.debug, velocities = self.debug }
  if view.toward then
    -- What is wholly between the eye and the player's middle, such as a ceiling, would hide the place of play.
    options.view, options.near = view.name, box and box[view.toward]
  end
  Love.draw(scene, options)

  if self.debug then
    pen:use(theme.player, 0.6)
    drawPath(pen, view, game.playtest:getPath())
  end
  if game.solving and game.search and box then drawGhost(pen, view, game.search.news, box, game.playtest.tick) end
end

function Screen:draw()
  local graphics = self.graphics
  local names, width, height = self:layout()
  local pen = newPen(graphics)
  pen:use(theme.page)
  graphics.clear(graphics.getColor())
  for index, name in ipairs(names) do
    local camera, top = self.cameras[name], (index - 1) * height
    graphics.push("all")
    graphics.setLineJoin("none")
    graphics.setScissor(0, top, width, height - 1)
    -- Whole pixels keep the edges from shimmering.
    local left, upper = width / 2 - camera.u * camera.scale, top + height / 2 - camera.v * camera.scale
    graphics.translate(math.floor(left) + 0.5, math.floor(upper) + 0.5)
    graphics.scale(camera.scale)
    self:drawWorld(camera.view)
    graphics.pop()
    if camera.view.toward then hud.drawHeading(pen, camera.view, top + height) end
  end
  hud.draw(pen, self.game, self.debug)
end

return Screen
