--- Gives the solids of a level their bodies in a scene: as walls, movers, belts, ice or crates.
local K = require("kinematics")
local paths = require("kinematics.internal.level.paths")
local scenePaths = require("kinematics.internal.engine.paths")
local tables = require("kinematics.internal.tables")
local tags = require("kinematics.internal.scene.space").tags
local terrain = require("kinematics.internal.level.terrain")
local traits = require("kinematics.internal.level.traits")

local solids = {}

---@param scene kinematics.Scene
---@param id integer
---@param solid kinematics.LevelBox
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

--- A crate is a body that others stand on and push.
---@param scene kinematics.Scene
---@param id integer
local function addCrate(scene, id)
  local world = scene.world
  world:getStore(scene.defs.velocity):set(id, {})
  world:getStore(scene.defs.grounded):set(id, {})
  world:getStore(K.BodyDef):set(id, { pushable = true, carries = true })
  world:getTag(tags.body):add(id)
end

--- The component is registered on demand, so that a scene without surfaces writes the saves that it always did.
---@param world kinematics.World
---@param id integer
---@param surface kinematics.LevelSurface
local function addSurface(world, id, surface)
  if not world:hasStore(K.SurfaceDef) then world:registerComponent(K.SurfaceDef) end
  world:getStore(K.SurfaceDef):set(id, surface)
end

--- A grid in which nothing is solid lacks the tag, so that bodies need not look at it.
---@param world kinematics.World
---@param given kinematics.LevelGrid
---@return kinematics.Grid
local function spawnGrid(world, given)
  local kinds = {}
  for number, kind in ipairs(given.kinds) do
    kinds[number] = tables.copy(kind, { surface = kind.solid ~= false and traits.surfaceOf(kind) or nil })
    kinds[number].class, kinds[number].properties = nil, nil
  end
  local shape = { x = given.x, y = given.y, z = given.z, w = given.w, h = given.h, d = given.d }
  local grid = world:spawnGrid(tables.copy(shape, { cellSize = given.cellSize, kinds = kinds }))
  if given.d then
    grid:load(0, 0, 0, given.w, given.h, given.d, given.cells)
  else
    grid:load(0, 0, given.w, given.h, given.cells)
  end
  if terrain.isSolid(given) then world:getTag(tags.solid):add(grid.id) end
  return grid
end

--- Fills `scene.grids`, and the solids, meshes and grids of `scene.entities`.
---@param scene kinematics.Scene
---@param spawn fun(box: kinematics.LevelBox): integer
function solids.add(scene, spawn)
  local world = scene.world
  local blocking, oneWays, slopes =
    world:getTag(tags.solid), world:getTag(K.OneWayTag), world:getStore(scene.defs.slope)
  local function add(id, solid)
    blocking:add(id)
    if solid.oneWay then oneWays:add(id) end
    if solid.slope then slopes:set(id, solid.slope) end
    if solid.move then addMover(scene, id, solid, solid.move) end
    if traits.isCrate(solid) then addCrate(scene, id) end
    local surface = traits.surfaceOf(solid)
    if surface then addSurface(world, id, surface) end
    return id
  end
  for index, solid in ipairs(scene.level.solids) do
    scene.entities.solids[index] = add(spawn(solid), solid)
  end
  for index, mesh in ipairs(scene.level.meshes or {}) do
    local shape = K.newMesh { vertices = mesh.vertices, triangles = mesh.triangles }
    scene.entities.meshes[index] = add(world:spawnMesh(shape), mesh)
  end
  for index, grid in ipairs(scene.level.grids or {}) do
    scene.grids[index] = spawnGrid(world, grid)
    scene.entities.grids[index] = scene.grids[index].id
  end
end

return solids
