local K = require("kinematics")
local Level = require("kinematics.level")
local Love = require("kinematics.love")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local standIn = require("spec.love.stand_in")

local FLAT, DEEP = "P....^.G\n########", "y = 1\n...\n.P.\n...\ny = 0\n###\n###\n###"

local function builder(text, options)
  return function() return Scene.new(assert(Level.parse(text)), options) end
end

--- Holds keys for some ticks.
local function hold(playtest, ticks, ...)
  for _, key in ipairs { ... } do
    playtest:press(key)
  end
  for _ = 1, ticks do
    playtest:update(playtest.scene.dt)
  end
  for _, key in ipairs { ... } do
    playtest:release(key)
  end
end

--- The inputs that are not idle while these keys are held.
local function inputOf(playtest, ...)
  hold(playtest, 1, ...)
  local input = {}
  for name, value in pairs(playtest.scene.ctx.input) do
    input[name] = value ~= 0 and value or nil
  end
  return input
end

local function placeOf(scene) return { scene.world:getStore(scene.defs.position):read(scene.player) } end

describe("a playtest", function()
  after_each(function() rawset(_G, "love", nil) end)

  it("gives the stock inputs their keys", function()
    local flat, deep = Love.newPlaytest(builder(FLAT)), Love.newPlaytest(builder(DEEP))
    assert.same({ x = 1, jump = true }, inputOf(flat, "right", "up"))
    assert.same({ x = -1, jump = true, down = true }, inputOf(flat, "a", "space", "s"))
    assert.same({}, inputOf(flat, "left", "d", "q"))
    assert.same({ x = 1, z = -1 }, inputOf(deep, "d", "up"))
    assert.same({ z = 1, jump = true, down = true }, inputOf(deep, "down", "space", "j"))
    assert.equal("left/right: x   up/down: z   space: jump   j: down   r: rewind   enter: restart", deep.help)
  end)

  it("finds keys for a game's own inputs", function()
    local inputs = { flap = { false, true }, gear = { 0, 1, 2 }, y = { -1, 0, 1 } }
    local own = Love.newPlaytest(builder(FLAT, { controller = { run = function() end }, inputs = inputs }))
    assert.same({ flap = true, gear = 2, y = -1 }, inputOf(own, "space", "k", "w"))
    local climber = Love.newPlaytest(builder(FLAT, { inputs = { up = { false, true }, dash = { false, true } } }))
    assert.same({ up = true, dash = true }, inputOf(climber, "up", "j"))
  end)

  it("reads the buttons and the left stick of any gamepad", function()
    local love, state, playtest = standIn(1, 1), {}, Love.newPlaytest(builder(DEEP))
    local idle = { isGamepadDown = function() return false end, getGamepadAxis = function() return 0 end }
    local pad = {
      isGamepadDown = function(_, button) return state[button] == true end,
      getGamepadAxis = function(_, axis) return state[axis] or 0 end,
    }
    love.pads, state = { idle, pad }, { leftx = -0.9, lefty = 0.2, a = true }
    assert.same({ x = -1, jump = true }, inputOf(playtest))
    state = { dpdown = true }
    assert.same({ z = 1 }, inputOf(playtest))
    love.pads = {}
    assert.same({}, inputOf(playtest))
    love.pads, state = { pad }, { leftshoulder = true }
    hold(playtest, 2)
    assert.same({ 1, true }, { playtest.tick, playtest.rewinding })
    state = { start = true }
    hold(playtest, 4)
    assert.equal(3, playtest.tick)
  end)

  it("keeps a tap between two ticks for the next one", function()
    local playtest = Love.newPlaytest(builder(FLAT))
    hold(playtest, 0, "space")
    playtest:update(0.001)
    assert.same({ jump = true }, inputOf(playtest))
    assert.same({}, inputOf(playtest))
  end)

  it("rewinds out of a death, and records only what is left", function()
    local playtest = Love.newPlaytest(builder(FLAT))
    hold(playtest, 25, "right")
    local hash = playtest.scene.world:hash()
    hold(playtest, 60, "right")
    assert.equal("dead", playtest.scene:getStatus())
    hold(playtest, playtest.tick - 25, "r")
    assert.same({ hash, 25 }, { playtest.scene.world:hash(), #playtest:getPath() })
    hold(playtest, 1, "right", "space")
    hold(playtest, 14, "right", "space")
    hold(playtest, 60, "right")
    local recording = assert(playtest:getRecording())
    assert.equal(playtest.tick, recording.ticks)
    assert.same({ true, playtest.scene:getStatus() }, { recording:replay(builder(FLAT)()) })
  end)

  it("rewinds 30 seconds at most, and still records from the start", function()
    local playtest = Love.newPlaytest(builder(FLAT, { dt = 0.5 }))
    hold(playtest, 70)
    hold(playtest, 99, "r")
    assert.same({ 10, 10 }, { playtest.tick, playtest:getRecording().ticks })
  end)

  it("keeps the player's place and motion through a reload, in 2D and 3D", function()
    for text, edited in pairs { [FLAT] = "P......G\n#.######", [DEEP] = DEEP .. "#" } do
      local playtest = Love.newPlaytest(builder(text))
      local twin = Love.newPlaytest(builder(text))
      for _, each in ipairs { playtest, twin } do
        hold(each, 8, "right", "space")
      end
      assert.is_true(playtest:reload(builder(edited)))
      assert.same({ 0, placeOf(twin.scene) }, { playtest.tick, placeOf(playtest.scene) })
      assert.matches("restart first", select(2, playtest:getRecording()))
      local velocity = twin.scene.defs.velocity
      assert.same(
        { twin.scene.world:getStore(velocity):read(twin.scene.player) },
        { playtest.scene.world:getStore(velocity):read(playtest.scene.player) }
      )
      hold(playtest, 1, "return")
      assert.equal(builder(edited)().world:hash(), playtest.scene.world:hash())
    end
  end)

  it("keeps the feet where they were when the player's size changes", function()
    local playtest = Love.newPlaytest(builder(FLAT))
    assert.is_true(playtest:reload(builder(FLAT, { controller = { width = 4, height = 30 } })))
    assert.same({ 6, -14 }, placeOf(playtest.scene))
    assert.equal(0, playtest:getRecording().ticks)
  end)

  it("starts again at a reload when the player does not fit, is dead or gone, or the dimensions differ", function()
    for _, case in ipairs { { 20, "P.#....G\n########" }, { 60, FLAT }, { 20, DEEP }, { 0, FLAT } } do
      local playtest = Love.newPlaytest(builder(FLAT))
      hold(playtest, case[1], "right")
      if case[1] == 0 then playtest.scene.world:destroyEntity(playtest.scene.player) end
      assert.is_false(playtest:reload(builder(case[2])))
      assert.equal(builder(case[2])().world:hash(), playtest.scene.world:hash())
    end
  end)

  it("goes on as it was when a reload raises", function()
    local playtest = Love.newPlaytest(builder(FLAT))
    hold(playtest, 5, "right")
    expect.raises(function()
      playtest:reload(function() end)
    end, "playtest:reload", "must be a scene")
    hold(playtest, 5, "right")
    assert.equal(10, playtest:getRecording().ticks)
  end)

  it("gives no recording that would not replay", function()
    local playtest = Love.newPlaytest(builder(FLAT))
    playtest.scene.world:getStore(K.PositionDef):write(playtest.scene.player, 30)
    assert.matches("does not repeat", select(2, playtest:getRecording()))
  end)

  it("names a mistake", function()
    local playtest = Love.newPlaytest(builder(FLAT))
    expect.raises(function() Love.newPlaytest(playtest.scene) end, "Love.newPlaytest", "a function that builds a scene")
    expect.raises(function() playtest.update(0.1) end, "colon")
    expect.raises(function() playtest:update(-1) end, "seconds")
    expect.raises(function() playtest:press() end, "key")
  end)
end)
