--- The methods of a thing's handle, and its metatable. types/thing.lua describes them for editors.
local access = require("kinematics.internal.stage.access")
local check = require("kinematics.internal.check")
local handles = require("kinematics.internal.stage.handles")
local paths = require("kinematics.internal.engine.paths")

local metatable, handleOf = handles.metatable, handles.of

local methods = {}

local aThing = check.rule("a thing (call it with a colon)", function(value) return getmetatable(value) == metatable end)

---@param where string
---@param handle any
---@return kinematics.Id
---@return kinematics.internal.StageState
local function enter(where, handle)
  check.value(where, "self", handle, aThing)
  handles.checkAlive(where, handle)
  return handle[1], handle[2]
end

local MOVE_OPTIONS = { filter = check.callback, out = check.table }
local NO_OPTIONS = {}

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
  given = given == nil and NO_OPTIONS or check.quickOptions("thing:move", given, MOVE_OPTIONS)

  local move = state.move or newMoveOptions(state)
  local options = move.options
  move.thing, move.filter = handle, given.filter
  options.filter, options.out = given.filter and move.askFilter, given.out
  local hits
  if state.dimensions == 3 then
    hits = state.kinematics:move(state.ctx, id, dx, dy, third, options)
  else
    hits = state.kinematics:move(state.ctx, id, dx, dy, options)
  end

  for index = 1, #hits do
    local hit = hits[index]
    hit.body, hit.solid = handle, handleOf(state, hit.solid)
  end
  if not state.isTicking then handle[4] = state.tick end
  return hits
end

function methods.drawPosition(handle)
  local id, state = enter("thing:drawPosition", handle)
  if handle[4] == state.tick then return state.positions:read(id) end
  return state.lastPositions:blend(id, state.clock:alpha(), state.positions:read(id))
end

function methods.getBox(handle)
  local id, state = enter("thing:getBox", handle)
  local x, y, z = state.positions:read(id)
  local w, h, d = state.shapes:read(id)
  if state.dimensions == 3 then return x, y, z, w, h, d end
  return x, y, w, h
end

function methods.setPosition(handle, x, y, z)
  local id, state = enter("thing:setPosition", handle)
  if state.dimensions == 3 then
    state.positions:write(id, x, y, z)
  else
    state.positions:write(id, x, y)
  end
  handle[4] = state.tick
end

function methods.remove(handle)
  local id, state = enter("thing:remove", handle)
  paths.remove(state.world, id)
  state.world:destroyEntity(id)
end

function methods.isAlive(handle)
  check.value("thing:isAlive", "self", handle, aThing)
  return handles.isAlive(handle)
end

function methods.whyNotMoving(handle)
  local id, state = enter("thing:whyNotMoving", handle)
  return state.kinematics:whyNotMoving(state.ctx, id)
end

function metatable.__index(handle, key)
  if key == "id" then return handle[1] end
  return methods[key] or access.read(handle, handle[2].fields, key, "thing")
end

function metatable.__newindex(handle, key, value)
  if key == "id" or methods[key] then check.fail("thing." .. key, "it cannot be written") end
  access.write(handle, handle[2].fields, key, "thing", value)
end

function metatable.__tostring(handle)
  return ("thing %d%s"):format(handle[1], handles.isAlive(handle) and "" or " (removed)")
end

return methods
