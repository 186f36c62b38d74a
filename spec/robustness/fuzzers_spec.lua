local kit = require("spec.robustness.kit")
local reseal = require("spec.fuzz.saves.reseal")
local seeds = require("spec.support.seeds")

describe("random calls", function()
  it("never break a world, though closures and finalizers meddle", function()
    local fuzz = require("spec.fuzz.api.fuzzer")
    local refused, interruptions, checks = 0, 0, 0
    seeds.each(4, function(_, seed)
      local run = fuzz(seed, 4000)
      refused, interruptions, checks = refused + run.failures, interruptions + run.interruptions, checks + run.checks
    end)
    assert.is_true(refused > 0 and interruptions > 0 and checks > 0)
  end)
end)

describe("a damaged save", function()
  it("gets the checksum from the fuzzer that the engine would give it", function()
    local world = kit.newWorld()
    for _, parts in ipairs(kit.level()) do
      world:spawn(parts)
      local save = world:serialize()
      assert.equal(save, reseal.close(save, reseal.open(save)))
    end
  end)

  it("is refused, or loads as a sound world", function()
    local fuzz, loaded = require("spec.fuzz.saves.fuzzer"), 0
    seeds.each(5, function(random) loaded = loaded + fuzz(random, 200) end)
    assert.is_true(loaded > 0)
  end)
end)
