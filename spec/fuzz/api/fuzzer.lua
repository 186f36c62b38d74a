--- One seeded run of random calls on a few worlds. It fails on a broken invariant, on a refused call that changed
--- its world, and on an error that is the library's own slip and not a complaint about the call.
local K = require("kinematics")
local Random = require("spec.support.random")
local actions = require("spec.fuzz.api.actions")
local invariants = require("spec.robustness.invariants")
local kit = require("spec.robustness.kit")
local memory = require("spec.support.memory")
local values = require("spec.fuzz.api.values")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local MAX_DEPTH, MAX_SITES, MAX_IDS, MAX_HANDLES = 3, 4, 48, 6
local ON_PURPOSE = {}

local Fuzzer = {}
Fuzzer.__index = Fuzzer

--- Errors are caught in many places here, so the first problem is kept for the end.
function Fuzzer:report(problem) self.problem = self.problem or problem end

--- Runs a part of the fuzzer that has no reason to raise, unless its world was finalized under it.
function Fuzzer:guarded(work, ...)
  local ok, result = xpcall(work, debug.traceback, ...)
  if ok then return result end
  if not tostring(result):find("has been garbage%-collected") then self:report(tostring(result)) end
end

--- The same, with finalizers keeping out of it.
function Fuzzer:quietly(work, ...)
  local wasQuiet = self.quiet
  self.quiet = true
  local result = self:guarded(work, ...)
  self.quiet = wasQuiet
  return result
end

function Fuzzer:keep(owner, kind, value)
  if value == nil then return nil end
  local kept = owner.kept[kind] or {}
  owner.kept[kind] = kept
  local room = kind == "id" and MAX_IDS or MAX_HANDLES
  local place = #kept < room and #kept + 1 or self.random:integer(1, room)
  -- Worlds stay small, so that they can be checked often.
  if kind == "id" and kept[place] then
    self.disturbances = self.disturbances + 1
    pcall(owner.world.destroyEntity, owner.world, kept[place])
  end
  kept[place] = value
  return value
end

function Fuzzer:recall(owner, kind) return owner.kept[kind] and self.random:pick(owner.kept[kind]) end

function Fuzzer:checkRefusal(site, hash, disturbances, problem)
  self.failures = self.failures + 1
  if problem ~= ON_PURPOSE and (type(problem) ~= "string" or problem:find("lua/kinematics/[%w_/]+%.lua:%d+:")) then
    self:report("an error that does not blame the caller: " .. tostring(problem))
  end
  if not hash or self.disturbances ~= disturbances then return end
  local after = self:quietly(site.world.hash, site.world)
  if after and after ~= hash and self.disturbances == disturbances then
    self:report("a refused call changed the world: " .. tostring(problem))
  end
end

--- Calls with these arguments, or with one of them spoiled. If the call raises, the site must be as it was.
function Fuzzer:call(site, callee, ...)
  local random, arguments, count = self.random, { ... }, select("#", ...)
  self.calls = self.calls + 1
  if random:chance(self.wildness) then
    local spoiled = random:integer(1, count + 1)
    arguments[spoiled] = values.junk(self)
    count = random:chance(0.1) and spoiled - 1 or math.max(count, spoiled)
    self.disturbances = self.disturbances + 1
  end
  local disturbances = self.disturbances
  local hash = site and random:chance(0.1) and self:quietly(invariants.hashOf, site.world)
  local ok, first, second, third = pcall(callee, unpack(arguments, 1, count))
  if ok then return first, second, third end
  self:checkRefusal(site, hash, disturbances, first)
end

function Fuzzer:send(site, subject, method, ...)
  if subject then return self:call(site, subject[method], subject, ...) end
end

function Fuzzer:act(site) self.random:pick(actions)(self, site or self.random:pick(self.sites)) end

--- Does something in the middle of something else: from a closure, a metamethod or a finalizer.
function Fuzzer:interrupt(site)
  if self.quiet or self.depth == MAX_DEPTH then return end
  self.depth, self.disturbances, self.interruptions = self.depth + 1, self.disturbances + 1, self.interruptions + 1
  self:guarded(self.act, self, site)
  self.depth = self.depth - 1
end

function Fuzzer:newSite()
  local weak = { __mode = "k" }
  local site = { stores = {}, kept = {}, hashOf = {} }
  site.namesOf, site.firstOf = setmetatable({}, weak), setmetatable({}, weak)
  setmetatable(site.hashOf, weak)
  -- Finalizers run from the newest to the oldest, so one of these comes before the world's and one after.
  site.older = self:newReviver(site)
  site.world = self:keep(site, "world", K.newWorld())
  site.newer = self:newReviver(site)
  for _, def in ipairs(kit.definitions) do
    if self.random:chance(0.99) then site.stores[def] = kit.register(site.world, def) end
  end
  for _, parts in ipairs(self.random:chance(0.5) and kit.level() or {}) do
    self:keep(site, "id", self:send(site, site.world, "spawn", parts))
  end
  return site
end

--- An object whose finalizer uses a site that was dropped, and may bring it back.
function Fuzzer:newReviver(site)
  return memory.onCollection(function()
    if self.quiet then return end
    if #self.sites < MAX_SITES and self.random:chance(0.3) then
      table.insert(self.sites, site)
      self.revivals = self.revivals + 1
    end
    for _ = 1, 3 do
      self:interrupt(site)
    end
  end)
end

--- Drops a site for a new one. There is never a moment without any.
function Fuzzer:abandon(site)
  local fresh = self:newSite()
  for place, other in ipairs(self.sites) do
    if other == site then self.sites[place] = fresh end
  end
  if #self.sites > 2 then table.remove(self.sites) end
end

function Fuzzer:misbehave(ctx)
  local random = self.random
  if random:chance(0.04) then self:interrupt(random:chance(0.8) and ctx.site or nil) end
  if random:chance(0.003) then error(ON_PURPOSE) end
  if random:chance(0.003) then coroutine.yield() end
end

local ANSWERS = {
  function() return nil end,
  function(_, site) return site.kept.id end,
  function(_, site) return ipairs(site.kept.id or {}) end,
  function(fuzzer, site) return { [values.id(fuzzer, site)] = true, [values.id(fuzzer, site)] = true, [1] = false } end,
  function(_, site) return pairs(site.kept.id or {}) end,
  function(_, site) return site.stores[kit.Solid] end,
  function(fuzzer, site) return site.stores[fuzzer.random:pick(kit.tags)] end,
  function(_, site) return site.world:getTag(kit.Solid):each() end,
  function(fuzzer, site)
    return function()
      fuzzer:misbehave { site = site }
      return fuzzer.random:chance(0.8) and values.id(fuzzer, site) or nil
    end
  end,
}

--- Spoils the box that a 3D broadphase was given, now and then, and hands it to an index.
function Fuzzer:meddleWithBox(site, box)
  local part = rawget(box, self.random:pick { "center", "half" })
  if type(part) == "table" and not getmetatable(part) then values.spoiled(self, part, { "x", "y", "z" }) end
  self:send(site, self:recall(site, "index3"), "query", values.spoiled(self, box, { "center", "half" }))
end

function Fuzzer:makeClosures()
  function self.handler(ctx) self:misbehave(ctx) end
  function self.broadphase(ctx, box)
    self:misbehave(ctx)
    if type(box) == "table" and self.random:chance(0.1) then self:meddleWithBox(ctx.site, box) end
    if self.random:chance(self.wildness / 4) then
      local junk = values.junk(self)
      -- A function that is junk would be an iterator without end.
      return type(junk) ~= "function" and self.random:chance(0.5) and junk or { junk }
    end
    return self.random:pick(ANSWERS)(self, ctx.site)
  end
  self.scheduler, self.systems = K.newScheduler(), kit.newSystems()
  for _, system in ipairs(kit.newSystems(self.broadphase, self.handler)) do
    table.insert(self.systems, system)
  end
end

--- Acts with a whole collection at nearly every allocation, each of which runs a finalizer that may meddle.
function Fuzzer:actEagerly()
  local site, going = self.random:pick(self.sites), true
  local function again()
    if not going then return end
    memory.onCollection(again)
    if self.random:chance(0.2) then self:interrupt(site) end
  end
  local pause, multiplier = memory.pace(0, 1000)
  memory.onCollection(again)
  collectgarbage()
  self:guarded(self.act, self, site)
  going = false
  memory.pace(pause, multiplier)
end

--- Returns a function that puts the collector back as it was.
local function tuneCollector(random)
  local pause, multiplier = memory.pace(random:pick { 120, 150, 200 }, random:pick { 100, 400, 1000 })
  local mode = memory.HAS_MODES and collectgarbage(random:chance(0.3) and "generational" or "incremental")
  return function()
    if mode then collectgarbage(mode) end
    memory.pace(pause, multiplier)
  end
end

--- Makes at least this many calls, and raises on the first problem. Returns the fuzzer, for its counts.
return function(seed, calls)
  local self = setmetatable({ random = Random.new(seed), sites = {}, kept = {}, depth = 0 }, Fuzzer)
  self.calls, self.failures, self.disturbances, self.interruptions, self.revivals, self.checks = 0, 0, 0, 0, 0, 0
  self:makeClosures()
  self.wildness = 0
  self.sites = { self:newSite(), self:newSite() }
  self.wildness = self.random:pick { 0.002, 0.02, 0.02, 0.1 }

  local resetCollector = tuneCollector(self.random)
  while self.calls < calls and not self.problem do
    self:guarded(self.random:chance(0.005) and self.actEagerly or self.act, self)
    if self.random:chance(0.01) then
      self.checks = self.checks + 1
      self:quietly(invariants.check, self.random:pick(self.sites).world, self.random)
    end
  end
  self.quiet = true
  resetCollector()
  if self.problem then error(("after %d calls: %s"):format(self.calls, self.problem), 0) end
  return self
end
