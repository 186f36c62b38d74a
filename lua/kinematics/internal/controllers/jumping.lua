--- The vertical half of both controllers: coyote time, the jump buffer, short hops and dropping through.
--- Speeds here are upward, whichever way the world's y points.
local jumping = {}

--- Six steps of 1/60 leave a last bit of 0.1, which must not buy a seventh tick.
local ROUNDING = 1e-9

---@param timer number
---@param dt number
---@return number
local function countDown(timer, dt)
  timer = timer - dt
  return timer > ROUNDING and timer or 0
end
jumping.countDown = countDown

--- Forgets every jump that was wanted, allowed or under way. The button is still followed, so that one which was held
--- all along is not taken for a press later.
---@param state kinematics.ControllerState
---@param held boolean
function jumping.forget(state, held)
  state.jumped, state.jumpHeld, state.rising = false, held, false
  state.coyote, state.buffer, state.wall, state.steerLock = 0, 0, 0, 0
end

--- Hands the `down` input on to the kinematics system.
---@param stores kinematics.internal.ControllerStores
---@param id integer
---@param down boolean
---@return boolean dropping the body is leaving a one-way solid, and so must not jump off it
function jumping.dropThrough(stores, id, down)
  local gravityScale, stepScale, bounce, dropThrough = stores.body:read(id)
  if dropThrough == nil then return false end
  if dropThrough ~= down then stores.body:write(id, gravityScale, stepScale, bounce, down) end
  if not down then return false end
  local _, _, _, ground = stores.contacts:read(id)
  return ground ~= nil and stores.oneWay:has(ground)
end

--- Starts a jump, cuts one short, or lets the timers run.
---@param state kinematics.ControllerState
---@param tuning kinematics.WalkerTuning
---@param held boolean the jump input
---@param supported boolean there is something to jump from
---@param up number
---@param dt number
---@return number up
function jumping.update(state, tuning, held, supported, up, dt)
  local pressed = held and not state.jumpHeld
  state.jumpHeld = held
  -- A jump must not slow a body that a spring has thrown.
  state.jumped = (pressed or state.buffer > 0) and (supported or state.coyote > 0) and up < tuning.jumpSpeed
  if state.jumped then
    state.rising, state.coyote, state.buffer = true, 0, 0
    return tuning.jumpSpeed
  end

  state.buffer = pressed and tuning.jumpBuffer or countDown(state.buffer, dt)
  if supported then
    state.coyote = tuning.coyoteTime
  elseif up > 0 and state.wall == 0 then
    state.coyote = 0 -- thrown off the ground, rather than walked off it
  else
    state.coyote = countDown(state.coyote, dt)
  end

  if state.rising and (up <= 0 or not held) then
    state.rising = false
    if up > 0 then return up * tuning.jumpCut end
  end
  return up
end

return jumping
