--- Questions to the level of `storeys`, asked from where its bodies start, in all directions.
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local function casting(w, h, reach)
  return function(index, space)
    local function ours(x, y, dx, dy)
      local _, t = index:cast(x, y, w, h, dx * reach, dy * reach)
      return t or 1
    end
    return ours, function(x, y, dx, dy) return space.cast(x, y, w, h, dx * reach, dy * reach) or 1 end
  end
end

local function querying(w, h)
  return function(index, space)
    local found = {}
    local function theirs(x, y)
      local _, count = space.query(x, y, w, h)
      return count
    end
    return function(x, y) return #index:query(x, y, w, h, found) end, theirs
  end
end

local function asking(ask, questions)
  local answers = {}
  local function step()
    for i = 1, #questions do
      local question = questions[i]
      answers[i] = ask(question[1], question[2], question[3], question[4])
    end
  end
  return { logic = function() end, step = step, outcome = function(i) return answers[i] end }
end

local function trial(label, newAskers, peer, plot)
  local function run(settings)
    local solids, rows = scenes.storeys(measure.scaled(settings, 1000), measure.scaled(settings, 512, 8), settings.seed)
    local rand, questions = scenes.random(settings.seed or 23), {}
    for i, row in ipairs(rows) do
      local angle = rand() * 2 * math.pi
      questions[i] = { row[1], row[2], math.cos(angle), math.sin(angle) }
    end
    local index, space = games.storeys(solids, {}, {}).world:getIndex(games.Static), peers.newSpace(settings, 32)
    for _, row in ipairs(solids) do
      peers.addSolid(space, row)
    end

    local ours, theirs = newAskers(index, space)
    local plan = { count = #questions, warmUp = 4, ticks = 3, atLeast = 0.95 }
    return measure.duel(settings, plan, asking(ours, questions), asking(theirs, questions))
  end
  return { label = label, peer = peer, run = run, plot = plot and { step = plot } }
end

local trials = {}
for _, kind in ipairs {
  { "ray of 400", casting(0, 0, 400), "Rays" },
  { "12 × 14 box cast 100", casting(12, 14, 100) },
  { "query of 64 × 64", querying(64, 64), "Small queries" },
  { "query of 320 × 240", querying(320, 240) },
} do
  for _, peer in ipairs { "grid", "bump.lua" } do
    trials[#trials + 1] = trial(kind[1], kind[2], peer, kind[3])
  end
end

---@type bench.Case
return {
  name = "casts",
  title = "Casts and queries",
  trials = trials,
  columns = {
    { figure = "step", heading = "speed", unit = "ratio" },
    { figure = "stepTime", heading = "ns", unit = "ns" },
  },
}
