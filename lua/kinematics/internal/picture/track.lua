--- A track: the states of one entity, in order of tick.
---
--- A body gets a state whenever anything about it changes. For all else a state also says how the motion goes on: by
--- a `step` each tick, or as it did `period` ticks before. So a mover on a route takes a few states, however long it
--- runs.
local number = require("kinematics.internal.text.decimal").rounded

local track = {}

--- How far a place may lie from where its track puts it. Pictures show three decimals.
local TOLERANCE = 1e-4

local MOTION = { tick = true, x = true, y = true, z = true, step = true, period = true }
local TIME = { tick = true }

---@class kinematics.internal.Track
---@field [integer] kinematics.internal.Thing
---@field starts? table<string, integer> for each place where a stretch of motion began, the first such tick

local function equal(a, b, ignored)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  for key, value in pairs(a) do
    if value ~= b[key] and not (ignored and ignored[key]) and not equal(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil and not (ignored and ignored[key]) then return false end
  end
  return true
end

--- The last state at or before a tick.
---@param self kinematics.internal.Track
---@param tick integer
---@return kinematics.internal.Thing
local function stateAt(self, tick)
  local low, high = 1, #self
  while low < high do
    local middle = math.floor((low + high + 1) / 2)
    if self[middle].tick <= tick then
      low = middle
    else
      high = middle - 1
    end
  end
  return self[low]
end

--- The replay's script has a twin of this function.
---@param self kinematics.internal.Track
---@param tick integer
---@return number x
---@return number y
---@return number z 0 in 2D
local function placeAt(self, tick)
  local state = stateAt(self, tick)
  while state.period do
    tick = state.tick - state.period + (tick - state.tick) % state.period
    state = stateAt(self, tick)
  end
  local step, ticks = state.step, tick - state.tick
  if not step then return state.x, state.y, state.z or 0 end
  return state.x + step.x * ticks, state.y + step.y * ticks, (state.z or 0) + step.z * ticks
end

--- Has the last state account for a place, if it can, by taking a step if need be.
---@param self kinematics.internal.Track
---@param tick integer
---@param x number
---@param y number
---@param z? number
---@return boolean
function track.follow(self, tick, x, y, z)
  local last, knownX, knownY, knownZ = self[#self], placeAt(self, tick)
  local dx, dy, dz = x - knownX, y - knownY, (z or 0) - knownZ
  local distance = math.abs(dx) + math.abs(dy) + math.abs(dz)
  if distance <= TOLERANCE then return true end
  if last.tick ~= tick - 1 or last.period or distance == math.huge then return false end
  last.step = { x = dx, y = dy, z = dz }
  return true
end

--- Motion that begins where some began before is taken to repeat it. A wrong guess costs one state, as each tick is
--- checked against it.
---@param self kinematics.internal.Track
---@param thing kinematics.internal.Thing
local function guessPeriod(self, thing)
  local starts, place = self.starts or {}, number(thing.x) .. " " .. number(thing.y) .. " " .. number(thing.z or 0)
  thing.period = starts[place] and thing.tick - starts[place]
  self.starts, starts[place] = starts, starts[place] or thing.tick
end

--- Notes how an entity is on `thing.tick`. Once it is in motion, it must be noted on every tick.
---@param self kinematics.internal.Track
---@param thing kinematics.internal.Thing
---@return boolean grew
function track.note(self, thing)
  local last = self[#self]
  if thing.contacts then
    if equal(thing, last, TIME) then return false end
  elseif equal(thing, last, MOTION) then
    if track.follow(self, thing.tick, thing.x, thing.y, thing.z) then return false end
    guessPeriod(self, thing)
  end
  self[#self + 1] = thing
  return true
end

--- Boxes whose extent is that of the whole way: each state's, and where each steady motion ended.
---@param self kinematics.internal.Track
---@param lastTick integer
---@return kinematics.LevelBox[]
function track.boxes(self, lastTick)
  local boxes = {}
  for index, state in ipairs(self) do
    boxes[#boxes + 1] = state
    if state.step then
      local x, y, z = placeAt(self, self[index + 1] and self[index + 1].tick - 1 or lastTick)
      boxes[#boxes + 1] = { x = x, y = y, z = z, w = state.w, h = state.h, d = state.d }
    end
  end
  return boxes
end

return track
