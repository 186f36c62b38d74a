--- A platformer on kinematics, built from a layout. Its step is the library's systems: the stock controller if there
--- are players, continuous movement, and a trigger if there are coins. Every actor reports its contacts.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local games = require("bench.games")

local Solid, Mover, Actor, Coin = K.defineTag("solid"), K.defineTag("mover"), K.defineTag("actor"), K.defineTag("coin")

local control = Controllers.makePlatformerSystem()
local physics = K.makeKinematicsSystem {
  continuous = true,
  gravity = 1200,
  terminalVelocity = 900,
  staticTag = Solid,
  moverTag = Mover,
}
local pickups = K.makeTriggerSystem { a = Actor, b = Coin, onEnter = function(ctx) ctx.touches = ctx.touches + 1 end }

local function newWorld()
  local world = K.newWorld()
  for _, def in ipairs { K.PositionDef, K.ShapeAabbDef, K.VelocityDef, K.GroundedDef, K.ContactsDef } do
    world:registerComponent(def)
  end
  for _, tag in ipairs { Solid, Mover, Actor, Coin } do
    world:registerTag(tag)
  end
  return world
end

local function spawn(world, row, parts)
  for def, values in pairs(games.box(row)) do
    parts[def] = values
  end
  return world:spawn(parts)
end

local function addActor(world, row)
  local parts = { [K.VelocityDef] = {}, [K.GroundedDef] = {}, [K.ContactsDef] = {}, [Actor] = true }
  parts[Solid] = row.kind == "solid"
  local id = spawn(world, row, parts)
  local actor = { id = id, kind = row.kind, heading = row[5], contacts = world:getStore(K.ContactsDef):get(id) }
  if row.kind == "player" then
    actor.input = Controllers.addPlatformer(world, id)
    actor.input.x = row[5] > 0 and 1 or -1
  end
  return actor
end

---@param layout bench.Layout
---@return bench.Side|{ world: kinematics.World }
return function(layout)
  local world, actors, lifts, hasPlayers = newWorld(), {}, {}, false
  local velocities, grounded = world:getStore(K.VelocityDef), world:getStore(K.GroundedDef)
  for _, row in ipairs(layout.tiles or {}) do
    spawn(world, row, { [Solid] = true })
  end
  for i, row in ipairs(layout.actors) do
    actors[i], hasPlayers = addActor(world, row), hasPlayers or row.kind == "player"
  end
  for _, row in ipairs(layout.coins or {}) do
    spawn(world, row, { [Coin] = true })
  end
  for i, row in ipairs(layout.lifts or {}) do
    lifts[i] = spawn(world, row, { [Solid] = true, [Mover] = true, [K.VelocityDef] = { vx = row[5], vy = row[6] } })
  end

  local function steer(actor, phase)
    local turns, input = actor.kind ~= "leaning" and actor.contacts.onWall, actor.input
    if input then
      if turns then input.x = -input.x end
      input.jump = phase < 20
    elseif actor.kind ~= "idle" then
      if turns then actor.heading = -actor.heading end
      local _, vy = velocities:read(actor.id)
      velocities:write(actor.id, actor.heading, phase == 0 and grounded:read(actor.id) and -330 or vy)
    end
  end

  local function logic(tick)
    for i = 1, #actors do
      steer(actors[i], (tick + i) % 90)
    end
    for i = 1, tick % 60 == 0 and #lifts or 0 do
      local vx, vy = velocities:read(lifts[i])
      velocities:write(lifts[i], -vx, -vy)
    end
  end

  local ctx, hasCoins = { world = world, dt = 1 / 60, touches = 0 }, layout.coins ~= nil
  local function step()
    if hasPlayers then control.run(ctx) end
    physics.run(ctx)
    if hasCoins then pickups.run(ctx) end
  end

  local function outcome(i) return world:getStore(K.PositionDef):read(actors[i].id) end
  return { logic = logic, step = step, outcome = outcome, world = world }
end
