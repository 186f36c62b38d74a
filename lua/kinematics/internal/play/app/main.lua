-- Connects LÖVE's callbacks to the game that `kinematics play` runs. conf.lua has set the search paths.
local Console = require("kinematics.internal.cli.console")
local Game = require("kinematics.internal.play.game")
local Screen = require("kinematics.internal.play.screen")
local failure = require("kinematics.internal.cli.failure")
local love = require("love")
local parse = require("kinematics.internal.cli.parse")

--- In seconds. A little under a sixtieth, so that it does not fight a screen that keeps that pace by itself.
local SHORTEST_FRAME = 0.015

local PAD_KEYS = { back = "tab", rightstick = "g" }

local game, screen
local lastFrame = 0

function love.load()
  local console = Console.new()
  local code, message = failure.catch(function()
    game = Game.new(parse(require("conf"), console), console)
    screen = Screen.new(game)
    return 0
  end)
  if not message then return end
  console:complain(message)
  os.exit(code)
end

function love.keypressed(key)
  if key == "escape" then return love.event.quit() end
  game:press(key)
  screen:press(key)
end

function love.keyreleased(key) game:release(key) end

function love.gamepadpressed(_, button)
  if PAD_KEYS[button] then love.keypressed(PAD_KEYS[button]) end
end

function love.update(seconds)
  love.timer.sleep(math.max(0, lastFrame + SHORTEST_FRAME - love.timer.getTime()))
  lastFrame = love.timer.getTime()
  game:update(seconds)
  screen:update(seconds)
end

function love.draw() screen:draw() end

function love.quit() game:close() end
