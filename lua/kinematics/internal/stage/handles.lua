--- Which handle stands for which entity.
---
--- A handle is kept in a component of its entity, so a restore brings back the very same one, and a new entity that is
--- given the same id gets another. An entity that came through the full API or from a save has no such row. Its handle
--- is then remembered only for as long as the game holds it, since a filter may ask for it while the world is locked.
---
--- Asking the world on every use would cost more than the use itself. So `state.living` keeps the answers, and the
--- world takes out those that may no longer hold. While a handle is there, the copy of `data` that it holds is right.
local check = require("kinematics.internal.check")
local core = require("kinematics.core")

local handles = {}

--- A handle is a table whose named keys are all served by its metatable, so what it knows is at numbers.
--- csrc/lua/thing.c uses the first two.
local ID, PLACED_AT, LIVING, DATA, STATE, IS_THING, PARTS, GRID = 1, 2, 3, 4, 5, 6, 7, 8
handles.slots =
  { ID = ID, PLACED_AT = PLACED_AT, LIVING = LIVING, DATA = DATA, STATE = STATE, PARTS = PARTS, GRID = GRID }

---@class kinematics.internal.Handle
---@field [1] kinematics.Id
---@field [2] integer|false the tick after which the game last moved it by hand
---@field [3] table<kinematics.Id, kinematics.internal.Handle> the state's `living`
---@field [4] any its data, when it was last found alive
---@field [5] kinematics.internal.StageState
---@field [6] boolean whether the entity had the stage's `thing` tag when the handle was made
---@field [7] table<string, table>|false the handles of its parts
---@field [8] kinematics.Grid? once it has been used as one

--- It is filled in by thing.lua. `__isHandle` makes the binding refuse a handle as an `out` list.
handles.metatable = { __isHandle = true }

--- Makes the handle that an id now leads to.
---@param state kinematics.internal.StageState
---@param id kinematics.Id
---@param isThing boolean
---@return any
function handles.new(state, id, isThing)
  local handle = setmetatable({ id, false, state.living, nil, state, isThing, false }, handles.metatable)
  state.newest[id] = handle
  return handle
end

---@param handle kinematics.internal.Handle
---@param data any
local function noteAlive(handle, data)
  local id, state = handle[ID], handle[STATE]
  rawset(handle, DATA, data)
  state.newest[id] = handle
  core.cacheEntity(state.world, id, handle)
end

--- Makes `state.living`, which gives the handle of any living entity, and nil for any other id.
---@param state kinematics.internal.StageState
---@return table<kinematics.Id, kinematics.internal.Handle>
function handles.newLiving(state)
  local function find(_, id)
    local handle, data = state.handles:read(id)
    if not handle then
      if not state.world:isAlive(id) then return nil end
      local newest, isThing = state.newest[id], state.things:has(id)
      handle = newest and newest[IS_THING] == isThing and newest or handles.new(state, id, isThing)
    end
    noteAlive(handle, data)
    return handle
  end
  return setmetatable(core.entityCacheOf(state.world), { __mode = "v", __index = find })
end

--- The handle of an entity. For one that is gone it is a handle that raises when it is used.
---@param state kinematics.internal.StageState
---@param id kinematics.Id
---@return any
function handles.of(state, id) return state.living[id] or state.newest[id] or handles.new(state, id, false) end

---@param handle kinematics.internal.Handle
---@return boolean
function handles.isAlive(handle) return handle[LIVING][handle[ID]] == handle end

--- Raises for a handle whose entity is gone.
---@param where string
---@param handle kinematics.internal.Handle
function handles.checkAlive(where, handle)
  if not handles.isAlive(handle) then check.fail(where, "this thing (entity %d) has been removed", handle[ID]) end
end

--- Keeps the handle of a living entity in the world, with a value of the game's.
---@param handle kinematics.internal.Handle
---@param data any
function handles.keep(handle, data)
  local id, rows = handle[ID], handle[STATE].handles
  if not rows:has(id) then rows:set(id, {}) end
  rows:write(id, handle, data)
  noteAlive(handle, data)
end

--- Destroys a handle's entity, and lets go of its data.
---@param handle kinematics.internal.Handle
function handles.destroy(handle)
  handle[STATE].world:destroyEntity(handle[ID])
  rawset(handle, DATA, nil)
end

return handles
