--- Fills a scene's world with the entities of its level.
local K = require("kinematics")
local check = require("kinematics.internal.check")
local decimal = require("kinematics.internal.text.decimal")
local origins = require("kinematics.internal.scene.origins")
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")
local solids = require("kinematics.internal.scene.solids")
local space = require("kinematics.internal.scene.space")
local terrain = require("kinematics.internal.level.terrain")

local populate = {}

local tags = space.tags

--- In tiles: how far the player is moved to get clear of a solid, since a start placed by hand is seldom exact.
local START_SLACK, START_STEPS = 1 / 4, 16
--- In tiles.
local REACH = 1 / 1024

---@param scene kinematics.Scene
local function register(scene)
  local world, defs = scene.world, scene.defs
  -- stylua: ignore
  local components = {
    defs.position, defs.velocity, defs.shape, defs.grounded, defs.slope, defs.route, defs.status,
    K.BodyDef, K.ContactsDef, K.FilterDef,
  }
  for _, def in ipairs(components) do
    world:registerComponent(def)
  end
  for _, name in ipairs(space.tagNames) do
    world:registerTag(tags[name])
  end
  world:registerTag(K.OneWayTag)
end

--- A function that makes an entity from a box. It reuses its tables, as a large map has a great many boxes.
---@param scene kinematics.Scene
---@return fun(box: kinematics.LevelBox): integer
local function boxSpawner(scene)
  local position, shape = {}, {}
  local parts = { [scene.defs.position] = position, [scene.defs.shape] = shape }
  return function(box)
    position.x, position.y, position.z = box.x, box.y, box.z
    shape.w, shape.h, shape.d = box.w, box.h, box.d
    return scene.world:spawn(parts)
  end
end

---@param level kinematics.Level
---@return string
local function describeLayers(level)
  local layers = {}
  for index, layer in ipairs(level.layers) do
    layers[index] = ('"%s" (%s, %d)'):format(layer.name, layer.kind, layer.count)
  end
  if #layers == 0 then return "" end
  local advice = level.format == "text" and "" or "; choose among them with the solid option of Level.load"
  return ". Its layers are " .. table.concat(layers, ", ") .. advice
end

--- A copy of `box` with each side moved out by `margin`.
---@param box kinematics.LevelBox
---@param margin number
---@return kinematics.LevelBox
local function grown(box, margin)
  local w, h = box.w + 2 * margin, box.h + 2 * margin
  if box.d then return { x = box.x, y = box.y, z = box.z, w = w, h = h, d = box.d + 2 * margin } end
  return { x = box.x - margin, y = box.y - margin, w = w, h = h }
end

--- The box in which the player touches an object. Touching is overlapping, which a body can never do to a line on the
--- floor or to a hazard that is also solid, so those reach out a little.
---@param scene kinematics.Scene
---@param object kinematics.LevelObject
---@param role kinematics.internal.Role
---@return kinematics.LevelBox
local function reachOf(scene, object, role)
  local thickness = math.min(object.w, object.h, object.d or math.huge)
  local buried = role == "hazard" and not space[scene.dimensions].fits(scene.world, grown(object, -thickness * 3 / 8))
  return (thickness == 0 or buried) and grown(object, scene.level.tileSize * REACH) or object
end

--- An object that is one solid, and plays no role, is that solid's entity. So it goes where a crate or a lift goes.
---@param scene kinematics.Scene
---@return kinematics.LevelObject? start the first one
local function addObjects(scene)
  local spawn, roleOf, start = boxSpawner(scene), roles.among(scene.level.objects), nil
  local partsOf = origins.partsOf(scene.level)
  for index, object in ipairs(scene.level.objects) do
    local role, parts = roleOf(object), partsOf[index]
    local shared = not role and parts and #parts == 1 and scene.entities.solids[parts[1]]
    local id = shared or spawn(role and role ~= "start" and reachOf(scene, object, role) or object)
    if role == "start" then
      start = start or object
    elseif role then
      scene.world:getTag(tags[role]):add(id)
    end
    scene.entities.objects[index] = id
  end
  return start
end

--- The player's box, with its feet at the middle of the start's bottom edge.
---@param scene kinematics.Scene
---@param start kinematics.LevelBox
---@return kinematics.LevelBox
local function standingAt(scene, start)
  local w, h, d = scene.controller.width, scene.controller.height, scene.controller.depth
  if d then return { x = start.x, y = start.y - start.h / 2 + h / 2, z = start.z, w = w, h = h, d = d } end
  return { x = start.x + (start.w - w) / 2, y = start.y + start.h - h, w = w, h = h }
end

--- Moves `box` the least way up or sideways that frees it.
---@param scene kinematics.Scene
---@param box kinematics.LevelBox
---@return boolean free
local function makeRoom(scene, box)
  local here = space[scene.dimensions]
  local ways = { { "y", here.up }, { "x", -1 }, { "x", 1 } }
  if box.z then
    ways[4], ways[5] = { "z", -1 }, { "z", 1 }
  end
  -- Among meshes the player is a capsule, whose box takes more room on a slope than it does.
  for step = 0, terrain.hasMeshes(scene.level) and 2 * START_STEPS or START_STEPS do
    for _, way in ipairs(ways) do
      local axis, from = way[1], box[way[1]]
      box[axis] = from + way[2] * step / START_STEPS * START_SLACK * scene.level.tileSize
      if here.fits(scene.world, box) then return true end
      box[axis] = from
    end
  end
  return false
end

---@param where string
---@param scene kinematics.Scene
---@param start? kinematics.LevelObject
local function addPlayer(where, scene, start)
  if not start then
    local advice = scene.level.format == "text" and "mark it with P" or 'add an object whose class or name is "start"'
    return check.fail(where, "the level has no start; %s, or name one with the start option of Level.load", advice)
  end

  local box = standingAt(scene, start)
  if not makeRoom(scene, box) then
    local size = decimal.format(box.d and "%g x %g x %g" or "%g x %g", box.w, box.h, box.d)
    local format = "the start at %s is inside a solid: the player, %s with its feet on the start's bottom edge, %s"
    check.fail(where, format, refusal.place(start), size, "does not fit there")
  end

  local world, defs = scene.world, scene.defs
  scene.player = boxSpawner(scene)(box)
  for _, def in ipairs { defs.velocity, defs.grounded, defs.status, K.BodyDef, K.ContactsDef } do
    world:getStore(def):set(scene.player, {})
  end
  world:getTag(tags.body):add(scene.player)
  world:getTag(tags.player):add(scene.player)
  if terrain.hasMeshes(scene.level) then world:registerTag(K.CapsuleTag):add(scene.player) end
end

--- Registers what a scene needs, and sets its `entities` and `player`.
---@param where string
---@param scene kinematics.Scene
function populate.world(where, scene)
  local level = scene.level
  if not terrain.hasSolids(level) then check.fail(where, "nothing in the level is solid%s", describeLayers(level)) end
  register(scene)
  solids.add(scene, boxSpawner(scene))
  addPlayer(where, scene, addObjects(scene))
end

return populate
