-- A whole controller written in Lua: running, a double jump and a dash. It takes the stock one's place in a scene.
-- A controller is any system that writes the velocity before the kinematics system runs. This one keeps all that it
-- remembers in a component, so snapshots, recordings and the solver work on it as they do on the stock one.
local K = require("kinematics")
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")

local level = assert(Level.parse([[
.....................
.....................
.....................
.....................
.P.................G.
####............#####
]]))

local RUN_SPEED, ACCELERATION, JUMP_SPEED = 120, 1200, 330
local DASH_SPEED, DASH_TICKS = 360, 12

local Acrobat = K.defineComponent("acrobat", {
  { "facing", "number", 1 },
  { "jumpHeld", "boolean", false },
  { "jumpsLeft", "integer", 0 },
  { "canDash", "boolean", false },
  { "dashTicks", "integer", 0 },
})

local function approach(value, target, step) return math.max(value - step, math.min(value + step, target)) end

local function control(ctx)
  local world, player, input = ctx.world, ctx.scene.player, ctx.input
  local acrobat, velocity = world:getStore(Acrobat):get(player), world:getStore(K.VelocityDef):get(player)
  local pressedJump = input.jump and not acrobat.jumpHeld
  acrobat.jumpHeld = input.jump

  if world:getStore(K.GroundedDef):read(player) then
    acrobat.jumpsLeft, acrobat.canDash = 2, true
  end
  if input.dash and acrobat.canDash then
    acrobat.canDash, acrobat.dashTicks = false, DASH_TICKS
  end

  local dashing = acrobat.dashTicks > 0
  world:getStore(K.BodyDef):get(player).gravityScale = dashing and 0 or 1
  if dashing then
    acrobat.dashTicks = acrobat.dashTicks - 1
    velocity.vx, velocity.vy = acrobat.facing * DASH_SPEED, 0
    return
  end

  if input.x ~= 0 then acrobat.facing = input.x end
  velocity.vx = approach(velocity.vx, input.x * RUN_SPEED, ACCELERATION * ctx.dt)
  if pressedJump and acrobat.jumpsLeft > 0 then
    acrobat.jumpsLeft, velocity.vy = acrobat.jumpsLeft - 1, -JUMP_SPEED
  end
end

--- Runs to the right, and presses a button on each tick that `presses` names.
local function try(label, presses)
  local scene = Scene.new(level, {
    controller = { run = control },
    inputs = { x = { 0, -1, 1 }, jump = { false, true }, dash = { false, true } },
    setup = function(scene) scene.world:registerComponent(Acrobat):set(scene.player, {}) end,
  })
  local tick = 0
  repeat
    tick = tick + 1
  until scene:step { x = 1, jump = presses[tick] == "jump", dash = presses[tick] == "dash" } ~= "playing"
  print(("%s: %s on tick %d"):format(label, scene:getStatus(), tick))
end

try("one jump", { [22] = "jump" })
try("two jumps", { [22] = "jump", [50] = "jump" })
try("two jumps and a dash", { [22] = "jump", [50] = "jump", [70] = "dash" })
