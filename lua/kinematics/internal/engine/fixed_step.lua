--- Turns uneven frame times into ticks of one length.
local check = require("kinematics.internal.check")

--- In doubles 0.3 / 0.1 is just under 3. A tick that is short by no more than this fraction of itself counts as whole.
local ROUNDING = 1e-9

---@class kinematics.FixedStepOptions
---@field dt? number seconds in a tick, 1/60 by default
---@field maxTicks? integer the most that one `advance` returns, 8 by default

---@class kinematics.FixedStep
---@field private dt number
---@field private maxTicks integer
---@field private leftover number in ticks rather than seconds, so that frames of exactly `dt` add no error
local FixedStep = {}
FixedStep.__index = FixedStep

local aFixedStep = check.rule(
  "a fixed step (call it with a colon)",
  function(value) return getmetatable(value) == FixedStep end
)

--- Adds a frame's time. When more than `maxTicks` are due the rest is dropped, so a slow frame cannot snowball.
---@param seconds number
---@return integer ticks how many to run now
function FixedStep:advance(seconds)
  check.value("fixedStep:advance", "self", self, aFixedStep)
  check.value("fixedStep:advance", "seconds", seconds, check.notNegative)
  local due = self.leftover + seconds / self.dt
  local ticks = math.floor(due + ROUNDING)
  if ticks > self.maxTicks then
    self.leftover = 0.0
    return self.maxTicks
  end
  self.leftover = math.max(0.0, due - ticks)
  return ticks
end

--- The fraction of a tick that has passed but not run, from 0 up to but not including 1, for drawing between ticks.
---@return number
function FixedStep:alpha()
  check.value("fixedStep:alpha", "self", self, aFixedStep)
  return self.leftover
end

--- Makes a clock that turns uneven frame times into ticks of one length.
---@param options? kinematics.FixedStepOptions
---@return kinematics.FixedStep
local function newFixedStep(options)
  local given = check.options("newFixedStep", options, { dt = check.positive, maxTicks = check.count })
  local step = { dt = given.dt or (1 / 60), maxTicks = math.floor(given.maxTicks or 8), leftover = 0.0 }
  return setmetatable(step, FixedStep)
end

return newFixedStep
