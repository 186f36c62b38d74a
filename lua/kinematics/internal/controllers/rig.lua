--- Connects a controller to a world: gives entities its components, and runs it over them as a system.
local K = require("kinematics")
local aWorld = require("kinematics.internal.a_world")
local check = require("kinematics.internal.check")
local components = require("kinematics.internal.controllers.components")
local jumping = require("kinematics.internal.controllers.jumping")

local rig = {}

---@class kinematics.internal.ControllerStores
---@field tuning kinematics.Store
---@field input kinematics.Store
---@field state kinematics.Store
---@field velocity kinematics.Store
---@field grounded kinematics.Store
---@field body kinematics.Store
---@field contacts kinematics.Store
---@field oneWay kinematics.Tag
---@field controlled kinematics.Query

--- One tick of one body, with the tuning loaded last. It writes the velocity, and leaves the new state in `state`.
---@alias kinematics.internal.Drive fun(
---  stores: kinematics.internal.ControllerStores, id: integer, state: kinematics.ControllerState, grounded: boolean,
---  dt: number)

---@class kinematics.internal.Controller
---@field name string
---@field settings kinematics.internal.Setting[]
---@field rules table<string, kinematics.internal.Rule>
---@field tuningDef kinematics.Definition
---@field velocityDef kinematics.Definition
---@field groundedDef kinematics.Definition
---@field loadTuning fun(store: kinematics.Store, id: integer)
---@field drive kinematics.internal.Drive

local SYSTEM_OPTIONS = { name = check.string, phase = check.string, runAfter = check.names, runBefore = check.names }

--- Registers whatever the world lacks.
---@param controller kinematics.internal.Controller
---@param world kinematics.World
---@return kinematics.internal.ControllerStores
local function storesOf(controller, world)
  local function store(def) return world:hasStore(def) and world:getStore(def) or world:registerComponent(def) end
  return {
    tuning = store(controller.tuningDef),
    input = store(components.InputDef),
    state = store(components.StateDef),
    velocity = store(controller.velocityDef),
    grounded = store(controller.groundedDef),
    body = store(K.BodyDef),
    contacts = store(K.ContactsDef),
    oneWay = world:hasStore(K.OneWayTag) and world:getTag(K.OneWayTag) or world:registerTag(K.OneWayTag),
    controlled = world:query(
      controller.tuningDef,
      components.InputDef,
      components.StateDef,
      controller.velocityDef,
      controller.groundedDef
    ),
  }
end

---@param where string
---@param controller kinematics.internal.Controller
---@param world kinematics.World
---@param id integer
---@param tuning? table
---@return any input a view
function rig.add(where, controller, world, id, tuning)
  check.value(where, "world", world, aWorld)
  check.value(where, "id", id, check.count)
  if not world:isAlive(id) then check.fail(where, "entity %s is not alive", id) end
  tuning = check.options(where, tuning, controller.rules)

  local stores = storesOf(controller, world)
  stores.tuning:set(id, tuning)
  for _, name in ipairs { "input", "state", "velocity", "grounded", "body", "contacts" } do
    if not stores[name]:has(id) then stores[name]:set(id, {}) end
  end
  return stores.input:get(id)
end

--- The state of the body being driven. One table serves them all, so that a tick makes no garbage.
local scratch = {}

---@param controller kinematics.internal.Controller
---@param stores kinematics.internal.ControllerStores
---@param id integer
---@param dt number
local function tick(controller, stores, id, dt)
  local s = scratch
  s.suspended, s.jumped, s.jumpHeld, s.rising, s.coyote, s.buffer, s.wall, s.steerLock = stores.state:read(id)
  if s.suspended then
    local _, held = stores.input:read(id)
    jumping.forget(s, held)
  else
    controller.loadTuning(stores.tuning, id)
    controller.drive(stores, id, s, stores.grounded:read(id), dt)
  end
  stores.state:write(id, s.suspended, s.jumped, s.jumpHeld, s.rising, s.coyote, s.buffer, s.wall, s.steerLock)
end

---@param where string
---@param controller kinematics.internal.Controller
---@param options? kinematics.SystemOptions
---@return kinematics.System
function rig.makeSystem(where, controller, options)
  options = check.options(where, options, SYSTEM_OPTIONS)
  local name = options.name or controller.name
  local system = { name = name, phase = options.phase, runAfter = options.runAfter, runBefore = options.runBefore }

  -- Stores refer to their world, and LuaJIT never frees a weak key that its value refers to, so values are weak too.
  local storesByWorld, ids = setmetatable({}, { __mode = "kv" }), {}

  function system.run(first, second)
    local ctx = first == system and second or first
    if type(ctx) ~= "table" then check.value(name, "ctx", ctx, check.table) end
    local world, dt = ctx.world, ctx.dt
    check.value(name, "ctx.dt", dt, check.notNegative)
    local stores = storesByWorld[world]
    if not stores then
      check.value(name, "ctx.world", world, aWorld)
      stores = storesOf(controller, world)
      storesByWorld[world] = stores
    end

    local _, count = stores.controlled:ids(ids)
    for index = 1, count do
      tick(controller, stores, ids[index], dt)
    end
  end
  return system
end

return rig
