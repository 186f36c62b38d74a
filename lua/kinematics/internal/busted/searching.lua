--- The assertions that run the solver.
local Game = require("kinematics.internal.solver.game")
local Picture = require("kinematics.picture")
local ascii = require("kinematics.internal.text.ascii")
local ask = require("kinematics.internal.solver.ask")
local check = require("kinematics.internal.check")
local common = require("kinematics.internal.busted.common")
local figure = require("kinematics.internal.solver.figure")
local goals = require("kinematics.internal.solver.goal")
local report = require("kinematics.internal.solver.report")
local settings = require("kinematics.internal.solver.settings")
local tables = require("kinematics.internal.tables")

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
  local result = ask(where, question, subject, options, not Game.isOne(subject) and common.PICTURE or nil)
  local function draw()
    if not (options and options.picture) then return "" end
    return common.writePicture(
      options.picture,
      Picture.svg(result.level, figure[question](result, common.titleOf(subject))),
      subject
    )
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
  return common.fail(state, message .. draw())
end

local function completable(state, arguments)
  local subject = arguments[1]
  return reaches(
    "assert.is_completable",
    state,
    subject,
    common.optionsOf(state, arguments[2]),
    common.nameOf(subject),
    "completable"
  )
end

local function reachable(state, arguments)
  local where, subject, goal, given =
    "assert.is_reachable", arguments[1], arguments[2], common.optionsOf(state, arguments[3])
  if Game.isOne(subject) then check.fail(where, 'a game has no other goal than that its step returns "won"') end
  check.value(where, "goal", goal, goals.rule)
  local options = check.options(where, given, tables.copy(settings.rules.reach.scene, common.PICTURE))
  if options.goal then check.fail(where, "the goal is the second argument, not an option") end
  local place = type(goal) == "string" and check.describe(goal) or "the goal"
  return reaches(
    where,
    state,
    subject,
    tables.copy(options, { goal = goal }),
    place,
    "reachable in " .. common.nameOf(subject)
  )
end

--- luassert reads the `no` of `has_no_softlocks` as a negation.
local function softlocks(state, arguments)
  local where, subject = state.mod and "assert.has_softlocks" or "assert.has_no_softlocks", arguments[1]
  local result, draw = search(where, "softlocks", subject, common.optionsOf(state, arguments[2]))
  if result.status == (state.mod and "found" or "none") then return state.mod end
  local message = ("Expected %s to have %ssoftlocks.\n"):format(common.nameOf(subject), state.mod and "" or "no ")
  return common.fail(state, message .. sentencesOf(result) .. draw())
end

return { completable = completable, reachable = reachable, softlocks = softlocks }
