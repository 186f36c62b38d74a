--- A scene in the hands of a person: keys become inputs and frames become ticks, which can be rewound and recorded.
local Controls = require("kinematics.internal.love.controls")
local K = require("kinematics")
local Recording = require("kinematics.recording")
local check = require("kinematics.internal.check")
local isScene = require("kinematics.internal.picture.source").isScene
local player = require("kinematics.internal.love.player")

local REWIND, RESTART = { "r", "pad leftshoulder" }, { "return", "pad start" }
local HISTORY_SECONDS = 30

--- How things stood before a tick.
---@class kinematics.internal.PastTick
---@field snapshot kinematics.Snapshot
---@field centre? kinematics.Point the player's

---@class kinematics.Playtest
---@field scene kinematics.Scene a new one after each restart and reload
---@field tick integer how many ticks the scene has run
---@field rewinding boolean
---@field help string names the keys
---@field package newScene fun(): kinematics.Scene
---@field package clock kinematics.FixedStep
---@field package controls kinematics.internal.Controls
---@field package history table<integer, kinematics.internal.PastTick> by tick, as far back as it can be rewound
---@field package inputs table[] of every tick
---@field package carriedOver boolean a reload has put the player where they were before
local Playtest = {}
Playtest.__index = Playtest

local aPlaytest = check.rule(
  "a playtest (call it with a colon)",
  function(value) return getmetatable(value) == Playtest end
)
local aBuilder = check.rule("a function that builds a scene", check.callback.accepts)
local aScene = check.rule("a scene", isScene)

--- Changes nothing if the scene cannot be built.
---@param where string
---@param self kinematics.Playtest
---@param newScene fun(): kinematics.Scene
local function begin(where, self, newScene)
  check.value(where, "newScene", newScene, aBuilder)
  local scene = newScene()
  check.value(where, "the result of newScene", scene, aScene)
  self.newScene, self.scene, self.clock = newScene, scene, K.newFixedStep { dt = scene.dt }
  self.tick, self.history, self.inputs, self.carriedOver = 0, {}, {}, false
  self.controls:bind(scene.inputs)
  self.help = table.concat(self.controls:describe(), "   ") .. "   r: rewind   enter: restart"
end

--- A snapshot costs in proportion to what moved, so one for every tick is cheap.
---@param self kinematics.Playtest
local function forward(self)
  local scene, tick = self.scene, self.tick + 1
  if scene:getStatus() ~= "playing" then return end
  self.history[tick] = { snapshot = scene.world:snapshot(), centre = player.centre(scene) }
  self.history[tick - math.ceil(HISTORY_SECONDS / scene.dt)] = nil
  self.tick, self.inputs[tick] = tick, self.controls:read()
  scene:step(self.inputs[tick])
end

--- Pickups, movers and even death are in the world, so this is all there is to rewinding.
---@param self kinematics.Playtest
local function backward(self)
  local tick = self.tick
  if not self.history[tick] then return end
  self.scene.world:restore(self.history[tick].snapshot)
  self.tick, self.history[tick], self.inputs[tick] = tick - 1, nil, nil
end

--- Call it from `love.keypressed`.
---@param key string
function Playtest:press(key)
  check.value("playtest:press", "self", self, aPlaytest)
  check.value("playtest:press", "key", key, check.string)
  self.controls:press(key)
end

--- Call it from `love.keyreleased`.
---@param key string
function Playtest:release(key)
  check.value("playtest:release", "self", self, aPlaytest)
  check.value("playtest:release", "key", key, check.string)
  self.controls:release(key)
end

--- Call it from `love.update`. Reads the gamepads, and runs or rewinds the ticks that are due.
---@param seconds number
function Playtest:update(seconds)
  local where = "playtest:update"
  check.value(where, "self", self, aPlaytest)
  check.value(where, "seconds", seconds, check.notNegative)
  local controls = self.controls
  controls:pollGamepads()
  for _ = 1, self.clock:advance(seconds) do
    self.rewinding = controls:isDown(REWIND)
    if controls:wasPressed(RESTART) then
      controls:endTick() -- first, or a scene that no longer builds would be tried on every frame
      return begin(where, self, self.newScene)
    end
    (self.rewinding and backward or forward)(self)
    controls:endTick()
  end
end

--- Goes on in another scene, as when its level was edited. A player who is still playing, and fits in the same place
--- there, keeps that place and velocity. If `newScene` raises, nothing changes.
---@param newScene fun(): kinematics.Scene
---@return boolean kept
function Playtest:reload(newScene)
  check.value("playtest:reload", "self", self, aPlaytest)
  local old = self.scene
  begin("playtest:reload", self, newScene)
  self.carriedOver = old:getStatus() == "playing" and player.carryOver(old, self.scene)
  return self.carriedOver
end

--- The player's centre on each tick that can be rewound, from the oldest.
---@return kinematics.Point[]
function Playtest:getPath()
  check.value("playtest:getPath", "self", self, aPlaytest)
  local path, first = {}, self.tick + 1
  while self.history[first - 1] do
    first = first - 1
  end
  for tick = first, self.tick do
    path[#path + 1] = self.history[tick].centre
  end
  return path
end

--- The play so far, without what was rewound. It is played again on a fresh scene, which must end as this one is.
---@return kinematics.Recording? recording
---@return string? message
function Playtest:getRecording()
  check.value("playtest:getRecording", "self", self, aPlaytest)
  local fresh = self.newScene()
  local recorder = Recording.newRecorder(fresh)
  for _, input in ipairs(self.inputs) do
    recorder:step(input)
  end
  if fresh.world:hash() == self.scene.world:hash() then return (recorder:finish()) end
  if self.carriedOver then
    return nil, "a recording begins at the start, and this play began at a reload: restart first"
  end
  return nil, "the play does not repeat: the scene keeps state outside its world, or was changed between its ticks"
end

--- Lets a person play a scene, with the keyboard and any gamepad.
---@param newScene fun(): kinematics.Scene builds the same scene anew on every call
---@return kinematics.Playtest
local function newPlaytest(newScene)
  local self = setmetatable({ controls = Controls.new(), rewinding = false }, Playtest)
  begin("Love.newPlaytest", self, newScene)
  return self
end

return newPlaytest
