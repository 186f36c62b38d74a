local Scene = require("kinematics.scene")
local Solver = require("kinematics.solver")
local expect = require("spec.support.expect")
local games = require("spec.solver.games")

local JUMP = "P..x^..oG\n#########"
--- Low and narrow, so that it is soon searched through.
local SEALED = [[
#########
#Po.#.oG#
#########]]

local LONG = "P" .. ("."):rep(90) .. "G\n" .. ("#"):rep(80)

local function countHolding(boxes, point)
  local count = 0
  for _, box in ipairs(boxes) do
    if point.x >= box.x and point.x < box.x + box.w and point.y >= box.y and point.y < box.y + box.h then
      count = count + 1
    end
  end
  return count
end

describe("a solved level", function()
  local newScene = games.of(JUMP)

  it("has a recording that wins, and its route", function()
    local result = Solver.solve(newScene)
    assert.equal("solved", result.status)
    assert.same({ true, "won" }, { result.recording:replay(newScene()) })
    assert.equal(result.recording.ticks + 1, #result.route)
    assert.same({ x = 8, y = 9 }, result.route[1])
    assert.is_true(result.route[#result.route].x > 128 - 6)
    assert.matches("^solved in " .. result.recording.ticks .. " ticks", result.message)
    assert.is_nil(result.attempt or result.nearest)
    assert.is_false(result.exhausted)
  end)

  it("may be given as a level or a path", function()
    assert.equal("solved", Solver.solve(games.level(JUMP)).status)
    assert.equal("solved", Solver.solve("examples/game/levels/7-ruins.tmx").status)
  end)

  it("is solved the same way every time, whatever the collector does", function()
    local function outcome()
      local result =
        Solver.solve(games.of("k.P.D.G\n#######", { setup = games.keyAndDoor }), { inputs = { jump = { false } } })
      return { result.recording:serialize(), result.ticks, result.states, result.memory, result.area }
    end
    local first = outcome()
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    assert.same(first, outcome())
    assert.is_false(collectgarbage("isrunning"))
  end)
end)

describe("a level that is not found", function()
  local result = Solver.solve(games.of(SEALED))

  it("was searched at the finest resolution, and says so", function()
    assert.equal("not found", result.status)
    assert.is_true(result.exhausted)
    assert.is_nil(result.recording)
    assert.same(
      { position = 4, groundPosition = 1, speed = 96, ticks = 2, groundTicks = 1, ignored = {} },
      result.resolution
    )
    assert.matches("4 pixels (1 on the ground), 96 pixels a second and 2 ticks", result.message, 1, true)
  end)

  it("has the nearest approach, and a recording that leads there", function()
    assert.near(58, result.nearest.x, 1)
    assert.near(48, result.nearest.distance, 1)
    assert.matches("in column 4 of row 2", result.message, 1, true)
    assert.equal(result.nearest.tick, result.attempt.ticks)
    assert.same({ true, "playing" }, { result.attempt:replay(games.of(SEALED)()) })
  end)

  it("says so when the goal is walled off, and only then", function()
    assert.matches("The goal is walled off from the start.", result.message, 1, true)
    assert.not_matches("walled off", Solver.solve(games.of("#.#G\n" .. ("#.##\n"):rep(4) .. "#P##\n####")).message)
  end)

  it("has the reachable area", function()
    assert.equal(1, countHolding(result.area, { x = 24, y = 25 }))
    assert.equal(1, countHolding(result.area, { x = 57, y = 25 }))
    assert.equal(0, countHolding(result.area, { x = 88, y = 25 }))
  end)

  it("lists the pickups that were not reached", function()
    assert.equal(1, #result.unreached)
    assert.equal(96, result.unreached[1].x)
  end)
end)

describe("a budget", function()
  it("of ticks ends the search undecided", function()
    local result = Solver.solve(games.of(SEALED), { maxTicks = 300 })
    assert.equal("out of budget", result.status)
    assert.is_false(result.exhausted)
    assert.equal(300, result.ticks)
    assert.matches("raise maxTicks", result.message)
    assert.is_number(result.nearest.distance)
  end)

  it("of memory does too", function()
    local result = Solver.solve(games.of(SEALED), { maxMemory = 10000 })
    assert.equal("out of budget", result.status)
    assert.matches("raise maxMemory", result.message)
  end)

  it("of processor time does too", function()
    local result = Solver.solve(games.of(SEALED), { maxSeconds = 1e-9, goal = function() return false end })
    assert.same({ "out of budget", false }, { result.status, result.exhausted })
    assert.matches("raise maxSeconds", result.message)
    assert.equal("solved", Solver.solve(games.of(JUMP), { maxSeconds = 600 }).status)
  end)

  it("that runs out in the last pass is not taken for not found", function()
    local needed = Solver.solve(games.of(SEALED)).ticks
    assert.equal("out of budget", Solver.solve(games.of(SEALED), { maxTicks = needed - 100 }).status)
  end)

  it("is reported on as it is spent", function()
    local reports = {}
    local options = { maxTicks = 45000, onProgress = function(progress) reports[#reports + 1] = progress end }
    Solver.solve(games.of(LONG), options)
    assert.equal(2, #reports)
    assert.is_true(reports[1].ticks >= 20000 and reports[2].ticks >= 40000 and reports[2].states > reports[1].states)
    assert.same({ 3, 45000, false }, { reports[2].passes, reports[2].maxTicks, reports[2].solved })
  end)

  it("may be spent a little at a time, by a coroutine that yields in its reports", function()
    local search = coroutine.wrap(
      function() return Solver.solve(games.of(LONG), { maxTicks = 25000, onProgress = coroutine.yield }) end
    )
    assert.is_true(search().ticks >= 20000)
    assert.equal("out of budget", search().status)
  end)
end)

describe("a goal", function()
  local function lastX(goal, text)
    local result = Solver.solve(games.of(text or JUMP), { goal = goal })
    assert.equal("solved", result.status)
    return result.route[#result.route].x
  end

  it("may be a class or a name", function() assert.near(42, lastX("spot"), 2) end)
  it("may be an object", function() assert.near(42, lastX(select(2, games.of(JUMP)():each("spot")())), 2) end)
  it("may be a box", function() assert.near(94, lastX { x = 100, y = -100, w = 4, h = 200 }, 2) end)
  it("may be a point", function() assert.near(26, lastX { x = 32, y = 8 }, 2) end)
  it("needs no goal in the level", function() assert.near(26, lastX("spot", "P.x\n###"), 2) end)

  it("may be a predicate", function()
    local function hasBoth(scene) return scene.world:getTag(scene.tags.collected):count() == 2 end
    local newScene = games.of("o..P..o\n#######")
    local scene = newScene()
    assert.is_true(Solver.solve(newScene, { goal = hasBoth }).recording:replay(scene))
    assert.is_true(hasBoth(scene))
  end)

  it(
    "may be met from the start",
    function() assert.equal(0, Solver.solve(games.of(JUMP), { goal = "start" }).recording.ticks) end
  )

  it("does not count when the player dies of it", function()
    local newScene = games.of("#####\n#P.^#\n#####")
    assert.equal("not found", Solver.solve(newScene, { goal = { x = 49, y = 16, w = 8, h = 16 } }).status)
  end)

  it("that has no place has no nearest approach", function()
    local result = Solver.solve(games.of(SEALED), { goal = function() return false end })
    assert.equal("not found", result.status)
    assert.is_nil(result.nearest)
  end)
end)

describe("the pickups option", function()
  it("goes on after the goal for a pickup that lies the other way", function()
    local newScene = games.of("o" .. ("."):rep(30) .. "PG\n" .. ("#"):rep(33))
    assert.equal(1, #Solver.solve(newScene).unreached)
    assert.same({}, Solver.solve(newScene, { pickups = true }).unreached)
  end)

  it("names those that are out of reach, and is still solved", function()
    local result = Solver.solve(games.of("#########\n#o#o.P.G#\n#########"), { pickups = true })
    assert.same(
      { "solved", true, 1, 16 },
      { result.status, result.exhausted, #result.unreached, result.unreached[1].x }
    )
  end)
end)

describe("the inputs option", function()
  it(
    "narrows what is tried",
    function() assert.equal("not found", Solver.solve(games.of(JUMP), { inputs = { jump = { false } } }).status) end
  )

  it("can hold an input down", function()
    local result = Solver.solve(games.of(JUMP), { inputs = { x = { 0.75 } } })
    for _, input in result.recording:each() do
      assert.equal(0.75, input.x)
    end
  end)
end)

describe("bad input", function()
  local function refuses(text, subject, options)
    assert.matches(text, expect.raises(function() Solver.solve(subject, options) end), 1, true)
  end
  local level = games.level(JUMP)

  it("names what is wrong with the level", function()
    refuses("the level has no start", games.level("..G\n###"))
    refuses("the level has no goal; mark it with G", games.level("P..\n###"))
    local start, goal = { class = "start", x = 32, y = 40 }, { class = "goal", x = 0, y = -16 }
    refuses("is inside a solid", { solids = { { x = 0, y = 0, w = 64, h = 64 } }, objects = { start, goal } })
    refuses("no-such-level.txt", "no-such-level.txt")
  end)

  it("names what is wrong with the subject", function()
    local scene = Scene.new(level)
    refuses("expected a function that builds a scene, a level or a path, got nil")
    refuses("give a function that builds the scene, not the scene", scene)
    refuses("must build a new scene each time", function() return scene end)
    refuses("must return a scene, as Scene.new does, got nil", function() end)
    refuses("give a level's text to Level.parse", JUMP)
  end)

  it("names what is wrong with an option", function()
    refuses('unknown option "budget"', level, { budget = 1 })
    refuses("option maxTicks must be a whole number", level, { maxTicks = 0 })
    refuses("option maxSeconds must be a finite number above 0", level, { maxSeconds = 0 })
    refuses("option goal must be", level, { goal = 1 })
    refuses('no object has the class or name "gem" (there are "coin", "goal"', level, { goal = "gem" })
    refuses("goal.y must be a finite number, got nil", level, { goal = { x = 1 } })
    refuses("the level is 2D", level, { goal = { x = 1, y = 1, z = 1 } })
    refuses('the scene has no input "dash"', level, { inputs = { dash = { true } } })
    refuses("inputs.x[1] must be a finite number", level, { inputs = { x = { true } } })
    refuses("inputs.x must be a list", level, { inputs = { x = {} } })
  end)
end)
