--- Levels for the scene specs, and ways to play them.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")

local levels = {}

local LEGEND = { o = "coin", M = { move = { y = -32, speed = 30 } }, m = { move = { x = 21, speed = 37 } } }
local LEGEND_3D = { o = "coin", M = { move = { y = 2, speed = 1.5 } }, m = { move = { x = 2, y = 1, speed = 1.3 } } }

function levels.parse(text) return assert(Level.parse(text, { legend = text:find("y =") and LEGEND_3D or LEGEND })) end

function levels.scene(text, options) return Scene.new(levels.parse(text), options) end

--- Closed rooms with slopes, ledges, coins and movers.
levels.busy = {
  [2] = [[
##################
#                #
#   o       mm   #
#  ===  o        #
#      /#\    o  #
# P o /###\ ==   #
##############MM##
##################
]],
  [3] = [[
y = 0
#######
#######
#######
####M##
#######
y = 1
#######
#.....#
#Po./##
#o....#
#######
y = 2..4
#######
#.....#
#.....#
#.....#
#######
y = 5
#######
#.m...#
#.....#
#.....#
#######
]],
}

--- Holds `input` for some ticks, or until the scene ends. Gives the status and the ticks played.
function levels.hold(scene, ticks, input)
  for tick = 1, ticks do
    local status = scene:step(input)
    if status ~= "playing" then return status, tick end
  end
  return "playing", ticks
end

--- A list of inputs, each held for a while as a player would.
function levels.randomPlay(random, dimensions, ticks)
  local inputs, input = {}, {}
  for tick = 1, ticks do
    if random:chance(0.08) then
      input = { x = random:pick { -1, 0, 1, 1, 0.3 }, jump = random:chance(0.5), down = random:chance(0.1) }
      input.z = dimensions == 3 and random:pick { -1, 0, 1, -0.7 } or nil
    end
    inputs[tick] = input
  end
  return inputs
end

--- A live view of one of the scene's components, on the player unless `id` is given.
function levels.view(scene, name, id) return scene.world:getStore(scene.defs[name]):get(id or scene.player) end

return levels
