-- luacheck: globals love
function love.conf(settings)
  settings.identity = "kinematics-package"
  settings.modules.audio = false
  settings.window = os.getenv("DISPLAY") and settings.window
  settings.modules.window, settings.modules.graphics = settings.window ~= nil, settings.window ~= nil
end
