--- The methods of a thing's handle, and its metatable. types/thing.lua describes them for editors.
local access = require("kinematics.internal.stage.access")
local check = require("kinematics.internal.check")
local handles = require("kinematics.internal.stage.handles")
local paths = require("kinematics.internal.engine.paths")

-- The plain `getmetatable` also looks for a `__metatable` field, which makes it twice as slow.
local getmetatable = debug.getmetatable
local metatable, slots, NO_DATA = handles.metatable, handles.slots, handles.NO_DATA
local ID, STATE, CHECKED_AT, DATA, PLACED_AT = slots.ID, slots.STATE, slots.CHECKED_AT, slots.DATA, slots.PLACED_AT

local methods = {}

local aThing = check.rule("a thing (call it with a colon)", function(value) return getmetatable(value) == metatable end)

---@param where string
---@param handle any
---@return kinematics.Id
---@return kinematics.internal.StageState
local function enter(where, handle)
  if getmetatable(handle) ~= metatable then check.value(where, "self", handle, aThing) end
  local state = handle[STATE]
  if handle[CHECKED_AT] ~= state.losses[1] then handles.checkAlive(where, handle) end
  return handle[ID], state
end

function methods.move(handle, dx, dy, third, fourth)
  local id, state = enter("thing:move", handle)
  if state.knownAt ~= state.losses[1] then state.forgetKnown() end
  local hits = state.move(state.ctx, id, dx, dy, third, fourth, state.known)
  if not state.isTicking then handle[PLACED_AT] = state.tick end
  return hits
end

function methods.drawPosition(handle)
  local id, state = enter("thing:drawPosition", handle)
  if handle[PLACED_AT] == state.tick then return state.positions:read(id) end
  return state.lastPositions:blend(id, state.clock:alpha(), state.positions:read(id))
end

function methods.getBox(handle)
  local id, state = enter("thing:getBox", handle)
  local x, y, z = state.positions:read(id)
  local w, h, d = state.shapes:read(id)
  if state.dimensions == 3 then return x, y, z, w, h, d end
  return x, y, w, h
end

function methods.getPosition(handle)
  local id, state = enter("thing:getPosition", handle)
  return state.positions:read(id)
end

function methods.setPosition(handle, x, y, z)
  local id, state = enter("thing:setPosition", handle)
  if state.dimensions == 3 then
    state.positions:write(id, x, y, z)
  else
    state.positions:write(id, x, y)
  end
  handle[PLACED_AT] = state.tick
end

function methods.remove(handle)
  local id, state = enter("thing:remove", handle)
  paths.remove(state.world, id)
  handles.destroy(handle)
end

function methods.isAlive(handle)
  check.value("thing:isAlive", "self", handle, aThing)
  return handles.isAlive(handle)
end

function methods.whyNotMoving(handle)
  local id, state = enter("thing:whyNotMoving", handle)
  return state.kinematics:whyNotMoving(state.ctx, id)
end

--- A thing that is a grid has the grid's methods too.
local gridMethods, GRID = {}, slots.GRID
for name in ("get set fill load read cellAt size cellSize getKind"):gmatch("%a+") do
  local where = "grid:" .. name
  gridMethods[name] = function(handle, ...)
    enter(where, handle)
    local grid = handle[GRID]
    return grid[name](grid, ...)
  end
end

---@param handle kinematics.internal.Handle
---@return boolean
local function isGrid(handle)
  if not rawget(handle, GRID) then rawset(handle, GRID, handle[STATE].world:getGrid(handle[ID])) end
  return rawget(handle, GRID) ~= nil
end

function metatable.__index(handle, key)
  -- Filters ask for `data` more often than for all else together.
  if key == "data" then
    local data = handle[DATA]
    if data ~= NO_DATA and handle[CHECKED_AT] == handle[STATE].losses[1] then return data end
  end
  local method = methods[key] or gridMethods[key] and isGrid(handle) and gridMethods[key]
  if not method then return key == "id" and handle[ID] or access.read(handle, handle[STATE].fields, key, "thing") end
  -- The handle keeps a method that it has used, which saves this call from then on.
  rawset(handle, key, method)
  return method
end

function metatable.__newindex(handle, key, value)
  if key == "id" or methods[key] then check.fail("thing." .. key, "it cannot be written") end
  access.write(handle, handle[STATE].fields, key, "thing", value)
end

function metatable.__tostring(handle)
  return ("thing %d%s"):format(handle[ID], handles.isAlive(handle) and "" or " (removed)")
end

return methods
