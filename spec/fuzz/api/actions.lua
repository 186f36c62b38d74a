--- What the API fuzzer does. Each action takes the fuzzer and a site: a world, and handles that were taken from it.
local K = require("kinematics")
local core = require("kinematics.core")
local grids = require("spec.fuzz.api.grids")
local meshes = require("spec.fuzz.api.meshes")
local invariants = require("spec.robustness.invariants")
local kit = require("spec.robustness.kit")
local memory = require("spec.support.memory")
local stages = require("spec.fuzz.api.stages")
local values = require("spec.fuzz.api.values")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local number, id = values.number, values.id

local actions = {}

local function action(weight, run)
  for _ = 1, weight do
    actions[#actions + 1] = run
  end
end

local function anyOf(fuzzer, site, definitions)
  local def = fuzzer.random:pick(definitions)
  return site.stores[def], def, kit.fields[def]
end

local function outList(fuzzer) return fuzzer.random:pick { {}, { 1, 2, 3, 4, 5, 6, 7, 8, 9 } } end

local function get(view, key) return view[key] end
local function set(view, key, value) view[key] = value end

-- Entities and stores

action(
  10,
  function(fuzzer, site) fuzzer:keep(site, "id", fuzzer:send(site, site.world, "spawn", values.parts(fuzzer, site))) end
)
action(1, function(fuzzer, site) fuzzer:keep(site, "id", fuzzer:send(site, site.world, "createEntity")) end)
action(1, function(fuzzer, site)
  fuzzer:call(site, core.entityCacheOf, site.world)
  fuzzer:call(site, core.cacheEntity, site.world, id(fuzzer, site), true)
end)
action(2, function(fuzzer, site)
  fuzzer:keep(site, "prefab", fuzzer:send(site, site.world, "newPrefab", values.parts(fuzzer, site)))
  local place = { number(fuzzer, -9, 9), number(fuzzer, -9, 9), number(fuzzer, -9, 9) }
  local prefab, count = fuzzer:recall(site, "prefab"), fuzzer.random:pick { 0, 2, 3 }
  fuzzer:keep(site, "id", fuzzer:send(site, prefab, "spawn", unpack(place, 1, count)))
end)
action(
  5,
  function(fuzzer, site)
    fuzzer:send(site, site.world, fuzzer.random:chance(0.8) and "destroyEntity" or "isAlive", id(fuzzer, site))
  end
)
action(1, function(fuzzer, site)
  local def = fuzzer.random:pick(kit.definitions)
  fuzzer:send(site, site.world, kit.fields[def] and "registerComponent" or "registerTag", def)
  site.stores[def] = fuzzer:send(site, site.world, kit.fields[def] and "getStore" or "getTag", def) or site.stores[def]
end)
action(6, function(fuzzer, site)
  local store, _, names = anyOf(fuzzer, site, kit.components)
  local view = fuzzer.random:chance(0.1) and fuzzer:recall(fuzzer.random:pick(fuzzer.sites), "view")
  fuzzer:send(site, store, "set", id(fuzzer, site), view or values.fields(fuzzer, site, names))
end)
action(8, function(fuzzer, site)
  local store, _, names = anyOf(fuzzer, site, kit.components)
  local list, count = {}, fuzzer.random:integer(0, #names)
  for field = 1, count do
    list[field] = values.field(fuzzer, site, names[field])
  end
  fuzzer:send(site, store, "write", id(fuzzer, site), unpack(list, 1, count))
  fuzzer:send(site, store, "read", id(fuzzer, site))
end)
action(3, function(fuzzer, site) fuzzer:send(site, anyOf(fuzzer, site, kit.tags), "add", id(fuzzer, site)) end)
action(4, function(fuzzer, site)
  local method = fuzzer.random:pick { "delete", "delete", "has", "count" }
  fuzzer:send(site, anyOf(fuzzer, site, kit.definitions), method, id(fuzzer, site))
end)

--- The index and the systems take other paths where solids lie thick. A crowd stays until the next one comes.
action(1, function(fuzzer, site)
  local random = fuzzer.random
  if random:chance(0.95) then return end
  for _, member in ipairs(site.crowd or {}) do
    fuzzer:send(site, site.world, "destroyEntity", member)
  end
  local crowd, spread, size = {}, random:pick { 1, 8, 100 }, random:pick { 0.01, 0.3, 2 }
  for _ = 1, random:pick { 0, 0, 70, 200 } do
    local parts =
      kit.box(random:number(-spread, spread), random:number(-spread, spread), size, size, kit.Solid, kit.Block)
    crowd[#crowd + 1] = fuzzer:send(site, site.world, "spawn", parts)
  end
  site.crowd = crowd
end)

action(1, grids.spawn)
action(3, grids.edit)
action(1, meshes.spawn)
action(1, meshes.slide)
action(1, stages.add)
action(2, stages.move)
action(1, stages.change)

-- Views

action(4, function(fuzzer, site)
  local store, _, names = anyOf(fuzzer, site, kit.components)
  local view = fuzzer:keep(site, "view", fuzzer:send(site, store, "get", id(fuzzer, site)))
  if type(view) == "userdata" then site.namesOf[view] = names end
end)
action(8, function(fuzzer, site)
  local view = fuzzer:recall(site, "view")
  if not view then return end
  local name = fuzzer.random:pick(site.namesOf[view] or { "x" })
  fuzzer:call(site, function(...) return set(view, ...) end, name, values.field(fuzzer, site, name))
  fuzzer:call(site, function(...) return get(view, ...) end, name)
  fuzzer:call(site, function() return tostring(view) end)
  fuzzer:keep(site, "iterator", fuzzer:call(site, pairs, view))
end)

-- Queries and loops, which are left unfinished and taken up again at any later time

action(2, function(fuzzer, site)
  local random, def = fuzzer.random, fuzzer.random:pick(kit.components)
  local query = fuzzer:send(site, site.world, "query", def, random:pick(kit.definitions))
  if random:chance(0.3) then query = fuzzer:send(site, query, "without", random:pick(kit.definitions)) end
  if fuzzer:keep(site, "query", query) then site.firstOf[query] = def end
end)
action(3, function(fuzzer, site)
  local query = fuzzer:recall(site, "query")
  if not query then return end
  local def, column = site.firstOf[query], {}
  local name = fuzzer.random:pick(kit.fields[def])
  fuzzer:send(site, query, "ids", outList(fuzzer))
  fuzzer:send(site, query, "readColumn", def, name, outList(fuzzer))
  for row = 1, fuzzer:send(site, query, "count") or 1 do
    column[row] = values.field(fuzzer, site, name)
  end
  fuzzer:send(site, query, "writeColumn", def, name, values.spoiled(fuzzer, column, { 1, 2 }))
end)
action(3, function(fuzzer, site)
  local subject = fuzzer.random:chance(0.5) and fuzzer:recall(site, "query") or anyOf(fuzzer, site, kit.definitions)
  fuzzer:keep(site, "iterator", fuzzer:send(site, subject, "each"))
end)
action(5, function(fuzzer, site)
  local iterator = fuzzer:recall(site, "iterator")
  for _ = 1, iterator and fuzzer.random:integer(1, 4) or 0 do
    local _, view = fuzzer:call(site, iterator, {}, nil)
    if type(view) == "userdata" and tostring(view):find("^[%w.-]+ {") then fuzzer:keep(site, "view", view) end
  end
end)

-- Geometry

local function castOptions(fuzzer, site)
  if fuzzer.random:chance(0.5) then return nil end
  local ignore = id(fuzzer, site)
  if fuzzer.random:chance(0.4) then ignore = values.spoiled(fuzzer, { ignore, id(fuzzer, site) }, { 1, 2, 3 }) end
  return values.spoiled(fuzzer, { ignore = ignore, mask = 3 }, { "ignore", "mask" })
end

action(2, function(fuzzer, site)
  local tag = fuzzer.random:pick { kit.Solid, fuzzer.random:pick(kit.tags) }
  fuzzer:keep(site, "index2", fuzzer:send(site, site.world, "getIndex", tag))
  fuzzer:keep(site, "index3", fuzzer:send(site, site.world, "getIndex3", tag, K.Position3DDef))
end)
action(3, function(fuzzer, site)
  local index, box = fuzzer:recall(site, "index2"), values.rectangle(fuzzer)
  local x, y, w, h = box.x, box.y, box.w, box.h
  fuzzer:send(site, index, "query", x, y, w, h, outList(fuzzer), number(fuzzer, 0, 2))
  local cast = fuzzer.random:pick { "cast", "castAll" }
  fuzzer:send(site, index, cast, x, y, w, h, number(fuzzer, -9, 9), number(fuzzer, -9, 9), castOptions(fuzzer, site))
  fuzzer:send(site, index, "fits", x, y, w, h, castOptions(fuzzer, site))
end)
action(3, function(fuzzer, site)
  local index = fuzzer:recall(site, "index3")
  fuzzer:send(site, index, "query", values.box3(fuzzer), outList(fuzzer), number(fuzzer, 0, 2))
  local cast = fuzzer.random:pick { "cast", "castAll" }
  fuzzer:send(site, index, cast, values.box3(fuzzer), values.vector(fuzzer), castOptions(fuzzer, site))
  fuzzer:send(site, index, "fits", values.box3(fuzzer), castOptions(fuzzer, site))
end)
action(1, function(fuzzer, site)
  fuzzer:call(site, K.aabbVsAabb, values.rectangle(fuzzer), values.rectangle(fuzzer))
  fuzzer:call(site, K.aabb3VsAabb3, values.box3(fuzzer), values.box3(fuzzer))
  fuzzer:call(site, K.aabbVsAabbSwept, values.rectangle(fuzzer), values.vector(fuzzer), values.rectangle(fuzzer))
  fuzzer:call(site, K.aabb3VsAabb3Swept, values.box3(fuzzer), values.vector(fuzzer), values.box3(fuzzer))
  local box = values.rectangle(fuzzer)
  local cells, state, control = fuzzer:call(site, K.cellsForAabb, box.x, box.y, box.w, box.h, number(fuzzer, 0, 4))
  if cells then cells(state, control) end
end)

-- Definitions

action(1, function(fuzzer, site)
  local fields = { "a", values.spoiled(fuzzer, { "b", fuzzer.random:pick { "any", "string" }, "text" }, { 1, 2, 3 }) }
  for field = 3, fuzzer.random:pick { 2, 2, 2, 30, 128, 129 } do
    fields[field] = { "field" .. field, "string", "text" }
  end
  local def = fuzzer:call(site, K.defineComponent, "made", values.spoiled(fuzzer, fields, { 1, 2, 3 }))
  local tag = fuzzer:call(site, K.defineTag, "mark")
  -- Either definition may have been refused or spoiled, so only a crash is a finding here.
  pcall(function()
    local world = K.newWorld()
    local store = world:registerComponent(def)
    world:registerTag(tag)
    local made = world:spawn { [def] = { a = 1 }, [tag] = true }
    store:write(made, store:read(made))
    return tostring(def), tostring(store:get(made)), world:deserialize(world:serialize())
  end)
end)

-- Systems

local OPTIONS = { "gravity", "terminalVelocity", "staticTag", "dynamicTag", "broadphase", "positionDef", "name", "a" }

action(2, function(fuzzer, site)
  local random, flat = fuzzer.random, fuzzer.random:chance(0.5)
  local function maybe(value) return random:chance(0.5) and value or nil end
  local options = {
    gravity = number(fuzzer, -10, 60),
    terminalVelocity = number(fuzzer, 0, 500),
    staticTag = random:chance(0.7) and kit.Solid or random:pick(kit.tags),
    dynamicTag = (not flat or random:chance(0.5)) and random:pick { kit.Walker, random:pick(kit.tags) } or nil,
    broadphase = maybe(fuzzer.broadphase),
    continuous = random:chance(0.7),
  }
  if options.continuous or not flat then options.stepHeight = maybe(number(fuzzer, 0, 2)) end
  if options.continuous then
    options.maxSlope, options.cornerCorrection = maybe(number(fuzzer, 0, 90)), maybe(number(fuzzer, 0, 1))
    options.moverTag = maybe(random:pick { kit.Mover, kit.Mover, random:pick(kit.tags) })
    options.onHit = maybe(fuzzer.handler)
    options.topDown = flat and random:chance(0.2) or nil
  end
  options.slide = not flat and options.continuous and not options.cornerCorrection and maybe(true) or nil
  local make = flat and K.makeKinematicsSystem or K.makeKinematics3DSystem
  fuzzer:keep(fuzzer, "system", fuzzer:call(site, make, values.spoiled(fuzzer, options, OPTIONS)))
end)
action(1, function(fuzzer, site)
  local random, handler = fuzzer.random, fuzzer.handler
  local options = { onEnter = handler, onStay = handler, onExit = handler, name = random:pick { "trigger", "other" } }
  options.a, options.b = random:pick(kit.tags), random:pick(kit.tags)
  options.margin, options.swept = number(fuzzer, 0, 1), random:chance(0.5)
  local make = random:pick { K.makeTriggerSystem, K.makeTrigger3DSystem }
  fuzzer:keep(fuzzer, "system", fuzzer:call(site, make, values.spoiled(fuzzer, options, OPTIONS)))
end)

-- A step that raises may have moved the earlier bodies, so these calls name no site that must stay as it was.
action(14, function(fuzzer, site)
  local random = fuzzer.random
  local system = random:chance(0.4) and fuzzer:recall(fuzzer, "system") or random:pick(fuzzer.systems)
  for _ = 1, random:integer(1, 3) do
    local ctx = { world = site.world, dt = random:chance(0.8) and 1 / 60 or number(fuzzer, 0, 1), site = site }
    fuzzer:call(nil, system.run, values.spoiled(fuzzer, ctx, { "world", "dt" }))
  end
end)
action(6, function(fuzzer, site)
  local random = fuzzer.random
  local system = random:chance(0.4) and fuzzer:recall(fuzzer, "system") or random:pick(fuzzer.systems)
  if not system.move then return end
  local ctx = values.spoiled(fuzzer, { world = site.world, site = site }, { "world" })
  local function filter()
    fuzzer.handler(ctx)
    if random:chance(fuzzer.wildness) then return values.junk(fuzzer) end
    return random:pick { true, true, false, "cross" }
  end
  local options = { filter = random:chance(0.6) and filter or nil, out = random:chance(0.5) and outList(fuzzer) or nil }
  local arguments = { number(fuzzer, -9, 9), number(fuzzer, -9, 9), number(fuzzer, -9, 9) }
  arguments[system.name:find("3d") and 4 or 3] = values.spoiled(fuzzer, options, { "filter", "out" })
  fuzzer:call(nil, system.move, ctx, id(fuzzer, site), unpack(arguments))
end)
action(1, function(fuzzer, site)
  local system = fuzzer:recall(fuzzer, "system")
  fuzzer:send(nil, fuzzer.scheduler, "add", system)
  fuzzer:send(nil, fuzzer.scheduler, "order")
  fuzzer:send(nil, fuzzer.scheduler, "run", { world = site.world, dt = 1 / 60, site = site })
  fuzzer:send(nil, fuzzer.scheduler, "remove", fuzzer.random:pick { "kinematics", "kinematics3d", "trigger", "other" })
  local clock = fuzzer:call(site, K.newFixedStep, { dt = number(fuzzer, 0, 1), maxTicks = 3 })
  fuzzer:send(site, clock, "advance", number(fuzzer, 0, 5))
end)

-- Time

--- Remembers the hash that goes with a snapshot or a save, unless something else got in while it was made.
local function capture(fuzzer, site, kind, method)
  local disturbances = fuzzer.disturbances
  local captured = fuzzer:keep(site, kind, fuzzer:send(site, site.world, method))
  local hash = captured and fuzzer:quietly(invariants.hashOf, site.world)
  if hash and fuzzer.disturbances == disturbances then site.hashOf[captured] = hash end
end

local function goBack(fuzzer, site, source, kind, method)
  local captured, disturbances, failures = fuzzer:recall(source, kind), fuzzer.disturbances, fuzzer.failures
  fuzzer:send(site, site.world, method, captured)
  local expected, hash = source.hashOf[captured], fuzzer:quietly(invariants.hashOf, site.world)
  if expected and hash and hash ~= expected and fuzzer.disturbances == disturbances and fuzzer.failures == failures then
    fuzzer:report(method .. " does not give the hash back")
  end
end

action(2, function(fuzzer, site) capture(fuzzer, site, "snapshot", "snapshot") end)
action(2, function(fuzzer, site) goBack(fuzzer, site, site, "snapshot", "restore") end)
action(1, function(fuzzer, site) capture(fuzzer, site, "save", "serialize") end)
action(1, function(fuzzer, site) goBack(fuzzer, site, fuzzer.random:pick(fuzzer.sites), "save", "deserialize") end)
action(1, function(fuzzer, site)
  fuzzer:send(site, site.world, "hash")
  fuzzer:call(site, core.storesOf, site.world)
end)

-- Coroutines and the collector

action(2, function(fuzzer, site)
  local thread = fuzzer.random:chance(0.7) and fuzzer:recall(site, "thread")
    or coroutine.create(function()
      for _ = 1, 10 do
        fuzzer:guarded(fuzzer.act, fuzzer, site)
        coroutine.yield()
      end
    end)
  coroutine.resume(fuzzer:keep(site, "thread", thread))
end)
action(3, function(fuzzer, site)
  local subject = fuzzer.random:chance(0.7) and site or nil
  memory.onCollection(function() fuzzer:interrupt(subject) end)
end)
action(1, function(fuzzer, site)
  if fuzzer.random:chance(0.1) then fuzzer:abandon(site) end
  collectgarbage(fuzzer.random:chance(0.05) and "collect" or "step")
end)

return actions
