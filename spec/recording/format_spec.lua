local Recording = require("kinematics.recording")
local expect = require("spec.support.expect")
local fuzz = require("spec.fuzz.recordings")
local newCounter = require("spec.recording.counter")
local seeds = require("spec.support.seeds")

local HEADER = "kinematics recording 1\n"
local CLEAN = HEADER .. "dt 1/60\n3 jump x=-0.5\n2\n1 jump=false x=1\nhash 0 00ab\nhash 6 cd12\nend 6\n"

local function withBody(body) return HEADER .. "dt 1/60\n" .. body end

describe("the text of a recording", function()
  it("has one line for each run of equal inputs", function()
    local recorder = Recording.newRecorder(newCounter())
    for _, input in ipairs { { x = 1, jump = true }, { jump = true, x = 1.0 }, {}, { x = 0.1, jump = false } } do
      recorder:step(input)
    end
    local text = recorder:finish():serialize():gsub("(hash %d+) %x+", "%1")
    assert.equal(withBody("2 jump x=1\n1\n1 jump=false x=0.1\nhash 0\nhash 4\nend 4\n"), text)
  end)

  it("needs no hashes", function()
    local recording = Recording.parse(withBody("4 x=2\nend 4"))
    assert.same({ true, 8 }, { recording:replay(newCounter()) })
  end)

  local function roundTrip(value)
    local game = newCounter()
    game.dt = value > 0 and value or 1
    local recorder = Recording.newRecorder(game)
    recorder:step { y = value }
    local recording = assert(Recording.parse(recorder:finish():serialize()))
    local _, input = recording:each()()
    expect.that(input.y == value and 1 / input.y == 1 / value, "%.17g came back as %.17g", value, input.y)
    assert.equal(game.dt, recording.dt)
  end

  it("keeps the extremes of a double exactly", function()
    local least, greatest = 4.9406564584124654e-324, 1.7976931348623157e308
    for _, value in ipairs { 0, 1 / math.huge, 0.1 + 0.2, 1 / 3, 2 ^ 53, 2 ^ 53 + 2, 2 ^ 63, 1e23, least, greatest } do
      roundTrip(value)
      roundTrip(value * -1.0)
    end
  end)

  it("keeps any double exactly", function()
    seeds.each(1000, function(random)
      local mantissa = random:number(-1, 1) + random:number() / 2 ^ 31
      roundTrip(mantissa * 2 ^ (random:chance(0.5) and random:integer(-1060, 1020) or random:integer(-8, 64)))
    end)
  end)

  local saved = {
    CRLF = CLEAN:gsub("\n", "\r\n"),
    CR = CLEAN:gsub("\n", "\r"),
    ["a byte order mark"] = "\239\187\191" .. CLEAN,
    ["UTF-16"] = "\255\254" .. CLEAN:gsub(".", "%0\0"),
    ["big-endian UTF-16"] = "\254\255" .. CLEAN:gsub(".", "\0%0"),
    ["no final newline"] = CLEAN:sub(1, -2),
    ["blank lines and stray spaces"] = "\n \n" .. CLEAN:gsub("\n", " \t\n\n  "),
    ["tabs and no-break spaces"] = CLEAN:gsub(" j", "\tj"):gsub(" ", "\194\160"),
    comments = "# café\n" .. CLEAN:gsub("\n", " # end 3\n"),
    ["spaces round signs"] = CLEAN:gsub("[=/]", " %0 "),
    ["capital keywords"] = CLEAN:gsub("%a%a+", function(word) return word ~= "jump" and word:upper() end),
    ["other spellings"] = CLEAN:gsub("3 jump x=%-0.5", "1 x=-.50 jump=true\n2 jump x=-5E-1"):gsub("x=1", "x=+1.0"),
  }
  for name, text in pairs(saved) do
    it("reads the same with " .. name, function() assert.equal(CLEAN, assert(Recording.parse(text)):serialize()) end)
  end

  it("is refused when cut anywhere", function()
    local text = withBody("12 x=1\nhash 12 ab\nend 12")
    for length = 0, #text - 1 do
      assert.is_nil((Recording.parse(text:sub(1, length))))
    end
  end)

  local many = {}
  for index = 1, 65 do
    many[index] = "key" .. index
  end
  local refused = {
    { "", "line 1: not a recording" },
    { "\n####\n{}", "line 3: not a recording" },
    { "\137PNG\r\n\26\n\0\0", "not a recording" },
    { "kinematics recording 2\nanything", "line 1: the recording is of version 2" },
    { HEADER .. "1\nend 1", "line 3: the recording has no dt" },
    { HEADER .. "dt 0", "line 2: dt must be" },
    { HEADER .. "dt 1/0", "line 2: dt must be" },
    { HEADER .. "dt 0,02", 'got "0,02"' },
    { withBody("dt 1/30"), "line 3: dt is given twice" },
    { withBody("x=1"), "line 3: expected a count of ticks" },
    { withBody("0 x=1"), "line 3: a count of ticks must be 1 or more" },
    { withBody("1 x=nan"), 'line 3: the value in "x=nan"' },
    { withBody("1 x=inf"), 'line 3: the value in "x=inf"' },
    { withBody("1 x=1e999"), 'line 3: the value in "x=1e999"' },
    { withBody("1 x=0x10"), 'line 3: the value in "x=0x10"' },
    { withBody("1 x=0,5"), 'line 3: the value in "x=0,5"' },
    { withBody("1 x="), 'line 3: the value in "x="' },
    { withBody("1 x 1"), 'line 3: "1" is not an input' },
    { withBody("1 \27[2J"), '"\\027[2J" is not an input' },
    { withBody("1 x=1 x=2"), "line 3: input x is given twice" },
    { withBody("1 " .. table.concat(many, " ")), "line 3: more than 64 inputs" },
    { withBody("1 " .. ("x"):rep(9000)), "line 3: a line may have 8192 bytes" },
    { withBody("10000000\n1"), "line 4: a recording may have 10000000 ticks" },
    { withBody(("9"):rep(400)), "line 3: a recording may have 10000000 ticks" },
    { withBody("hash 5"), "line 3: expected a tick and a hexadecimal hash" },
    { withBody("hash 5 ab\nhash 5 ab"), "line 4: the hash of tick 5 comes after" },
    { withBody("2\nhash 3 ab\nend 2"), "line 5: there is a hash of tick 3, but only 2" },
    { withBody("2\n2\nend 2"), "line 5: end says 2 ticks, but the counts add up to 4" },
    { withBody("2\nend 2\n2"), "line 5: expected nothing after the end" },
    { withBody("2\n"), "line 3: the recording is cut short" },
  }
  for index, case in ipairs(refused) do
    it(("is refused (%d) with: %s"):format(index, case[2]), function()
      local recording, message = Recording.parse(case[1])
      assert.is_nil(recording)
      assert.matches(case[2], message, 1, true)
    end)
  end

  it("is refused past the size limit", function()
    local _, message = Recording.parse(CLEAN .. (" "):rep(1024):rep(64 * 1024))
    assert.equal("a recording may have 67108864 bytes at most", message)
  end)

  it("must be a string", function()
    expect.raises(function() Recording.parse() end, "Recording.parse", "text")
    expect.raises(function() Recording.load {} end, "Recording.load", "path")
  end)

  it("is read or refused cleanly after random damage", function()
    local accepted = 0
    seeds.each(3000, function(random) accepted = accepted + (fuzz.once(random) and 1 or 0) end)
    assert.is_true(accepted > 0)
  end)
end)
