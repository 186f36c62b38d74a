--- What a snapshot, a tick and a restore cost together, counted in plain ticks, with 10 bodies in a large level.
local games = require("bench.games")
local measure = require("bench.measure")
local scenes = require("bench.scenes")

-- One tick of 10 bodies is too short for the clock.
local BODIES, TICKS_A_STEP = 10, 60

--- Two sides that play the same ticks. The second tries each tick first, and takes it back.
local function newSides(settings, solidCount, options)
  local solids, rows = scenes.storeys(BODIES, measure.scaled(settings, solidCount / 16, 8), settings.seed)
  local plain, rolling = games.storeys(solids, rows, options), games.storeys(solids, rows, options)
  local plainTick, tick, world = plain.step, rolling.step, rolling.world
  local victim = options.destroy and world:query(games.Static):ids()[math.floor(#solids / 2)]

  function plain.step()
    for _ = 1, TICKS_A_STEP do
      plainTick()
    end
  end
  function rolling.step()
    for _ = 1, TICKS_A_STEP do
      local snapshot = world:snapshot()
      if victim then world:destroyEntity(victim) end
      tick()
      world:restore(snapshot)
      tick()
    end
  end
  return plain, rolling
end

local function trial(label, options)
  local function run(settings)
    local plan = { count = BODIES, warmUp = 3, ticks = measure.scaled(settings, 30), tolerance = 0 }
    local plain, rolling = newSides(settings, 10000, options)
    local largePlain, largeRolling = newSides(settings, 100000, options)
    local times = measure.alternate(settings, plan, { plain, rolling, largePlain, largeRolling })

    local function tick(side, round) return times[side].step[round] * BODIES / TICKS_A_STEP end
    local function small(round) return tick(2, round) - tick(1, round) end
    local function large(round) return tick(4, round) - tick(3, round) end
    return {
      time = measure.median(times[1], small),
      small = measure.median(times[1], function(round) return small(round) / tick(1, round) end),
      large = measure.median(times[1], function(round) return large(round) / tick(3, round) end),
      growth = measure.median(times[1], function(round) return large(round) / small(round) end),
      same = math.min(measure.agreement(plan, plain, rolling), measure.agreement(plan, largePlain, largeRolling)),
    }
  end
  return { label = label, run = run }
end

---@type bench.Case
return {
  name = "snapshots",
  title = "A snapshot, a tick and a restore, in plain ticks",
  trials = {
    trial("bodies after the solids", {}),
    trial("among, continuous, with Contacts", { among = true, mode = "continuous", contacts = true }),
    trial("among, a solid destroyed each time", { among = true, destroy = true }),
  },
  columns = {
    { figure = "time", heading = "ns", unit = "ns" },
    { figure = "small", heading = "10,000 solids", unit = "ratio" },
    { figure = "large", heading = "100,000", unit = "ratio" },
    { figure = "growth", heading = "growth", unit = "ratio" },
  },
}
