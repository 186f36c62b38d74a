--- Damages recordings at random. Each must be refused with a one-line message, or read in a way that survives being
--- written and read again.
---
---   scripts/lua spec/fuzz/recordings.lua [SECONDS [SEED]]
local Random = require("spec.support.random")
local Recording = require("kinematics.recording")

local SAMPLES = {
  "kinematics recording 1\ndt 1/60\n30 x=1\n12 jump x=1\n5\nhash 0 0123456789abcdef\nhash 47 fedcba98\nend 47\n",
  "# by hand\r\nkinematics recording 1\r\ndt 0.0125\r\n1 aim=-1.25e-7 fire=false\r\n2 aim = 3\r\nend 3",
  "kinematics recording 1\ndt 1e-3\nend 0\n",
}

-- stylua: ignore
local SCRAPS = {
  "\n", "\r", " ", "\t", "=", "/", "#", "%", "%s", ".", "-", "+", "e", "0", "1", "9", "-0", "1e308", "1e-330", "1e999",
  "nan", "inf", "0x1p4", "1LL", "9007199254740993", "9223372036854775808", "10000000", "true", "false", "dt ", "end ",
  "hash ", " y=", " x", "\0", "\255\254", "\239\187\191", "\194\160", "\237\160\128",
}

--- Each takes the text before, within and after a random span.
local MUTATIONS = {
  function(_, before, _, after) return before .. after end,
  function(_, before) return before end,
  function(random, before, span, after) return before .. span:rep(random:pick { 2, 3, 70, 2000 }) .. after end,
  function(random, before, span, after) return before .. random:pick(SCRAPS) .. span .. after end,
  function(random, before, _, after) return before .. random:pick(SCRAPS) .. after end,
  function(random, before, span, after)
    local byte = string.char(random:integer(0, 255))
    return before .. byte .. span:sub(2) .. after
  end,
  function(random, before, span, after)
    return before .. (span .. after):gsub("[%d.]+", function() return random:pick(SCRAPS) end, 1)
  end,
  function(_, before, span, after) return span .. before .. after end,
  function(_, before, span, after) return "\255\254" .. (before .. span .. after):gsub(".", "%0\0") end,
}

local function mutate(random, text)
  local from = random:integer(1, #text + 1)
  local to = from + random:integer(0, 12)
  return random:pick(MUTATIONS)(random, text:sub(1, from - 1), text:sub(from, to - 1), text:sub(to))
end

local function checkAccepted(recording)
  local text = recording:serialize()
  local again = assert(Recording.parse(text))
  assert(again:serialize() == text and again.dt == recording.dt, "it changed when written and read again")
  assert(recording.dt > 0 and recording.dt < math.huge, "its dt is not a length of time")
  local ticks = 0
  for tick, input in recording:each() do
    ticks = tick
    for _, value in pairs(input) do
      assert(type(value) == "boolean" or value - value == 0, "an input is neither a boolean nor finite")
    end
    if tick == 1000 then return end
  end
  assert(ticks == recording.ticks, "it plays another number of ticks than it says")
end

local fuzz = {}

--- Tries one damaged recording, and says whether it was accepted.
function fuzz.once(random)
  local text = random:pick(SAMPLES)
  for _ = 1, random:integer(1, 3) do
    text = mutate(random, text)
  end
  local recording, message = Recording.parse(text)
  if recording then
    checkAccepted(recording)
  else
    assert(message:find("^line %d+: ") or message:find("^not a recording: "), message)
    assert(#message < 300 and not message:find("[^ -~]"), "the message is not one short printable line")
  end
  return recording ~= nil
end

if ... == "spec.fuzz.recordings" then return fuzz end

local seconds, first = tonumber(arg[1] or 10), tonumber(arg[2] or 1)
assert(seconds and first, "usage: recordings.lua [SECONDS [SEED]]")
local seed, accepted, stop = first, 0, os.time() + seconds
repeat
  local ok, result = pcall(fuzz.once, Random.new(seed))
  if not ok then error(("seed %d: %s"):format(seed, result), 0) end
  seed, accepted = seed + 1, accepted + (result and 1 or 0)
until os.time() >= stop
print(("%d recordings from seed %d: %d read, the rest refused"):format(seed - first, first, accepted))
