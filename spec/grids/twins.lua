--- Two worlds with the same terrain: one has a grid, and the other a solid for each cell. Every call goes to both.
local K = require("kinematics")

local Twins = {}
Twins.__index = Twins

Twins.Solid, Twins.Dynamic, Twins.Mover = K.defineTag("solid"), K.defineTag("dynamic"), K.defineTag("mover")
Twins.Terrain = K.defineTag("terrain")

local AXES, SIZES = { "x", "y", "z" }, { "w", "h", "d" }

Twins.defs = {
  [2] = { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, K.SlopeDef },
  [3] = { K.Position3DDef, K.Velocity3DDef, K.ShapeAabb3Def, K.Grounded3Def, K.Slope3Def },
}

function Twins.newWorld(dimensions)
  local world, defs = K.newWorld(), Twins.defs[dimensions]
  local side = { world = world, ctx = { world = world, dt = 1 / 64 } }
  for number, name in ipairs { "positions", "velocities", "shapes", "grounded", "slopes" } do
    side[name] = world:registerComponent(defs[number])
  end
  side.filters, side.surfaces = world:registerComponent(K.FilterDef), world:registerComponent(K.SurfaceDef)
  side.contacts, side.bodies = world:registerComponent(K.ContactsDef), world:registerComponent(K.BodyDef)
  side.oneWays, side.solids = world:registerTag(K.OneWayTag), world:registerTag(Twins.Solid)
  side.dynamics, side.movers = world:registerTag(Twins.Dynamic), world:registerTag(Twins.Mover)
  world:registerTag(K.CapsuleTag)
  side.terrain = world:registerTag(Twins.Terrain)
  function side.index(tag) return dimensions == 2 and world:getIndex(tag) or world:getIndex3(tag) end
  return side
end

--- `options` are those of `world:spawnGrid`, with a number for `cellSize`.
function Twins.new(options)
  local dimensions = options.d and 3 or 2
  local self = setmetatable({ options = options, dimensions = dimensions, kindOf = {}, cellOf = {}, ids = {} }, Twins)
  self.gridded, self.spawned = Twins.newWorld(dimensions), Twins.newWorld(dimensions)
  self.sides = { self.gridded, self.spawned }
  self.grid = self.gridded.world:spawnGrid(options)
  self.gridded.solids:add(self.grid.id)
  self.gridded.terrain:add(self.grid.id)

  -- Each cell keeps one entity, so that ids are in the order of the cells. The gridded world uses up the same ids.
  for number = 0, options.w * options.h * (options.d or 1) - 1 do
    local id = self.spawned.world:createEntity()
    if number > 0 then self.gridded.world:createEntity() end
    local row = math.floor(number / options.w)
    self.ids[number + 1], self.kindOf[id] = id, 0
    self.cellOf[id] = { number % options.w, row % options.h, options.d and math.floor(row / options.h) }
  end
  return self
end

local function setOrDelete(store, id, values)
  if values then return store:set(id, values) end
  store:delete(id)
end

local function spawnCell(self, id, kind)
  local side, size, position, shape = self.spawned, self.options.cellSize, {}, {}
  local corner = { self.gridded.positions:read(self.grid.id) }
  for axis = 1, self.dimensions do
    local name, length = AXES[axis], SIZES[axis]
    local offset = kind[name] or 0
    shape[length] = kind[length] or size - offset
    if self.dimensions == 3 then corner[axis] = corner[axis] - self.options[length] * size / 2 end
    position[name] = corner[axis] + self.cellOf[id][axis] * size + offset
    if self.dimensions == 3 then position[name] = position[name] + shape[length] / 2 end
  end
  side.slopes:delete(id)
  side.positions:set(id, position)
  side.shapes:set(id, shape)
  setOrDelete(side.slopes, id, kind.slope)
  setOrDelete(side.surfaces, id, kind.surface)
  setOrDelete(side.filters, id, kind.category and { category = kind.category })
  side.oneWays[kind.oneWay and "add" or "delete"](side.oneWays, id)
end

local function describe(self, kind) return self.options.kinds and self.options.kinds[kind] or {} end

--- Sets a cell, which is `{ cx, cy, cz }`. Call `finishEdits` after the last one.
function Twins:set(cell, kind)
  local options = self.options
  local id = self.ids[1 + cell[1] + options.w * (cell[2] + options.h * (cell[3] or 0))]
  if self.dimensions == 2 then
    self.grid:set(cell[1], cell[2], kind)
  else
    self.grid:set(cell[1], cell[2], cell[3], kind)
  end
  self.kindOf[id] = kind
  spawnCell(self, id, describe(self, kind))
  self.spawned.terrain[kind == 0 and "delete" or "add"](self.spawned.terrain, id)
end

--- Tags the solid cells anew, so that they come in their own order. The grid takes the same place among other solids.
function Twins:finishEdits()
  local solids = self.spawned.solids
  for _, id in ipairs(self.ids) do
    solids:delete(id)
    if self.kindOf[id] ~= 0 and describe(self, self.kindOf[id]).solid ~= false then solids:add(id) end
  end
  self.gridded.solids:delete(self.grid.id)
  self.gridded.solids:add(self.grid.id)
end

--- Makes the terrain a mover with this velocity.
function Twins:launch(velocity)
  self.gridded.velocities:set(self.grid.id, velocity)
  self.gridded.movers:add(self.grid.id)
  for _, id in ipairs(self.ids) do
    if not self.spawned.positions:has(id) then spawnCell(self, id, {}) end
    self.spawned.velocities:set(id, velocity)
    self.spawned.movers:add(id)
  end
end

--- Spawns an entity, which gets the same id in both worlds.
function Twins:spawn(parts)
  self.gridded.world:spawn(parts)
  return self.spawned.world:spawn(parts)
end

--- What the gridded world should say where the other names this entity: an id, and if it is a cell, that and its kind.
function Twins:translate(id)
  if not self.cellOf[id] then return id, {}, 0 end
  return self.grid.id, self.cellOf[id], self.kindOf[id]
end

return Twins
