--- The walkers of `storeys` as a port from bump.lua has them: the game keeps the velocities, moves each body by itself
--- with a filter, and reads the hits.
local K = require("kinematics")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

--- Zeroes the velocity into what a body hit, as bump.lua's side does.
local function respond(body, hits)
  body.ground = false
  for k = 1, #hits do
    local hit = hits[k]
    if hit.nx ~= 0 then
      body.vx = 0
    else
      body.vy = 0
    end
    if hit.ny < 0 then body.ground = hit.solid end
  end
end

--- Both make a stage into a peer's space. Every item is a solid, and the filter lets bodies pass each other.
local function withHandles()
  local stage, space = K.newStage(), {}
  local options = { filter = function(_, other) return not other.data.heading end, out = {} }
  function space.add(item) item.thing = stage:addSolid(item.x, item.y, item.w, item.h, { data = item }) end
  function space.move(body, dx, dy)
    respond(body, body.thing:move(dx, dy, options))
    body.x, body.y = body.thing:getPosition()
  end
  space.addBody = space.add
  return space
end

local function withIds()
  local stage, space, items = K.newStage(), {}, {}
  local system, ctx, positions = stage.kinematics, stage.ctx, stage.world:getStore(K.PositionDef)
  local options = { filter = function(_, other) return not items[other].heading end, out = {} }
  function space.add(item)
    item.id = stage:addSolid(item.x, item.y, item.w, item.h).id
    items[item.id] = item
  end
  function space.move(body, dx, dy)
    respond(body, system:move(ctx, body.id, dx, dy, options))
    body.x, body.y = positions:read(body.id)
  end
  space.addBody = space.add
  return space
end

local function trial(label, newSpace, peer, plot)
  local function run(settings)
    local solids, rows = scenes.storeys(measure.scaled(settings, 1000), measure.scaled(settings, 512, 8), settings.seed)
    local ours, theirs =
      peers.walkers(newSpace(), solids, rows), peers.walkers(peers.newSpace(settings, 16), solids, rows)
    return measure.duel(settings, peers.walkersPlan(settings, #rows), ours, theirs)
  end
  return { label = label, peer = peer, run = run, plot = plot }
end

---@type bench.Case
return {
  name = "move",
  title = "Moving each body by itself",
  trials = {
    trial("system:move", withIds, "bump.lua"),
    trial("thing:move", withHandles, "bump.lua", { step = "A move with a filter and its hits" }),
    trial("thing:move", withHandles, "grid"),
  },
  columns = {
    { figure = "step", heading = "speed", unit = "ratio" },
    { figure = "stepTime", heading = "ns", unit = "ns" },
  },
}
