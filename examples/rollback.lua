-- Rollback netcode: two peers hear of each other's inputs late. Each guesses, and when a guess was wrong it restores a
-- snapshot and plays the ticks since then again. Both end in the very same state.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")

local Solid = K.defineTag("solid")
local TICKS, LATENCY = 300, 7
local IDLE = { x = 0, jump = false }

local function newGame()
  local world = K.newWorld()
  world:registerComponent(K.PositionDef)
  world:registerComponent(K.ShapeAabbDef)
  world:registerTag(Solid)
  local function addSolid(x, y, w, h)
    return world:spawn { [K.PositionDef] = { x = x, y = y }, [K.ShapeAabbDef] = { w = w, h = h }, [Solid] = true }
  end
  addSolid(-1000, 0, 2000, 16)

  -- The players are solid too, so a wrong guess about one can misplace the other.
  local players = { addSolid(-40, -14, 12, 14), addSolid(40, -14, 12, 14) }
  for _, id in ipairs(players) do
    Controllers.addPlatformer(world, id)
  end

  local scheduler, ctx = K.newScheduler(), { world = world, dt = 1 / 60 }
  scheduler:add(Controllers.makePlatformerSystem())
  scheduler:add(K.makeKinematicsSystem { continuous = true, gravity = 1200, terminalVelocity = 900, staticTag = Solid })

  return world,
    function(inputs)
      for seat, id in ipairs(players) do
        world:getStore(Controllers.InputDef):set(id, inputs[seat])
      end
      scheduler:run(ctx)
    end
end

--- What the person in each seat holds down.
local function inputOf(seat, tick)
  local towards = seat == 1 and 1 or -1
  return { x = tick % (70 + 20 * seat) < 55 and towards or -towards, jump = tick % (37 * seat + 8) < 12 }
end

local function newPeer(seat)
  local world, step = newGame()
  local peer = { world = world, rollbacks = 0 }
  local before, used, heard, latest, now = {}, {}, {}, IDLE, 0

  local function play(tick)
    before[tick] = world:snapshot()
    used[tick] = heard[tick] or latest -- the guess: the other still holds what they held last
    step { [seat] = inputOf(seat, tick), [3 - seat] = used[tick] }
  end

  function peer.advance()
    now = now + 1
    play(now)
  end

  function peer.receive(tick, input)
    heard[tick], latest = input, input
    if used[tick].x ~= input.x or used[tick].jump ~= input.jump then
      peer.rollbacks = peer.rollbacks + 1
      world:restore(before[tick])
      for again = tick, now do
        play(again)
      end
    end
    before[tick], used[tick], heard[tick] = nil, nil, nil -- this tick is settled
  end

  return peer
end

local peers, disagreed = { newPeer(1), newPeer(2) }, 0
for tick = 1, TICKS + LATENCY do
  for seat, peer in ipairs(peers) do
    if tick <= TICKS then peer.advance() end
    if tick > LATENCY then peer.receive(tick - LATENCY, inputOf(3 - seat, tick - LATENCY)) end
  end
  if peers[1].world:hash() ~= peers[2].world:hash() then disagreed = disagreed + 1 end
end

print(("the peers rolled back %d and %d times"):format(peers[1].rollbacks, peers[2].rollbacks))
print(("their worlds differed on %d of %d ticks"):format(disagreed, TICKS))
for seat, peer in ipairs(peers) do
  print(("peer %d ends with hash %s"):format(seat, peer.world:hash()))
end
