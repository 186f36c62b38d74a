--- Which handle stands for which entity.
---
--- A handle is kept in a component of its entity, so a restore brings back the very same one, and a new entity that is
--- given the same id gets another. An entity that came through the full API or from a save has no such row. Its handle
--- is then remembered only for as long as the game holds it, since a filter may ask for it while the world is locked.
local check = require("kinematics.internal.check")

local handles = {}

--- A handle is a table whose named keys are all served by its metatable, so what it knows is at numbers.
---@class kinematics.internal.Handle
---@field [1] kinematics.Id
---@field [2] kinematics.internal.StageState
---@field [3] boolean whether the entity had the stage's `thing` tag when the handle was made
---@field [4] integer|false the tick after which the game last moved it by hand
---@field [5] table<string, table>|false the handles of its parts

--- It is filled in by thing.lua.
handles.metatable = {}

--- Makes the handle that an id now leads to.
---@param state kinematics.internal.StageState
---@param id kinematics.Id
---@param isThing boolean
---@return any
function handles.new(state, id, isThing)
  local handle = setmetatable({ id, state, isThing, false, false }, handles.metatable)
  state.newest[id] = handle
  return handle
end

--- The handle of an entity. For one that is gone it is a handle that raises when it is used.
---@param state kinematics.internal.StageState
---@param id kinematics.Id
---@return any
function handles.of(state, id)
  local handle = state.handles:read(id)
  if handle then return handle end
  local newest, isThing = state.newest[id], state.things:has(id)
  if newest and (newest[3] == isThing or not state.world:isAlive(id)) then return newest end
  return handles.new(state, id, isThing)
end

---@param handle kinematics.internal.Handle
---@return boolean
function handles.isAlive(handle)
  local id, state = handle[1], handle[2]
  local owner = state.handles:read(id)
  if owner then return owner == handle end
  return state.world:isAlive(id) and state.newest[id] == handle and state.things:has(id) == handle[3]
end

--- Raises for a handle whose entity is gone.
---@param where string
---@param handle kinematics.internal.Handle
function handles.checkAlive(where, handle)
  if not handles.isAlive(handle) then check.fail(where, "this thing (entity %d) has been removed", handle[1]) end
end

--- Gives the entity a row for its handle, unless it has one. Values of the game's can then be kept beside it.
---@param handle kinematics.internal.Handle
function handles.keep(handle)
  local id, rows = handle[1], handle[2].handles
  if not rows:has(id) then rows:set(id, { handle = handle }) end
end

return handles
