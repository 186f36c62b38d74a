require("kinematics.busted")
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")
local read = require("spec.support.read")

local OPEN, SEALED = games.level("P.x^..G\n#######"), games.level("#########\n#Px.#.oG#\n#########")

--- The message that an assertion fails with.
local function failure(assertion)
  local ok, problem = pcall(assertion)
  assert.is_false(ok)
  return type(problem) == "table" and problem.message or problem
end

local function has(text, message) assert.matches(text, message, 1, true) end

describe("kinematics.busted", function()
  local path
  before_each(function() path = os.tmpname() end)
  after_each(function() os.remove(path) end)

  it("passes what is so", function()
    assert.is_completable(OPEN)
    assert.is_not_completable(SEALED)
    assert.is_reachable(SEALED, "spot")
    assert.is_not_reachable(SEALED, "coin")
    assert.is_reachable(OPEN, { x = 80, y = 0, w = 1, h = 1 })
  end)

  it("says where the player got stuck, and draws it", function()
    local message = failure(function() assert.is_completable(SEALED, { picture = path }) end)
    has("busted_spec.lua", message)
    has("Expected the level to be completable.\nNot found", message)
    has("in column 4 of row 2", message)
    has("Pickups not reached: coin at (96, 16)", message)
    has("Picture: " .. path, message)
    has(">nearest<", read(path))
  end)

  it("draws nothing when it passes", function()
    os.remove(path)
    assert.is_completable(OPEN, { picture = path })
    assert.is_nil((io.open(path)))
  end)

  it("fails on a way that should not be there", function()
    has("not to be completable.\nSolved in", failure(function() assert.is_not_completable(OPEN) end))
    has('"spot" not to be reachable', failure(function() assert.is_not_reachable(OPEN, "spot") end))
    has('"coin" to be reachable', failure(function() assert.is_reachable(SEALED, "coin") end))
  end)

  it("fails both ways when the budget runs out", function()
    local budget = { maxTicks = 5 }
    has("Out of budget", failure(function() assert.is_completable(SEALED, budget) end))
    has("Out of budget", failure(function() assert.is_not_completable(SEALED, budget) end))
    has("Out of budget", failure(function() assert.is_reachable(SEALED, "coin", budget) end))
    has("Out of budget", failure(function() assert.is_not_reachable(SEALED, "coin", budget) end))
  end)

  it("finds softlocks, and marks each in the picture", function()
    local pits = games.level("#P.....G#\n" .. ("##.##.###\n"):rep(4) .. "#########")
    assert.has_no_softlocks(OPEN)
    assert.has_softlocks(pits)
    local message = failure(function() assert.has_no_softlocks(pits, { picture = path }) end)
    has("Expected the level to have no softlocks.\nFound 2 softlocks", message)
    assert.equal(2, select(2, read(path):gsub(">softlock<", "")))
    has("to have softlocks.\nNo softlocks", failure(function() assert.has_softlocks(OPEN) end))
    has("Out of budget", failure(function() assert.has_no_softlocks(OPEN, { maxTicks = 5 }) end))
  end)

  it("asks for every pickup too", function()
    local level = games.level("#######\n#o#P.G#\n#######")
    assert.is_completable(level)
    has("coin at (16, 16)", failure(function() assert.is_completable(level, { pickups = true }) end))
  end)

  it("knows whether a recording still wins", function()
    local recording = Solver.solve(OPEN).recording
    assert(recording:save(path))
    assert.is_winning(OPEN, recording)
    assert.is_winning(games.level("P.x^..G..o\n##########"), path)

    local harder = games.level("P.x^^^^^G\n#########")
    assert.is_not_winning(harder, recording)
    has("The player died, at (", failure(function() assert.is_winning(harder, recording) end))
    has("was still on the way", failure(function() assert.is_winning(SEALED, recording) end))
    has("not to win", failure(function() assert.is_not_winning(OPEN, recording) end))
    has("will not overwrite", failure(function() assert.is_winning(harder, path, { picture = path }) end))
    failure(function() assert.is_winning(harder, recording, { picture = path }) end)
    has(">dead<", read(path))
  end)

  it("raises on bad input, also after a not", function()
    has("the level has no goal", failure(function() assert.is_not_completable(games.level("P\n#")) end))
    has('unknown option "svg"', failure(function() assert.is_completable(OPEN, { svg = path }) end))
    has("goal must be", failure(function() assert.is_not_reachable(OPEN) end))
    has("recording must be", failure(function() assert.is_not_winning(OPEN) end))
    has("cannot read", failure(function() assert.is_winning(OPEN, path .. ".none") end))
    assert.matches("^spec[/\\]solver[/\\]busted_spec.lua:%d+: ", failure(function() assert.is_completable(7) end))
  end)

  it("takes a message in place of the options", function()
    has("the shortcut is gone", failure(function() assert.is_completable(SEALED, "the shortcut is gone") end))
  end)
end)
