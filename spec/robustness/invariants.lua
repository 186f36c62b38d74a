--- What must hold of any world, whatever was done to it. It is checked through the public API, but for turning off
--- coasting.
local K = require("kinematics")
local core = require("kinematics.core")
local collect = require("spec.support.collect")
local kit = require("spec.robustness.kit")
local that = require("spec.support.expect").that

local invariants = {}

local systems = kit.newSystems()

--- The hash, or nil for a world that holds something other than plain data.
function invariants.hashOf(world)
  local ok, hash = pcall(world.hash, world)
  if not ok and not hash:find("is not plain data") then error(hash, 0) end
  return ok and hash or nil
end

local function checkFields(def, view, ...)
  for number, name in ipairs(kit.fields[def]) do
    local value = select(number, ...)
    if name ~= "extra" then
      that(view[name] == value, "a view and read disagree about %s.%s", def.name, name)
      that(type(value) ~= "number" or value - value == 0, "%s.%s is not finite", def.name, name)
      that(not name:find("^[whd]$") or value >= 0, "%s.%s is negative", def.name, name)
      that(name ~= "label" or value == nil or type(value) == "string", "a string field holds a %s", type(value))
    end
  end
end

local function checkStore(world, def, store)
  local seen, count = {}, 0
  for id, view in store:each() do
    that(not seen[id], "%s lists %.0f twice", def.name, id)
    that(world:isAlive(id) and store:has(id), "%s lists %.0f, which is dead or no member", def.name, id)
    seen[id], count = true, count + 1
    if view then checkFields(def, view, store:read(id)) end
  end
  that(store:count() == count, "%s counts %d members and lists %d", def.name, store:count(), count)
end

local function checkQuery(world, stores, first, second, without)
  local expected = {}
  for id in stores[first]:each() do
    if stores[second]:has(id) and not stores[without]:has(id) then expected[#expected + 1] = id end
  end
  local query = world:query(first, second):without(without)
  that(query:count() == #expected, "a query counts %d, not %d", query:count(), #expected)
  local listed, looped = query:ids(), collect(query:each())
  for number = 1, #expected + 1 do
    that(listed[number] == expected[number] and looped[number] == expected[number], "a query lists other entities")
  end
end

--- 1 when a box surely reaches into the cube, -1 when it surely does not, and 0 when rounding decides.
local function relation(cube, position, shape, dimensions)
  local result = 1
  for axis = 1, dimensions do
    local size = shape[axis]
    local low = dimensions == 2 and position[axis] or position[axis] - size / 2
    local depth = math.min(low + size - cube.low[axis], cube.low[axis] + cube.size - low)
    local slack = 1e-6 + 1e-14 * math.abs(low) + 1e-14 * size
    if depth < -slack then return -1 end
    if depth <= slack or slack == math.huge then result = 0 end
  end
  return result
end

local function checkIndex(world, stores, tag, dimensions, random)
  local positions = stores[dimensions == 2 and K.PositionDef or K.Position3DDef]
  local shapes = stores[dimensions == 2 and K.ShapeAabbDef or K.ShapeAabb3Def]
  if not (positions and shapes and stores[tag]) then return end
  local size = random:pick { 1, 5, 20, 1000 }
  local x, y, z = random:number(-size - 5, 5), random:number(-size - 5, 5), random:number(-size, 0)
  local half = size / 2
  local found = dimensions == 2 and world:getIndex(tag):query(x, y, size, size)
    or world:getIndex3(tag):query {
      center = { x = x + half, y = y + half, z = z + half },
      half = { x = half, y = half, z = half },
    }

  local cube, matched = { low = { x, y, z }, size = size }, 0
  for id in stores[tag]:each() do
    local isBox = positions:has(id) and shapes:has(id)
    local expected = isBox and relation(cube, { positions:read(id) }, { shapes:read(id) }, dimensions) or -1
    if expected == 1 and world:getGrid(id) then expected = 0 end -- Its cells may be empty there.
    local isFound = found[matched + 1] == id
    that(expected ~= (isFound and -1 or 1), "the %dD index is wrong about entity %.0f", dimensions, id)
    matched = matched + (isFound and 1 or 0)
  end
  that(matched == #found, "the %dD index gives strangers, or another order", dimensions)
end

--- A loaded world has none of the original's caches, so a stale one shows as a difference after a tick. It also
--- goes by the full rules alone, so a wrong short cut shows too.
local function checkAgainstCopy(world, registered)
  local hash = invariants.hashOf(world)
  if not hash then return end
  local copy, before = kit.newWorld(registered), world:snapshot()
  copy:deserialize(world:serialize())
  core.allowCoasting(copy, false)
  that(copy:hash() == hash, "a save loads with another hash")
  for _, system in ipairs(systems) do
    local ran = pcall(system.run, { world = world, dt = 1 / 60 })
    local copyRan = pcall(system.run, { world = copy, dt = 1 / 60 })
    that(
      ran == copyRan and world:hash() == copy:hash(),
      "%s treats a world and its loaded copy differently",
      system.name
    )
  end
  world:restore(before)
  that(world:hash() == hash, "a restore does not give the hash back")
end

--- Raises unless the world is sound, and leaves it as it was.
function invariants.check(world, random)
  world:isAlive(1) -- raises for one that has been finalized
  local registered, stores = {}, {}
  for _, def in ipairs(kit.definitions) do
    local isRegistered, store = pcall(kit.store, world, def)
    if isRegistered then
      registered[#registered + 1], stores[def] = def, store
      checkStore(world, def, store)
    end
  end
  if #registered > 0 then
    checkQuery(world, stores, random:pick(registered), random:pick(registered), random:pick(registered))
  end
  for dimensions = 2, 3 do
    checkIndex(world, stores, kit.Solid, dimensions, random)
    checkIndex(world, stores, random:pick(kit.tags), dimensions, random)
  end
  checkAgainstCopy(world, registered)
end

return invariants
