local love = require("love")

function love.conf(settings)
  settings.window.title = "kinematics"
  settings.window.width, settings.window.height = 960, 512
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end
