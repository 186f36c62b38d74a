--- The methods of a thing's handle, and its metatable. types/thing.lua describes them for editors.
local access = require("kinematics.internal.stage.access")
local check = require("kinematics.internal.check")
local handles = require("kinematics.internal.stage.handles")
local paths = require("kinematics.internal.engine.paths")

local getmetatable, next, type = getmetatable, next, type
local metatable, handleOf, slots, NO_DATA = handles.metatable, handles.of, handles.slots, handles.NO_DATA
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

local MOVE_OPTIONS = { filter = check.callback, out = check.table }

--- Gives the two options of a move. It is spelt out, since the general check would cost a third of the move.
---@param options any
---@return function? filter
---@return table? out
local function readMoveOptions(options)
  if type(options) == "table" then
    local filter, out, others = options.filter, options.out, 0
    for name in next, options do
      if name ~= "filter" and name ~= "out" then others = others + 1 end
    end
    local isRight = (filter == nil or type(filter) == "function") and (out == nil or type(out) == "table")
    if isRight and others == 0 then return filter, out end
  end
  if options ~= nil then check.options("thing:move", options, MOVE_OPTIONS) end
end

--- Each stage has one table of options for its moves and one filter, so that no move makes a closure.
---@param state kinematics.internal.StageState
---@return table
local function newMoveOptions(state)
  local move = { options = {} }
  function move.askFilter(_, other)
    local thing, filter = move.thing, move.filter
    local answer = filter(thing, handleOf(state, other))
    -- A filter that tried a move of its own was refused, but has overwritten these.
    move.thing, move.filter = thing, filter
    return answer
  end
  state.move = move
  return move
end

function methods.move(handle, dx, dy, third, fourth)
  local id, state = enter("thing:move", handle)
  local given = third
  if state.dimensions == 3 then given = fourth end
  local filter, out = readMoveOptions(given)

  local move = state.move or newMoveOptions(state)
  local options = move.options
  move.thing, move.filter = handle, filter
  options.filter, options.out = filter and move.askFilter, out
  local hits
  if state.dimensions == 3 then
    hits = state.kinematics.move(state.ctx, id, dx, dy, third, options)
  else
    hits = state.kinematics.move(state.ctx, id, dx, dy, options)
  end

  for index = 1, #hits do
    local hit = hits[index]
    hit.body, hit.solid = handle, handleOf(state, hit.solid)
  end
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
  if key == "data" and handle[CHECKED_AT] == handle[STATE].losses[1] and handle[DATA] ~= NO_DATA then
    return handle[DATA]
  end
  local method = methods[key] or gridMethods[key] and isGrid(handle) and gridMethods[key]
  return method or key == "id" and handle[ID] or access.read(handle, handle[STATE].fields, key, "thing")
end

function metatable.__newindex(handle, key, value)
  if key == "id" or methods[key] then check.fail("thing." .. key, "it cannot be written") end
  access.write(handle, handle[STATE].fields, key, "thing", value)
end

function metatable.__tostring(handle)
  return ("thing %d%s"):format(handle[ID], handles.isAlive(handle) and "" or " (removed)")
end

return methods
