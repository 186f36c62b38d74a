-- The collector paces itself by the size of the heap, so these run in processes of their own, away from busted's.
local child = require("spec.support.child")
local memory = require("spec.support.memory")

for _, mode in ipairs(memory.HAS_MODES and { "incremental", "generational" } or { "incremental" }) do
  describe("with the collector " .. mode .. ", memory stays flat", function()
    for _, case in ipairs {
      { "worlds", "in a loop that makes and drops large worlds" },
      { "oldWorlds", "when each world lives long enough to grow old" },
      { "snapshots", "in a loop that takes and drops large snapshots" },
    } do
      it(case[2], function()
        local share = tonumber(child("spec/robustness/churn.lua", mode, case[1]))
        assert(share < 0.2, ("it held %.0f%% of all that it made"):format(100 * share))
      end)
    end
  end)
end

describe("a long game with spawning and destroying", function()
  it(
    "keeps memory flat, and brings no old id back",
    function() assert.matches("\n *5000 +%d+ +%d+\n$", child("spec/fuzz/soak.lua", 5000)) end
  )
end)

describe("worlds that are too small to force a full collection", function()
  it("do not pile up", function() assert.is_true(tonumber(child("spec/robustness/dead_worlds.lua")) < 50) end)
end)
