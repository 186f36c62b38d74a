-- The game without its window: a level, and the scene that is made from it.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")

local MAP = [[
#............................#
#............................#
#............................#
#.G........o.....o...........#
#####\.................o.....#
######\...===...===..#####...#
########.....................#
#............................#
#............................#
#............................#
#.........o.o................#
#.......ab###\.....o.........#
#.P...ab######\.........o....#
###################^^#####LLL#
##############################
##############################
]]

local LEGEND = {
  o = "coin",
  a = { slope = { topLeft = 16, topRight = 8 } },
  b = { slope = { topLeft = 8 } },
  L = { move = { y = -128, speed = 60 } },
}

local game = {}

function game.newScene() return Scene.new(assert(Level.parse(MAP, { legend = LEGEND }))) end

--- How many coins the player has, and how many there are.
function game.coins(scene)
  local collected = scene.world:getTag(scene.tags.collected):count()
  return collected, collected + scene.world:getTag(scene.tags.pickup):count()
end

return game
