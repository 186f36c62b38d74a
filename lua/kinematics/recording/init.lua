--- Recordings: a game's inputs by tick, with hashes of its world, in a short text file that replays bit for bit.
local check = require("kinematics.internal.check")
local encoding = require("kinematics.level.encoding")
local format = require("kinematics.recording.format")
local playback = require("kinematics.recording.playback")
local refusal = require("kinematics.level.refusal")

local PIECE = 65536

local Recording = {}

Recording.newRecorder = require("kinematics.recording.recorder")

--- Reads the text of a recording, however an editor saved it.
---@param text string
---@return kinematics.Recording? recording
---@return string? message
function Recording.parse(text)
  check.value("Recording.parse", "text", text, check.string)
  if #text > format.MAX_BYTES then return nil, ("a recording may have %d bytes at most"):format(format.MAX_BYTES) end
  local decoded, problem = refusal.catch(encoding.decode, text)
  if not decoded then return nil, "not a recording: " .. problem end
  local tape, message = format.read(decoded)
  return tape and playback.new(tape), message
end

--- Stops just past the limit, so that a huge or endless file costs no more than the largest recording.
---@param path string
---@return string? bytes
---@return string? problem
local function read(path)
  if path:find("\0", 1, true) then return nil, "its name holds a zero byte" end
  local file, problem = io.open(path, "rb")
  if not file then return nil, (tostring(problem):gsub("^.*: ", "")) end
  local pieces = {}
  repeat
    local piece
    piece, problem = file:read(PIECE)
    pieces[#pieces + 1] = piece
  until not piece or #pieces * PIECE > format.MAX_BYTES
  file:close()
  return not problem and table.concat(pieces) or nil, problem
end

--- Reads a file that `recording:save` wrote.
---@param path string
---@return kinematics.Recording? recording
---@return string? message
function Recording.load(path)
  check.value("Recording.load", "path", path, check.string)
  local bytes, problem = read(path)
  if not bytes then return nil, ("cannot read %s: %s"):format(path, problem) end
  local recording, message = Recording.parse(bytes)
  return recording, message and path .. ": " .. message
end

return Recording
