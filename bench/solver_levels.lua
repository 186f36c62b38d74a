-- Solves seeded levels that are possible by construction, with the default budget.
-- Fails unless 98% are solved and none is called "not found".
--
--   scripts/lua bench/solver_levels.lua [LAST SEED [FIRST SEED]]
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Solver = require("kinematics.solver")
local possible = require("spec.solver.possible")

local last, first = tonumber(arg[1]) or 200, tonumber(arg[2]) or 1
local counts, runs = { solved = 0, ["not found"] = 0, ["out of budget"] = 0 }, { jumps = {}, mover = {}, key = {} }

--- A level that a route gets through with less than it was built to need would make the count worthless.
local function checkNeeds(seed, made, recording)
  local scene, jumps, hasRidden = made.newScene(), 0, false
  local world, player = scene.world, scene.player
  for _, input in recording:each() do
    scene:step(input)
    local ground = world:getStore(K.ContactsDef):get(player).ground
    jumps = jumps + (world:getStore(Controllers.StateDef):get(player).jumped and 1 or 0)
    hasRidden = hasRidden or ground ~= nil and world:getTag(scene.tags.mover):has(ground)
  end
  local hasUsed = { mover = hasRidden, key = world:getTag(scene.tags.collected):count() > 0 }
  assert(jumps >= 3 and hasUsed[made.needs] ~= false, ("seed %d is easier than it should be"):format(seed))
end

for seed = first, last do
  local made = possible.level(seed)
  local started = os.clock()
  local result = Solver.solve(made.newScene)
  counts[result.status] = counts[result.status] + 1
  table.insert(runs[made.needs or "jumps"], { seed = seed, seconds = os.clock() - started, ticks = result.ticks })
  if result.recording then
    checkNeeds(seed, made, result.recording)
  else
    print(("seed %d: %s"):format(seed, result.message))
  end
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
