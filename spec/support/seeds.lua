--- Runs a property over seeded random inputs, and names the seed that breaks it.
---
---   KINEMATICS_SPEC_SCALE=50   tries fifty times as many seeds
---   KINEMATICS_SPEC_SEED=1234  tries that seed alone
local Random = require("spec.support.random")

local seeds = {}

local scale = tonumber(os.getenv("KINEMATICS_SPEC_SCALE") or "") or 1
local only = tonumber(os.getenv("KINEMATICS_SPEC_SEED") or "")

--- Calls `property(random, seed)` for `count` seeds.
function seeds.each(count, property)
  for seed = only or 1, only or math.ceil(count * scale) do
    local ok, problem = pcall(property, Random.new(seed), seed)
    if not ok then
      error(("seed %d: %s"):format(seed, type(problem) == "table" and problem.message or tostring(problem)), 0)
    end
  end
end

return seeds
