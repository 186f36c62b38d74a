--- A whole game's frame: against the same game on bump.lua, and against itself at ten times the size.
local core = require("kinematics.core")
local measure = require("bench.measure")
local newBumpPlatformer = require("bench.peers.bump_platformer")
local newPlatformer = require("bench.platformer")
local scenes = require("bench.scenes")

local jit = rawget(_G, "jit")

local function layoutOf(settings, times)
  return scenes.game(measure.scaled(settings, 1000) * times, measure.scaled(settings, 512, 8) * times, settings.seed)
end

local function againstBump(settings)
  local layout = layoutOf(settings, 1)
  local plan = { count = #layout.actors, ticks = 8, atLeast = 0.6 }
  local figures = measure.duel(settings, plan, newPlatformer(layout), newBumpPlatformer(settings.library, layout))
  figures.wholeTime = figures.frameTime * plan.count
  return figures
end

local function heapBytes()
  -- Compiled traces count as heap, and keep alive what they refer to.
  if jit then jit.flush() end
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

--- Builds a game, and gives it with its share of Lua's heap.
local function build(layout)
  local before = heapBytes()
  local game = newPlatformer(layout)
  return game, heapBytes() - before
end

local function tenTimes(settings)
  local layout = layoutOf(settings, 1)
  local small, smallHeap = build(layout)
  local large, largeHeap = build(layoutOf(settings, 10))
  local figures = measure.ratios(settings, { count = #layout.actors, ticks = 10 }, small, large)
  figures.bytes = smallHeap + core.memoryOf(small.world)
  figures.memory = (largeHeap + core.memoryOf(large.world)) / figures.bytes
  return figures
end

---@type table<string, bench.Case>
return {
  game = {
    name = "game",
    title = "A whole game",
    trials = { { label = "game", peer = "bump.lua", run = againstBump, plot = { frame = "A whole game's frame" } } },
    columns = {
      { figure = "frame", heading = "frame", unit = "ratio" },
      { figure = "step", heading = "step", unit = "ratio" },
      { figure = "wholeTime", heading = "µs a frame", unit = "us" },
    },
  },
  growth = {
    name = "growth",
    title = "The game at ten times the size",
    trials = { { label = "game × 10", run = tenTimes } },
    columns = {
      { figure = "step", heading = "time", unit = "ratio" },
      { figure = "memory", heading = "memory", unit = "ratio" },
      { figure = "bytes", heading = "bytes at × 1", unit = "bytes" },
    },
  },
}
