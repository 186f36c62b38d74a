local newFolder = require("spec.support.folder")
local picture = require("spec.picture.support")
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

describe("kinematics check", function()
  local folder, easy, walled
  before_each(function()
    folder = newFolder()
    easy, walled = folder.write("easy.txt", "P.^.G\n#####"), folder.write("walled.txt", "######\n#P.#G#\n######")
  end)
  after_each(function() folder.remove() end)

  it("refuses an output in a missing folder before it searches", function()
    local refused =
      refuses({ "check", easy, "--svg", folder.path("none/a.svg") }, "none/a.svg", "folder does not exist")
    assert.equal("", refused.out)
  end)

  it("solves the demo level with a recording that wins", function()
    local demo, recording = "examples/levels/demo.txt", folder.path("demo.rec")
    local result = run { "check", demo, "--record", recording, "--json" }
    assert.same({ 0, "solved" }, { result.code, result.json.status })
    local replayed = run { "run", demo, "--recording", recording, "--json" }
    assert.same({ 0, "won", result.json.levels[1].ticks }, { replayed.code, replayed.json.status, replayed.json.ticks })
  end)

  it("exits with 1 for not found and with 3 for out of budget", function()
    local stuck = run { "check", walled }
    assert.equal(1, stuck.code)
    assert.matches("walled.txt: not found.*nearest", stuck.out)
    local spent = run { "check", "examples/levels/demo.txt", "--max-ticks", "5" }
    assert.equal(3, spent.code)
    assert.matches("out of budget.*%-%-max%-ticks", spent.out)
    assert.matches(
      "out of budget.*%-%-max%-memory",
      run({ "check", "examples/levels/demo.txt", "--max-memory", "0.001" }).out
    )
  end)

  it("keeps to a budget of time", function()
    local spent = run { "check", "examples/levels/demo.txt", "--max-seconds", "0.000001" }
    assert.equal(3, spent.code)
    assert.matches("out of budget.*%-%-max%-seconds", spent.out)
    refuses({ "check", easy, "--max-seconds", "0" }, "--max-seconds must be")
  end)

  it("exits with 1 for a softlock, marks each, and records the way into the first", function()
    local pits = folder.write("pits.txt", "#P.....G#\n" .. ("##.##.###\n"):rep(4) .. "#########")
    assert.equal(0, run({ "check", pits }).code)
    assert.matches("solved.*\n  no softlocks", run({ "check", easy, "--softlocks" }).out)

    local recording = folder.path("in.rec")
    local result = run { "check", pits, "--softlocks", "--record", recording, "--svg", folder.path("a.svg"), "--json" }
    local places = result.json.levels[1].softlocks.places
    assert.same({ 1, "softlock", 2 }, { result.code, result.json.status, #places })
    assert.equal(2, #picture.outlines(picture.parse(folder.read("a.svg")), "mark"))
    local replayed = run({ "run", pits, "--recording", recording, "--json" }).json
    assert.same({ "playing", places[1].ticks }, { replayed.status, replayed.ticks })
  end)

  it("follows the tuning and the goal", function()
    assert.equal(1, run({ "check", easy, "--jump-speed", "0" }).code)
    assert.equal(0, run({ "check", walled, "--goal", "start" }).code)
    refuses({ "check", easy, "--goal", "moon" }, "easy.txt", '"moon"')
  end)

  it("goes on past a bad level, and exits with the worst code", function()
    assert.equal(1, run({ "check", easy, walled }).code)
    local result = refuses(
      { "check", folder.write("bad.txt", "P\n#"), "none.txt", walled, easy },
      "bad.txt: the level has no goal",
      "--goal",
      "none.txt"
    )
    assert.matches("easy.txt: solved.*\n4 levels: 1 solved, 1 not found, 2 bad input\n$", result.out)
    local json = run({ "check", easy, "none.txt", "--json" }).json
    assert.same({ "bad input", "solved", "none.txt" }, { json.status, json.levels[1].status, json.levels[2].path })
  end)

  it("writes a picture and a replay of each level, and a recording of those that it solved", function()
    local name = folder.path("{name}")
    run { "check", easy, walled, "--svg", name .. ".svg", "--html", name .. ".html", "--record", name .. ".rec" }
    assert.equal("easy.html easy.rec easy.svg easy.txt walled.html walled.svg walled.txt ", folder.list())
    local drawn = picture.parse(folder.read("walled.svg"))
    assert.is_true(#picture.outlines(drawn, "reachable") > 1)
    assert.same({ 1, 1 }, { #picture.outlines(drawn, "path"), #picture.outlines(drawn, "mark") })
    assert.matches('"won"', folder.read("easy.html"))
  end)

  it("writes what a full trace holds, and says so", function()
    local trace = require("kinematics.internal.picture.trace")
    local limit = trace.maxStates
    finally(function() trace.maxStates = limit end)
    trace.maxStates = 5
    local result = run { "check", easy, "--softlocks", "--html", folder.path("easy.html") }
    assert.equal(0, result.code)
    assert.matches("warning: the trace is full, so only the first %d ticks are shown", result.err)
    assert.matches("only the first %d ticks are shown", folder.read("easy.html"))
  end)

  it("lists the pickups that it could not reach", function()
    local level = folder.write(
      "coins.lua",
      'return { text = "########\\n#oP.G#x#\\n########", legend = { o = "coin", x = "gem" } }'
    )
    local result = run { "check", level }
    assert.equal(0, result.code)
    assert.matches("\n  could not reach 1 pickup:\n    gem at 96, 16\n$", result.out)
    assert.same(
      { { class = "gem", name = "", x = 96, y = 16 } },
      run({ "check", level, "--json" }).json.levels[1].unreached
    )
    assert.not_matches("pickup", run({ "check", level, "--no-pickups" }).out)
  end)

  it("checks each level of a project when asked, and else says that there are more", function()
    local project = "spec/fixtures/levels/ldtk/worlds.ldtk"
    local levels = assert(require("kinematics.level").load(project)).levels
    assert.equal(#levels, #run({ "check", project, "--all-levels", "--max-ticks", "9", "--json" }).json.levels)
    assert.matches("--all-levels", run({ "check", project, "--max-ticks", "9" }).err, 1, true)
  end)

  it("shows progress on a terminal only, and clears it", function()
    local words =
      { "check", folder.write("far.txt", "P" .. ("."):rep(60) .. "G\n" .. ("#"):rep(30)), "--max-ticks", "45000" }
    assert.equal("", run(words).err)
    words.terminal = true
    assert.matches("^\rpass %d+ of %d+, %d+ states, %d+%% of the ticks: far.txt.*\r +\r$", run(words).err)
  end)
end)
