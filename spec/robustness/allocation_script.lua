--- Uses every feature of the engine, for allocation_host.c. A call that runs out of memory must say so, leave the
--- world as it was, and work when it is made again.
-- luacheck: std lua54
local attempt = ...

local world, hasHashed, isOffCourse, invariants

local function recover(problem, hash)
  if not tostring(problem):find("not enough memory") then error("another error: " .. tostring(problem), 3) end
  if hash and world:hash() ~= hash then error("the call failed, and yet it changed the world", 3) end
  if hasHashed then invariants.check(world, require("spec.support.random").new(1)) end
end

--- Makes a call that is all or nothing.
local function call(callee, ...)
  local hash = hasHashed and world:hash()
  local refused, ok, result = attempt(callee, ...)
  if ok then return result end
  assert(refused, result)
  recover(result, hash)
  return (callee(...))
end

--- Makes a call that may get part of the way, as a step does.
local function advance(callee, ...)
  local refused, ok, problem = attempt(callee, ...)
  if ok then return end
  assert(refused, problem)
  recover(problem)
  isOffCourse = true
  callee(...)
end

local function send(subject, method, ...) return (call(subject[method], subject, ...)) end

local library = assert(package.searchpath("kinematics.core", package.cpath))
package.loaded["kinematics.core"] = call(assert(package.loadlib(library, "luaopen_kinematics_core")))
local K = require("kinematics")
local kit = require("spec.robustness.kit")
invariants = require("spec.robustness.invariants")

-- Definitions, entities and fields
world = call(K.newWorld)
send(world, "hash")
hasHashed = true
for _, def in ipairs(kit.definitions) do
  call(kit.register, world, def)
end
call(K.defineComponent, "note", { "a", { "text", "string", "default" } })
call(K.defineTag, "mark")

local hero
for _, parts in ipairs(kit.level()) do
  hero = send(world, "spawn", parts)
end
local core = require("kinematics.core")
call(core.entityCacheOf, world)
call(core.cacheEntity, world, hero, "cached")
local items, solids = world:getStore(kit.Item), world:getTag(kit.Solid)
local loose = send(world, "createEntity")
send(items, "set", loose, { label = "loose", extra = { 1, 2 } })
send(items, "write", loose, 2, 3, true, hero, "written", { a = "b" })
send(world:getTag(kit.Coin), "add", loose)
local view = send(items, "get", hero)
call(function() view.label = "through a view" end)
call(tostring, view)
send(items, "set", loose, view)

local prefab = send(world, "newPrefab", { [kit.Item] = { label = "from a prefab", extra = {} }, [kit.Coin] = true })
send(world, "destroyEntity", send(prefab, "spawn", 1, 2))

-- Loops and queries
local query = send(send(world, "query", kit.Item), "without", kit.Solid)
for _, subject in ipairs { items, solids, query } do
  call(function()
    for _ in subject:each() do
      subject:count()
    end
  end)
end
send(query, "ids")
send(query, "readColumn", kit.Item, "label")
send(query, "writeColumn", kit.Item, "extra", { "first", { "second" } })

-- The index, and enough solids for it to grow
local index, index3 = send(world, "getIndex", kit.Solid), send(world, "getIndex3", kit.Solid)
local start = send(world, "snapshot")
for number = 1, 20 do
  send(world, "spawn", kit.box(number % 8 * 0.7, 5 + number * 0.1, number % 3 * 9 + 0.5, 0.5, kit.Solid))
end
-- Grit underfoot is too much for a body to remember, and dust far apart makes the index enlarge its cells.
for number = 1, 40 do
  world:spawn(kit.box(-2 + number / 1000, -0.1, 0.1, 0.1, kit.Solid, kit.Block))
  world:spawn(kit.box(number * 30, 30, 0.01, 0.01, kit.Solid))
end
local box = { center = { x = 0, y = 3, z = 0 }, half = { x = 1, y = 1, z = 1 } }
local found = #send(index, "query", -50, -50, 100, 100) + #send(index3, "query", box, nil, 50)
local hit = send(index, "cast", 0, -3, 1, 1, 0, 9) + send(index3, "cast", box, { x = 0, y = -9, z = 0 })
found = found + #send(index, "castAll", -9, -0.2, 1, 1, 40, 0, { ignore = { 1, 2 } })
send(index, "fits", 0, -3, 1, 1)
send(index3, "fits", box)
call(K.aabb3VsAabb3Swept, box, box.half, box)

-- Systems: with the index, and then with each form of closure
local answers, asked = { solids, world:query(kit.Solid):ids(), { [1] = true, [2] = true } }, 0
local function broadphase()
  asked = asked + 1
  return answers[asked % 4] or solids:each()
end
local function handler(_, body) items:set(body, { label = "touched" }) end

local ctx = { world = world, dt = 1 / 20 }
for _, systems in ipairs { kit.newSystems(), call(kit.newSystems, broadphase, handler) } do
  for _ = 1, 3 do
    for _, system in ipairs(systems) do
      advance(system.run, ctx)
    end
  end
  send(world, "destroyEntity", loose)
  send(world:getTag(kit.Coin), "add", 2)
end
-- Moves outside the tick: through sensors, and into a row of crates that carries another. The entity has moved by the
-- time that its hits are made into tables.
local walkers, out = kit.newSystems(), {}
local pusher = send(world, "spawn", kit.box(19.9, 0.5, 1, 1))
advance(walkers[1].move, ctx, hero, 9, 1, { filter = function() return "cross" end, out = out })
advance(walkers[1].move, ctx, pusher, 3, 0, { out = out })
advance(walkers[3].move, ctx, pusher, 3, 0, 0)

local scheduler = call(K.newScheduler)
scheduler:add(kit.newSystems()[1])
advance(scheduler.run, scheduler, ctx)

-- Grids, edited both in place and while a snapshot shares them
local flat, deep = kit.addGrids(function(options) return send(world, "spawnGrid", options) end, send)
local undug = send(world, "snapshot")
for _, grid in ipairs { flat, deep } do
  send(solids, "add", grid.id)
  send(send(world, "getGrid", grid.id), "getKind", 2)
end
send(flat, "set", 135, 0, 1)
send(deep, "set", 0, 0, 0, 0)
send(deep, "fill", 1, 0, 0, 39, 2, 1, 3)
found = found + #send(flat, "read", 0, 0, 20, 4) + #send(index, "castAll", -9, -0.2, 0, 1, 99, 0)
for _, system in ipairs(walkers) do
  advance(system.run, ctx)
end
send(world, "restore", undug)

-- Meshes and slide mode. They go again at the end, since the other modes would refuse them.
local unmeshed = send(world, "snapshot")
local stairs = call(K.newMesh, require("spec.slide.shapes").stairs(3, 0.2, 0.5))
local meshId = send(world, "spawnMesh", stairs, 0, 0.1, 0)
send(solids, "add", meshId)
found = found + #send(send(world, "getMesh", meshId), "read")
local ray = { center = { x = 1, y = 9, z = 0 }, half = { x = 0, y = 0, z = 0 } }
found = found + #send(send(world, "getIndex3", kit.Solid), "castAll", ray, { x = 0, y = -20, z = 0 })
local sliding = { slide = true, gravity = 30, terminalVelocity = 50, staticTag = kit.Solid, dynamicTag = kit.Walker }
advance(call(K.makeKinematics3DSystem, sliding).run, ctx)
send(world, "deserialize", send(world, "serialize"))
send(world, "restore", unmeshed)

-- Snapshots and saves
local later, save = send(world, "snapshot"), send(world, "serialize")
send(world, "restore", start)
send(index, "query", 0, 0, 1, 1)
send(world, "restore", later)
send(index, "query", 0, 0, 1, 1)
world = kit.newWorld()
send(world, "deserialize", save)

local outcome = ("%s %d %d"):format(send(world, "hash"), found, hit)
return not isOffCourse and outcome or nil
