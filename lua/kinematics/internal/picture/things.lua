--- What a picture shows: the boxes of a level or of a world, each with the part that it plays.
local K = require("kinematics")
local cells = require("kinematics.internal.picture.cells")
local core = require("kinematics.core")
local paths = require("kinematics.internal.level.paths")
local roles = require("kinematics.internal.level.roles")
local space = require("kinematics.internal.scene.space")
local tables = require("kinematics.internal.tables")
local terrain = require("kinematics.internal.level.terrain")

local things = {}

---@alias kinematics.internal.Kind kinematics.internal.Role|"collected"|"object"|"gone"|kinematics.internal.Physical
---@alias kinematics.internal.Physical "solid"|"one-way"|"mover"|"body"|"player"

---@class kinematics.internal.Contact
---@field side "ground"|"wall"|"ceiling"
---@field id? integer what was touched
---@field x number the normal
---@field y number
---@field z number

---@class kinematics.internal.Thing: kinematics.LevelBox
---@field kind kinematics.internal.Kind
---@field id? integer
---@field tick? integer in a trace, from when it is so
---@field step? kinematics.Vector3 in a trace, how far it goes on each later tick
---@field period? integer in a trace, it goes on as it did this many ticks before
---@field label? string
---@field slope? table
---@field mesh? kinematics.Mesh|kinematics.LevelMesh
---@field capsule? boolean
---@field oneWay? boolean
---@field travel? { from: kinematics.Point, stops: kinematics.Point[] } a mover's start, and its stops from there
---@field points? kinematics.Point[]
---@field closed? boolean the last of the points leads back to the first
---@field amongSolids? boolean an object that is drawn as a solid already
---@field block? string which cells of a grid it stands for
---@field tile? number the width of one such cell
---@field vx? number
---@field vy? number
---@field vz? number
---@field contacts? kinematics.internal.Contact[] bodies only
---@field crushed? boolean

--- Adds what only the level knows of a thing.
---@param thing kinematics.internal.Thing
---@param object kinematics.LevelObject
local function describe(thing, object)
  local label = object.name ~= "" and object.name or object.class
  thing.label, thing.amongSolids = label ~= "" and label or nil, object.solid
  if object.x == thing.x and object.y == thing.y then
    thing.points, thing.closed = object.points, object.closed
  end
end

---@param solid kinematics.LevelSolid|kinematics.LevelMesh
---@return { from: kinematics.Point, stops: kinematics.Point[] }?
local function travelOf(solid)
  if not solid.move then return nil end
  local stops = paths.stops(solid.move)
  local start = table.remove(stops, 1)
  if solid.move.loop then stops[#stops + 1] = start end
  return { from = solid, stops = stops }
end

---@param level kinematics.Level
---@return kinematics.internal.Thing[]
function things.ofLevel(level)
  local list, roleOf = {}, roles.among(level.objects)
  local function add(kind, box)
    list[#list + 1] = { kind = kind, x = box.x, y = box.y, z = box.z, w = box.w, h = box.h, d = box.d }
    return list[#list]
  end
  for _, solid in ipairs(terrain.solids(level)) do
    local thing = add(solid.move and "mover" or solid.oneWay and "one-way" or "solid", solid)
    thing.slope, thing.oneWay, thing.travel = solid.slope, solid.oneWay, travelOf(solid)
  end
  for _, mesh in ipairs(level.meshes or {}) do
    local thing = add(mesh.move and "mover" or mesh.oneWay and "one-way" or "solid", mesh)
    thing.mesh, thing.oneWay, thing.travel = mesh, mesh.oneWay, travelOf(mesh)
  end
  for _, object in ipairs(level.objects) do
    describe(add(roleOf(object) or "object", object), object)
  end
  return list
end

local NOTHING = { has = function() return false end, read = function() end, get = function() end }

--- The store of a component or tag, or a stand-in that is empty when the world has not registered it.
---@param world kinematics.World
---@param def kinematics.Definition
---@return any
local function storeOf(world, def)
  if not world:hasStore(def) then return NOTHING end
  return core.describe(def) == "tag" and world:getTag(def) or world:getStore(def)
end

--- 3 for a world whose shapes are all 3D, and else 2.
---@param world kinematics.World
---@return 2|3
local function dimensionsOf(world)
  local flat, deep = storeOf(world, K.ShapeAabbDef), storeOf(world, K.ShapeAabb3Def)
  return deep ~= NOTHING and (flat == NOTHING or (flat:count() == 0 and deep:count() > 0)) and 3 or 2
end

--- Reads the entities of a world as things.
---@class kinematics.internal.Reader
---@field dimensions 2|3
---@field stores table<string, any>
---@field world kinematics.World
---@field private defs table<string, kinematics.Definition>
---@field private objects table<integer, kinematics.LevelObject> by entity
---@field private paths table<integer, table> the travel of the level's movers that follow paths, by entity
---@field private roleOf fun(object: kinematics.LevelObject): kinematics.internal.Role?
local Reader = {}
Reader.__index = Reader

---@param world kinematics.World
---@param options kinematics.WorldViewOptions
---@param scene? kinematics.Scene
---@return kinematics.internal.Reader
function things.newReader(world, options, scene)
  local dimensions = scene and scene.dimensions or options.dimensions or dimensionsOf(world)
  local defs = tables.copy(space[dimensions].defs, space.tags)
  defs.contacts, defs.oneWay, defs.capsule = K.ContactsDef, K.OneWayTag, K.CapsuleTag
  defs.position, defs.velocity = options.positionDef or defs.position, options.velocityDef or defs.velocity
  defs.solid = options.staticTag or defs.solid

  local objects = {}
  for index, id in ipairs(scene and scene.entities.objects or {}) do
    objects[id] = scene and scene.level.objects[index]
  end
  local reader = { world = world, dimensions = dimensions, defs = defs, objects = objects, stores = {} }
  reader.paths = {}
  for _, list in ipairs { "solids", "meshes" } do
    for index, solid in ipairs(scene and scene.level[list] or {}) do
      if scene and solid.move and solid.move.points then reader.paths[scene.entities[list][index]] = travelOf(solid) end
    end
  end
  reader.roleOf = roles.among(scene and scene.level.objects or {})
  setmetatable(reader, Reader):findStores()
  return reader
end

--- Looks for the stores that the world did not have before.
---@return boolean found any
function Reader:findStores()
  local found = false
  for name, def in pairs(self.defs) do
    if (self.stores[name] or NOTHING) == NOTHING then
      self.stores[name] = storeOf(self.world, def)
      found = found or self.stores[name] ~= NOTHING
    end
  end
  return found
end

--- The entities that have a position, a shape and the named component or tag; nil if one is not registered.
---@param name string
---@return kinematics.Query?
---@return kinematics.Definition
function Reader:query(name)
  local stores, defs = self.stores, self.defs
  if stores[name] == NOTHING or stores.position == NOTHING or stores.shape == NOTHING then return nil, defs[name] end
  return self.world:query(defs[name], defs.position, defs.shape), defs[name]
end

---@param name string
---@return integer[]
function Reader:ids(name)
  local query = self:query(name)
  return query and query:ids() or {}
end

---@param id integer
---@return boolean
function Reader:has(id) return self.stores.position:has(id) and self.stores.shape:has(id) end

--- Differs from the last when a component or tag has gained or lost members.
---@return string
function Reader:census()
  local counts = {}
  for _, store in pairs(self.stores) do
    counts[#counts + 1] = store ~= NOTHING and store:count() or 0
  end
  return table.concat(counts, " ")
end

local TAGGED = { "player", "hazard", "goal", "pickup", "collected" }

--- Without a tag that says what is solid, everything is that is not a body.
---@param id integer
---@return kinematics.internal.Kind
function Reader:kindOf(id)
  local stores = self.stores
  for _, name in ipairs(TAGGED) do
    if stores[name]:has(id) then return name end
  end
  local moves, solid = stores.velocity:has(id), stores.solid:has(id)
  if moves and (stores.grounded:has(id) or stores.body:has(id) or (self.dimensions == 3 and not solid)) then
    return "body"
  elseif solid or stores.solid == NOTHING then
    return moves and "mover" or stores.oneWay:has(id) and "one-way" or "solid"
  end
  return self.objects[id] and self.roleOf(self.objects[id]) == "start" and "start" or "object"
end

---@param id integer
---@return kinematics.internal.Contact[] contacts
---@return boolean crushed
function Reader:contactsOf(id)
  local list, touched = {}, self.stores.contacts:get(id)
  for _, side in ipairs(touched and { "ground", "wall", "ceiling" } or {}) do
    if touched[side] then
      local x, y, z = touched[side .. "Nx"], touched[side .. "Ny"], touched[side .. "Nz"]
      list[#list + 1] = { side = side, id = touched[side], x = x, y = y, z = z }
    end
  end
  if self.stores.grounded:read(id) and not (touched and touched.ground) then
    table.insert(list, 1, { side = "ground", x = 0, y = space[self.dimensions].up, z = 0 })
  end
  return list, touched and touched.crushed or false
end

local SLOPE_FIELDS = {
  [2] = { "topLeft", "topRight", "bottomLeft", "bottomRight" },
  [3] = { "axis", "topMin", "topMax", "bottomMin", "bottomMax" },
}

---@param id integer
---@return kinematics.internal.Thing
function Reader:read(id)
  local stores, deep = self.stores, self.dimensions == 3
  local position, object = stores.position:get(id), self.objects[id]
  local w, h, d = stores.shape:read(id)
  local thing = { kind = self:kindOf(id), id = id, x = position.x, y = position.y, w = w, h = h }
  if deep then
    thing.z, thing.d = position.z, d
    thing.mesh, thing.capsule = self.world:getMesh(id), stores.capsule:has(id) or nil
  end
  if object then describe(thing, object) end
  thing.oneWay = stores.oneWay:has(id) or nil

  local slope = stores.slope:get(id)
  for _, field in ipairs(slope and SLOPE_FIELDS[self.dimensions] or {}) do
    thing.slope = thing.slope or {}
    thing.slope[field] = slope[field]
  end
  local route = stores.route:get(id)
  thing.travel = route
      and {
        from = { x = route.fromX, y = route.fromY, z = route.fromZ },
        stops = { { x = route.byX, y = route.byY, z = route.byZ } },
      }
    or self.paths[id]

  local velocity = stores.velocity:get(id)
  if velocity and (stores.grounded:has(id) or thing.kind == "body" or thing.kind == "player") then
    thing.vx, thing.vy, thing.vz = velocity.vx, velocity.vy, deep and velocity.vz or nil
    thing.contacts, thing.crushed = self:contactsOf(id)
  end
  return thing
end

--- The entity's grid, if that is what to draw of it. One that is a body moves as a whole box, and is drawn as one.
---@param thing kinematics.internal.Thing
---@return kinematics.Grid?
function Reader:gridOf(thing)
  local grid = not thing.contacts and self.world:getGrid(thing.id)
  return grid and select("#", grid:size()) == self.dimensions and grid or nil
end

local AXES = { [2] = { x = "w", y = "h" }, [3] = { x = "w", y = "h", z = "d" } }

-- Reused, as the debug view goes through all of a world's boxes on every frame.
local everyId, places, sizes, outside = {}, {}, {}, {}

--- The entities whose boxes reach into an extent. Whole columns are many times quicker to read than each entity.
---@private
---@param extent kinematics.internal.Extent
---@return integer[]
function Reader:idsWithin(extent)
  local query, found, before = self:query("shape"), {}, space[self.dimensions].before
  if not query then return found end
  local _, count = query:ids(everyId)
  for index = 1, count do
    outside[index] = false
  end
  for axis, size in pairs(AXES[self.dimensions]) do
    local low, high = extent.low[axis], extent.high[axis]
    query:readColumn(self.defs.position, axis, places)
    query:readColumn(self.defs.shape, size, sizes)
    for index = 1, count do
      local from = places[index] - sizes[index] * before
      if from > high or from + sizes[index] < low then outside[index] = true end
    end
  end
  for index = 1, count do
    if not outside[index] then found[#found + 1] = everyId[index] end
  end
  return found
end

--- All that there is to draw of the world. The pictures and the debug view both get it from here.
---@param extent? kinematics.internal.Extent leaves out what lies wholly outside it
---@param cellExtent? kinematics.internal.Extent the same for the cells of grids alone
---@return kinematics.internal.Thing[]
function Reader:all(extent, cellExtent)
  local list = {}
  for _, id in ipairs(extent and self:idsWithin(extent) or self:ids("shape")) do
    local thing = self:read(id)
    local grid = self:gridOf(thing)
    if grid then
      cells.add(list, thing, grid, cellExtent or extent)
    else
      list[#list + 1] = thing
    end
  end
  return list
end

return things
