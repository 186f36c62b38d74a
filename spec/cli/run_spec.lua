local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local newFolder = require("spec.support.folder")
local rows = require("spec.picture.support").rows
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

local TEXT = "P.^....G\n########"

describe("kinematics run", function()
  local folder, level
  before_each(function()
    folder = newFolder()
    level = folder.write("a.txt", TEXT)
  end)
  after_each(function() folder.remove() end)

  it("plays on when the trace is full, and writes what it holds", function()
    local trace = require("kinematics.internal.picture.trace")
    local limit = trace.maxStates
    finally(function() trace.maxStates = limit end)
    trace.maxStates = 10
    local result =
      run { "run", level, "--json", "--input", "jump 25", "--html", folder.path("html"), "--csv", folder.path("csv") }
    assert.same(
      { 0, 25, 10, 11 },
      { result.code, result.json.ticks, result.json.tracedTicks, #rows(folder.read("csv")) }
    )
    assert.matches("warning: the trace is full, so only the first 10 ticks are shown", result.err)
    assert.matches("only the first 10 ticks are shown", folder.read("html"))
  end)

  it("ends where the tuned scene does", function()
    local scene =
      Scene.new(assert(Level.parse(TEXT)), { controller = { jumpSpeed = 333.3, wallJump = true }, dt = 1 / 50 })
    for tick = 1, 17 do
      scene:step { x = 1, jump = tick > 5 }
    end
    local x, y = scene.world:getStore(scene.defs.position):read(scene.player)
    local script = "right 5, right jump 12"
    local result =
      run { "run", level, "--json", "--input", script, "--jump-speed", "333.3", "--wall-jump", "--tick-rate", "50" }
    assert.same(
      { 0, "playing", 17, { x = x, y = y } },
      { result.code, result.json.status, result.json.ticks, result.json.position }
    )
    assert.equal(scene.world:hash(), result.json.hash)
  end)

  it("sums up a play, and stops when it ends", function()
    local summary =
      ": dead after 12 ticks (0.2 s)\n  position  21, 2\n  velocity  120, 0\n  contacts  ground\n  landings  0\n"
    assert.same({ code = 0, out = level .. summary, err = "" }, run { "run", level, "--input", "right 999" })
    assert.matches("won after.*landings  1", run({ "run", level, "--input", "right jump 999" }).out)
  end)

  it("reads a script however it is spelt", function()
    local function hashOf(script) return run({ "run", level, "--json", "--input", script }).json.hash end
    local wanted = hashOf("3 x=1, 4 jump x=-1, 2")
    assert.not_equal(wanted, hashOf("3 x=1, 4 x=-1, 2"))
    for _, script in ipairs {
      "right 3, left jump 4, wait 2",
      " 3 Right ;\tjump=true x = -1.0 4;;2, ",
      "RIGHT\194\1603 # a comment, with a comma\r\n\r\nJump LEFT 4\r\n2\r\n",
      "\239\187\191right 3\rleft jump 4\r2",
    } do
      assert.equal(wanted, hashOf(script))
    end
  end)

  it("says which step of a script is wrong", function()
    for script, cause in pairs {
      ["right 3, rigt 4"] = 'step 2, "rigt 4": rigt is not one of left, right, wait, down, jump, x=N',
      ["right"] = "no count",
      ["right 3 left 4"] = "comma",
      ["right 0"] = "whole number",
      ["right 1.5"] = "whole number",
      ["left right 3"] = "twice",
      ["x 3"] = "x=1",
      ["jump=1 3"] = "takes no number",
      ["z=1 3"] = "z is not one of",
      [" , "] = "empty",
      ["99999999999999999999"] = "at most",
    } do
      refuses({ "run", level, "--input", script }, "--input", cause)
    end
    refuses({ "run", level }, "--input", "--recording")
    refuses({ "run", level, "--input", "1", "--recording", "r" }, "--input", "--recording")
  end)

  it("writes every kind of file", function()
    local words = { "run", level, "--input", "right 5" }
    for _, flag in ipairs { "html", "svg", "csv", "record" } do
      words[#words + 1] = ("--%s=%s"):format(flag, folder.path("{name}." .. flag))
    end
    assert.matches("wrote .*a.html", run(words).out)
    assert.matches('max="5"', folder.read("a.html"))
    assert.matches("still playing after 5 ticks", folder.read("a.svg"))
    assert.equal(6, #rows(folder.read("a.csv")))
    assert.matches("\n5 x=1\n", folder.read("a.record"))
  end)

  it("moves the summary aside when a file goes to standard output", function()
    local result = run { "run", level, "--input", "right 5", "--csv", "-" }
    assert.equal(6, #rows(result.out))
    assert.matches("still playing", result.err)
  end)

  it("replays a recording at its own tick rate, and exits with 1 when it differs", function()
    local recording = folder.path("r")
    local played =
      run { "run", level, "--input", "right jump 99", "--tick-rate", "30", "--record", recording, "--json" }
    local replayed = run { "run", level, "--recording", recording, "--json" }
    assert.same({ 0, "won", played.json.hash }, { replayed.code, replayed.json.status, replayed.json.hash })

    local changed = run { "run", level, "--recording", recording, "--jump-speed", "100", "--svg", folder.path("a.svg") }
    assert.equal(1, changed.code)
    assert.matches("differs at tick 0", changed.err)
    assert.matches("dead after", folder.read("a.svg"))
  end)

  it("refuses what cannot be played", function()
    refuses({ "run", level, "--recording", level }, "a.txt", "not a recording")
    refuses({ "run", level, "--recording", folder.write("r", "kinematics recording 1\ndt 1\n1 fly\nend 1") }, '"fly"')
    refuses({ "run", level, "--input", "1", "--air-control", "2" }, "--air-control must be")
    refuses({ "run", level, "--input", "1", "--depth", "2" }, "--depth", "2D")
    refuses({ "run", folder.write("b.txt", "G\n#"), "--input", "1" }, "b.txt: the level has no start")
  end)
end)

describe("a scene script", function()
  local SOURCE = [[
#!/usr/bin/env lua
local Level, Scene = require("kinematics.level"), require("kinematics.scene")
io.open(... .. ".ran", "w"):close()
return function()
  local function setup(scene)
    scene.scheduler:add { name = "quit", run = function(ctx)
      if ctx.input.quit then error("no quitting") end
    end }
  end
  return Scene.new(Level.parse("P.G\n###"), { setup = setup, inputs = { quit = { false } } })
end]]
  local folder, script
  before_each(function()
    folder = newFolder()
    script = folder.write("scene.lua", SOURCE)
  end)
  after_each(function() folder.remove() end)

  it("is run only when asked for", function()
    refuses({ "info", script }, "--script")
    assert.is_nil(folder.read("scene.lua.ran"))
    assert.matches("won", run({ "run", script, "--script", "--input", "right 60" }).out)
    assert.matches("solved", run({ "check", "--script", script }).out)
    assert.matches('class="player"', run({ "render", "--script", script }).out)
    assert.equal("", folder.read("scene.lua.ran"))
  end)

  it("has its mistakes reported at its own lines", function()
    refuses({ "run", "--script", script, "--input", "quit 1" }, "scene.lua:7: no quitting")
    refuses({ "info", "--script", folder.write("a.lua", "\nreturn (") }, "a.lua:2:")
    refuses({ "info", "--script", folder.write("a.lua", "return {}") }, "must return a function")
    refuses({ "info", "--script", folder.write("a.lua", "return function() end") }, "must return a scene")
    refuses({ "info", "--script", folder.write("a.lua", "error()") }, "a.lua")
  end)

  it("takes no flags that it would ignore", function()
    refuses({ "check", "--script", script, "--gravity", "1" }, "--gravity", "--script")
    refuses({ "info", "--script", script, "--solid-layer", "a" }, "--solid-layer", "--script")
  end)
end)
