--- A trace: what a world looked like on each tick. It keeps only what changed.
local Changes = require("kinematics.internal.picture.changes")
local cells = require("kinematics.internal.picture.cells")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local inputs = require("kinematics.internal.recording.inputs")
local tables = require("kinematics.internal.tables")
local tracks = require("kinematics.internal.picture.track")

--- In a world of more entities than this, those that have no velocity and have never moved are looked at less often:
--- this many a tick on average, and at once when a component or tag gains or loses members.
local STILL_PER_TICK = 5000

--- How the scene's status and input were from a tick on.
---@class kinematics.internal.TraceMoment
---@field tick integer
---@field status string
---@field input string

---@class kinematics.Trace
---@field ticks integer how many were captured after the start
---@field dt number
---@field full boolean it takes no more ticks
---@field package scene? kinematics.Scene
---@field package reader kinematics.internal.Reader
---@field package tracks kinematics.internal.Track[]
---@field package trackOf table<integer|string, kinematics.internal.Track> by entity, or by entity and block of cells
---@field package grids table<integer, { grid: kinematics.Grid, digest: integer, boxes: kinematics.internal.Thing[] }>
---@field package moments kinematics.internal.TraceMoment[]
---@field package states integer
---@field package census? string
---@field package changes kinematics.internal.Changes
---@field package moved table<integer, true>
local Trace = {}
Trace.__index = Trace

local trace = {}

--- Keeps a trace within about a gigabyte.
trace.maxStates = 1000000

---@param value any
---@return boolean
function trace.is(value) return getmetatable(value) == Trace end

local aTrace = check.rule("a trace (call it with a colon)", trace.is)
local aRecording = check.rule(
  "a recording",
  function(value) return type(value) == "table" and type(value.each) == "function" and value.ticks ~= nil end
)

---@param self kinematics.Trace
---@param thing kinematics.internal.Thing
local function note(self, thing)
  local key = thing.block and ("%d %s"):format(thing.id, thing.block) or thing.id --[[@as integer]]
  local track = self.trackOf[key]
  if not track then
    track = {}
    self.trackOf[key], self.tracks[#self.tracks + 1] = track, track
  end
  thing.tick = self.ticks
  if tracks.note(track, thing) and #track > 1 then self.states = self.states + 1 end
  if track[#track].step or track[#track].period then self.moved[thing.id] = true end
end

---@param self kinematics.Trace
---@param last kinematics.internal.Thing
local function noteGone(self, last)
  local gone = { kind = "gone", id = last.id, block = last.block, x = last.x, y = last.y, z = last.z, w = 0, h = 0 }
  gone.d = last.d and 0
  note(self, gone)
end

--- Each box of a grid's cells has a track of its own, so that an edit adds little to a replay.
---@param self kinematics.Trace
---@param id integer
---@param whole? kinematics.internal.Thing
---@param grid? kinematics.Grid nil once the entity is no grid any more
local function noteCells(self, id, whole, grid)
  local boxes, isPresent = whole and grid and cells.add({}, whole, grid) or {}, {}
  for _, box in ipairs(boxes) do
    note(self, box)
    isPresent[box.block] = true
  end
  for _, box in ipairs(self.grids[id] and self.grids[id].boxes or {}) do
    if not isPresent[box.block] then noteGone(self, box) end
  end
  self.grids[id] = grid and { grid = grid, digest = core.gridDigest(grid), boxes = boxes }
end

--- Follows an entity of which nothing but the position can have changed, which is much quicker than reading all of it.
---@param self kinematics.Trace
---@param id integer
---@return boolean done false for a body, and for motion that takes a new state
local function followPlace(self, id)
  local track, position = self.trackOf[id], self.reader.stores.position:get(id)
  if not (track and position) or track[#track].contacts then return false end
  return tracks.follow(track, self.ticks, position.x, position.y, self.reader.dimensions == 3 and position.z or nil)
end

--- The inputs that are not idle, as a recording spells them.
---@param scene kinematics.Scene
---@return string
local function heldInput(scene)
  local held = {}
  for name, value in pairs(scene.ctx.input) do
    held[name] = value ~= 0 and value or nil
  end
  return inputs.write("trace:capture", held)
end

--- Follows what has only moved, and gives the other entities that may have changed, in ascending order.
---@param self kinematics.Trace
---@return integer[]
local function suspects(self)
  local reader = self.reader
  if reader:findStores() then
    self.changes, self.census = Changes.new(reader), nil
  end
  local census, changed = reader:census(), {}
  local compared = census ~= self.census or self.ticks % math.ceil((#self.tracks + 1) / STILL_PER_TICK) == 0
  if compared then self.changes:find(changed, self.moved) end
  self.census = census
  for id in pairs(self.moved) do
    if not (changed[id] or (compared and followPlace(self, id))) then changed[id] = true end
  end
  for _, id in ipairs(reader:ids("velocity")) do
    if not self.moved[id] then changed[id] = true end
  end
  for id, known in pairs(self.grids) do
    if not (reader.world:getGrid(id) and core.gridDigest(known.grid) == known.digest) then changed[id] = true end
  end
  return tables.sortedKeys(changed)
end

---@param self kinematics.Trace
local function look(self)
  for _, id in ipairs(suspects(self)) do
    local track, thing = self.trackOf[id], self.reader:has(id) and self.reader:read(id) or nil
    local grid = thing and self.reader:gridOf(thing)
    if grid or self.grids[id] then noteCells(self, id, thing, grid) end
    if thing and not grid then
      note(self, thing)
    elseif track then
      noteGone(self, track[#track])
    end
    if not thing then self.moved[id] = nil end
  end

  if not self.scene then return end
  local status, input, last = self.scene:getStatus(), heldInput(self.scene), self.moments[#self.moments]
  if not last or last.status ~= status or last.input ~= input then
    self.moments[#self.moments + 1] = { tick = self.ticks, status = status, input = input }
  end
end

--- Notes the world as it is after one more tick.
function Trace:capture()
  check.value("trace:capture", "self", self, aTrace)
  if self.full then
    check.fail("trace:capture", "the trace is full after %d ticks: it holds %d changes", self.ticks, trace.maxStates)
  end
  self.ticks = self.ticks + 1
  look(self)
  self.full = self.states >= trace.maxStates
end

--- Does what `play` does to the trace of a scene. With `stopsWhenFull`, a full trace ends it and does not raise.
---@param self kinematics.Trace
---@param recording kinematics.Recording
---@param stopsWhenFull? boolean
---@return boolean isWhole
function trace.play(self, recording, stopsWhenFull)
  local scene = self.scene --[[@as kinematics.Scene]]
  for _, input in recording:each() do
    if scene:getStatus() ~= "playing" then break end
    if self.full and stopsWhenFull then return false end
    scene:step(input)
    self:capture()
  end
  return true
end

--- Steps the scene through a recording's inputs and captures each tick, until they run out or the scene ends.
--- The recording's hashes are not checked, so this also shows where an old recording now goes wrong.
---@param recording kinematics.Recording
---@return kinematics.Trace self
function Trace:play(recording)
  check.value("trace:play", "self", self, aTrace)
  check.value("trace:play", "recording", recording, aRecording)
  if not self.scene then
    check.fail("trace:play", "only the trace of a scene can play: step a world, and call capture")
  end
  trace.play(self, recording)
  return self
end

---@param reader kinematics.internal.Reader
---@param dt number
---@param scene? kinematics.Scene
---@return kinematics.Trace
function trace.new(reader, dt, scene)
  local self = { ticks = 0, dt = dt, scene = scene, reader = reader, changes = Changes.new(reader), moved = {} }
  self.tracks, self.trackOf, self.grids, self.moments, self.states, self.full = {}, {}, {}, {}, 0, false
  look(setmetatable(self, Trace))
  return self
end

--- What the writers of SVG, HTML and CSV work from.
---@class kinematics.internal.History
---@field dimensions 2|3
---@field level? kinematics.Level
---@field ticks integer
---@field dt number
---@field tracks kinematics.internal.Thing[][]
---@field bodies kinematics.internal.Thing[][] the tracks of what has been a body, the player's first
---@field moments kinematics.internal.TraceMoment[]

---@param self kinematics.Trace
---@return kinematics.internal.History
function trace.history(self)
  local bodies = {}
  for _, track in ipairs(self.tracks) do
    for _, state in ipairs(track) do
      if state.contacts then
        table.insert(bodies, state.kind == "player" and 1 or #bodies + 1, track)
        break
      end
    end
  end
  return {
    dimensions = self.reader.dimensions,
    level = self.scene and self.scene.level,
    ticks = self.ticks,
    dt = self.dt,
    tracks = self.tracks,
    bodies = bodies,
    moments = self.moments,
  }
end

return trace
