--- Assertions for busted, or for luassert alone. Requiring this module adds them to `assert`:
---
---   assert.is_completable(subject [, options])       assert.is_not_completable(subject [, options])
---   assert.is_reachable(subject, goal [, options])   assert.is_not_reachable(subject, goal [, options])
---   assert.is_winning(subject, recording [, options])  assert.has_no_softlocks(subject [, options])
---
--- A subject is a function that builds a scene, a level, a path, or a game as `Solver.solveGame` takes it. The options
--- are the solver's, and `picture`, the path of an SVG to write when the assertion fails.
require("kinematics") -- It comes first, because it refuses a stale C module.

local luassert = require("luassert")
local say = require("say")
local searching = require("kinematics.internal.busted.searching")
local tables = require("kinematics.internal.tables")
local winning = require("kinematics.internal.busted.winning")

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
local assertions = tables.copy(searching, { winning = winning })
for name, callback in pairs(assertions) do
  luassert:register("assertion", name, blamingSpec(callback), "kinematics.assertion", "kinematics.assertion")
end
