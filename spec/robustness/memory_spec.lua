local K = require("kinematics")
local core = require("kinematics.core")
local memory = require("spec.support.memory")

-- Wide rows make a world large with few calls, and no call here makes garbage in Lua that would hurry the collector.
local fields = {}
for number = 1, 100 do
  fields[number] = { "field" .. number, "number", 0 }
end
local Wide = K.defineComponent("wide", fields)
local parts = { [Wide] = {} }

local function largeWorld()
  local world = K.newWorld()
  world:registerComponent(Wide)
  for _ = 1, 2500 do
    world:spawn(parts)
  end
  return world
end

--- The bytes of the worlds that have not been finalized yet.
local function bytesOf(worlds)
  local total = 0
  for world in pairs(worlds) do
    local isHeld, bytes = pcall(core.memoryOf, world)
    total = total + (isHeld and bytes or 0)
  end
  return total
end

--- The most that was held during `rounds` calls of `work`, as a share of what would be if nothing were ever freed.
local function peakShare(rounds, work)
  memory.collect()
  local worlds, peak, each = setmetatable({}, { __mode = "k" }), 0, nil
  for _ = 1, rounds do
    worlds[work()] = true
    each = each or bytesOf(worlds)
    peak = math.max(peak, bytesOf(worlds))
  end
  return peak / (each * rounds)
end

for _, mode in ipairs(_VERSION == "Lua 5.4" and { "incremental", "generational" } or { "incremental" }) do
  describe("with the collector " .. mode .. ", memory stays flat", function()
    local previous
    before_each(function() previous = _VERSION == "Lua 5.4" and collectgarbage(mode) end)
    after_each(function()
      if previous then collectgarbage(previous) end
    end)

    it("in a loop that makes and drops large worlds", function() assert.is_true(peakShare(150, largeWorld) < 0.3) end)

    it("when each world lives long enough to grow old", function()
      local kept, count = {}, 0
      local share = peakShare(150, function()
        count = count + 1
        kept[count % 4] = largeWorld()
        return kept[count % 4]
      end)
      assert.is_true(share < 0.4, share)
    end)

    it("in a loop that takes and drops large snapshots", function()
      local world, column = largeWorld(), {}
      local query = world:query(Wide)
      local share = peakShare(150, function()
        query:writeColumn(Wide, "field1", (query:ids(column)))
        world:snapshot()
        return world
      end)
      assert.is_true(share < 0.2, share)
    end)
  end)
end

describe("a long game with spawning and destroying", function()
  it("keeps memory flat, and brings no old id back", function()
    local inWorld = require("spec.robustness.soak")(5000)
    assert.equal(10, #inWorld)
  end)
end)
