--- Actors that the game logic moves, and a step that reports when they enter and leave zones, or each other.
local K = require("kinematics")
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local Actor, Zone = K.defineTag("actor"), K.defineTag("zone")

--- Boxes { x, y, w, h, dx, dy } in a square field.
local function scatter(rand, count, field)
  local rows = {}
  for i = 1, count do
    rows[i] = { rand() * field, rand() * field, 16, 16, rand() * 4 - 2, rand() * 4 - 2 }
  end
  return rows
end

local function placeAt(row, tick)
  local along = math.abs(tick % 120 - 60)
  return row[1] + row[5] * along, row[2] + row[6] * along
end

local function ours(actors, zones)
  local world, ids, enters, exits = K.newWorld(), {}, {}, {}
  local positions, actorTag, zoneTag =
    world:registerComponent(K.PositionDef), world:registerTag(Actor), world:registerTag(Zone)
  world:registerComponent(K.ShapeAabbDef)
  for i, row in ipairs(actors) do
    ids[i] = world:spawn(games.box(row))
    actorTag:add(ids[i])
    enters[ids[i]], exits[ids[i]] = 0, 0
  end
  for _, row in ipairs(zones or {}) do
    zoneTag:add(world:spawn(games.box(row)))
  end

  local function counter(counts)
    return function(_, a, b)
      counts[a] = counts[a] + 1
      if not zones then counts[b] = counts[b] + 1 end
    end
  end
  local ctx = { world = world, dt = 1 / 60 }
  local system =
    K.makeTriggerSystem { a = Actor, b = zones and Zone or Actor, onEnter = counter(enters), onExit = counter(exits) }

  local function logic(tick)
    for i = 1, #ids do
      positions:write(ids[i], placeAt(actors[i], tick))
    end
  end
  return {
    logic = logic,
    step = function() system.run(ctx) end,
    outcome = function(i) return enters[ids[i]], exits[ids[i]] end,
  }
end

-- Neither peer remembers overlaps, so each actor keeps the tick on which it last saw each thing that it touches.
local function theirs(space, actors, zones)
  local items, now = {}, 0
  for i, row in ipairs(actors) do
    local item = { x = row[1], y = row[2], w = row[3], h = row[4], visit = 0, seen = {}, enters = 0, exits = 0 }
    items[i], item.touching, item.nextX, item.nextY = item, 0, item.x, item.y
    if not zones then space.add(item) end
  end
  for _, row in ipairs(zones or {}) do
    peers.addSolid(space, row)
  end

  local function logic(tick)
    now = tick
    for i = 1, #items do
      items[i].nextX, items[i].nextY = placeAt(actors[i], tick)
    end
  end

  local function report(item)
    local seen, kept, entered = item.seen, 0, 0
    local found, count = space.query(item.nextX, item.nextY, item.w, item.h)
    for k = 1, count do
      local other = found[k]
      if other ~= item then
        if seen[other] then
          kept = kept + 1
        else
          entered = entered + 1
        end
        seen[other] = now
      end
    end
    if kept < item.touching then
      for other, tick in pairs(seen) do
        if tick ~= now then
          seen[other], item.exits = nil, item.exits + 1
        end
      end
    end
    item.touching, item.enters = kept + entered, item.enters + entered
  end

  local function step()
    for i = 1, zones and 0 or #items do
      space.update(items[i], items[i].nextX, items[i].nextY)
    end
    for i = 1, #items do
      report(items[i])
    end
  end
  return { logic = logic, step = step, outcome = function(i) return items[i].enters, items[i].exits end }
end

local function trial(label, withZones, peer)
  local function run(settings)
    local rand, field = scenes.random(settings.seed or 19), (withZones and 4000 or 1500) * math.sqrt(settings.scale)
    local actors = scatter(rand, measure.scaled(settings, 1000), field)
    local zones = withZones and scatter(rand, measure.scaled(settings, 10000), field)
    local peerSide = theirs(peers.newSpace(settings, 32), actors, zones)
    return measure.duel(settings, { count = #actors, ticks = 15 }, ours(actors, zones), peerSide)
  end
  return { label = label, peer = peer, run = run, plot = withZones and { step = "Triggers" } or nil }
end

---@type bench.Case
return {
  name = "triggers",
  title = "Triggers",
  trials = {
    trial("actors and zones", true, "grid"),
    trial("actors and zones", true, "bump.lua"),
    trial("actors and each other", false, "grid"),
    trial("actors and each other", false, "bump.lua"),
  },
}
