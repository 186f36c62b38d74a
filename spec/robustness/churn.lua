--- Makes and drops large things, and prints the most C memory held, as a share of what it would be if none were freed.
---
---   churn.lua incremental|generational worlds|oldWorlds|snapshots
local K = require("kinematics")
local core = require("kinematics.core")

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

local kept = {}

--- Each does one round, and returns the world that it took memory in.
local LOOPS = {
  worlds = largeWorld,
  oldWorlds = function(round)
    kept[round % 4] = largeWorld()
    return kept[round % 4]
  end,
  snapshots = function()
    kept.world, kept.column = kept.world or largeWorld(), kept.column or {}
    local query = kept.world:query(Wide)
    query:writeColumn(Wide, "field1", (query:ids(kept.column)))
    kept.world:snapshot()
    return kept.world
  end,
}

if require("spec.support.memory").HAS_MODES then collectgarbage(arg[1]) end

local ROUNDS = 150
local worlds, peak, first = setmetatable({}, { __mode = "k" }), 0, nil
for round = 1, ROUNDS do
  worlds[LOOPS[arg[2]](round)] = true
  first = first or bytesOf(worlds)
  peak = math.max(peak, bytesOf(worlds))
end
print(peak / (first * ROUNDS))
