--- Assertions for busted, or for luassert alone. Requiring this module adds them to `assert`:
---
---   assert.is_completable(subject [, options])       assert.is_not_completable(subject [, options])
---   assert.is_reachable(subject, goal [, options])   assert.is_not_reachable(subject, goal [, options])
---   assert.is_winning(subject, recording [, options])  assert.has_no_softlocks(subject [, options])
---
--- A subject is a function that builds a scene, a level, a path, or a game as `Solver.solveGame` takes it. The options
--- are the solver's, and `picture`, the path of an SVG to write when the assertion fails.
require("kinematics") -- It comes first, because it refuses a stale C module.

local Game = require("kinematics.internal.solver.game")
local Picture = require("kinematics.picture")
local Recording = require("kinematics.recording")
local ascii = require("kinematics.internal.text.ascii")
local ask = require("kinematics.internal.solver.ask")
local boxes = require("kinematics.internal.solver.boxes")
local check = require("kinematics.internal.check")
local figure = require("kinematics.internal.solver.figure")
local goals = require("kinematics.internal.solver.goal")
local luassert = require("luassert")
local report = require("kinematics.internal.solver.report")
local say = require("say")
local sceneSource = require("kinematics.internal.solver.subject")
local settings = require("kinematics.internal.solver.settings")
local tables = require("kinematics.internal.tables")
local userFiles = require("kinematics.internal.files.user_files")

---@class kinematics.AssertionOptions: kinematics.SolverOptions
---@field picture? string

local PICTURE = { picture = check.string }
local ENDINGS = { won = "won", dead = "died", playing = "was still on the way when it ended" }

--- As with any of luassert's assertions, the last argument may be a message.
---@param state table
---@param given any
---@return any options
local function optionsOf(state, given)
  if type(given) ~= "string" then return given end
  state.failure_message = given
  return nil
end

---@param state table luassert's, whose `mod` is false after a `not`
---@param message string
---@return boolean
local function fail(state, message)
  local own = rawget(state, "failure_message")
  state.failure_message = own and tostring(own) .. "\n" .. message or message
  return not state.mod
end

---@param subject kinematics.SolverSubject
---@return string?
local function titleOf(subject)
  if type(subject) == "string" then return subject end
  return type(subject) == "table" and type(subject.name) == "string" and subject.name or nil
end

---@param subject kinematics.SolverSubject
---@return string
local function nameOf(subject) return titleOf(subject) or Game.isOne(subject) and "the game" or "the level" end

--- Writes a picture, but never over a file that the assertion was given to read.
---@param path string
---@param svg string
---@param ... any the assertion's arguments
---@return string line for the message
local function writePicture(path, svg, ...)
  local inputs = {}
  for _, argument in ipairs { ... } do
    if type(argument) == "string" then inputs[#inputs + 1] = argument end
  end
  local written, problem = userFiles.new(inputs):write(path, svg)
  return written and "\nPicture: " .. path or "\nNo picture: " .. tostring(problem)
end

---@param result kinematics.SolverResult
---@return string
local function describeUnreached(result)
  local names = {}
  for index, pickup in ipairs(result.unreached) do
    names[index] = (pickup.name ~= "" and pickup.name or pickup.class) .. " at " .. report.place(pickup)
  end
  if #names == 0 then return "" end
  local more = #names > 8 and (" and %d more"):format(#names - 8) or ""
  return "\nPickups not reached: " .. table.concat(names, ", ", 1, math.min(#names, 8)) .. more
end

--- A game that keeps its own state has no level to draw.
---@param where string
---@param question "reach"|"softlocks"
---@param subject kinematics.SolverSubject|kinematics.SolverGame
---@param options any
---@return any result
---@return fun(): string draw writes the picture, if one was asked for, and gives a line for the message
local function search(where, question, subject, options)
  local result = ask(where, question, subject, options, not Game.isOne(subject) and PICTURE or nil)
  local function draw()
    if not (options and options.picture) then return "" end
    return writePicture(options.picture, Picture.svg(result.level, figure[question](result, titleOf(subject))), subject)
  end
  return result, draw
end

---@param result { message: string }
---@return string
local function sentencesOf(result) return (result.message:gsub("^.", ascii.upper):gsub("%. The", ".\nThe")) end

--- Running out of budget is neither yes nor no, so it fails whichever of the two was expected.
---@param where string
---@param state table
---@param subject kinematics.SolverSubject|kinematics.SolverGame
---@param options? kinematics.AssertionOptions
---@param thing string what should be so
---@param quality string
---@return boolean
local function reaches(where, state, subject, options, thing, quality)
  local result, draw = search(where, "reach", subject, options)
  local wantsPickups = options and options.pickups and result.unreached[1] ~= nil
  local isYes = result.status == "solved" and not wantsPickups
  local isNo = not isYes and result.exhausted
  if state.mod and isYes or not state.mod and isNo then return state.mod end

  local message = ("Expected %s %sto be %s.\n"):format(thing, state.mod and "" or "not ", quality)
    .. sentencesOf(result)
  if result.recording and wantsPickups and not result.exhausted then
    message = message .. " Then the budget ran out."
  end
  if result.unreached and (wantsPickups or result.exhausted) then message = message .. describeUnreached(result) end
  return fail(state, message .. draw())
end

local function completable(state, arguments)
  local subject = arguments[1]
  return reaches(
    "assert.is_completable",
    state,
    subject,
    optionsOf(state, arguments[2]),
    nameOf(subject),
    "completable"
  )
end

local function reachable(state, arguments)
  local where, subject, goal, given = "assert.is_reachable", arguments[1], arguments[2], optionsOf(state, arguments[3])
  if Game.isOne(subject) then check.fail(where, 'a game has no other goal than that its step returns "won"') end
  check.value(where, "goal", goal, goals.rule)
  local options = check.options(where, given, tables.copy(settings.rules.reach.scene, PICTURE))
  if options.goal then check.fail(where, "the goal is the second argument, not an option") end
  local place = type(goal) == "string" and check.describe(goal) or "the goal"
  return reaches(
    where,
    state,
    subject,
    tables.copy(options, { goal = goal }),
    place,
    "reachable in " .. nameOf(subject)
  )
end

--- luassert reads the `no` of `has_no_softlocks` as a negation.
local function softlocks(state, arguments)
  local where, subject = state.mod and "assert.has_softlocks" or "assert.has_no_softlocks", arguments[1]
  local result, draw = search(where, "softlocks", subject, optionsOf(state, arguments[2]))
  if result.status == (state.mod and "found" or "none") then return state.mod end
  local message = ("Expected %s to have %ssoftlocks.\n"):format(nameOf(subject), state.mod and "" or "no ")
  return fail(state, message .. sentencesOf(result) .. draw())
end

---@param where string
---@param given any
---@return kinematics.Recording
local function recordingOf(where, given)
  if type(given) == "table" and type(given.each) == "function" and given.ticks then return given end
  if type(given) ~= "string" then
    check.fail(where, "recording must be a recording or its path, got %s", check.describe(given))
  end
  local recording, problem = Recording.load(given)
  return recording or check.fail(where, "%s", problem) --[[@as kinematics.Recording]]
end

--- Stops when the scene ends.
---@param scene kinematics.Scene
---@param recording kinematics.Recording
---@return kinematics.SolverPoint[] route
---@return kinematics.SceneStatus
local function play(scene, recording)
  local locate = boxes.playerLocator(scene)
  local route = { locate() }
  for _, input in recording:each() do
    local status = scene.step(input)
    route[#route + 1] = locate() or route[#route]
    if status ~= "playing" then break end
  end
  return route, scene:getStatus()
end

---@param where string
---@param state table
---@param subject kinematics.SolverGame
---@param actions any
---@return boolean
local function winsGame(where, state, subject, actions)
  local game = Game.new(where, subject)
  check.value(where, "actions", actions, check.list)
  local first, status, ticks = game:save(game:key()), "playing", 0
  while status == "playing" and ticks < #actions do
    ticks = ticks + 1
    status = game:step(actions[ticks])
  end
  game:load(first)
  if (status == "won") == state.mod then return state.mod end
  local format = "Expected the actions %sto win %s.\nThe player %s, on tick %d of %d."
  return fail(state, format:format(state.mod and "" or "not ", nameOf(subject), ENDINGS[status], ticks, #actions))
end

--- Only the inputs count. The hashes are for exact replays, and would fail on any edit of the level, harmless or not.
local function winning(state, arguments)
  local where, subject = "assert.is_winning", arguments[1]
  local options = check.options(where, optionsOf(state, arguments[3]), PICTURE)
  if Game.isOne(subject) then return winsGame(where, state, subject, arguments[2]) end
  local recording, scene = recordingOf(where, arguments[2]), sceneSource(where, subject)()
  if recording.dt ~= scene.dt then
    check.fail(where, "the recording has ticks of %g s, and the scene of %g s", recording.dt, scene.dt)
  end

  local route, status = play(scene, recording)
  if (status == "won") == state.mod then return state.mod end
  local format = "Expected the recording %sto win %s.\nThe player %s, at %s on tick %d of %d."
  local last, negation = route[#route], state.mod and "" or "not "
  local message =
    format:format(negation, nameOf(subject), ENDINGS[status], report.place(last), #route - 1, recording.ticks)
  if options.picture then
    local mark = { x = last.x, y = last.y, z = last.z, label = status == "playing" and "stopped" or status }
    local svg = Picture.svg(scene.level, { title = titleOf(subject), paths = { route }, marks = { mark } })
    message = message .. writePicture(options.picture, svg, subject, arguments[2])
  end
  return fail(state, message)
end

--- Bad input is blamed on the nearest line outside this library. That is one of luassert's, so move it on to the spec.
---@param callback function
---@return function
local function blamingSpec(callback)
  return function(state, arguments, level)
    local ok, outcome = pcall(callback, state, arguments)
    if ok then return outcome end
    local message = type(outcome) == "string" and outcome:match("^[^\n]-luassert[/\\]assert%.lua:%d+: (.*)")
    error(message or outcome, message and (level or 2) + 1 or 0)
  end
end

-- luassert wants a message of its own to put after ours.
say:set("kinematics.assertion", "")
local assertions = { completable = completable, reachable = reachable, winning = winning, softlocks = softlocks }
for name, callback in pairs(assertions) do
  luassert:register("assertion", name, blamingSpec(callback), "kinematics.assertion", "kinematics.assertion")
end
