--- The 2D platformer: running, and sliding down and jumping off walls.
local K = require("kinematics")
local check = require("kinematics.internal.check")
local components = require("kinematics.internal.controllers.components")
local jumping = require("kinematics.internal.controllers.jumping")

--- In pixels and seconds.
---@class kinematics.PlatformerTuning: kinematics.WalkerTuning
---@field wallSlide? boolean pushing against a wall slows a fall
---@field wallSlideSpeed? number
---@field wallJump? boolean
---@field wallJumpSpeed? number away from the wall
---@field wallJumpTime? number how long steering is ignored after a wall jump

local SETTINGS = {
  { "topSpeed", 120, check.notNegative },
  { "acceleration", 1200, check.notNegative },
  { "deceleration", 1200, check.notNegative },
  { "airControl", 1, components.share },
  { "jumpSpeed", 360, check.notNegative },
  { "jumpCut", 0.5, components.share },
  { "coyoteTime", 0.1, check.notNegative },
  { "jumpBuffer", 0.1, check.notNegative },
  { "wallSlide", false, check.boolean },
  { "wallSlideSpeed", 60, check.notNegative },
  { "wallJump", false, check.boolean },
  { "wallJumpSpeed", 120, check.notNegative },
  { "wallJumpTime", 0.15, check.notNegative },
}
local PlatformerDef, RULES = components.defineTuning("kinematics.platformer", SETTINGS)

--- The tuning of the body being driven. One table serves them all, so that a tick makes no garbage.
---@type kinematics.PlatformerTuning
local tuning = {}

---@param store kinematics.Store
---@param id integer
local function loadTuning(store, id)
  local t = tuning
  -- stylua: ignore
  t.topSpeed, t.acceleration, t.deceleration, t.airControl, t.jumpSpeed, t.jumpCut, t.coyoteTime, t.jumpBuffer,
    t.wallSlide, t.wallSlideSpeed, t.wallJump, t.wallJumpSpeed, t.wallJumpTime = store:read(id)
end

---@param vx number
---@param x number the input
---@param dt number
---@return number vx
local function run(vx, x, dt)
  local target = (x > 1 and 1 or x < -1 and -1 or x) * tuning.topSpeed
  local braking = target == 0 or (target > 0 and vx > target) or (target < 0 and vx < target)
  local change = (braking and tuning.deceleration or tuning.acceleration) * dt
  if vx + change < target then return vx + change end
  if vx - change > target then return vx - change end
  return target + 0.0 -- an input of -0 must give the same bits as 0
end

--- The way that leads off the wall which the body pushed against in its last tick, or 0.
---@param contacts kinematics.Store
---@param id integer
---@return number
local function wallSide(contacts, id)
  local onWall, _, _, _, _, _, _, _, _, normalX = contacts:read(id)
  if not onWall or normalX == 0 then return 0 end
  return normalX > 0 and 1 or -1
end

---@type kinematics.internal.Drive
local function drive(stores, id, state, grounded, dt)
  local x, held, down = stores.input:read(id)
  local vx, vy = stores.velocity:read(id)
  if jumping.dropThrough(stores, id, down) then
    jumping.forget(state, held)
    grounded = false
  end

  local side = not grounded and (tuning.wallSlide or tuning.wallJump) and wallSide(stores.contacts, id) or 0
  -- A jump just after leaving a ledge is still a jump from that ledge, even beside a wall.
  local onWall = tuning.wallJump and side ~= 0 and (state.wall ~= 0 or state.coyote == 0) or false
  if onWall then state.wall = side end
  if grounded then
    state.wall, state.steerLock = 0, 0
  end

  if state.steerLock > 0 then
    state.steerLock = jumping.countDown(state.steerLock, dt)
  else
    vx = run(vx, x, grounded and dt or dt * tuning.airControl)
  end

  vy = 0 - jumping.update(state, tuning, held, grounded or onWall, 0 - vy, dt)
  if state.jumped and state.wall ~= 0 then
    vx, state.steerLock = state.wall * tuning.wallJumpSpeed, tuning.wallJumpTime
  elseif tuning.wallSlide and side * x < 0 and vy > tuning.wallSlideSpeed then
    vy = tuning.wallSlideSpeed
  end
  if state.coyote == 0 then state.wall = 0 end
  stores.velocity:write(id, vx, vy)
end

---@type kinematics.internal.Controller
return {
  name = "platformer",
  settings = SETTINGS,
  rules = RULES,
  tuningDef = PlatformerDef,
  velocityDef = K.VelocityDef,
  groundedDef = K.GroundedDef,
  loadTuning = loadTuning,
  drive = drive,
}
