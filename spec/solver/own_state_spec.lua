--- Games that keep their own state, with no world at all.
require("kinematics.busted")
local Solver = require("kinematics.solver")
local expect = require("spec.support.expect")
local tables = require("kinematics.internal.tables")

local MOVES = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

--- A walk on a map. `^` kills, and `v` can be entered but only left downward.
local function maze(text, more)
  local rows, x, y, goalX, goalY = {}, 0, 0, 0, 0
  for row in text:gmatch("[^\n]+") do
    rows[#rows + 1] = row
    if row:find("P") then
      x, y = row:find("P"), #rows
    end
    if row:find("G") then
      goalX, goalY = row:find("G"), #rows
    end
  end
  local function at(column, row) return rows[row]:sub(column, column) end
  local game = { actions = { "left", "right", "up", "down" } }
  function game.step(action)
    local toX, toY = x + MOVES[action][1], y + MOVES[action][2]
    if at(toX, toY) ~= "#" and (at(x, y) ~= "v" or action == "down") then
      x, y = toX, toY
    end
    return at(x, y) == "G" and "won" or at(x, y) == "^" and "dead" or "playing"
  end
  function game.save() return { x, y } end
  function game.load(state)
    x, y = state[1], state[2]
  end
  function game.key() return x .. "," .. y end
  function game.distance() return math.abs(x - goalX) + math.abs(y - goalY) end
  return tables.copy(game, more)
end

--- Heading straight for the goal leads the long way round, in 14 moves. The short way takes 10.
local DETOUR = [[
#########
#.......#
#.#####.#
#.P...#G#
####.##.#
####.##.#
####.##.#
####....#
#########]]
local SEALED = "######\n#P.#G#\n#.^###\n######"
local TRAPS = "#######\n#P...G#\n#v#v###\n#.#..##\n#######"

describe("Solver.solveGame", function()
  it("gives actions that win, and leaves the game as it was", function()
    local game = maze(DETOUR)
    local result = Solver.solveGame(game)
    assert.equal("solved", result.status)
    assert.equal(("solved in %d ticks."):format(#result.actions), result.message)
    assert.equal("3,4", game.key())
    local status
    for _, action in ipairs(result.actions) do
      status = game.step(action)
    end
    assert.equal("won", status)
  end)

  it("follows the distance, unless the shortest way is wanted", function()
    assert.is_true(#Solver.solveGame(maze(DETOUR)).actions > 11)
    assert.equal(11, #Solver.solveGame(maze(DETOUR), { shortest = true }).actions)
  end)

  it("goes through every key before it says not found", function()
    local result = Solver.solveGame(maze(SEALED))
    assert.same(
      { "not found", true, 3, { "right" } },
      { result.status, result.exhausted, result.states, result.attempt }
    )
    assert.is_nil(result.actions)
  end)

  it("asks a function for the actions, which may reuse its list, and may be any values", function()
    local total, list = 0, {}
    local game = { key = function() return total end, save = function() return total end }
    function game.load(state) total = state end
    function game.actions()
      list[1], list[2] = false, total < 5 and { add = 3 } or nil
      return list
    end
    function game.step(action)
      total = total + (action and action.add or 0)
      return total == 6 and "won" or "playing"
    end
    assert.same({ { add = 3 }, { add = 3 } }, Solver.solveGame(game).actions)
  end)

  it("keeps to each budget", function()
    local count = 0
    local endless = { actions = { 1 }, key = function() return count end, save = function() return count end }
    function endless.load(state) count = state end
    function endless.step()
      count = count + 1
      return "playing"
    end
    for name, value in pairs { maxTicks = 100, maxMemory = 10000, maxSeconds = 0.01 } do
      local result = Solver.solveGame(endless, { [name] = value })
      assert.same({ "out of budget", false }, { result.status, result.exhausted })
      assert.matches("raise " .. name, result.message)
    end
    local reports = {}
    Solver.solveGame(endless, { maxTicks = 21000, onProgress = function(progress) table.insert(reports, progress) end })
    assert.equal(1, #reports)
  end)
end)

describe("the softlocks of such a game", function()
  it("are one for each room, with the actions that lead in", function()
    local result = Solver.findSoftlocks(maze(TRAPS))
    assert.equal("found", result.status)
    assert.same({ { actions = { "down" } }, { actions = { "right", "right", "down" } } }, result.softlocks)
  end)

  it("are none where it can be lost", function() assert.equal("none", Solver.findSoftlocks(maze(SEALED)).status) end)
end)

describe("the assertions", function()
  it("take such a game", function()
    assert.is_completable(maze(DETOUR), { shortest = true })
    assert.is_not_completable(maze(SEALED))
    assert.has_no_softlocks(maze(DETOUR))
    assert.is_winning(maze(TRAPS), { "right", "right", "right", "right" })
    assert.is_not_winning(maze(TRAPS), { "down" })
  end)

  it("say why it fails", function()
    local _, problem = pcall(function() assert.is_completable(maze(SEALED)) end)
    assert.matches(
      "Expected the game to be completable.\nNot found: the search went through all 3 states",
      tostring(problem)
    )
  end)
end)

describe("a game is refused", function()
  local function refuses(text, game, options)
    assert.matches(text, expect.raises(function() Solver.solveGame(game, options) end), 1, true)
  end

  it("when it lacks a part", function()
    refuses("game must be a table, got nil")
    for _, name in ipairs { "step", "save", "load", "key", "actions" } do
      local game = maze(DETOUR)
      game[name] = nil
      refuses(("Solver.solveGame: game.%s must be a"):format(name), game)
      assert.matches("game." .. name, tostring(select(2, pcall(assert.is_completable, game))), 1, true)
    end
    refuses("game.actions must be a list of one action or more", maze(DETOUR, { actions = {} }))
    refuses('unknown option "goal"', maze(DETOUR), { goal = "G" })
  end)

  it("when a function returns the wrong thing", function()
    local function nothing() end
    refuses('game.step must return "playing", "won" or "dead", got nil', maze(DETOUR, { step = nothing }))
    refuses("game.key must return a string or a number, got a table", maze(DETOUR, { key = function() return {} end }))
    refuses("game.distance must return a number, got NaN", maze(DETOUR, { distance = function() return 0 / 0 end }))
    refuses("game.actions must return a list, got nil", maze(DETOUR, { actions = nothing }))
  end)

  it("when its load does not bring back its key", function()
    refuses('does not bring back the key: it was "3,4" when', maze(DETOUR, { load = function() end }))
  end)

  it("when its replay differs, whether or not it was won", function()
    for _, text in ipairs { DETOUR, SEALED } do
      local game, ticks = maze(text), 0
      local step, needed = game.step, Solver.solveGame(game).ticks
      function game.step(action)
        ticks = ticks + 1
        return step(ticks > needed and "up" or action)
      end
      refuses("the replay differs from the search on tick 1", game)
    end
  end)
end)
