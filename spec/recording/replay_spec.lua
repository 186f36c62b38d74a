local Recording = require("kinematics.recording")
local expect = require("spec.support.expect")
local format = require("kinematics.internal.recording.format")
local newCounter = require("spec.recording.counter")

local function record(ticks, options)
  local game = newCounter()
  local recorder = Recording.newRecorder(game, options)
  for tick = 1, ticks do
    recorder:step { x = tick <= 100 and 1 or -0.5, jump = tick % 50 < 10 }
  end
  return recorder:finish(), game, recorder
end

describe("a recorder", function()
  it("steps the game and returns its result", function()
    local recorder = Recording.newRecorder(newCounter())
    assert.same({ 2, 2, 5 }, { recorder:step { x = 2 }, recorder:step(), recorder:step { x = 3 } })
    expect.near({ ticks = 3, dt = 1 / 60 }, recorder:finish())
  end)

  it("takes hashes at the start, at intervals and at the end", function()
    local function checks(...)
      local tail = record(...):serialize():match("hash.*")
      return (tail:gsub("hash (%d+) %x+\n", "%1 "))
    end
    assert.equal("0 60 120 130 end 130\n", checks(130))
    assert.equal("0 60 120 end 120\n", checks(120))
    assert.equal("0 1 2 end 2\n", checks(2, { hashEvery = 1 }))
    assert.equal("0 end 0\n", checks(0))
  end)

  it("goes on after finish, and leaves that recording as it was", function()
    local first, _, recorder = record(5)
    local text = first:serialize()
    recorder:step { x = 1, jump = true }
    assert.equal(text, first:serialize())
    assert.equal(record(6):serialize(), recorder:finish():serialize())
  end)

  it("gives the game the very values that a replay will", function()
    local live, replayed = newCounter(), newCounter()
    local recorder = Recording.newRecorder(live)
    recorder:step { x = 1.0, y = 9007199254740993, jump = false }
    recorder:finish():replay(replayed)
    assert.same({ { x = 1, y = 2 ^ 53, jump = false } }, replayed.seen)
    assert.equal(tostring(live.seen[1].x), tostring(replayed.seen[1].x))
    assert.same(live.seen, replayed.seen)
  end)

  it("refuses what it could not write, before it steps", function()
    local game, many = newCounter(), {}
    local recorder = Recording.newRecorder(game)
    for index = 1, 65 do
      many["key" .. index] = true
    end
    expect.raises(function() recorder:step { x = 0 / 0 } end, "recorder:step", "x", "NaN")
    expect.raises(function() recorder:step { x = math.huge } end, "x", "inf")
    expect.raises(function() recorder:step { x = "left" } end, "x", "left")
    expect.raises(function() recorder:step { "jump" } end, "name", "1")
    expect.raises(function() recorder:step { ["move left"] = true } end, "move left")
    expect.raises(function() recorder:step { [("n"):rep(65)] = true } end, "64")
    expect.raises(function() recorder:step(many) end, "64", "65")
    expect.raises(function() recorder:step(true) end, "input", "true")
    expect.raises(function() recorder.step {} end, "colon")
    assert.same({ 0, 0 }, { #game.seen, recorder:finish().ticks })
  end)

  for limit, lowered in pairs { MAX_TICKS = 50, MAX_BYTES = 3000 } do
    it("stops at " .. limit .. " with a recording that can be read back", function()
      local usual = format[limit]
      finally(function() format[limit] = usual end)
      format[limit] = lowered
      local recorder = Recording.newRecorder(newCounter(), { hashEvery = 1 })
      expect.raises(function()
        for tick = 1, 1000 do
          recorder:step { x = tick / 7 }
        end
      end, "full")
      assert.is_true(assert(Recording.parse(recorder:finish():serialize())).ticks > 20)
    end)
  end

  it("leaves out a step that raised", function()
    local game = newCounter()
    local recorder = Recording.newRecorder(game)
    game.step = function() error("broken game") end
    expect.fails(function() recorder:step() end, "broken game")
    assert.equal(0, recorder:finish().ticks)
  end)

  it("refuses a game that lacks a part, and unknown options", function()
    for _, part in ipairs { "world", "dt", "step" } do
      local game = newCounter()
      game[part] = nil
      expect.raises(function() Recording.newRecorder(game) end, "Recording.newRecorder", "game." .. part)
      expect.raises(function() record(1):replay(game) end, "recording:replay", "game." .. part)
    end
    expect.raises(function() Recording.newRecorder(newCounter(), { hashEvery = 0 }) end, "hashEvery", "0")
    expect.raises(function() Recording.newRecorder(newCounter(), { every = 5 }) end, "every")
  end)
end)

describe("a replay", function()
  it("gives the same inputs, the same world and the last result", function()
    local recording, live = record(130)
    local game = newCounter()
    assert.same({ true, 85 }, { Recording.parse(recording:serialize()):replay(game) })
    assert.same(live.seen, game.seen)
    assert.equal(live.world:hash(), game.world:hash())
  end)

  it("names the first checked tick that differs, and stops there", function()
    for driftAt, tick in pairs { [0] = 0, [1] = 60, [60] = 60, [61] = 120, [130] = 130 } do
      local game = newCounter(driftAt)
      local matched, message, at = record(130):replay(game)
      assert.same({ false, tick, tick }, { matched, at, #game.seen })
      assert.matches("differs at tick " .. tick, message)
    end
    local _, message = record(130, { hashEvery = 1 }):replay(newCounter(77))
    assert.equal("the replay differs at tick 77; it last matched at tick 76", message)
  end)

  it("does not start with another tick length", function()
    local game = newCounter()
    game.dt = 0.02
    local message = "the recording has ticks of 1/60 s, and the game of 1/50 s"
    assert.same({ false, message, 0 }, { record(3):replay(game) })
    assert.equal(0, #game.seen)
  end)

  it("is not harmed by a game that changes its input", function()
    local sum = 0
    for tick, input in record(5):each() do
      sum, input.x = sum + tick * input.x, 100
    end
    assert.equal(15, sum)
  end)
end)

describe("a recording's file", function()
  local path
  before_each(function() path = os.tmpname() end)
  after_each(function() os.remove(path) end)

  it("is saved over an older one, and loaded", function()
    assert.is_true(record(3):save(path))
    assert.is_true(record(70):save(path))
    assert.equal(record(70):serialize(), Recording.load(path):serialize())
    assert.is_nil(io.open(path .. ".1.tmp"))
  end)

  it("gives nil and a message that names it when it cannot be used", function()
    local function fails(words, result, message)
      assert.is_nil(result)
      assert.matches(words, message, 1, true)
    end
    assert(io.open(path, "w")):close()
    fails("cannot write " .. path .. "/inside", record(1):save(path .. "/inside"))
    fails(path .. ".missing: cannot read it", Recording.load(path .. ".missing"))
    fails("spec: cannot read it", Recording.load("spec"))
    fails(path .. ": line 1: not a recording", Recording.load(path))
  end)
end)
