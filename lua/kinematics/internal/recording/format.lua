--- The text of a recording. docs/recordings.md describes it.
local ascii = require("kinematics.internal.text.ascii")
local decimal = require("kinematics.internal.text.decimal")
local inputs = require("kinematics.internal.recording.inputs")

local format = {}

local VERSION = 1
local MAX_LINE = 8192
format.MAX_BYTES = 64 * 1024 * 1024
format.MAX_TICKS = 10000000

local quote = inputs.quote

--- A run is a stretch of ticks with the same inputs. Runs and checks are each kept as two lists side by side, which
--- takes a fraction of the memory that a table for each would.
---@class kinematics.internal.Tape
---@field dt number
---@field ticks integer
---@field counts integer[] the ticks in each run
---@field lines string[] the inputs of each run, as text
---@field checks integer[] ascending: the ticks after which a hash was taken; 0 is before the first
---@field hashes string[]

---@param dt number
---@return kinematics.internal.Tape
function format.newTape(dt) return { dt = dt, ticks = 0, counts = {}, lines = {}, checks = {}, hashes = {} } end

---@param tape kinematics.internal.Tape
---@param count integer
---@param line string
function format.addTicks(tape, count, line)
  local last = #tape.lines
  if tape.lines[last] == line then
    tape.counts[last] = tape.counts[last] + count
  else
    tape.counts[last + 1], tape.lines[last + 1] = count, line
  end
  tape.ticks = tape.ticks + count
end

--- Notes the hash of the world after `tick`.
---@param tape kinematics.internal.Tape
---@param tick integer
---@param hash string
function format.addCheck(tape, tick, hash)
  tape.checks[#tape.checks + 1], tape.hashes[#tape.checks + 1] = tick, hash
end

--- "1/60" where that is exact.
---@param dt number
---@return string
function format.writeDt(dt)
  local rate = math.floor(1 / dt + 0.5)
  return rate > 1 and rate < 1e9 and 1 / rate == dt and ("1/%d"):format(rate) or decimal.exact(dt)
end

---@param tape kinematics.internal.Tape
---@return string
function format.write(tape)
  local lines = { "kinematics recording " .. VERSION, "dt " .. format.writeDt(tape.dt) }
  for index, line in ipairs(tape.lines) do
    lines[#lines + 1] = ("%d%s%s"):format(tape.counts[index], line == "" and "" or " ", line)
  end
  for index, tick in ipairs(tape.checks) do
    lines[#lines + 1] = ("hash %d %s"):format(tick, tape.hashes[index])
  end
  lines[#lines + 1] = ("end %d\n"):format(tape.ticks)
  return table.concat(lines, "\n")
end

---@param text string
---@return integer? ticks nil unless it is a whole number within the limit
local function readTicks(text)
  local ticks = text:find("^[0-9]+$") and decimal.read(text)
  return ticks and ticks <= format.MAX_TICKS and math.floor(ticks) or nil
end

--- Each reads one kind of line and returns what is wrong with it, if anything.
---@type table<string, fun(tape: kinematics.internal.Tape, rest: string): string?>
local readers = {}

function readers.dt(tape, rest)
  if tape.dt > 0 then return "dt is given twice" end
  local above, below = rest:match("^([^/ ]*) ?/ ?(.*)$")
  local numerator, denominator = decimal.read(above or rest), decimal.read(below or "1")
  local dt = numerator and denominator and numerator / denominator
  if not (dt and dt > 0 and dt < math.huge) then
    return "dt must be a number of seconds above 0, such as 1/60 or 0.02, got " .. quote(rest)
  end
  tape.dt = dt
end

function readers.hash(tape, rest)
  local tickText, hash = ascii.lower(rest):match("^([0-9]+) ([0-9a-f]+)$")
  local tick, previous = tickText and readTicks(tickText), tape.checks[#tape.checks]
  if not tick then return "expected a tick and a hexadecimal hash, got " .. quote(rest) end
  if previous and tick <= previous then
    return ("the hash of tick %d comes after that of tick %d"):format(tick, previous)
  end
  format.addCheck(tape, tick, hash)
end

readers["end"] = function(tape, rest)
  local ticks, checked = readTicks(rest), tape.checks[#tape.checks] or 0
  if not ticks then return "expected the number of ticks after end, got " .. quote(rest) end
  if tape.dt == 0 then return "the recording has no dt line" end
  if ticks ~= tape.ticks then return ("end says %d ticks, but the counts add up to %d"):format(ticks, tape.ticks) end
  if checked > ticks then return ("there is a hash of tick %d, but only %d ticks"):format(checked, ticks) end
end

---@param tape kinematics.internal.Tape
---@param first string the line's first word
---@param rest string
---@return string? problem
local function readRun(tape, first, rest)
  if not first:find("^[0-9]+$") then return "expected a count of ticks, dt, hash or end, got " .. quote(first) end
  local count = readTicks(first)
  if not count or tape.ticks + count > format.MAX_TICKS then
    return ("a recording may have %d ticks at most"):format(format.MAX_TICKS)
  end
  if count == 0 then return "a count of ticks must be 1 or more" end
  local input, problem = inputs.read((rest:gsub(" ?= ?", "=")))
  if not input then return problem end
  format.addTicks(tape, count, inputs.write("Recording.parse", input))
end

---@param line string
---@return string? problem
local function readHeader(line)
  local version = ascii.lower(line):match("^kinematics recording ([0-9]+)$")
  if not version then
    return ('not a recording: expected "kinematics recording %d", got %s'):format(VERSION, quote(line))
  end
  if tonumber(version) ~= VERSION then
    return ("the recording is of version %s, and this release reads version %d"):format(version:sub(1, 20), VERSION)
  end
end

--- Without its comment, and with single spaces between words and none around them.
---@param line string
---@return string
local function tidy(line)
  line = line:match("^[^#]*"):gsub("\194\160", " "):gsub("[ \t]+", " ")
  return line:match("^ ?(.-) ?$")
end

---@param text string UTF-8 with line feeds
---@return kinematics.internal.Tape? tape
---@return string? problem
function format.read(text)
  local tape, number, started, ended = format.newTape(0), 0, false, false

  ---@return string? problem
  local function readLine(line)
    if #line > MAX_LINE and started then return ("a line may have %d bytes at most"):format(MAX_LINE) end
    line = tidy(line:sub(1, MAX_LINE))
    if line == "" then return nil end
    if ended then return "expected nothing after the end line, got " .. quote(line) end
    if not started then
      started = true
      return readHeader(line)
    end
    local first, rest = line:match("^([^ ]+) ?(.*)$")
    local reader = readers[ascii.lower(first)]
    ended = reader == readers["end"]
    if reader then return reader(tape, rest) end
    return readRun(tape, first, rest)
  end

  local from = 1
  while from <= #text do
    local to = text:find("\n", from, true) or #text + 1
    number = number + 1
    local problem = to > from and readLine(text:sub(from, to - 1))
    if problem then return nil, ("line %d: %s"):format(number, problem) end
    from = to + 1
  end
  if not started then return nil, "line 1: not a recording: the text is empty" end
  if not ended then return nil, ("line %d: the recording is cut short: it has no end line"):format(number) end
  return tape
end

return format
