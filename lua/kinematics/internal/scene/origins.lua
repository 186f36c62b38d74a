--- Leads from the entities of a scene back to what its level says of them.
local check = require("kinematics.internal.check")
local terrain = require("kinematics.internal.level.terrain")

local origins = {}

--- In cells. A box that ends this near the edge of a cell does not reach into the next.
local ROUNDING = 1e-9

--- Places in the level's lists, by entity.
---@class kinematics.internal.Origins
---@field solids table<integer, integer>
---@field objects table<integer, integer>
---@field grids table<integer, integer>
---@field meshes table<integer, integer>
---@field parts table<integer, integer[]> the places of an object's solids, by its own place

--- Few games ask, so these are made on first use.
---@type table<kinematics.Scene, kinematics.internal.Origins>
local known = setmetatable({}, { __mode = "k" })

--- For each object that has solids, their places in `level.solids`.
---@param level kinematics.Level
---@return table<integer, integer[]>
function origins.partsOf(level)
  local parts = {}
  for index, solid in ipairs(level.solids) do
    if solid.object then
      parts[solid.object] = parts[solid.object] or {}
      table.insert(parts[solid.object], index)
    end
  end
  return parts
end

---@param scene kinematics.Scene
---@return kinematics.internal.Origins
local function originsOf(scene)
  if known[scene] then return known[scene] end
  local found = { parts = origins.partsOf(scene.level) }
  for _, list in ipairs { "solids", "objects", "grids", "meshes" } do
    local places = {}
    found[list] = places
    for index, id in ipairs(scene.entities[list]) do
      places[id] = index
    end
  end
  known[scene] = found
  return found
end

--- The grid of a hit, and its cell there.
---@param scene kinematics.Scene
---@param hit table
---@return any? grid nil when the hit was on no grid
local function gridOf(scene, hit) return hit.cx and scene.world:getGrid(hit.solid or hit.id) end

---@param scene kinematics.Scene
---@param id? integer|table
---@param kind? integer
---@return kinematics.LevelSolid|kinematics.LevelMesh|kinematics.LevelKind|kinematics.LevelObject|nil
function origins.identify(scene, id, kind)
  if type(id) == "table" then
    local grid = gridOf(scene, id)
    kind = grid and (id.cz and grid:get(id.cx, id.cy, id.cz) or grid:get(id.cx, id.cy))
    id = id.solid or id.id
  end
  local found, level = originsOf(scene), scene.level
  if found.meshes[id] then return level.meshes[found.meshes[id]] end
  if not found.grids[id] then return level.solids[found.solids[id]] or level.objects[found.objects[id]] end
  if not kind then
    check.fail("scene:identify", "the entity is a grid, so give the cell's kind too, such as a contact's groundKind")
  end
  return level.grids[found.grids[id]].kinds[kind]
end

--- Without the option `classes` no solid names its object, but one that has the object's very box is plainly its own.
---@param level kinematics.Level
---@param object kinematics.LevelObject
---@return integer[]
local function findByBox(level, object)
  for index, solid in ipairs(level.solids) do
    local same = solid.x == object.x and solid.y == object.y and solid.z == object.z
    if same and solid.w == object.w and solid.h == object.h and solid.d == object.d then return { index } end
  end
  check.fail("scene:remove", "the level does not say which solids are this object's; load it with classes = true")
  return {}
end

--- Empties the cells that an object was made of. A script may have moved it off its grid, so they are kept within.
---@param scene kinematics.Scene
---@param object kinematics.LevelObject
local function clearCells(scene, object)
  local shape, grid = scene.level.grids[object.grid], scene.world:getGrid(scene.entities.grids[object.grid])
  local function range(axis, extent)
    local size = terrain.cellOf(shape)[extent]
    local low = (object[axis] - (object.d and object[extent] / 2 or 0) - shape[axis]) / size
    local first = math.max(0, math.min(math.floor(low + ROUNDING), shape[extent] - 1))
    local after = math.min(math.ceil(low + object[extent] / size - ROUNDING), shape[extent])
    return first, math.max(1, after - first)
  end
  if not grid then return end
  local x, w = range("x", "w")
  local y, h = range("y", "h")
  if not object.d then return grid:fill(x, y, w, h, 0) end
  local z, d = range("z", "d")
  grid:fill(x, y, z, w, h, d, 0)
end

---@param scene kinematics.Scene
---@param id integer
local function destroy(scene, id)
  if scene.world:isAlive(id) then scene.world:destroyEntity(id) end
end

---@param scene kinematics.Scene
---@param id integer|table
function origins.remove(scene, id)
  if type(id) == "table" then
    local grid = gridOf(scene, id)
    if grid and id.cz then return grid:set(id.cx, id.cy, id.cz, 0) end
    if grid then return grid:set(id.cx, id.cy, 0) end
    id = id.solid or id.id
  end
  local found, level = originsOf(scene), scene.level
  if found.grids[id] then check.fail("scene:remove", "the entity is a whole grid; give a hit, to empty its cell") end
  local place = found.objects[id] or (found.solids[id] and level.solids[found.solids[id]].object)
  if not place then return destroy(scene, id) end

  local object, parts = level.objects[place], found.parts[place]
  if not parts and object.solid and not object.grid then parts = findByBox(level, object) end
  if object.grid and scene.world:isAlive(scene.entities.objects[place]) then clearCells(scene, object) end
  for _, index in ipairs(parts or {}) do
    destroy(scene, scene.entities.solids[index])
  end
  destroy(scene, scene.entities.objects[place])
end

return origins
