--- A stage's questions about space. Each asks an index, and turns ids into handles.
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local fields = require("kinematics.internal.stage.fields")
local handles = require("kinematics.internal.stage.handles")
local space = require("kinematics.internal.engine.space")

local handleOf, ID, STATE = handles.of, handles.slots.ID, handles.slots.STATE

local queries = {}

local NONE = {}

local function isThing(value) return getmetatable(value) == handles.metatable end

local aTag = check.rule("a tag definition", function(value) return core.describe(value) == "tag" end)
local someThings = check.rule("a thing or a list of things", function(value)
  if isThing(value) then return true end
  for _, item in ipairs(type(value) == "table" and value or { false }) do
    if not isThing(item) then return false end
  end
  return true
end)

local QUERY_OPTIONS = { filter = check.callback, out = check.table, margin = check.notNegative, tag = aTag }
local CAST_OPTIONS = { ignore = someThings, mask = check.notNegative, tag = aTag }

---@param state kinematics.internal.StageState
---@param tag kinematics.Definition
---@return any
local function indexOf(state, tag)
  return state.dimensions == 2 and state.world:getIndex(tag) or state.world:getIndex3(tag)
end

--- The list of things in a box. `...` is the box as the index takes it.
---@param state kinematics.internal.StageState
---@param options? table
---@return kinematics.Thing[]
function queries.query(state, options, ...)
  options = options == nil and NONE or check.quickOptions("stage:query", options, QUERY_OPTIONS)
  local index, list, filter = indexOf(state, options.tag or fields.ThingTag), options.out or {}, options.filter
  if state.dimensions == 2 then
    local x, y, w, h = ...
    index:query(x, y, w, h, list, options.margin)
  else
    index:query(..., list, options.margin)
  end

  local count, kept = #list, 0
  for at = 1, count do
    list[at] = handleOf(state, list[at])
  end
  if not filter then return list end
  for at = 1, count do
    local thing = list[at]
    list[at] = nil
    if filter(thing) then
      kept = kept + 1
      list[kept] = thing
    end
  end
  return list
end

local castOptions, ignored = {}, {}

---@param where string
---@param state kinematics.internal.StageState
---@param handle kinematics.internal.Handle
---@return kinematics.Id
local function idOf(where, state, handle)
  if handle[STATE] ~= state then check.fail(where, "option ignore has a thing of another stage") end
  handles.checkAlive(where, handle)
  return handle[ID]
end

--- The index that a cast asks, and the options to give it. They are valid until the next cast.
---@param where string
---@param state kinematics.internal.StageState
---@param options? table
---@return any index
---@return kinematics.CastOptions
function queries.prepareCast(where, state, options)
  options = options == nil and NONE or check.quickOptions(where, options, CAST_OPTIONS)
  local ignore, count = options.ignore, 0
  if isThing(ignore) then
    ignored[1], count = idOf(where, state, ignore), 1
  elseif ignore then
    for at, thing in ipairs(ignore) do
      ignored[at], count = idOf(where, state, thing), at
    end
  end
  for at = #ignored, count + 1, -1 do
    ignored[at] = nil
  end
  castOptions.mask, castOptions.ignore = options.mask, ignore and ignored
  return indexOf(state, options.tag or space.tags.solid), castOptions
end

--- What `index:cast` returned, with a handle in place of the id.
---@param state kinematics.internal.StageState
---@param id? kinematics.Id
---@return kinematics.Thing?, ...
function queries.castResult(state, id, ...) return id and handleOf(state, id), ... end

--- What `index:castAll` returned, with the handle added to each entry.
---@param state kinematics.internal.StageState
---@param list table[]
---@return table[]
function queries.castAllResult(state, list)
  for _, entry in ipairs(list) do
    entry.thing = handleOf(state, entry.id)
  end
  return list
end

return queries
