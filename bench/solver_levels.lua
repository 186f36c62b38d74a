-- Solves seeded levels that are possible by construction, with the default budget.
-- Fails unless 98% are solved and none is called "not found".
--
--   scripts/lua bench/solver_levels.lua [LAST SEED [FIRST SEED]]
local Solver = require("kinematics.solver")
local possible = require("spec.solver.possible")

local last, first = tonumber(arg[1]) or 200, tonumber(arg[2]) or 1
local counts, runs = { solved = 0, ["not found"] = 0, ["out of budget"] = 0 }, { jumps = {}, mover = {}, key = {} }

for seed = first, last do
  local made = possible.level(seed)
  local started = os.clock()
  local result = Solver.solve(made.newScene)
  counts[result.status] = counts[result.status] + 1
  table.insert(runs[made.needs or "jumps"], { seed = seed, seconds = os.clock() - started, ticks = result.ticks })
  if result.status ~= "solved" then print(("seed %d: %s"):format(seed, result.message)) end
end

print("needs   levels   median s   slowest s   its ticks   its seed")
for _, needs in ipairs { "jumps", "mover", "key" } do
  local list = runs[needs]
  table.sort(list, function(a, b) return a.seconds < b.seconds end)
  local median, slowest = list[math.ceil(#list / 2)], list[#list]
  if median then
    local format = "%-5s %8d %10.2f %11.2f %11d %10d"
    print(format:format(needs, #list, median.seconds, slowest.seconds, slowest.ticks, slowest.seed))
  end
end
print(("%d solved, %d not found, %d out of budget"):format(counts.solved, counts["not found"], counts["out of budget"]))
os.exit(counts["not found"] == 0 and counts.solved >= 0.98 * (last - first + 1))
