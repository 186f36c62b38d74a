--- The text in the window of `kinematics play`.
local escape = require("kinematics.internal.text.escape")
local flags = require("kinematics.internal.cli.flags")
local heading = require("kinematics.internal.picture.svg").heading
local number = require("kinematics.internal.text.decimal").rounded
local theme = require("kinematics.internal.picture.theme")
local things = require("kinematics.internal.picture.things")
local words = require("kinematics.internal.cli.words")

local hud = {}

local KEYS = "   tab: debug   g: ghost   f2: record   +/-: zoom   esc: quit"
local ENDINGS = { won = "Won. Enter starts again.", dead = "Dead. Hold R to rewind, or Enter starts again." }
--- In pixels.
local PADDING = 5
--- In bytes, so that no message covers the whole window.
local MAX_LENGTH = 600
local NO_BREAK_SPACE = "\194\160"

---@param graphics table
---@param text string
---@return number width in pixels, with its padding, once it is wrapped to the window
---@return number height
local function sizeOf(graphics, text)
  local font = graphics.getFont()
  local width, lines = font:getWrap(text, graphics.getDimensions() - 2 * PADDING)
  return width + 2 * PADDING, #lines * font:getHeight() + 2 * PADDING
end

--- Draws text on a ground of its own, which for an alarm is red and as wide as the window.
---@param pen kinematics.internal.Pen
---@param top number
---@param text string
---@param colour? string none for an alarm
---@return number bottom
local function strip(pen, top, text, colour)
  text = text:sub(1, MAX_LENGTH):gsub("[^\n]+", escape.line)
  local width, height = sizeOf(pen.graphics, text)
  pen:use(colour and theme.page or theme.hazard, colour and 0.75)
  pen.graphics.rectangle("fill", 0, top, colour and width or pen.right, height)
  pen:use(colour or theme.page)
  pen.graphics.printf(text, PADDING, top + PADDING, pen.right - 2 * PADDING)
  return top + height
end

---@param game kinematics.internal.PlayedGame
---@return string
local function helpOf(game) return (escape.line(game.playtest.help .. KEYS):gsub(": ", ":" .. NO_BREAK_SPACE)) end

--- The room that the list of keys takes, in pixels.
---@param graphics table
---@param game kinematics.internal.PlayedGame
---@return number
function hud.footHeight(graphics, game) return (select(2, sizeOf(graphics, helpOf(game)))) end

--- Names a 3D view, in the bottom-left corner of its panel.
---@param pen kinematics.internal.Pen
---@param view kinematics.internal.View
---@param bottom number
function hud.drawHeading(pen, view, bottom)
  pen:use(theme.faint)
  pen:write(heading(view) or "", PADDING, bottom - PADDING)
  pen:stroke({ 0, bottom - 0.5, pen.right, bottom - 0.5 }, 1)
end

---@param playtest kinematics.Playtest
---@return string
local function describeProgress(playtest)
  local scene = playtest.scene
  local text = number(math.floor(playtest.tick * scene.dt)) .. " s"
  local collected = scene.world:getTag(scene.tags.collected):count()
  local pickups = collected + scene.world:getTag(scene.tags.pickup):count()
  if pickups > 0 then text = ("%s   %d of %s"):format(text, collected, words.counted(pickups, "pickup")) end
  local state = playtest.rewinding and "Rewinding" or ENDINGS[scene:getStatus()]
  return state and text .. "   " .. state or text
end

---@param playtest kinematics.Playtest
---@return string
local function describePlayer(playtest)
  local scene, lines = playtest.scene, { "tick " .. number(playtest.tick) }
  local reader = things.newReader(scene.world, { dimensions = scene.dimensions })
  if not reader:has(scene.player) then return lines[1] end
  local player = reader:read(scene.player)
  lines[2] = "position " .. words.place(player)
  lines[3] = "velocity " .. words.place { x = player.vx or 0, y = player.vy or 0, z = player.vz }
  for _, contact in ipairs(player.contacts or {}) do
    local normal = words.place { x = contact.x, y = contact.y, z = player.z and contact.z }
    lines[#lines + 1] = contact.side .. ", normal " .. normal
  end
  return table.concat(lines, "\n")
end

---@param pen kinematics.internal.Pen in the window's pixels
---@param game kinematics.internal.PlayedGame
---@param debug boolean
function hud.draw(pen, game, debug)
  local top, warnings = 0, game.subject.level.warnings
  if game.problem then top = strip(pen, top, game.problem .. "\nThis is the last level that loaded.") end
  if game.crash then top = strip(pen, top, game.crash) end
  top = strip(pen, top, describeProgress(game.playtest), theme.text)
  if #warnings > 0 then
    local more = #warnings > 1 and (" (and %d more)"):format(#warnings - 1) or ""
    top = strip(pen, top, "warning: " .. flags.reword(warnings[1]) .. more, theme.mover)
  end
  if game.solving and game.search then top = strip(pen, top, game.search.news.message, theme.text) end
  if game.notice then top = strip(pen, top, game.notice, theme.oneWay) end
  if debug then strip(pen, top, describePlayer(game.playtest), theme.text) end
  strip(pen, pen.bottom - hud.footHeight(pen.graphics, game), helpOf(game), theme.faint)
end

return hud
