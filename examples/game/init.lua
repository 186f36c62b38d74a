-- A game of eight levels. It has no window: spec/ plays it, and examples/love shows how to draw a scene.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local rules = require("examples.game.rules")

local game = {}

game.levels = {
  "1-meadow.txt",
  "2-hills.txt",
  "3-tower.txt",
  "4-lift.txt",
  "5-cellar.txt",
  "6-guards.txt",
  "7-ruins.tmx",
  "8-course.txt",
}

local LEGEND = { [2] = require("examples.game.legend"), [3] = { o = "coin" } }

--- A function that builds the level's scene, as the solver wants it. `tuning` changes the stock controller.
function game.sceneOf(name, tuning)
  local legend = name:find("%.txt$") and LEGEND[name == "8-course.txt" and 3 or 2] or nil
  local level = assert(Level.load("examples/game/levels/" .. name, { legend = legend }))
  return function() return Scene.new(level, { controller = tuning, setup = rules }) end
end

return game
