--- A finished recording: saving it and playing it back.
local aWorld = require("kinematics.internal.a_world")
local check = require("kinematics.internal.check")
local format = require("kinematics.internal.recording.format")
local inputs = require("kinematics.internal.recording.inputs")
local save = require("kinematics.internal.files.save")
local tables = require("kinematics.internal.tables")

--- What is recorded and replayed. A scene is one.
---@class kinematics.Game
---@field world kinematics.World
---@field dt number seconds in a tick
---@field step fun(input: any): any runs one tick; it is called with a dot

---@class kinematics.Recording
---@field dt number
---@field ticks integer
---@field package tape kinematics.internal.Tape
local Recording = {}
Recording.__index = Recording

local aRecording = check.rule(
  "a recording (call it with a colon)",
  function(value) return getmetatable(value) == Recording end
)

local playback = {}

---@param where string
---@param game kinematics.Game
function playback.checkGame(where, game)
  check.value(where, "game", game, check.rule("a scene, or a table with world, dt and step", check.table.accepts))
  check.value(where, "game.world", game.world, aWorld)
  check.value(where, "game.dt", game.dt, check.positive)
  check.value(where, "game.step", game.step, check.callback)
end

--- Iterates over the ticks, from 1. Each input is a new table.
---@return fun(): integer?, table<string, number|boolean>?
function Recording:each()
  check.value("recording:each", "self", self, aRecording)
  local tape, tick, run, left, held = self.tape, 0, 0, 0, {}
  return function()
    if tick == tape.ticks then return nil end
    if left == 0 then
      run = run + 1
      left, held = tape.counts[run], assert(inputs.read(tape.lines[run]))
    end
    tick, left = tick + 1, left - 1
    return tick, tables.copy(held)
  end
end

---@param tape kinematics.internal.Tape
---@param index integer of the check that failed
---@return string
local function describeDifference(tape, index)
  local tick, agreed = tape.checks[index], tape.checks[index - 1]
  if tick == 0 then return "the replay differs at tick 0: the world does not start as the recorded one did" end
  local since = agreed and ("; it last matched at tick %d"):format(agreed) or ""
  return ("the replay differs at tick %d%s"):format(tick, since)
end

--- Plays the inputs through a game that is at its start, and stops at the first hash that differs.
---@param game kinematics.Game
---@return boolean matched
---@return any result what the last step returned; after a difference, a message
---@return integer? tick where it differs
function Recording:replay(game)
  check.value("recording:replay", "self", self, aRecording)
  playback.checkGame("recording:replay", game)
  local tape = self.tape
  if game.dt ~= tape.dt then
    local recorded, given = format.writeDt(tape.dt), format.writeDt(game.dt)
    return false, ("the recording has ticks of %s s, and the game of %s s"):format(recorded, given), 0
  end

  local nextInput, nextCheck, result = self:each(), 1, nil
  for tick = 0, tape.ticks do
    if tick > 0 then result = game.step((select(2, nextInput()))) end
    if tape.checks[nextCheck] == tick then
      if game.world:hash() ~= tape.hashes[nextCheck] then return false, describeDifference(tape, nextCheck), tick end
      nextCheck = nextCheck + 1
    end
  end
  return true, result
end

--- The text that `Recording.parse` reads.
---@return string
function Recording:serialize()
  check.value("recording:serialize", "self", self, aRecording)
  return format.write(self.tape)
end

--- Writes the text to a file, whole or not at all.
---@param path string
---@return true? saved
---@return string? message
function Recording:save(path)
  check.value("recording:save", "self", self, aRecording)
  check.value("recording:save", "path", path, check.string)
  return save(path, format.write(self.tape))
end

---@param tape kinematics.internal.Tape
---@return kinematics.Recording
function playback.new(tape) return setmetatable({ dt = tape.dt, ticks = tape.ticks, tape = tape }, Recording) end

return playback
