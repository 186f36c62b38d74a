--- The method: sides play the same frames in alternating rounds, and a figure is the median over the rounds.
local measure = {}

--- One way of playing a case: with kinematics, or with a peer.
---@class bench.Side
---@field logic fun(tick: integer) the part of a frame that is not the step
---@field step fun()
---@field outcome fun(i: integer): ... numbers that say what became of the i-th body, or of whatever is counted

---@class bench.Plan
---@field count integer how many things a step handles
---@field ticks? integer frames in a round; by default as many as handle 30,000 things
---@field warmUp? integer frames before the first round; 40 by default
---@field rounds? integer 9 by default
---@field tolerance? number how far two outcomes may differ and still be the same; 1e-6 by default
---@field atLeast? number the share of outcomes that must be the same; 1 by default

---@alias bench.Times { step: number[], frame: number[] } seconds for each thing, round by round

---@param side bench.Side
---@return fun(ticks: integer): number, number play gives the seconds of one step and of one whole frame
local function newPlayer(side)
  local logic, step, tick = side.logic, side.step, 0
  return function(ticks)
    local stepping, start = 0, os.clock()
    for _ = 1, ticks do
      tick = tick + 1
      logic(tick)
      local before = os.clock()
      step()
      stepping = stepping + os.clock() - before
    end
    return stepping / ticks, (os.clock() - start) / ticks
  end
end

---@param settings bench.Settings
---@param plan bench.Plan
---@param sides bench.Side[]
---@return bench.Times[]
function measure.alternate(settings, plan, sides)
  local ticks = plan.ticks or math.max(2, math.floor(30000 * settings.scale / plan.count))
  local players, times = {}, {}
  for i, side in ipairs(sides) do
    players[i], times[i] = newPlayer(side), { step = {}, frame = {} }
    players[i](plan.warmUp or 40)
  end
  for round = 1, settings.rounds or plan.rounds or 9 do
    for i, play in ipairs(players) do
      local step, frame = play(ticks)
      times[i].step[round], times[i].frame[round] = step / plan.count, frame / plan.count
    end
  end
  return times
end

--- The median of `figure(round)` over the rounds of `times`.
---@param times bench.Times
---@param figure fun(round: integer): number
---@return number
function measure.median(times, figure)
  local values = {}
  for round = 1, #times.step do
    local value = figure(round)
    -- A round too short for the clock gives 0 / 0, which cannot be sorted.
    values[round] = value == value and value or 1
  end
  table.sort(values)
  return values[math.ceil(#values / 2)]
end

local function isSame(ours, theirs, tolerance)
  if #ours == 0 or #ours ~= #theirs then return false end
  for at, value in ipairs(ours) do
    if math.abs(value - theirs[at]) > tolerance then return false end
  end
  return true
end

--- The share of things that ended alike on both sides. Too small a share raises: the sides did different work.
---@param plan bench.Plan
---@param ours bench.Side
---@param theirs bench.Side
---@return number
function measure.agreement(plan, ours, theirs)
  local same = 0
  for i = 1, plan.count do
    if isSame({ ours.outcome(i) }, { theirs.outcome(i) }, plan.tolerance or 1e-6) then same = same + 1 end
  end
  if same < math.floor(plan.count * (plan.atLeast or 1)) then
    error(("the sides did different work: only %d of %d outcomes are the same"):format(same, plan.count), 0)
  end
  return same / plan.count
end

--- Times kinematics beside another side. `step` and `frame` are how many times as fast as that side it was.
---@param settings bench.Settings
---@param plan bench.Plan
---@param ours bench.Side
---@param theirs bench.Side
---@return bench.Figures
function measure.ratios(settings, plan, ours, theirs)
  local times = measure.alternate(settings, plan, { ours, theirs })
  local our, their = times[1], times[2]
  return {
    step = measure.median(our, function(round) return their.step[round] / our.step[round] end),
    frame = measure.median(our, function(round) return their.frame[round] / our.frame[round] end),
    stepTime = measure.median(our, function(round) return our.step[round] end),
    frameTime = measure.median(our, function(round) return our.frame[round] end),
  }
end

--- The same against a peer that does the same work, which `same` shows.
---@param settings bench.Settings
---@param plan bench.Plan
---@param ours bench.Side
---@param theirs bench.Side
---@return bench.Figures
function measure.duel(settings, plan, ours, theirs)
  local figures = measure.ratios(settings, plan, ours, theirs)
  figures.same = measure.agreement(plan, ours, theirs)
  return figures
end

--- A count at the scale of this run.
---@param settings bench.Settings
---@param count number
---@param least? integer
---@return integer
function measure.scaled(settings, count, least) return math.max(least or 1, math.floor(count * settings.scale)) end

return measure
