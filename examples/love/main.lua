-- A small platformer in LÖVE. `scripts/love` builds the module and starts it.
-- With `--autoplay FOLDER` it plays itself, checks how that went and saves screenshots there.
local love = require("love")

local game, playtest, overlay, autoplay, draw, screenshotFolder

function love.load(arguments)
  if arguments[1] == "--autoplay" then
    -- Nobody is there to close LÖVE's error screen.
    function love.errorhandler(message)
      io.stderr:write(debug.traceback(tostring(message)), "\n")
      return function() return 1 end
    end
    screenshotFolder = assert(arguments[2], "--autoplay needs a folder for the screenshots")
    love.window.setVSync(0)
  end
  love.graphics.setNewFont(15)
  game, draw = require("game"), require("draw")
  -- A playtest turns keys into inputs and frames into ticks, and keeps a snapshot of each tick to rewind through.
  playtest = require("kinematics.love").newPlaytest(game.newScene)
  autoplay = screenshotFolder and require("autoplay")(game, playtest, love.keypressed, love.keyreleased)
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "tab" then overlay = not overlay end
  playtest:press(key)
end

function love.keyreleased(key) playtest:release(key) end

local function saveScreenshot(name)
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(("%s/%s.png"):format(screenshotFolder, name), "wb"))
    assert(file:write(image:encode("png"):getString()))
    assert(file:close())
  end)
end

function love.update(seconds)
  if not autoplay then return playtest:update(seconds) end
  local going, moment = autoplay()
  if moment then saveScreenshot(moment) end
  if going then return end
  print(("autoplay: won on tick %d with %d of %d coins"):format(playtest.tick, game.coins(playtest.scene)))
  love.event.quit()
end

function love.draw() draw(playtest, overlay) end
