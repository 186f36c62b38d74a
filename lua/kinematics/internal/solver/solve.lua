--- The two questions about a scene. Whatever a search found is replayed before it is reported.
local Search = require("kinematics.internal.solver.search")
local proof = require("kinematics.internal.solver.proof")
local report = require("kinematics.internal.solver.report")
local sceneSource = require("kinematics.internal.solver.subject")

local solve = {}

---@param where string the public function that was called
---@param subject kinematics.SolverSubject
---@param options kinematics.SolverOptions checked, and with the defaults
---@return kinematics.SolverResult
function solve.reach(where, subject, options)
  local search = Search.run(where, sceneSource(where, subject), options, false)
  local result, findings = search:summary(), search.findings
  result.unreached = search:unreached()
  if findings.solution then
    local scene
    result.status = "solved"
    result.recording, result.route, scene = search:record(findings.solution)
    if type(options.goal) == "function" and not options.goal(scene) then
      proof.refuse(where, "the goal is not met on a fresh scene")
    end
  else
    result.status = result.exhausted and "not found" or "out of budget"
    result.attempt, result.route = search:record(findings.nearest)
    local last = result.route[#result.route]
    result.nearest = findings.gap
      and { x = last.x, y = last.y, z = last.z, distance = findings.gap, tick = #result.route - 1 }
    search:replaySamples()
  end
  search:close()
  result.message = report.reach(result, search.ending, findings.isGoalSealed)
  return result
end

---@param where string the public function that was called
---@param subject kinematics.SolverSubject
---@param options kinematics.SolverOptions checked, and with the defaults
---@return kinematics.SoftlockResult
function solve.softlocks(where, subject, options)
  local search = Search.run(where, sceneSource(where, subject), options, true)
  local result, softlocks = search:summary(), {}
  for index, node in ipairs(search.findings.softlocks) do
    local recording, route = search:record(node)
    local last = route[#route]
    softlocks[index] = { x = last.x, y = last.y, z = last.z, recording = recording, route = route }
  end
  search:replaySamples()
  search:close()

  result.softlocks, result.exhausted = softlocks, result.exhausted or search.ending == "done"
  result.status = softlocks[1] and "found" or result.exhausted and "none" or "out of budget"
  result.message = report.softlocks(result, search.ending)
  return result
end

return solve
