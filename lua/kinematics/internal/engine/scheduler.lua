--- Runs systems in an order worked out from their phases and constraints.
local check = require("kinematics.internal.check")
local sort = require("kinematics.internal.engine.system_order")
local tables = require("kinematics.internal.tables")

local copy, indexOf = tables.copy, tables.indexOf

---@class kinematics.System
---@field name string unique within a scheduler
---@field phase? string
---@field runAfter? string[] names of systems that run before this one
---@field runBefore? string[] names of systems that run after this one
---@field run fun(ctx: any)
---@field init? fun(ctx: any) called before the system's first tick
---@field dispose? fun(ctx: any) called by the next `run` after the system's removal, if it had started

---@class kinematics.SchedulerOptions
---@field phases? string[] when given, every system names one of them

--- One stay of a system in a scheduler. A system that is removed and added again gets a new entry.
---@class kinematics.internal.Entry
---@field system kinematics.System
---@field name string
---@field phase? string
---@field rank integer the place of its phase
---@field runAfter string[]
---@field runBefore string[]
---@field started boolean
---@field removed boolean

---@class kinematics.Scheduler
---@field package phases string[]
---@field package entries kinematics.internal.Entry[] in order of adding
---@field package byName table<string, kinematics.internal.Entry>
---@field package leaving kinematics.internal.Entry[] removed since the last run
---@field package sorted? kinematics.internal.Entry[] replaced, never edited, so that a run can outlive a change
local Scheduler = {}
Scheduler.__index = Scheduler

local aScheduler = check.rule(
  "a scheduler (call it with a colon)",
  function(value) return getmetatable(value) == Scheduler end
)

local optionalFields = {
  { "phase", check.string },
  { "runAfter", check.names },
  { "runBefore", check.names },
  { "init", check.callback },
  { "dispose", check.callback },
}

--- Other fields are left alone: a system may keep its own state in its table.
---@param where string
---@param system kinematics.System
local function checkSystem(where, system)
  check.value(where, "system", system, check.table)
  check.value(where, "the system's name", system.name, check.string)
  local suffix = " of system " .. check.describe(system.name)
  check.value(where, "run" .. suffix, system.run, check.callback)
  for _, field in ipairs(optionalFields) do
    local name, rule = field[1], field[2]
    if system[name] ~= nil then check.value(where, name .. suffix, system[name], rule) end
  end
end

---@param where string
---@param scheduler kinematics.Scheduler
---@return kinematics.internal.Entry[]
local function sortedEntries(where, scheduler)
  scheduler.sorted = scheduler.sorted or sort(where, scheduler.entries)
  return scheduler.sorted
end

--- Adds a system. One that is added during a run starts with the next run.
---@param system kinematics.System
---@return kinematics.Scheduler self
function Scheduler:add(system)
  local where = "scheduler:add"
  check.value(where, "self", self, aScheduler)
  checkSystem(where, system)
  local name, phase = system.name, system.phase
  if self.byName[name] then check.fail(where, 'duplicate name: there is already a system "%s"', name) end

  local rank = #self.phases == 0 and 1 or indexOf(self.phases, phase)
  if not rank then
    local phases = table.concat(self.phases, ", ")
    check.fail(where, 'phase of system "%s" must be one of %s, got %s', name, phases, check.describe(phase))
  end

  local entry = {
    system = system,
    name = name,
    phase = phase,
    rank = rank,
    runAfter = copy(system.runAfter or {}),
    runBefore = copy(system.runBefore or {}),
    started = false,
    removed = false,
  }
  table.insert(self.entries, entry)
  self.byName[name], self.sorted = entry, nil
  return self
end

--- Removes a system at once: it does not run again, even later in the current run.
---@param name string
---@return boolean removed false when there is no such system
function Scheduler:remove(name)
  check.value("scheduler:remove", "self", self, aScheduler)
  check.value("scheduler:remove", "name", name, check.string)
  local entry = self.byName[name]
  if not entry then return false end

  entry.removed = true
  table.remove(self.entries, indexOf(self.entries, entry))
  table.insert(self.leaving, entry)
  self.byName[name], self.sorted = nil, nil
  return true
end

--- The systems' names, in the order they run.
---@return string[]
function Scheduler:order()
  check.value("scheduler:order", "self", self, aScheduler)
  local names = {}
  for index, entry in ipairs(sortedEntries("scheduler:order", self)) do
    names[index] = entry.name
  end
  return names
end

--- One tick: disposes of removed systems, starts new ones, then runs them all. An error in any of them ends the tick
--- and passes through. The next run tries a failed `init` again, but not a failed `dispose`.
---@param ctx any handed to every system
function Scheduler:run(ctx)
  check.value("scheduler:run", "self", self, aScheduler)
  while self.leaving[1] do
    local entry = table.remove(self.leaving, 1)
    if entry.started and entry.system.dispose then entry.system.dispose(ctx) end
  end

  local sorted = sortedEntries("scheduler:run", self)
  for at = 1, #sorted do
    local entry = sorted[at]
    if not entry.started and not entry.removed then
      if entry.system.init then entry.system.init(ctx) end
      entry.started = true
    end
  end
  for at = 1, #sorted do
    local entry = sorted[at]
    if not entry.removed then entry.system.run(ctx) end
  end
end

-- Each system is a function of its own, and LuaJIT would compile a branch of this loop for every one, in every world.
-- That costs more than it saves. The systems themselves are still compiled.
local jit = rawget(_G, "jit")
if jit then pcall(jit.off, Scheduler.run) end -- It refuses if a finalizer is loading the library.

--- Makes a scheduler. It sorts by phase, then by `runAfter` and `runBefore`, then by order of adding.
---@param options? kinematics.SchedulerOptions
---@return kinematics.Scheduler
local function newScheduler(options)
  local phases = copy(check.options("newScheduler", options, { phases = check.names }).phases or {})
  for index, phase in ipairs(phases) do
    if indexOf(phases, phase) < index then check.fail("newScheduler", 'option phases lists "%s" twice', phase) end
  end
  return setmetatable({ phases = phases, entries = {}, byName = {}, leaving = {} }, Scheduler)
end

--- The systems themselves, in the order they run.
---@param scheduler kinematics.Scheduler
---@return kinematics.System[]
local function systemsOf(scheduler)
  local systems = {}
  for index, entry in ipairs(sortedEntries("scheduler:order", scheduler)) do
    systems[index] = entry.system
  end
  return systems
end

return { new = newScheduler, systemsOf = systemsOf }
