--- The game of bench/platformer.lua as it would be written on bump.lua, with the controller and the lifts in Lua.
local DT, GRAVITY, TERMINAL_VELOCITY = 1 / 60, 1200, 900
local TOP_SPEED, ACCELERATION, JUMP_SPEED, JUMP_CUT, GRACE_TICKS = 120, 1200, 360, 0.5, 6

local function actorFilter(_, other) return other.isSolid and "slide" or other.isCoin and "cross" end
local function liftFilter(_, other) return other.kind and "cross" end

--- Running, with coyote time, a jump buffer and short hops, as the stock platformer has them by default.
local function control(player)
  local target, change = player.inputX * TOP_SPEED, ACCELERATION * DT
  player.vx = math.max(player.vx - change, math.min(player.vx + change, target))

  local pressed = player.inputJump and not player.jumpHeld
  player.jumpHeld = player.inputJump
  if (pressed or player.buffer > 0) and (player.ground or player.coyote > 0) then
    player.vy, player.rising, player.coyote, player.buffer = -JUMP_SPEED, true, 0, 0
    return
  end
  player.buffer = pressed and GRACE_TICKS or player.buffer - 1
  player.coyote = player.ground and GRACE_TICKS or player.coyote - 1
  if player.rising and (player.vy >= 0 or not player.inputJump) then
    player.rising = false
    if player.vy < 0 then player.vy = player.vy * JUMP_CUT end
  end
end

--- A lift goes sideways. It shoves the actors in its way, as far as walls allow.
local function moveLift(world, lift)
  local x, _, collisions, count = world:move(lift, lift.x + lift.vx * DT, lift.y, liftFilter)
  lift.x = x
  for k = 1, count do
    local actor = collisions[k].other
    actor.x, actor.y = world:move(actor, lift.vx > 0 and x + lift.w or x - actor.w, actor.y, actorFilter)
  end
end

local function moveActor(world, actor, tick)
  local ground = actor.ground --[[@as any]]
  local carried = ground and ground.isLift and actor.vy >= 0 and ground.vx or 0
  actor.vy = math.min(actor.vy + GRAVITY * DT, TERMINAL_VELOCITY)
  local goalX, goalY = actor.x + (actor.vx + carried) * DT, actor.y + actor.vy * DT
  local x, y, collisions, count = world:move(actor, goalX, goalY, actorFilter)
  actor.x, actor.y, actor.ground, actor.onWall = x, y, false, false
  for k = 1, count do
    local other, normal = collisions[k].other, collisions[k].normal
    if other.isCoin then
      if actor.coin ~= other or actor.coinTick ~= tick - 1 then actor.touches = actor.touches + 1 end
      actor.coin, actor.coinTick = other, tick
    elseif normal.x ~= 0 then
      actor.vx, actor.onWall = 0, true
    else
      actor.vy, actor.ground = 0, normal.y < 0 and other
    end
  end
end

---@param bump table the library
---@param layout bench.Layout with players and solid walkers for actors
---@return bench.Side
return function(bump, layout)
  local world, actors, lifts, now = bump.newWorld(32), {}, {}, 0
  local function add(row, item)
    item.x, item.y, item.w, item.h = row[1], row[2], row[3], row[4]
    return world:add(item, item.x, item.y, item.w, item.h)
  end
  for _, row in ipairs(layout.tiles) do
    add(row, { isSolid = true })
  end
  for i, row in ipairs(layout.actors) do
    local actor = { kind = row.kind, isSolid = row.kind == "solid", heading = row[5], inputX = row[5] > 0 and 1 or -1 }
    actor.vx, actor.vy, actor.coyote, actor.buffer, actor.touches = 0, 0, 0, 0, 0
    actors[i] = add(row, actor)
  end
  for _, row in ipairs(layout.coins) do
    add(row, { isCoin = true })
  end
  for i, row in ipairs(layout.lifts) do
    lifts[i] = add(row, { isSolid = true, isLift = true, vx = row[5] })
  end

  local function logic(tick)
    now = tick
    for i = 1, #actors do
      local actor, phase = actors[i], (tick + i) % 90
      if actor.onWall then
        actor.heading, actor.inputX = -actor.heading, -actor.inputX
      end
      if actor.kind == "player" then
        actor.inputJump = phase < 20
      else
        actor.vx, actor.vy = actor.heading, phase == 0 and actor.ground and -330 or actor.vy
      end
    end
    for i = 1, tick % 60 == 0 and #lifts or 0 do
      lifts[i].vx = -lifts[i].vx
    end
  end

  local function step()
    for i = 1, #lifts do
      moveLift(world, lifts[i])
    end
    for i = 1, #actors do
      if actors[i].kind == "player" then control(actors[i]) end
      moveActor(world, actors[i], now)
    end
  end
  return { logic = logic, step = step, outcome = function(i) return actors[i].x, actors[i].y end }
end
