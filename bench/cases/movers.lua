--- Platforms that go to and fro on a slant, each with a rider that paces its length.
local K = require("kinematics")
local games = require("bench.games")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local DT, TURN = 1 / 60, 60
local Solid, Mover = K.defineTag("solid"), K.defineTag("mover")

--- Platforms are { x, y, w, h, vx, vy } and riders { x, y, w, h, vx }. No platform reaches another.
local function build(count, seed)
  local rand, platforms, riders = scenes.random(seed or 17), {}, {}
  for i = 1, count do
    local x, y = i % 40 * 320, math.floor(i / 40) * 160
    platforms[i] = { x, y, 96, 8, 30 * math.ceil(rand() * 4), rand() < 0.5 and -30 or 30 }
    riders[i] = { x + 42, y - 14, 12, 14, 30 }
  end
  return platforms, riders
end

--- The first of the platforms that turn round on this tick. Every `TURN`-th after it does too.
local function firstToTurn(tick) return tick % TURN + 1 end

local function ours(platforms, riders)
  local world, platformIds, riderIds = K.newWorld(), {}, {}
  local positions, velocities = world:registerComponent(K.PositionDef), world:registerComponent(K.VelocityDef)
  world:registerComponent(K.ShapeAabbDef)
  world:registerComponent(K.GroundedDef)
  world:registerTag(Solid)
  world:registerTag(Mover)
  for i, row in ipairs(platforms) do
    local platform, rider = games.box(row), games.box(riders[i])
    platform[K.VelocityDef], platform[Solid], platform[Mover] = { vx = row[5], vy = row[6] }, true, true
    rider[K.VelocityDef], rider[K.GroundedDef] = { vx = riders[i][5] }, {}
    platformIds[i], riderIds[i] = world:spawn(platform), world:spawn(rider)
  end

  local function logic(tick)
    for i = firstToTurn(tick), #platforms, TURN do
      local vx, vy = velocities:read(platformIds[i])
      velocities:write(platformIds[i], -vx, -vy)
      velocities:write(riderIds[i], -velocities:read(riderIds[i]))
    end
  end

  local ctx = { world = world, dt = DT }
  local system = K.makeKinematicsSystem {
    gravity = 1200,
    terminalVelocity = 900,
    staticTag = Solid,
    moverTag = Mover,
    continuous = true,
  }
  return {
    logic = logic,
    step = function() system.run(ctx) end,
    outcome = function(i) return positions:read(riderIds[i]) end,
  }
end

-- Neither peer has movers. This is the least a game can write for them: it carries, but neither pushes nor crushes.
local function theirs(space, platforms, riders)
  local side, items = peers.walkers(space, {}, riders), {}
  local bodies, walk = side.bodies, side.step
  for i, row in ipairs(platforms) do
    items[i] = peers.addSolid(space, row)
    items[i].vx, items[i].vy, bodies[i].ground = row[5], row[6], items[i]
  end

  function side.logic(tick)
    for i = firstToTurn(tick), #items, TURN do
      local item = items[i]
      item.vx, item.vy, bodies[i].vx = -item.vx, -item.vy, -bodies[i].vx
    end
  end

  function side.step()
    for i = 1, #items do
      local item = items[i]
      space.update(item, item.x + item.vx * DT, item.y + item.vy * DT)
    end
    for i = 1, #bodies do
      local body = bodies[i]
      local ground = body.ground
      if ground then space.updateBody(body, body.x + ground.vx * DT, ground.y - body.h) end
    end
    walk()
  end
  return side
end

local function run(settings)
  local platforms, riders = build(measure.scaled(settings, 1000), settings.seed)
  local peer = theirs(peers.newSpace(settings, 256), platforms, riders)
  return measure.duel(settings, { count = #platforms, ticks = 10 }, ours(platforms, riders), peer)
end

local plot = { step = "Movers with riders" }

---@type bench.Case
return {
  name = "movers",
  title = "1,000 movers",
  trials = {
    { label = "a rider on each", peer = "grid", run = run, plot = plot },
    { label = "a rider on each", peer = "bump.lua", run = run, plot = plot },
  },
}
