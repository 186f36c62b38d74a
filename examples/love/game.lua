-- The game without its window: a scene, the keys that play it, and a history to rewind through.
local K = require("kinematics")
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

local HISTORY_TICKS = 30 * 60

local Game = {}
Game.__index = Game

function Game.new()
  local scene = Scene.new(assert(Level.parse(MAP, { legend = LEGEND })))
  return setmetatable({
    scene = scene,
    clock = K.newFixedStep { dt = scene.dt },
    start = scene.world:snapshot(),
    history = {}, -- by tick: the world as it was before that tick, and where the player was
    tick = 0,
    held = {},
    tapped = {}, -- pressed since the last tick, so that a tap between two ticks is not lost
    overlay = false,
  }, Game)
end

function Game:press(key)
  self.held[key], self.tapped[key] = true, true
  if key == "tab" then self.overlay = not self.overlay end
  if key == "return" then
    self.scene.world:restore(self.start)
    self.history, self.tick = {}, 0
  end
end

function Game:release(key) self.held[key] = nil end

--- Whether any of the keys is down.
function Game:isDown(...)
  for _, key in ipairs { ... } do
    if self.held[key] or self.tapped[key] then return true end
  end
  return false
end

--- A snapshot costs in proportion to what moved, so one for every tick is cheap.
function Game:forward()
  local scene = self.scene
  if scene:getStatus() ~= "playing" then return end
  local x, y = scene.world:getStore(K.PositionDef):read(scene.player)
  self.tick = self.tick + 1
  self.history[self.tick] = { snapshot = scene.world:snapshot(), x = x, y = y }
  self.history[self.tick - HISTORY_TICKS] = nil
  scene:step {
    x = (self:isDown("right", "d") and 1 or 0) - (self:isDown("left", "a") and 1 or 0),
    jump = self:isDown("space", "up", "w"),
    down = self:isDown("down", "s"),
  }
end

--- Coins, the lift and even death are in the world, so this is all there is to rewinding.
function Game:backward()
  local moment = self.history[self.tick]
  if not moment then return end
  self.scene.world:restore(moment.snapshot)
  self.history[self.tick], self.tick = nil, self.tick - 1
end

function Game:update(seconds)
  for _ = 1, self.clock:advance(seconds) do
    if self:isDown("r") then
      self:backward()
    else
      self:forward()
    end
    self.tapped = {}
  end
end

--- How many coins the player has, and how many there are.
function Game:coins()
  local world, tags = self.scene.world, self.scene.tags
  local collected = world:getTag(tags.collected):count()
  return collected, collected + world:getTag(tags.pickup):count()
end

return Game
