--- Ever more bodies in the level of `storeys`: the time for each, and the memory for each entity.
local baseline = require("bench.peers.baseline")
local core = require("kinematics.core")
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local jit = rawget(_G, "jit")

local function heapBytes()
  -- Compiled traces count as heap, and keep alive what they refer to.
  if jit then jit.flush() end
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

--- Plays in a function of its own, so that only `sides` holds anything afterwards.
local function play(settings, bodyCount, sides)
  local solids, rows = scenes.storeys(bodyCount, measure.scaled(settings, 512, 8), settings.seed)
  sides.ours, sides.theirs = games.storeys(solids, rows, {}), baseline.storeys(solids, rows)
  return measure.duel(settings, peers.walkersPlan(settings, #rows), sides.ours, sides.theirs), #solids + #rows
end

local function trial(label, bodyCount)
  local function run(settings)
    local sides = {}
    local figures, entities = play(settings, measure.scaled(settings, bodyCount), sides)

    -- A side's share of the heap is what letting go of it frees.
    local outsideHeap, withBoth = core.memoryOf(sides.ours.world), heapBytes()
    sides.ours = nil
    local withTheirs = heapBytes()
    sides.theirs = nil
    figures.bytes = (outsideHeap + withBoth - withTheirs) / entities
    figures.peerBytes = (withTheirs - heapBytes()) / entities
    return figures
  end
  return { label = label, peer = "baseline", run = run }
end

---@type bench.Case
return {
  name = "growth",
  title = "From 100 to 100,000 bodies",
  trials = { trial("100", 100), trial("1,000", 1000), trial("10,000", 10000), trial("100,000", 100000) },
  columns = {
    { figure = "step", heading = "step", unit = "ratio" },
    { figure = "stepTime", heading = "ns", unit = "ns" },
    { figure = "bytes", heading = "bytes", unit = "bytes" },
    { figure = "peerBytes", heading = "peer's bytes", unit = "bytes" },
  },
}
