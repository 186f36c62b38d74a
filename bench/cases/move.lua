--- The walkers of `storeys` as a port from bump.lua has them: the game keeps the velocities, moves each body by itself
--- with a filter, and reads the hits.
local K = require("kinematics")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

--- A stage as a peer's space. Every item is a solid, and the filter lets bodies pass each other, as on bump.lua's side.
local function newStageSpace()
  local stage, space = K.newStage(), {}
  local options = { filter = function(_, other) return not other.data.heading end, out = {} }

  function space.add(item) item.thing = stage:addSolid(item.x, item.y, item.w, item.h, { data = item }) end
  space.addBody = space.add

  function space.move(body, dx, dy)
    local hits = body.thing:move(dx, dy, options)
    body.x, body.y = body.thing:getPosition()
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
  return space
end

local function trial(peer, plot)
  local function run(settings)
    local solids, rows = scenes.storeys(measure.scaled(settings, 1000), measure.scaled(settings, 512, 8), settings.seed)
    local ours, theirs =
      peers.walkers(newStageSpace(), solids, rows), peers.walkers(peers.newSpace(settings, 16), solids, rows)
    return measure.duel(settings, peers.walkersPlan(settings, #rows), ours, theirs)
  end
  return { label = "thing:move", peer = peer, run = run, plot = plot }
end

---@type bench.Case
return {
  name = "move",
  title = "Moving each body by itself",
  trials = { trial("bump.lua", { step = "A move with a filter and its hits" }), trial("grid") },
  columns = {
    { figure = "step", heading = "speed", unit = "ratio" },
    { figure = "stepTime", heading = "ns", unit = "ns" },
  },
}
