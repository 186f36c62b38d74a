--- Finds out what a game's own components are, by watching them in play.
---
--- Most fields are facts, such as an open door: states that differ in one are never merged. That would be endless for
--- a field that keeps changing, so such a field is a gauge when it goes up and down, like a cooldown, and is told apart
--- in a few steps; or a counter when it only goes one way, like a clock, and is left out.
local Controllers = require("kinematics.controllers")
local Drifters = require("kinematics.internal.solver.drifters")
local K = require("kinematics")
local core = require("kinematics.core")
local tables = require("kinematics.internal.tables")

local fingerprint = core.fingerprint

--- A field is restless after this many changes on one route, or this many while the player does nothing.
local RESTLESS, RESTLESS_WHEN_IDLE = 12, 2
--- A store that gets more new entities than this on one route, bullets say, is left out.
local BIRTHS = 4
--- Ticks between two looks at every position.
local POSITIONS_EVERY = 20
--- Stands for a row's being there, among its fields.
local MEMBERSHIP = 0

--- All that was seen of one field, over every entity and route.
---@class kinematics.internal.Evidence
---@field restless? boolean
---@field clockwork? boolean it changes whatever the player does
---@field rose? boolean
---@field fell? boolean
---@field low? number
---@field high? number
---@field tables? boolean it has held a table
---@field withPickups integer changes as a pickup was taken
---@field apart? boolean it has changed at another time too

---@class kinematics.internal.Watched
---@field store any a store or a tag
---@field name string
---@field fields string[]
---@field alone table grains that leave out every other store
---@field evidence table<integer, kinematics.internal.Evidence>
---@field fixed table<integer, false> fields that are left out whatever they do
---@field vital boolean it is part of the level's shape, so more than a record of pickups
---@field teeming? boolean it keeps getting new entities

---@class kinematics.internal.Gauge
---@field store kinematics.Store
---@field field integer
---@field ids integer[]
---@field evidence kinematics.internal.Evidence

---@class kinematics.internal.Census
---@field facts table grains that keep the facts alone
---@field nothing table grains that leave out every store
---@field effects table grains that leave out only what a controller remembers of its buttons
---@field gauges kinematics.internal.Gauge[]
---@field ignored string[]
---@field hasCounters boolean
---@field drifters kinematics.internal.Drifters
---@field private scene kinematics.Scene
---@field private root kinematics.Snapshot
---@field private watched kinematics.internal.Watched[]
---@field private everyWatched table
---@field private verdicts string
local Census = {}
Census.__index = Census

---@param scene kinematics.Scene
---@param root kinematics.Snapshot
---@return kinematics.internal.Census
function Census.new(scene, root)
  local defs, tags = scene.defs, scene.tags
  -- The search reads these itself.
  local known = {}
  -- stylua: ignore
  for _, def in ipairs {
    defs.position, defs.velocity, defs.shape, defs.grounded, defs.status, tags.pickup, tags.collected,
    K.ContactsDef, Controllers.InputDef, Controllers.StateDef,
  } do
    known[def.name] = true
  end
  local vital = { [tags.solid.name] = true, [tags.hazard.name] = true, [tags.goal.name] = true }
  local fixed = { [K.BodyDef.name] = { dropThrough = true }, [defs.route.name] = { tick = true } }

  local self = { scene = scene, root = root, watched = {}, nothing = {}, effects = {}, everyWatched = {} }
  self.drifters = Drifters.new(scene, root)
  local stores, names, fields = core.storesOf(scene.world)
  for _, store in ipairs(stores) do
    self.nothing[store] = false
  end
  for index, store in ipairs(stores) do
    local name, left = names[index], {}
    local leftOut = fixed[name] or name == Controllers.StateDef.name and { jumpHeld = true, buffer = true } or {}
    for field, fieldName in ipairs(fields[index]) do
      if leftOut[fieldName] then left[field] = false end
    end
    if name ~= defs.route.name then self.effects[store] = left end
    self.everyWatched[store] = not known[name] and left
    if not known[name] then
      local alone = tables.copy(self.nothing)
      alone[store] = left
      self.watched[#self.watched + 1] = {
        store = store,
        name = name,
        fields = fields[index],
        alone = alone,
        evidence = {},
        fixed = left,
        vital = vital[name],
      }
    end
  end
  setmetatable(self, Census):revise()
  return self
end

---@param watched kinematics.internal.Watched
---@param field integer
---@return kinematics.internal.Evidence
local function evidenceOf(watched, field)
  watched.evidence[field] = watched.evidence[field] or { withPickups = 0 }
  return watched.evidence[field]
end

---@param watched kinematics.internal.Watched
---@return table<integer, any[]>
local function rowsOf(watched)
  local rows, store = {}, watched.store
  for id in store:each() do
    rows[id] = #watched.fields > 0 and { store:read(id) } or {}
    for field = 1, #watched.fields do
      if type(rows[id][field]) == "table" then evidenceOf(watched, field).tables = true end
    end
  end
  return rows
end

--- What is kept about one store while one route is watched.
---@class kinematics.internal.Tally
---@field print number
---@field rows table<integer, any[]>
---@field changes table<string, integer>
---@field births integer

--- When a change was seen.
---@class kinematics.internal.Moment
---@field idle boolean the player is doing nothing
---@field untouched boolean and has done nothing since the start
---@field withPickup boolean
---@field existed table<integer, true> the entities of the start

---@param watched kinematics.internal.Watched
---@param tally kinematics.internal.Tally
---@param moment kinematics.internal.Moment
local function noteChange(watched, tally, moment, id, field, old, new)
  local evidence, key = evidenceOf(watched, field), ("%d %d %s"):format(id, field, tostring(moment.idle))
  tally.changes[key] = (tally.changes[key] or 0) + 1
  if tally.changes[key] >= (moment.idle and RESTLESS_WHEN_IDLE or RESTLESS) then
    evidence.restless, evidence.clockwork = true, evidence.clockwork or moment.untouched
  end
  if moment.withPickup then
    evidence.withPickups = evidence.withPickups + 1
  else
    evidence.apart = true
  end
  if type(old) == "number" and type(new) == "number" then
    evidence.rose, evidence.fell = evidence.rose or new > old, evidence.fell or new < old
    evidence.low, evidence.high = math.min(evidence.low or old, old, new), math.max(evidence.high or old, old, new)
  end
end

---@param watched kinematics.internal.Watched
---@param tally kinematics.internal.Tally
---@param moment kinematics.internal.Moment
local function compare(watched, tally, moment)
  local before, rows = tally.rows, rowsOf(watched)
  tally.rows = rows
  for id, row in pairs(rows) do
    if not before[id] then
      noteChange(watched, tally, moment, id, MEMBERSHIP)
      if not moment.existed[id] then tally.births = tally.births + 1 end
    end
    for field = 1, before[id] and #watched.fields or 0 do
      local old, new = before[id][field], row[field]
      if old ~= new and watched.fixed[field] == nil then noteChange(watched, tally, moment, id, field, old, new) end
    end
  end
  for id in pairs(before) do
    if not rows[id] then noteChange(watched, tally, moment, id, MEMBERSHIP) end
  end
  if tally.births > BIRTHS then watched.teeming = true end
end

--- Plays `inputs` from the start and then does nothing for a while, noting what changes.
---@param inputs table[] by tick
---@param idleTicks integer
---@return integer ticks played
function Census:watch(inputs, idleTicks)
  local scene, world, root = self.scene, self.scene.world, self.root
  world:restore(root)
  local pickups, positions = world:getTag(scene.tags.pickup), world:getStore(scene.defs.position)
  local tallies, existed = {}, {}
  for index, watched in ipairs(self.watched) do
    tallies[index] =
      { print = fingerprint(world, root, watched.alone), rows = rowsOf(watched), changes = {}, births = 0 }
  end
  for id in positions:each() do
    existed[id] = true
  end

  local moment = { untouched = #inputs == 0, existed = existed }
  local whole, left, pickedAt = fingerprint(world, root, self.everyWatched), pickups:count(), -2
  for tick = 1, #inputs + idleTicks do
    if scene.step(inputs[tick]) ~= "playing" then return tick end
    if tick % POSITIONS_EVERY == 0 then self.drifters:look(#inputs == 0) end
    if pickups:count() ~= left then
      left, pickedAt = pickups:count(), tick
    end
    local now = fingerprint(world, root, self.everyWatched)
    -- A system that runs before the scene's rules learns of a pickup one tick late.
    moment.idle, moment.withPickup = tick > #inputs, tick - pickedAt <= 1
    for index = 1, now ~= whole and #tallies or 0 do
      local tally, print = tallies[index], fingerprint(world, root, self.watched[index].alone)
      if print ~= tally.print then compare(self.watched[index], tally, moment) end
      tally.print = print
    end
    whole = now
  end
  return #inputs + idleTicks
end

---@param evidence? kinematics.internal.Evidence
---@return "fact"|"gauge"|"counter"|"score"
local function judge(evidence)
  if not evidence then return "fact" end
  -- The search already knows which pickups were taken.
  if evidence.withPickups >= 2 and not evidence.apart then return "score" end
  if evidence.tables then return evidence.restless and "counter" or "gauge" end
  if not evidence.restless then return "fact" end
  return evidence.rose ~= evidence.fell and "counter" or "gauge"
end

---@private
---@param watched kinematics.internal.Watched
---@param verdicts string[]
---@return table|false grains
function Census:classify(watched, verdicts)
  local grains, hasFacts = tables.copy(watched.fixed), false
  for field, name in ipairs(watched.fields) do
    local evidence = watched.evidence[field]
    local verdict = judge(evidence)
    verdicts[#verdicts + 1], hasFacts = verdict, hasFacts or evidence ~= nil and verdict == "fact"
    if verdict ~= "fact" then grains[field] = false end
    if verdict == "counter" then
      self.hasCounters, self.ignored[#self.ignored + 1] = true, watched.name .. "." .. name
    elseif verdict == "gauge" and not watched.teeming then
      local ids = {}
      for id in watched.store:each() do
        ids[#ids + 1] = id
      end
      self.gauges[#self.gauges + 1] = { store = watched.store, field = field, ids = ids, evidence = evidence }
    end
  end

  local isScore = judge(watched.evidence[MEMBERSHIP]) == "score" and not (watched.vital or hasFacts)
  if watched.teeming then self.ignored[#self.ignored + 1] = watched.name end
  verdicts[#verdicts + 1] = tostring(watched.teeming or isScore)
  return not (watched.teeming or isScore) and grains
end

--- Draws the conclusions from all that was watched, and leaves the scene at its start.
---@return boolean changed states that were merged by the old ones may have to be told apart, or the other way round
function Census:revise()
  self.scene.world:restore(self.root)
  self.facts, self.gauges, self.ignored, self.hasCounters = tables.copy(self.nothing), {}, {}, false
  local verdicts = { #self.drifters.ids }
  for _, watched in ipairs(self.watched) do
    self.facts[watched.store] = self:classify(watched, verdicts)
  end
  local before = self.verdicts
  self.verdicts = table.concat(verdicts, " ")
  return self.verdicts ~= before
end

return Census
