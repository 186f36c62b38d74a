-- Holds the solver to two other ways of knowing the answer, on seeded levels. Fails on any disagreement.
--
--   scripts/lua bench/solver_agreement.lua played [LAST SEED [FIRST SEED]]   small levels that were won by play
--   scripts/lua bench/solver_agreement.lua exact [LAST SEED [FIRST SEED]]    tiny ones, searched exhaustively
local Random = require("spec.support.random")
local Solver = require("kinematics.solver")
local exact = require("spec.solver.exact")
local played = require("spec.solver.played")
local sortedKeys = require("kinematics.internal.tables").sortedKeys

--- Each gives the kind of level, and whether the solver was right about it.
local CHECKS = {}

function CHECKS.played(seed)
  local made = played.level(seed)
  local result = Solver.solve(made.newScene)
  return (made.lock and "door by " .. made.lock or "no door") .. ", " .. result.status, result.status == "solved"
end

function CHECKS.exact(seed)
  local newScene = exact.level(Random.new(seed))
  local truth = exact.search(newScene)
  local kind = (truth.canWin and "can be won" or "cannot be won") .. (truth.hasSoftlock and ", has a softlock" or "")
  return kind, exact.agrees(newScene, truth)
end

local check, counts, wrong = assert(CHECKS[arg[1]], "give played or exact"), {}, 0
for seed = tonumber(arg[3]) or 1, tonumber(arg[2]) or 1000 do
  local kind, isRight = check(seed)
  counts[kind] = (counts[kind] or 0) + 1
  if not isRight then
    wrong = wrong + 1
    print(("seed %d: %s"):format(seed, kind))
  end
end
for _, kind in ipairs(sortedKeys(counts)) do
  print(("%5d  %s"):format(counts[kind], kind))
end
print(("%5d  disagree"):format(wrong))
os.exit(wrong == 0)
