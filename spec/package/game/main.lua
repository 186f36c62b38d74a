-- luacheck: globals love
-- A game as a player would get it: it has no line about paths. It prints what it finds, and ends.
function love.errorhandler(message)
  print("error: " .. tostring(message))
  os.exit(1)
end

local Level, Scene = require("kinematics.level"), require("kinematics.scene")
local Picture = require("kinematics.picture")

local scene = Scene.new(assert(Level.load("levels/walk.ldtk")))
local trace = Picture.newTrace(scene)

for _, name in ipairs { "zlib.tmj", "gzip.tmj", "cut.tmj", "map.tmx" } do
  local level, problem = Level.load("levels/" .. name)
  print(level and ("%s has %d solid"):format(name, #level.solids) or problem)
end

function love.update()
  for _ = 1, 10 do
    scene:step { x = 1 }
    trace:capture()
  end
  if scene:getStatus() == "playing" then return end
  print("the level is " .. scene:getStatus())
  print("the replay has its script: " .. tostring(Picture.html(trace):find("followLink") ~= nil))
  love.event.quit()
end

function love.draw()
  for _, solid in ipairs(scene.level.solids) do
    love.graphics.rectangle("fill", solid.x, solid.y, solid.w, solid.h)
  end
end
