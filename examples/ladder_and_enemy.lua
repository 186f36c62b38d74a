-- A scene with two things that the stock controller knows nothing of, both added through `setup`.
-- They keep their state in components, so snapshots, recordings and the solver work on them too.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")

local MAP = [[
.....................
....H.....e.......G..
....H################
....H################
....H################
.P..H################
#####################
]]
local level = assert(Level.parse(MAP, { legend = { H = "ladder", e = "enemy" } }))

local Ladder = K.defineTag("ladder")
local Patrol = K.defineComponent("patrol", { "left", "right", "speed" })
local CLIMB_SPEED = 60

--- While the player climbs, the stock controller is suspended and gravity is off.
local function addLadders(scene)
  local world, player = scene.world, scene.player
  local ladders = world:registerTag(Ladder)
  for id in scene:each("ladder") do
    ladders:add(id)
  end
  local function view(def) return world:getStore(def):get(player) end
  local position, shape, velocity = view(K.PositionDef), view(K.ShapeAabbDef), view(K.VelocityDef)
  local state, body, rungs = view(Controllers.StateDef), view(K.BodyDef), {}

  local function climb(ctx)
    local input = ctx.input
    local atLadder = #world:getIndex(Ladder):query(position.x, position.y, shape.w, shape.h, rungs) > 0
    local jumpsOff = state.suspended and input.jump and not state.jumpHeld
    if jumpsOff then state.coyote = ctx.dt end -- lets the controller jump from mid-air on this tick

    state.suspended = atLadder and not jumpsOff and (state.suspended or input.up and not state.rising)
    body.gravityScale = state.suspended and 0 or 1
    if state.suspended then
      velocity.vx = input.x * CLIMB_SPEED
      velocity.vy = input.up and -CLIMB_SPEED or input.down and CLIMB_SPEED or 0
    end
  end
  scene.scheduler:add { name = "ladders", runBefore = { "controller" }, run = climb }
end

--- An enemy is a body like the player, and a hazard like a spike.
local function addEnemies(scene)
  local world = scene.world
  local patrols = world:registerComponent(Patrol)
  for id, object in scene:each("enemy") do
    patrols:set(id, { left = object.x - 32, right = object.x + 32, speed = 30 })
    world:getStore(K.VelocityDef):set(id, {})
    world:getStore(K.GroundedDef):set(id, {})
    world:getTag(scene.tags.hazard):add(id)
  end

  local enemies = world:query(Patrol, K.PositionDef, K.VelocityDef)
  local function turnAtEnds()
    for _, patrol, position, velocity in enemies:each() do
      local beyond = patrol.speed > 0 and position.x >= patrol.right or patrol.speed < 0 and position.x <= patrol.left
      if beyond then patrol.speed = -patrol.speed end
      velocity.vx = patrol.speed
    end
  end
  scene.scheduler:add { name = "patrols", runBefore = { "kinematics" }, run = turnAtEnds }
end

local function newScene()
  return Scene.new(level, {
    inputs = { up = { false, true } },
    setup = function(scene)
      addLadders(scene)
      addEnemies(scene)
    end,
  })
end

--- Each move is a number of ticks and the input to hold for them.
local function try(label, moves)
  local scene = newScene()
  for _, move in ipairs(moves) do
    for _ = 1, move[1] do
      scene:step(move[2])
    end
  end
  local x, y = scene.world:getStore(K.PositionDef):read(scene.player)
  print(("%s: %s at %.0f, %.0f"):format(label, scene:getStatus(), x, y))
end

local walk, climb, leap = { x = 1 }, { x = 1, up = true }, { x = 1, jump = true }
try("jumping at the cliff", { { 30, walk }, { 60, leap } })
try("climbing, then walking on", { { 30, walk }, { 70, climb }, { 150, walk } })
try("climbing, then jumping the enemy", { { 30, walk }, { 70, climb }, { 22, walk }, { 30, leap }, { 100, walk } })
