--- Reads and writes a thing's fields, by their kind. No read makes garbage.
local check = require("kinematics.internal.check")
local fields = require("kinematics.internal.stage.fields")
local handles = require("kinematics.internal.stage.handles")
local kinds = require("kinematics.internal.controllers.kinds")
local tables = require("kinematics.internal.tables")

local select, isAlive = select, handles.isAlive
local ID, STATE, PLACED_AT, PARTS = handles.slots.ID, handles.slots.STATE, handles.slots.PLACED_AT, handles.slots.PARTS

local access = {}

---@type table<string, fun(handle: kinematics.internal.Handle, field: kinematics.internal.ThingField): any>
local readers = {}
---@type table<string, fun(handle: kinematics.internal.Handle, field: kinematics.internal.ThingField, value: any)>
local writers = {}

--- The field that `key` names. Raises when there is none, and when the thing has been removed.
---@param handle kinematics.internal.Handle
---@param list kinematics.internal.ThingFields
---@param key any
---@param owner string what has the fields, for the message
---@return kinematics.internal.ThingField
local function checkField(handle, list, key, owner)
  local field = list[key]
  if not field then
    local names = table.concat(tables.sortedKeys(list), ", ")
    check.fail(
      owner,
      "there is no field %s (the fields are %s); keep your own values in data",
      check.describe(key),
      names
    )
  end
  if not isAlive(handle) then handles.checkAlive(owner .. "." .. key, handle) end
  return field
end

---@param handle kinematics.internal.Handle
---@param list kinematics.internal.ThingFields
---@param key any
---@param owner string
---@return any
function access.read(handle, list, key, owner)
  local field = checkField(handle, list, key, owner)
  return readers[field.kind](handle, field)
end

---@param handle kinematics.internal.Handle
---@param list kinematics.internal.ThingFields
---@param key any
---@param owner string
---@param value any
function access.write(handle, list, key, owner, value)
  local field = checkField(handle, list, key, owner)
  writers[field.kind](handle, field, value)
end

---@param field kinematics.internal.ThingField
local function refuseWrite(field) check.fail("thing." .. field.name, "only %s have this field", field.onlyOn) end

function readers.value(handle, field)
  local value = select(field.number, handle[STATE].stores[field.def]:read(handle[ID]))
  if value == nil then return field.default end
  return value
end

function writers.value(handle, field, value)
  local id, state, number = handle[ID], handle[STATE], field.number
  local store = state.stores[field.def]
  local first, second, third = store:read(id)
  -- `store:write` starts at the first field. It is quicker than a view, and makes no garbage.
  if first == nil then
    if field.onlyOn then refuseWrite(field) end
    store:set(id, { [field.name] = value })
  elseif number == 1 then
    store:write(id, value)
  elseif number == 2 then
    store:write(id, first, value)
  elseif number == 3 then
    store:write(id, first, second, value)
  elseif number == 4 then
    store:write(id, first, second, third, value)
  else
    store:get(id)[field.name] = value
  end
  if store == state.positions then handle[PLACED_AT] = state.tick end
end

function readers.thing(handle, field)
  local id = readers.value(handle, field)
  return id and handles.of(handle[STATE], id)
end

function writers.thing(_, field) check.fail("thing." .. field.name, "it cannot be written: each tick fills it in") end

function readers.flag(handle, field) return handle[STATE].stores[field.def]:has(handle[ID]) end

function writers.flag(handle, field, value)
  check.value("thing." .. field.name, "the value", value, check.boolean)
  local tag = handle[STATE].stores[field.def]
  if value then
    tag:add(handle[ID])
  else
    tag:delete(handle[ID])
  end
end

function readers.data(handle) return rawget(handle, handles.slots.DATA) end

function writers.data(handle, _, value) handles.keep(handle, value) end

readers.handler = readers.value

function writers.handler(handle, field, value)
  if value ~= nil then check.value("thing." .. field.name, "the handler", value, check.callback) end
  local id, stores = handle[ID], handle[STATE].stores
  if not stores[field.def]:has(id) then stores[field.def]:set(id, {}) end
  stores[field.def]:get(id)[field.name] = value
  if value then stores[fields.ZoneTag]:add(id) end
end

--- A part's handle is `{ the thing's handle, the part's fields, its name for messages }`.
local partMetatable = {
  __isHandle = true,
  __index = function(part, key) return access.read(part[1], part[2], key, part[3]) end,
  __newindex = function(part, key, value) access.write(part[1], part[2], key, part[3], value) end,
}

function readers.part(handle, field)
  if not handle[STATE].stores[field.def]:has(handle[ID]) then return nil end
  local parts = handle[PARTS] or {}
  handle[PARTS] = parts
  parts[field.name] = parts[field.name] or setmetatable({ handle, field.fields, "thing." .. field.name }, partMetatable)
  return parts[field.name]
end

access.aTuning = check.rule(
  "true, or a table of tuning",
  function(value) return type(value) == "boolean" or type(value) == "table" end
)

---@param handle kinematics.internal.Handle
---@param field kinematics.internal.ThingField
---@param tuning table|true
local function addController(handle, field, tuning)
  local id, state = handle[ID], handle[STATE]
  if not state.stores[state.defs.grounded]:has(id) then refuseWrite(field) end
  check.value("thing.controller", "the value", tuning, access.aTuning)
  kinds.add("thing.controller", kinds[state.dimensions], state.world, id, tuning ~= true and tuning or nil)
end

function writers.part(handle, field, value)
  local id, store = handle[ID], handle[STATE].stores[field.def]
  if field.name == "controller" and value then return addController(handle, field, value) end
  if field.name == "input" then
    if not store:has(id) then refuseWrite(field) end
    store:set(id, value or {})
  elseif value then
    store:set(id, value)
  else
    store:delete(id)
  end
end

return access
