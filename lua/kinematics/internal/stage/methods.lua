--- The methods of a stage, for each number of dimensions. types/stage.lua describes them for editors.
local check = require("kinematics.internal.check")
local handles = require("kinematics.internal.stage.handles")
local queries = require("kinematics.internal.stage.queries")
local spawning = require("kinematics.internal.stage.spawning")
local tables = require("kinematics.internal.tables")

--- The key at which a stage keeps what is not the game's business.
local STATE = {}

local aStage = check.rule(
  "a stage (call it with a colon)",
  function(value) return type(value) == "table" and rawget(value, STATE) ~= nil end
)

---@param where string
---@param stage any
---@return kinematics.internal.StageState
local function enter(where, stage)
  check.value(where, "self", stage, aStage)
  return stage[STATE]
end

local common = {}

---@param state kinematics.internal.StageState
---@param count integer
local function runTicks(state, count)
  for left = count, 1, -1 do
    if left == 1 then state.lastPositions:record() end
    state.tick, state.endedTick = state.tick + 1, false
    state.scheduler:run(state.ctx)
    state.endedTick = state.tick
  end
end

function common.update(stage, seconds)
  local state = enter("stage:update", stage)
  check.value("stage:update", "seconds", seconds, check.notNegative)
  local count = state.clock:advance(seconds)
  runTicks(state, count)
  return count
end

function common.step(stage) runTicks(enter("stage:step", stage), 1) end

function common.get(stage, id)
  local state = enter("stage:get", stage)
  check.value("stage:get", "id", id, check.count)
  return state.living[id]
end

function common.each(stage)
  local state = enter("stage:each", stage)
  local nextId = state.things:each()
  return function()
    local id = nextId()
    return id and handles.of(state, id)
  end
end

function common.count(stage) return enter("stage:count", stage).things:count() end

local function checkRectangle(where, x, y, w, h)
  check.value(where, "x", x, check.finite)
  check.value(where, "y", y, check.finite)
  check.value(where, "w", w, check.notNegative)
  check.value(where, "h", h, check.notNegative)
end

local function checkBox(where, x, y, z, w, h, d)
  check.value(where, "z", z, check.finite)
  checkRectangle(where, x, y, w, h)
  check.value(where, "d", d, check.notNegative)
end

local flat = tables.copy(common)

for name, recipe in pairs(spawning.recipes(2)) do
  flat[name] = function(stage, x, y, w, h, options)
    local state = enter(recipe.where, stage)
    checkRectangle(recipe.where, x, y, w, h)
    return spawning.add(state, recipe, { x = x, y = y }, { w = w, h = h }, options)
  end
end

function flat.query(stage, x, y, w, h, options)
  local state = enter("stage:query", stage)
  return queries.query(state, options, x, y, w, h)
end

function flat.fits(stage, x, y, w, h, options)
  local index, castOptions = queries.prepareCast("stage:fits", enter("stage:fits", stage), options)
  return index:fits(x, y, w, h, castOptions)
end

for name, convert in pairs { cast = queries.castResult, castAll = queries.castAllResult } do
  local where = "stage:" .. name
  flat[name] = function(stage, x, y, w, h, dx, dy, options)
    local state = enter(where, stage)
    local index, castOptions = queries.prepareCast(where, state, options)
    return convert(state, index[name](index, x, y, w, h, dx, dy, castOptions))
  end
end

local deep = tables.copy(common)

for name, recipe in pairs(spawning.recipes(3)) do
  deep[name] = function(stage, x, y, z, w, h, d, options)
    local state = enter(recipe.where, stage)
    checkBox(recipe.where, x, y, z, w, h, d)
    return spawning.add(state, recipe, { x = x, y = y, z = z }, { w = w, h = h, d = d }, options)
  end
end

local box, motion = { center = {}, half = {} }, {}

--- The box as a 3D index takes it. It is valid until the next call.
local function toBox3(where, x, y, z, w, h, d)
  checkBox(where, x, y, z, w, h, d)
  local center, half = box.center, box.half
  center.x, center.y, center.z, half.x, half.y, half.z = x, y, z, w / 2, h / 2, d / 2
  return box
end

function deep.query(stage, x, y, z, w, h, d, options)
  return queries.query(enter("stage:query", stage), options, toBox3("stage:query", x, y, z, w, h, d))
end

function deep.fits(stage, x, y, z, w, h, d, options)
  local index, castOptions = queries.prepareCast("stage:fits", enter("stage:fits", stage), options)
  return index:fits(toBox3("stage:fits", x, y, z, w, h, d), castOptions)
end

for name, convert in pairs { cast = queries.castResult, castAll = queries.castAllResult } do
  local where = "stage:" .. name
  deep[name] = function(stage, x, y, z, w, h, d, dx, dy, dz, options)
    local state = enter(where, stage)
    local index, castOptions = queries.prepareCast(where, state, options)
    motion.x, motion.y, motion.z = dx, dy, dz
    return convert(state, index[name](index, toBox3(where, x, y, z, w, h, d), motion, castOptions))
  end
end

for dimensions, methods in pairs { [2] = flat, [3] = deep } do
  local addGrid = spawning.gridAdder(dimensions)
  function methods.addGrid(stage, options) return addGrid(enter("stage:addGrid", stage), options) end
end

return { STATE = STATE, [2] = flat, [3] = deep }
