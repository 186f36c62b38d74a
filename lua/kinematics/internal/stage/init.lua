--- A stage: a world with everything registered, the stock systems, and a fixed step. It adds no rule of its own.
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local fields = require("kinematics.internal.stage.fields")
local handles = require("kinematics.internal.stage.handles")
local kinds = require("kinematics.internal.controllers.kinds")
local methods = require("kinematics.internal.stage.methods")
local newFixedStep = require("kinematics.internal.engine.fixed_step")
local newLastPositions = require("kinematics.internal.stage.last_positions")
local newQuickMethods = require("kinematics.internal.stage.thing")
local newScheduler = require("kinematics.internal.engine.scheduler").new
local space = require("kinematics.internal.engine.space")
local systems = require("kinematics.internal.engine.systems")
local tables = require("kinematics.internal.tables")

--- What the methods of a stage and of its things work on.
---@class kinematics.internal.StageState
---@field dimensions 2|3
---@field defs kinematics.SpaceDefs
---@field fields kinematics.internal.ThingFields
---@field world kinematics.World
---@field stores table<kinematics.Definition, any> every store and tag, by its definition
---@field positions kinematics.Store
---@field shapes kinematics.Store
---@field things kinematics.Tag all that the stage added
---@field handles kinematics.Store each thing's handle and data
---@field newest table<kinematics.Id, kinematics.internal.Handle> the handle that each id last led to, held weakly
---@field living table<kinematics.Id, kinematics.internal.Handle> see `handles.newLiving`
---@field ctx kinematics.StageContext
---@field scheduler kinematics.Scheduler
---@field kinematics any
---@field clock kinematics.FixedStep
---@field lastPositions kinematics.internal.LastPositions
---@field tick integer how many have begun. It serves drawing alone, and a restore does not turn it back
---@field endedTick integer|false `tick` while none is running, and false during one
---@field quickMethods table<string, function> the methods of a thing that are in C

local METATABLES = { [2] = { __index = methods[2] }, [3] = { __index = methods[3] } }

--- The options of the kinematics system, but for those that the stage decides. None is required.
---@param dimensions 2|3
---@return table<string, kinematics.internal.Rule>
local function rulesFor(dimensions)
  local rules = tables.copy(systems.kinematicsRules[dimensions], { dt = check.positive, maxTicks = check.count })
  for _, name in ipairs { "staticTag", "dynamicTag", "moverTag", "positionDef", "velocityDef", "phase" } do
    rules[name] = nil
  end
  for name, rule in pairs(rules) do
    rules[name] = check.rule(rule.expected, rule.accepts)
  end
  rules.continuous = check.rule("true, since a stage is always continuous", function(value) return value == true end)
  return rules
end

--- Registers every built-in definition that is not for the other number of dimensions.
---@param world kinematics.World
---@param dimensions 2|3
---@return table<kinematics.Definition, any> stores
local function registerAll(world, dimensions)
  local stores, foreign = {}, { [kinds[5 - dimensions].tuningDef] = true }
  for _, def in pairs(space.defs[5 - dimensions]) do
    foreign[def] = true
  end
  for _, name in ipairs(tables.sortedKeys(core.builtIn)) do
    local def = core.builtIn[name]
    if not foreign[def] then
      stores[def] = core.describe(def) == "tag" and world:registerTag(def) or world:registerComponent(def)
    end
  end
  return stores
end

---@param state kinematics.internal.StageState
---@param given table the stage's options
---@return any
local function makeKinematics(state, given)
  local options = tables.copy({ gravity = 0, terminalVelocity = math.huge }, given)
  options.dt, options.maxTicks = nil, nil
  local onHit = given.onHit
  options.onHit = onHit
    and function(ctx, hit)
      hit.body, hit.solid = handles.of(state, hit.body), handles.of(state, hit.solid)
      onHit(ctx, hit)
    end
  return space.makeKinematics(state.dimensions, options)
end

--- The trigger that calls the zones' handlers.
---@param state kinematics.internal.StageState
---@return kinematics.System
local function makeZones(state)
  local options = { name = "zones", a = space.tags.body, b = fields.ZoneTag, swept = true }
  local handlers = state.stores[fields.HandlersDef]
  for number, name in ipairs((select(2, core.describe(fields.HandlersDef)))) do
    options[name] = function(_, body, zone)
      local handler = select(number, handlers:read(zone))
      if handler then handler(handles.of(state, zone), handles.of(state, body)) end
    end
  end
  options.runAfter = { state.kinematics.name }
  return (state.dimensions == 2 and systems.makeTriggerSystem or systems.makeTrigger3DSystem)(options)
end

---@param where string
---@param dimensions 2|3
---@param options? table
---@return any stage
return function(where, dimensions, options)
  options = check.options(where, options, rulesFor(dimensions))
  local world, defs, dt = core.newWorld(), space.defs[dimensions], options.dt or (1 / 60)
  local stores = registerAll(world, dimensions)
  local state = {
    dimensions = dimensions,
    defs = defs,
    fields = fields.of(dimensions),
    world = world,
    stores = stores,
    positions = stores[defs.position],
    shapes = stores[defs.shape],
    things = stores[fields.ThingTag],
    handles = stores[fields.HandleDef],
    newest = setmetatable({}, { __mode = "v" }),
    ctx = { world = world, dt = dt },
    scheduler = newScheduler(),
    clock = newFixedStep { dt = dt, maxTicks = options.maxTicks },
    lastPositions = newLastPositions(world, defs, dimensions),
    tick = 0,
    endedTick = 0,
  }
  state.kinematics = makeKinematics(state, options)
  state.living = handles.newLiving(state)
  state.quickMethods = newQuickMethods(state)
  local name = state.kinematics.name
  state.scheduler:add(kinds.makeSystem(where, kinds[dimensions], { name = "controller", runBefore = { name } }))
  state.scheduler:add(space.makeMovers(dimensions, dt, name)):add(state.kinematics):add(makeZones(state))

  state.ctx.stage = setmetatable({
    [methods.STATE] = state,
    world = world,
    scheduler = state.scheduler,
    kinematics = state.kinematics,
    ctx = state.ctx,
    dimensions = dimensions,
    dt = dt,
    tags = tables.copy(space.tags, { zone = fields.ZoneTag, thing = fields.ThingTag }),
  }, METATABLES[dimensions])
  return state.ctx.stage
end
