--- Every frame of `storeys`, 100 bodies or 100 solids are destroyed and spawned anew.
--- That is the step here. The rest of the frame, physics included, pays for whatever a side puts off.
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

--- Makes a side whose step calls `replace` for the next `batch` of `total` things.
local function churning(side, total, batch, replace)
  local last = 0
  local function logic(tick)
    side.logic(tick)
    side.step()
  end
  local function step()
    for _ = 1, batch do
      last = last % total + 1
      replace(last)
    end
  end
  return { logic = logic, step = step, outcome = side.outcome }
end

local function replacingBodies(space, solids, rows, batch, withPrefab)
  local game, walkers = games.storeys(solids, rows, { mode = "continuous" }), peers.walkers(space, solids, rows)
  local spawn = withPrefab and game.spawnPrefab or game.spawnBody
  local function ours(i)
    game.world:destroyEntity(game.ids[i])
    spawn(i, rows[i])
  end
  local function theirs(i)
    space.removeBody(walkers.bodies[i])
    walkers.bodies[i] = peers.addBody(space, rows[i])
  end
  return churning(game, #rows, batch, ours), churning(walkers, #rows, batch, theirs)
end

local function replacingPrefabs(space, solids, rows, batch) return replacingBodies(space, solids, rows, batch, true) end

local function replacingSolids(space, solids, rows, batch)
  local game, walkers, ids, items =
    games.storeys({}, rows, { mode = "continuous" }), peers.walkers(space, {}, rows), {}, {}
  for i, row in ipairs(solids) do
    ids[i], items[i] = game.spawnSolid(row), peers.addSolid(space, row)
  end
  local function ours(i)
    game.world:destroyEntity(ids[i])
    ids[i] = game.spawnSolid(solids[i])
  end
  local function theirs(i)
    space.remove(items[i])
    items[i] = peers.addSolid(space, solids[i])
  end
  return churning(game, #solids, batch, ours), churning(walkers, #solids, batch, theirs)
end

local function trial(label, newSides, peer)
  local function run(settings)
    local solids, rows = scenes.storeys(measure.scaled(settings, 1000), measure.scaled(settings, 512, 8), settings.seed)
    local batch = measure.scaled(settings, 100)
    local plan = peers.walkersPlan(settings, #rows)
    local figures = measure.duel(settings, plan, newSides(peers.newSpace(settings, 16), solids, rows, batch))
    figures.stepTime = figures.stepTime * #rows / batch
    return figures
  end
  return { label = label, peer = peer, run = run, plot = { step = "Destroying and spawning " .. label } }
end

---@type bench.Case
return {
  name = "spawning",
  title = "Spawning and destroying",
  trials = {
    trial("bodies", replacingBodies, "grid"),
    trial("bodies", replacingBodies, "bump.lua"),
    trial("bodies from a prefab", replacingPrefabs, "grid"),
    trial("bodies from a prefab", replacingPrefabs, "bump.lua"),
    trial("solids", replacingSolids, "grid"),
    trial("solids", replacingSolids, "bump.lua"),
  },
}
