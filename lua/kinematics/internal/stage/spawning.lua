--- Makes a stage's things. An option of an `add` method is the first value of the thing's field of that name.
local access = require("kinematics.internal.stage.access")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local fields = require("kinematics.internal.stage.fields")
local handles = require("kinematics.internal.stage.handles")
local kinds = require("kinematics.internal.controllers.kinds")
local paths = require("kinematics.internal.engine.paths")
local space = require("kinematics.internal.engine.space")
local tables = require("kinematics.internal.tables")

local spawning = {}

local BodyDef, ContactsDef = core.builtIn["kinematics.body"], core.builtIn["kinematics.contacts"]
local NONE = {}

--- One of the four things that a stage can add.
---@class kinematics.internal.Recipe
---@field where string the method's name
---@field parts table<kinematics.Definition, table|boolean> what each has, but for its box
---@field rules table<string, kinematics.internal.Rule> of its options

local anything = check.rule("any value", function() return true end)
local RULE_OF_KIND = { flag = check.boolean, part = check.table, handler = check.callback, data = anything }

--- The options of a thing with these parts: the fields that it has or can be given, and that a tick does not fill in.
---@param dimensions 2|3
---@param parts table<kinematics.Definition, table|boolean>
---@return table<string, kinematics.internal.Rule>
local function rulesFor(dimensions, parts)
  local rules, grounded = {}, space.defs[dimensions].grounded
  for name, field in pairs(fields.of(dimensions)) do
    local isResult = field.def == grounded or field.def == ContactsDef
    if (parts[field.def] or not field.onlyOn) and not isResult then
      rules[name] = RULE_OF_KIND[field.kind] or type(field.default) == "boolean" and check.boolean or check.finite
    end
  end
  return rules
end

--- The recipes of the four `add` methods, by the method's name.
---@param dimensions 2|3
---@return table<string, kinematics.internal.Recipe>
function spawning.recipes(dimensions)
  local defs, tags = space.defs[dimensions], space.tags
  local recipes = {}
  for method, parts in pairs {
    addSolid = { [tags.solid] = true },
    addMover = { [tags.solid] = true, [tags.mover] = true, [defs.velocity] = NONE },
    addZone = { [fields.ZoneTag] = true },
    addBody = {
      [tags.body] = true,
      [defs.velocity] = NONE,
      [defs.grounded] = NONE,
      [BodyDef] = NONE,
      [ContactsDef] = NONE,
    },
  } do
    parts[fields.ThingTag] = true
    recipes[method] = { where = "stage:" .. method, parts = parts, rules = rulesFor(dimensions, parts) }
  end
  recipes.addBody.rules.controller, recipes.addMover.rules.path = access.aTuning, check.table
  return recipes
end

local PATH_OPTIONS = {
  points = check.required(
    check.rule("a list of two points or more", function(value) return tables.isList(value) and #value > 1 end)
  ),
  speed = check.required(check.positive),
  loop = check.boolean,
  wait = check.notNegative,
}

--- The places of a path. The mover stands at its first point, so only the differences between the points count.
---@param where string
---@param path table
---@param start { x: number, y: number, z: number? }
---@return table[]
local function placesOf(where, path, start)
  local places, first = {}, nil
  for index, point in ipairs(path.points) do
    local name, place = ("point %d of the path"):format(index), {}
    check.value(where, name, point, check.table)
    for number, axis in ipairs { "x", "y", start.z and "z" } do
      place[axis] = point[axis] or point[number]
      check.value(where, axis .. " of " .. name, place[axis], check.finite)
    end
    first = first or tables.copy(place)
    for axis, value in pairs(place) do
      place[axis] = start[axis] + (value - first[axis])
      check.value(where, axis .. " of " .. name, place[axis], check.finite)
    end
    places[index] = place
  end
  return places
end

--- Adds to the parts of a spawn what the options ask for. All is checked here or by `world:spawn`, so that a mistake
--- leaves no half-made thing behind.
---@param state kinematics.internal.StageState
---@param where string
---@param parts table
---@param options table
local function applyOptions(state, where, parts, options)
  for name, value in pairs(options) do
    local field = state.fields[name] or NONE
    if name == "controller" and value then
      local controller = kinds[state.dimensions]
      parts[controller.tuningDef] =
        check.options(where .. ": controller", value ~= true and value or nil, controller.rules)
      for _, def in ipairs(controller.parts) do
        parts[def] = parts[def] or NONE
      end
    elseif field.kind == "value" or field.kind == "handler" then
      if (parts[field.def] or NONE) == NONE then parts[field.def] = {} end
      parts[field.def][name] = value
    elseif field.kind == "flag" or (field.kind == "part" and value) then
      parts[field.def] = value
    end
  end
  if parts[fields.HandlersDef] then parts[fields.ZoneTag] = true end
  if options.solid == nil and (options.pushable or options.carries) then parts[space.tags.solid] = true end
end

---@param state kinematics.internal.StageState
---@param recipe kinematics.internal.Recipe
---@param position { x: number, y: number, z: number? }
---@param shape { w: number, h: number, d: number? }
---@param options? table
---@return kinematics.Thing
function spawning.add(state, recipe, position, shape, options)
  local where, parts = recipe.where, tables.copy(recipe.parts)
  options = options == nil and NONE or check.quickOptions(where, options, recipe.rules)
  parts[state.defs.position], parts[state.defs.shape], parts[fields.HandleDef] = position, shape, NONE
  applyOptions(state, where, parts, options)
  local path = options.path and check.options(where .. ": path", options.path, PATH_OPTIONS)
  local places = path and placesOf(where, path, position)

  local id = state.world:spawn(parts)
  local handle = handles.new(state, id, true)
  handles.keep(handle, options.data)
  if places then paths.add(state.world, id, places, path) end
  return handle
end

--- The options of `world:spawnGrid`, which checks them itself.
local GRID_OPTIONS = { [2] = "x y w h cellSize kinds", [3] = "x y z w h d cellSize kinds" }

--- Makes the function that adds a grid. It is a solid, or with a velocity a mover.
---@param dimensions 2|3
---@return fun(state: kinematics.internal.StageState, options: table): kinematics.GridThing
function spawning.gridAdder(dimensions)
  local where, recipes, isOfGrid = "stage:addGrid", spawning.recipes(dimensions), {}
  local rules = tables.copy(recipes.addMover.rules)
  rules.path, rules.slope = nil, nil
  for name in GRID_OPTIONS[dimensions]:gmatch("%a+") do
    rules[name], isOfGrid[name] = anything, true
  end
  rules.d = rules.d and check.required(check.count)

  return function(state, given)
    local ofGrid, ofThing = {}, {}
    for name, value in pairs(check.options(where, given, rules)) do
      (isOfGrid[name] and ofGrid or ofThing)[name] = value
    end
    local parts = tables.copy(((ofThing.vx or ofThing.vy or ofThing.vz) and recipes.addMover or recipes.addSolid).parts)
    parts[fields.HandleDef] = NONE
    applyOptions(state, where, parts, ofThing)
    local _ = state.world:newPrefab(parts) -- This checks them while nothing has changed yet.

    local id = state.world:spawnGrid(ofGrid).id
    for def, values in pairs(parts) do
      if values == true then
        state.world:getTag(def):add(id)
      elseif values then
        state.world:getStore(def):set(id, values)
      end
    end
    local handle = handles.new(state, id, true)
    handles.keep(handle, ofThing.data)
    return handle
  end
end

return spawning
