--- Steps a game, and notes its inputs and hashes on the way.
local check = require("kinematics.internal.check")
local format = require("kinematics.internal.recording.format")
local inputs = require("kinematics.internal.recording.inputs")
local tables = require("kinematics.internal.tables")
local playback = require("kinematics.internal.recording.playback")

--- At most this much of a line goes to its keyword, its count of ticks and its spaces.
local LINE_OVERHEAD = 16
--- Kept free for the first and last lines, and for the hashes that are yet to be taken.
local RESERVE = 1024

---@class kinematics.RecorderOptions
---@field hashEvery? integer ticks between hashes, 60 by default

---@class kinematics.Recorder
---@field package game kinematics.Game
---@field package hashEvery integer
---@field package tape kinematics.internal.Tape
---@field package bytes integer no less than the text would take
local Recorder = {}
Recorder.__index = Recorder

local aRecorder = check.rule(
  "a recorder (call it with a colon)",
  function(value) return getmetatable(value) == Recorder end
)

---@param recorder kinematics.Recorder
local function takeHash(recorder)
  local hash = recorder.game.world:hash()
  format.addCheck(recorder.tape, recorder.tape.ticks, hash)
  recorder.bytes = recorder.bytes + #hash + LINE_OVERHEAD
end

--- Runs one tick of the game and records it. A step that raises is not recorded.
---@param input? table<string, number|boolean>
---@return any result what the game's step returned
function Recorder:step(input)
  local where = "recorder:step"
  check.value(where, "self", self, aRecorder)
  if input ~= nil then check.value(where, "input", input, check.table) end
  local known = rawget(self.game, "inputs") -- a scene lists its own
  local tape, line =
    self.tape, inputs.write(where, tables.withInherited(input or {}, type(known) == "table" and known or {}))
  local bytes = self.bytes + (line == tape.lines[#tape.lines] and 0 or #line + LINE_OVERHEAD)
  if tape.ticks == format.MAX_TICKS or bytes > format.MAX_BYTES - RESERVE then
    check.fail(where, "the recording is full: it may have %d ticks and %d bytes", format.MAX_TICKS, format.MAX_BYTES)
  end

  -- The game gets what a replay will read, so that not even 1.0 in place of 1 can tell the two apart.
  local result = self.game.step((inputs.read(line)))
  format.addTicks(tape, 1, line)
  self.bytes = bytes
  if tape.ticks % self.hashEvery == 0 then takeHash(self) end
  return result
end

--- All that was recorded so far, with a hash of the world as it is now. The recorder can go on afterwards.
---@return kinematics.Recording
function Recorder:finish()
  check.value("recorder:finish", "self", self, aRecorder)
  local tape, copy = self.tape, format.newTape(self.tape.dt)
  for index, line in ipairs(tape.lines) do
    format.addTicks(copy, tape.counts[index], line)
  end
  for index, tick in ipairs(tape.checks) do
    format.addCheck(copy, tick, tape.hashes[index])
  end
  if tape.checks[#tape.checks] < tape.ticks then format.addCheck(copy, tape.ticks, self.game.world:hash()) end
  return playback.new(copy)
end

--- Starts recording a game from the state that it is in.
---@param game kinematics.Game
---@param options? kinematics.RecorderOptions
---@return kinematics.Recorder
local function newRecorder(game, options)
  local where = "Recording.newRecorder"
  playback.checkGame(where, game)
  local hashEvery = check.options(where, options, { hashEvery = check.count }).hashEvery or 60
  local recorder = { game = game, hashEvery = hashEvery, tape = format.newTape(game.dt), bytes = 0 }
  takeHash(setmetatable(recorder, Recorder))
  return recorder
end

return newRecorder
