--- The methods of a thing's handle, and its metatable. types/thing.lua describes them for editors.
local access = require("kinematics.internal.stage.access")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local handles = require("kinematics.internal.stage.handles")
local paths = require("kinematics.internal.engine.paths")

-- The plain `getmetatable` also looks for a `__metatable` field, which makes it twice as slow.
local getmetatable = debug.getmetatable
local metatable, slots = handles.metatable, handles.slots
local ID, STATE, LIVING, DATA, PLACED_AT = slots.ID, slots.STATE, slots.LIVING, slots.DATA, slots.PLACED_AT

local methods = {}

local aThing = check.rule("a thing (call it with a colon)", function(value) return getmetatable(value) == metatable end)

---@param where string
---@param handle any
---@return kinematics.Id
---@return kinematics.internal.StageState
local function enter(where, handle)
  if getmetatable(handle) ~= metatable then check.value(where, "self", handle, aThing) end
  local id = handle[ID]
  if handle[LIVING][id] ~= handle then handles.checkAlive(where, handle) end
  return id, handle[STATE]
end

--- `thing:move` is in C, and calls this only when `self` is not a living thing of its own stage. So this raises, or
--- passes a thing of another stage on to that stage's `move`.
function methods.move(handle, ...)
  local _, state = enter("thing:move", handle)
  return state.quickMethods.move(handle, ...)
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
  -- Filters ask for `data` more often than for all else together. The slots LIVING, ID and DATA are given as numbers
  -- here, since Lua 5.4 has a quicker instruction for a constant index.
  if key == "data" and handle[3][handle[1]] == handle then return handle[4] end
  if key == DATA then return nil end -- Reading that slot leads here while it is empty.
  local method = methods[key] or gridMethods[key] and isGrid(handle) and gridMethods[key]
  if not method then return key == "id" and handle[ID] or access.read(handle, handle[STATE].fields, key, "thing") end
  -- The handle keeps a method that it has used, which saves this call from then on.
  method = handle[STATE].quickMethods[key] or method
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

--- Makes the methods that a stage has in C, which csrc/lua/thing.h describes.
---@param state kinematics.internal.StageState
---@return table<string, function>
return function(state)
  local jit = rawget(_G, "jit")
  return {
    move = core.newThingMove(state, methods.move, state.kinematics.move),
    -- LuaJIT inlines `methods.getPosition` into its caller, which is quicker than any call into C.
    getPosition = not (jit and jit.status()) and core.newThingRead(state, methods.getPosition, state.positions) or nil,
  }
end
