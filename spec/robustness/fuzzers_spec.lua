local K = require("kinematics")
local child = require("spec.support.child")
local core = require("kinematics.core")
local kit = require("spec.robustness.kit")
local reseal = require("spec.fuzz.saves.reseal")
local seeds = require("spec.support.seeds")
local tables = require("kinematics.internal.tables")

describe("the fuzzers' kit", function()
  it("has every built-in definition, and every field of each", function()
    for name, def in pairs(K) do
      if type(def) == "userdata" then assert(tables.indexOf(kit.definitions, def), "it lacks K." .. name) end
    end
    for _, def in ipairs(kit.components) do
      assert.same(select(3, core.storesOf(kit.newWorld { def }))[1], kit.fields[def])
    end
  end)
end)

describe("random calls", function()
  -- In a process of its own, since an eager collector would go through all of busted's heap at every allocation.
  it("never break a world, though closures and finalizers meddle", function()
    local output = child("spec/fuzz/api.lua", 30000)
    assert.matches("[1-9]%d* of them refused", output)
    assert.matches("[1-9]%d* interruptions", output)
    assert.matches("[1-9]%d* checks of the invariants, 0 problems", output)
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
