--- Gives the solids of a level their bodies in a scene: as walls, movers, belts, ice or crates.
local K = require("kinematics")
local paths = require("kinematics.internal.level.paths")
local scenePaths = require("kinematics.internal.engine.paths")
local tags = require("kinematics.internal.scene.space").tags

local solids = {}

---@param scene kinematics.Scene
---@param id integer
---@param solid kinematics.LevelSolid
---@param move kinematics.LevelMove
local function addMover(scene, id, solid, move)
  local world, defs = scene.world, scene.defs
  if move.points then
    local places = {}
    for index, stop in ipairs(paths.stops(move)) do
      places[index] = { x = solid.x + stop.x, y = solid.y + stop.y, z = solid.z and solid.z + stop.z }
    end
    scenePaths.add(world, id, places, { speed = move.speed, loop = move.loop, wait = move.wait })
  else
    local route = { speed = move.speed, byX = move.x, byY = move.y, byZ = move.z }
    route.fromX, route.fromY, route.fromZ = solid.x, solid.y, solid.z
    world:getStore(defs.route):set(id, route)
  end
  world:getStore(defs.velocity):set(id, {})
  world:getTag(tags.mover):add(id)
end

--- Fills `scene.entities.solids`.
---@param scene kinematics.Scene
---@param spawn fun(box: kinematics.LevelBox): integer
function solids.add(scene, spawn)
  local world = scene.world
  local blocking, oneWays, slopes =
    world:getTag(tags.solid), world:getTag(K.OneWayTag), world:getStore(scene.defs.slope)
  for index, solid in ipairs(scene.level.solids) do
    local id = spawn(solid)
    blocking:add(id)
    if solid.oneWay then oneWays:add(id) end
    if solid.slope then slopes:set(id, solid.slope) end
    if solid.move then addMover(scene, id, solid, solid.move) end
    scene.entities.solids[index] = id
  end
end

return solids
