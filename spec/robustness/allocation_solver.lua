--- Runs searches for allocation_host.c. A call that runs out of memory must say so, and leave nothing behind.
--- Most of a search allocates in the same few places, so only its start and the slices that open a stage are tried.
-- luacheck: std lua54
local attempt = ...

local core = require("kinematics.core")
local games = require("spec.solver.games")
local newRequest = require("kinematics.internal.solver.request")

local hasFailed = false

local function try(callee, ...)
  local refused, ok, result = attempt(callee, ...)
  if ok then return result end
  assert(refused and tostring(result):find("not enough memory"), result)
  hasFailed = true
end

--- Calls `run` for each slice of a search, and returns the length of its area.
local function search(newScene, findsSoftlocks, maxTicks, run)
  local scene = newScene()
  local options = { maxTicks = maxTicks, maxMemory = 1e9, inputs = { jump = { false }, down = { false } } }
  local solver = run(0, core.newSolver, scene.world, newRequest("search", scene, options, findsSoftlocks, math.huge))
  local slice, ending = 0, "paused"
  while solver and ending == "paused" do
    slice = slice + 1
    ending = run(slice, solver.run, solver, 8 * slice)
  end
  local findings = ending and solver and run(0, solver.findings, solver)
  scene.world:hash()
  return findings and #findings.rows
end

local function tryingEnds(newScene, findsSoftlocks, maxTicks)
  local stage, opening = 1, { [0] = true, true }
  search(newScene, findsSoftlocks, maxTicks, function(slice, callee, ...)
    local result, now = callee(...)
    if now and now ~= stage then
      stage, opening[slice] = now, true
    end
    return result
  end)
  return search(newScene, findsSoftlocks, maxTicks, function(slice, callee, ...)
    if opening[slice] then return try(callee, ...) end
    return (callee(...))
  end)
end

local function withField(scene)
  local field = games.add(scene, games.Anything)
  games.every(scene, function() field.value = "written" end)
end

local stock = tryingEnds(games.of("#P#G\n####"), true, 10000)
local own = tryingEnds(games.of("PG\n##", { setup = withField }), false, 2)
return not hasFailed and stock .. " " .. own or nil
