--- Recordings: a game's inputs by tick, with hashes of its world, in a short text file that replays bit for bit.
require("kinematics") -- It comes first, because it refuses a stale C module.

local check = require("kinematics.internal.check")
local encoding = require("kinematics.internal.text.encoding")
local format = require("kinematics.internal.recording.format")
local playback = require("kinematics.internal.recording.playback")
local readFile = require("kinematics.internal.files.read_file")

local Recording = {}

Recording.newRecorder = require("kinematics.internal.recording.recorder")

--- Reads the text of a recording, however an editor saved it.
---@param text string
---@return kinematics.Recording? recording
---@return string? message
function Recording.parse(text)
  check.value("Recording.parse", "text", text, check.string)
  if #text > format.MAX_BYTES then return nil, ("a recording may have %d bytes at most"):format(format.MAX_BYTES) end
  local decoded, problem = encoding.decode(text)
  if not decoded then return nil, "not a recording: " .. problem end
  local tape, message = format.read(decoded)
  return tape and playback.new(tape), message
end

--- Reads a file that `recording:save` wrote.
---@param path string
---@return kinematics.Recording? recording
---@return string? message
function Recording.load(path)
  check.value("Recording.load", "path", path, check.string)
  local bytes, problem = readFile(path, format.MAX_BYTES)
  if not bytes then return nil, ("%s: cannot read it: %s"):format(path, problem) end
  local recording, message = Recording.parse(bytes)
  return recording, message and path .. ": " .. message
end

return Recording
