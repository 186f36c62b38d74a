--- The 3D walker: walking on the x and z axes.
local K = require("kinematics")
local check = require("kinematics.internal.check")
local components = require("kinematics.internal.controllers.components")
local jumping = require("kinematics.internal.controllers.jumping")

local sqrt = math.sqrt -- IEEE 754 fixes its result to the last bit, unlike that of `^`

--- In world units and seconds.
---@class kinematics.WalkerTuning
---@field topSpeed? number
---@field acceleration? number towards the speed that the input asks for
---@field deceleration? number with no input, or from above that speed
---@field airControl? number the share of both that is left in the air
---@field jumpSpeed? number
---@field jumpCut? number the share of upward speed that is kept when jump is let go early
---@field coyoteTime? number how long after leaving the ground a jump is still allowed
---@field jumpBuffer? number how long before landing a press of jump still counts

local SETTINGS = {
  { "topSpeed", 6, check.notNegative },
  { "acceleration", 60, check.notNegative },
  { "deceleration", 60, check.notNegative },
  { "airControl", 1, components.share },
  { "jumpSpeed", 9, check.notNegative },
  { "jumpCut", 0.5, components.share },
  { "coyoteTime", 0.1, check.notNegative },
  { "jumpBuffer", 0.1, check.notNegative },
}
local WalkerDef, RULES = components.defineTuning("kinematics.walker", SETTINGS)

--- The tuning of the body being driven. One table serves them all, so that a tick makes no garbage.
---@type kinematics.WalkerTuning
local tuning = {}

---@param store kinematics.Store
---@param id integer
local function loadTuning(store, id)
  local t = tuning
  t.topSpeed, t.acceleration, t.deceleration, t.airControl, t.jumpSpeed, t.jumpCut, t.coyoteTime, t.jumpBuffer =
    store:read(id)
end

--- Moves the velocity in a straight line towards the one asked for, so that no direction is quicker than another.
---@param vx number
---@param vz number
---@param x number the input
---@param z number
---@param dt number
---@return number vx
---@return number vz
local function walk(vx, vz, x, z, dt)
  local tilt = sqrt(x * x + z * z)
  local scale = tilt > 1 and tuning.topSpeed / tilt or tuning.topSpeed
  local targetX, targetZ = x * scale + 0.0, z * scale + 0.0 -- an input of -0 must give the same bits as 0
  local dx, dz = targetX - vx, targetZ - vz
  local braking = tilt == 0 or dx * targetX + dz * targetZ < 0
  local change, distance = (braking and tuning.deceleration or tuning.acceleration) * dt, sqrt(dx * dx + dz * dz)
  if distance <= change then return targetX, targetZ end
  return vx + dx / distance * change, vz + dz / distance * change
end

---@type kinematics.internal.Drive
local function drive(stores, id, state, grounded, dt)
  local x, held, down, z = stores.input:read(id)
  local vx, vy, vz = stores.velocity:read(id)
  if jumping.dropThrough(stores, id, down) then
    jumping.forget(state, held)
    grounded = false
  end
  vx, vz = walk(vx, vz, x, z, grounded and dt or dt * tuning.airControl)
  stores.velocity:write(id, vx, jumping.update(state, tuning, held, grounded, vy, dt), vz)
end

---@type kinematics.internal.Controller
return {
  name = "walker",
  settings = SETTINGS,
  rules = RULES,
  tuningDef = WalkerDef,
  velocityDef = K.Velocity3DDef,
  groundedDef = K.Grounded3Def,
  loadTuning = loadTuning,
  drive = drive,
}
