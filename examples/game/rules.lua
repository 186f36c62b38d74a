-- What this game adds to a scene. All that changes in play is in components and tags, which is all the solver asks.
local K = require("kinematics")

local Keys = K.defineComponent("keys", { { "held", "integer", 0 } })
local Patrol = K.defineComponent("patrol", { "left", "right", "speed" })

local PATROL_REACH, PATROL_SPEED = 48, 40

--- A key opens the door when the player brings it there.
local function addDoor(scene)
  local world, player = scene.world, scene.player
  local solids, collected = world:getTag(scene.tags.solid), world:getTag(scene.tags.collected)
  local key, door = scene:each("key")(), {}
  for id in scene:each("door") do
    door[id] = true
    solids:add(id)
  end

  world:registerComponent(Keys):set(player, {})
  local keys, contacts = world:getStore(Keys):get(player), world:getStore(K.ContactsDef):get(player)
  local function unlock()
    if collected:has(key) then
      world:destroyEntity(key)
      keys.held = keys.held + 1
    end
    if keys.held == 0 or not door[contacts.wall] then return end
    keys.held = keys.held - 1
    for id in scene:each("door") do
      world:destroyEntity(id)
    end
  end
  scene.scheduler:add { name = "door", run = unlock }
end

--- An enemy walks to and fro, and kills at a touch.
local function addEnemies(scene)
  local world = scene.world
  local patrols = world:registerComponent(Patrol)
  for id, object in scene:each("enemy") do
    patrols:set(id, { left = object.x - PATROL_REACH, right = object.x + PATROL_REACH, speed = PATROL_SPEED })
    world:getStore(K.VelocityDef):set(id, {})
    world:getStore(K.GroundedDef):set(id, {})
    world:getTag(scene.tags.hazard):add(id)
  end

  local enemies = world:query(Patrol, K.PositionDef, K.VelocityDef)
  local function walk()
    for _, patrol, position, velocity in enemies:each() do
      if position.x >= patrol.right then patrol.speed = -PATROL_SPEED end
      if position.x <= patrol.left then patrol.speed = PATROL_SPEED end
      velocity.vx = patrol.speed
    end
  end
  scene.scheduler:add { name = "enemies", runBefore = { "kinematics" }, run = walk }
end

return function(scene)
  if scene:each("door")() then addDoor(scene) end
  if scene:each("enemy")() then addEnemies(scene) end
end
