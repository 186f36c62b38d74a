--- Assertions for busted, or for luassert alone. Requiring this module adds them to `assert`:
---
---   assert.is_completable(subject [, options])       assert.is_not_completable(subject [, options])
---   assert.is_reachable(subject, goal [, options])   assert.is_not_reachable(subject, goal [, options])
---   assert.is_winning(subject, recording [, options])
---
--- A subject is a function that builds a scene, a level or a path. The options are those of `Solver.solve`, and
--- `picture`, the path of an SVG to write when the assertion fails.
local Picture = require("kinematics.picture")
local Recording = require("kinematics.recording")
local boxes = require("kinematics.internal.solver.boxes")
local check = require("kinematics.internal.check")
local figure = require("kinematics.internal.solver.figure")
local goals = require("kinematics.internal.solver.goal")
local luassert = require("luassert")
local report = require("kinematics.internal.solver.report")
local say = require("say")
local sceneSource = require("kinematics.internal.solver.subject")
local settings = require("kinematics.internal.solver.settings")
local solve = require("kinematics.internal.solver.solve")
local userFiles = require("kinematics.internal.files.user_files")

---@class kinematics.AssertionOptions: kinematics.SolverOptions
---@field picture? string

local SEARCH_OPTIONS = { picture = check.string }
for name, rule in pairs(settings.rules) do
  SEARCH_OPTIONS[name] = rule
end

--- As with any of luassert's assertions, the last argument may be a message.
---@param where string
---@param state table
---@param given any
---@param rules table<string, kinematics.internal.Rule>
---@return table
local function optionsOf(where, state, given, rules)
  if type(given) ~= "string" then return check.options(where, given, rules) end
  state.failure_message = given
  return {}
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
local function nameOf(subject) return titleOf(subject) or "the level" end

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

--- Running out of budget is neither yes nor no, so it fails whichever of the two was expected.
---@param where string
---@param state table
---@param subject kinematics.SolverSubject
---@param options kinematics.AssertionOptions
---@param thing string what should be so
---@param quality string
---@return boolean
local function search(where, state, subject, options, thing, quality)
  local result = solve(where, subject, settings.withDefaults(options))
  local wantsPickups = options.pickups and result.unreached[1] ~= nil
  local isYes = result.status == "solved" and not wantsPickups
  if state.mod and isYes or not state.mod and not isYes and result.exhausted then return state.mod end

  local message = ("Expected %s %sto be %s.\n"):format(thing, state.mod and "" or "not ", quality)
  message = message .. result.message:gsub("^.", string.upper):gsub("%. The", ".\nThe")
  if result.recording and wantsPickups and not result.exhausted then
    message = message .. " Then the budget ran out."
  end
  if wantsPickups or result.exhausted then message = message .. describeUnreached(result) end
  if options.picture then
    message = message
      .. writePicture(options.picture, Picture.svg(result.level, figure(result, titleOf(subject))), subject)
  end
  return fail(state, message)
end

local function completable(state, arguments)
  local where, subject = "assert.is_completable", arguments[1]
  local options = optionsOf(where, state, arguments[2], SEARCH_OPTIONS)
  return search(where, state, subject, options, nameOf(subject), "completable")
end

local function reachable(state, arguments)
  local where, subject, goal = "assert.is_reachable", arguments[1], arguments[2]
  check.value(where, "goal", goal, goals.rule)
  local given = optionsOf(where, state, arguments[3], SEARCH_OPTIONS)
  if given.goal then check.fail(where, "the goal is the second argument, not an option") end
  local place = type(goal) == "string" and check.describe(goal) or "the goal"
  local options = setmetatable({ goal = goal }, { __index = given })
  return search(where, state, subject, options, place, "reachable in " .. nameOf(subject))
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

--- Only the inputs count. The hashes are for exact replays, and would fail on any edit of the level, harmless or not.
local function winning(state, arguments)
  local where, subject = "assert.is_winning", arguments[1]
  local options = optionsOf(where, state, arguments[3], { picture = check.string })
  local recording, scene = recordingOf(where, arguments[2]), sceneSource(where, subject)()
  if recording.dt ~= scene.dt then
    check.fail(where, "the recording has ticks of %g s, and the scene of %g s", recording.dt, scene.dt)
  end

  local route, status = play(scene, recording)
  if (status == "won") == state.mod then return state.mod end
  local ends = { won = "won", dead = "died", playing = "was still on the way when it ended" }
  local format = "Expected the recording %sto win %s.\nThe player %s, at %s on tick %d of %d."
  local last, negation = route[#route], state.mod and "" or "not "
  local message =
    format:format(negation, nameOf(subject), ends[status], report.place(last), #route - 1, recording.ticks)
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
for name, callback in pairs { completable = completable, reachable = reachable, winning = winning } do
  luassert:register("assertion", name, blamingSpec(callback), "kinematics.assertion", "kinematics.assertion")
end
