--- Which handle stands for which entity.
---
--- A handle is kept in a component of its entity, so a restore brings back the very same one, and a new entity that is
--- given the same id gets another. An entity that came through the full API or from a save has no such row. Its handle
--- is then remembered only for as long as the game holds it, since a filter may ask for it while the world is locked.
---
--- Asking the world on every use would cost more than the use itself. So a handle is trusted, with the copy of `data`
--- that it holds, until the world's count of losses changes: any destroyEntity, restore or load.
local check = require("kinematics.internal.check")

local handles = {}

--- A handle is a table whose named keys are all served by its metatable, so what it knows is at numbers.
local ID, STATE, CHECKED_AT, DATA, IS_THING, PLACED_AT, PARTS, GRID = 1, 2, 3, 4, 5, 6, 7, 8
handles.slots =
  { ID = ID, STATE = STATE, CHECKED_AT = CHECKED_AT, DATA = DATA, PLACED_AT = PLACED_AT, PARTS = PARTS, GRID = GRID }

---@class kinematics.internal.Handle
---@field [1] kinematics.Id
---@field [2] kinematics.internal.StageState
---@field [3] integer|false the count of losses when it was last found alive
---@field [4] any its data then, or NO_DATA
---@field [5] boolean whether the entity had the stage's `thing` tag when the handle was made
---@field [6] integer|false the tick after which the game last moved it by hand
---@field [7] table<string, table>|false the handles of its parts
---@field [8] kinematics.Grid? once it has been used as one

--- Stands for nil, since reading a slot that is empty would call the metatable. It is no table, so that comparing it
--- with a game's table calls no `__eq`.
local function NO_DATA() end
handles.NO_DATA = NO_DATA

--- It is filled in by thing.lua. `__isHandle` makes the binding refuse a handle as an `out` list.
handles.metatable = { __isHandle = true }

---@param handle kinematics.internal.Handle
---@param data any
local function trust(handle, data)
  if data == nil then data = NO_DATA end
  local state = handle[STATE]
  handle[CHECKED_AT], handle[DATA], state.newest[handle[ID]] = state.losses[1], data, handle
end

--- Makes the handle that an id now leads to.
---@param state kinematics.internal.StageState
---@param id kinematics.Id
---@param isThing boolean
---@return any
function handles.new(state, id, isThing)
  local handle = setmetatable({ id, state, false, NO_DATA, isThing, false, false }, handles.metatable)
  state.newest[id] = handle
  return handle
end

--- The handle of an entity. For one that is gone it is a handle that raises when it is used.
---@param state kinematics.internal.StageState
---@param id kinematics.Id
---@return any
function handles.of(state, id)
  local newest = state.newest[id]
  if newest and newest[CHECKED_AT] == state.losses[1] then return newest end
  local handle, data = state.handles:read(id)
  if handle then
    trust(handle, data)
    return handle
  end
  local isThing = state.things:has(id)
  if newest and (newest[IS_THING] == isThing or not state.world:isAlive(id)) then return newest end
  return handles.new(state, id, isThing)
end

--- Returns a function that starts `state.known` afresh, which is due whenever the count of losses has changed. That
--- table gives what `handles.of` does, and keeps the answers, so that C can look them up without a call.
---@param state kinematics.internal.StageState
---@return function
function handles.newForgetter(state)
  local metatable = { __mode = "v" }
  function metatable.__index(known, id)
    local handle = handles.of(state, id)
    if handle[CHECKED_AT] == state.knownAt then known[id] = handle end
    return handle
  end
  return function()
    state.known, state.knownAt = setmetatable({}, metatable), state.losses[1]
  end
end

---@param handle kinematics.internal.Handle
---@return boolean
function handles.isAlive(handle)
  local id, state = handle[ID], handle[STATE]
  if handle[CHECKED_AT] == state.losses[1] then return true end
  local owner, data = state.handles:read(id)
  local isAlive = owner == handle
  if not owner then
    isAlive = state.world:isAlive(id) and state.newest[id] == handle and state.things:has(id) == handle[IS_THING]
  end
  if isAlive then trust(handle, data) end
  return isAlive
end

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
  trust(handle, data)
end

--- Destroys a handle's entity. All other handles stay trusted, unless a finalizer has meanwhile done more.
---@param handle kinematics.internal.Handle
function handles.destroy(handle)
  local state = handle[STATE]
  local before = state.losses[1]
  state.world:destroyEntity(handle[ID])
  handle[CHECKED_AT], handle[DATA] = false, NO_DATA
  if state.losses[1] == before + 1 then state.losses[1] = before end
end

return handles
