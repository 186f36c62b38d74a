--- Replays what a search found on fresh scenes. A search hops between snapshots, so a scene that keeps anything outside
--- its world has been playing a game that no player could.
local Recording = require("kinematics.recording")
local boxes = require("kinematics.internal.solver.boxes")
local check = require("kinematics.internal.check")

local proof = {}

--- The inputs that a search played, and the hash of the world that they gave it.
---@class kinematics.internal.Branch
---@field inputs table[] by tick
---@field hash string

---@param where string
---@param sign string what gave it away
function proof.refuse(where, sign)
  local advice = "keep what changes in components and tags, not in upvalues, ctx or a table changed in place"
  check.fail(where, "the scene keeps state outside its world: %s; %s", sign, advice)
end

---@param where string
---@param scene kinematics.Scene after the replay
---@param branch kinematics.internal.Branch
local function compare(where, scene, branch)
  if scene.world:hash() == branch.hash then return end
  proof.refuse(where, ("the same %d ticks of input end differently on a fresh scene"):format(#branch.inputs))
end

--- Raises unless the branch plays out the same.
---@param where string
---@param scene kinematics.Scene a fresh one
---@param branch kinematics.internal.Branch
function proof.replay(where, scene, branch)
  for _, input in ipairs(branch.inputs) do
    scene.step(input)
  end
  compare(where, scene, branch)
end

--- The same, with a recording and the places that the player passed.
---@param where string
---@param scene kinematics.Scene a fresh one
---@param branch kinematics.internal.Branch
---@return kinematics.Recording
---@return kinematics.SolverPoint[] route
function proof.record(where, scene, branch)
  local recorder, locate = Recording.newRecorder(scene), boxes.playerLocator(scene)
  local route = { locate() }
  for tick, input in ipairs(branch.inputs) do
    recorder:step(input)
    route[tick + 1] = locate() or route[tick]
  end
  compare(where, scene, branch)
  return recorder:finish(), route
end

return proof
