--- What a body costs in each situation of a real game. The baseline plays `storeys` beside it as a yardstick: it does
--- less than any of these, so it is no peer, and the outcomes are not compared.
local baseline = require("bench.peers.baseline")
local measure = require("bench.measure")
local newPlatformer = require("bench.platformer")
local scenes = require("bench.scenes")

--- Each situation gives the layouts of its worlds, which have `count` actors in all.
---@alias bench.Situation fun(count: integer, columns: integer, seed: integer?): bench.Layout[]

---@return bench.Situation
local function crowdOf(kind)
  return function(...) return { scenes.crowd(kind, ...) } end
end

---@type bench.Situation
local function farMovers(...)
  local layout = scenes.crowd("walker", ...)
  layout.lifts = {}
  for i = 1, 20 do
    layout.lifts[i] = { i * 200, -5000, 48, 8, i == 1 and 3000 or 60, 0 }
  end
  return { layout }
end

---@type bench.Situation
local function riders(count)
  local lifts, actors = {}, {}
  for i = 1, count do
    local x, y = i % 40 * 200, math.floor(i / 40) * 150
    lifts[i], actors[i] = { x, y, 64, 8, 40, i % 3 * 20 - 20 }, { x + 26, y - 14, 12, 14, 0, kind = "idle" }
  end
  return { { lifts = lifts, actors = actors } }
end

---@type bench.Situation
local function rooms(count)
  local room = { tiles = { { 0, 80, 640, 16 }, { -16, -64, 16, 160 }, { 640, -64, 16, 160 } }, actors = {} }
  for i = 1, 8 do
    room.actors[i] = { i * 70, 20, 12, 14, i % 2 - 0.5, kind = "player" }
  end
  local layouts = {}
  for i = 1, math.ceil(count / 8) do
    layouts[i] = room
  end
  return layouts
end

--- One side that plays all the worlds in turn.
---@param layouts bench.Layout[]
---@return bench.Side
local function playAll(layouts)
  local games = {}
  for i, layout in ipairs(layouts) do
    games[i] = newPlatformer(layout)
  end
  local function logic(tick)
    for i = 1, #games do
      games[i].logic(tick + 8 * (i - 1))
    end
  end
  local function step()
    for i = 1, #games do
      games[i].step()
    end
  end
  return { logic = logic, step = step, outcome = games[1].outcome }
end

---@param label string
---@param situation bench.Situation
---@return bench.Trial
local function trial(label, situation)
  local function run(settings)
    local count, columns = measure.scaled(settings, 1000), measure.scaled(settings, 512, 8)
    local ours = playAll(situation(count, columns, settings.seed))
    local yardstick = baseline.storeys(scenes.storeys(count, columns, settings.seed))
    return measure.ratios(settings, { count = count, warmUp = 120, ticks = 20 }, ours, yardstick)
  end
  return { label = label, run = run }
end

---@type bench.Case
return {
  name = "situations",
  title = "What a body costs",
  trials = {
    trial("contacts", crowdOf("walker")),
    trial("leaning", crowdOf("leaning")),
    trial("far-movers", farMovers),
    trial("controlled", crowdOf("player")),
    trial("rooms", rooms),
    trial("solid", crowdOf("solid")),
    trial("riders", riders),
    trial("game", function(...) return { scenes.game(...) } end),
  },
  columns = {
    { figure = "stepTime", heading = "ns", unit = "ns" },
    { figure = "step", heading = "yardstick", unit = "ratio" },
  },
}
