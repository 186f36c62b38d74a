--- `kinematics play`: opens a level in LÖVE.
local failure = require("kinematics.internal.cli.failure")
local files = require("kinematics.core").files
local launch = require("kinematics.internal.play.launch")
local subjects = require("kinematics.internal.cli.subjects")
local tuning = require("kinematics.internal.cli.tuning")

local play = { summary = "Play a level in LÖVE, and reload it when it is saved." }

local MIN_SIDE, MAX_SIDE = 200, 8192

---@param text string
---@return integer[]? size
---@return string? message
local function readSize(text)
  local across, down = text:match("^(%d+)x(%d+)$")
  local width, height = tonumber(across or "") or 0, tonumber(down or "") or 0
  if math.min(width, height) >= MIN_SIDE and math.max(width, height) <= MAX_SIDE then return { width, height } end
  return nil, ('--window must be WIDTHxHEIGHT, each from %d to %d, got "%s"'):format(MIN_SIDE, MAX_SIDE, text)
end

---@param parser table
function play.describe(parser)
  parser:usage("Usage: kinematics play [options] LEVEL")
  parser:epilog("It needs LÖVE 11 or later, and kinematics built for LuaJIT. The window lists the keys.")
  parser:group(
    "Playing",
    parser:flag("--solve", "Begin with the solver's ghost on."),
    parser:option("--record", "Where F2 saves a recording; a new file in this folder by default."):argname("FILE"),
    parser:option("--window", "The window's size in pixels; 960x540 by default."):argname("WxH"):convert(readSize),
    parser:option("--love", "The program that starts LÖVE, if it is not on the PATH."):argname("PROGRAM")
  )
  subjects.describe(parser)
  tuning.describe(parser)
end

---@param arguments table
---@param console kinematics.internal.Console
---@param words string[]
---@return integer code
function play.run(arguments, console, words)
  if console.json then failure.raise("--json does not go with play, whose result is a window") end
  if files.kindOf(arguments.paths) == "stream" then
    failure.raise("%s: play reads its level again and again, so it cannot be a pipe or a device", arguments.paths)
  end
  return launch(arguments.love, words)
end

return play
