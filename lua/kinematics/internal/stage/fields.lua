--- The fields of a stage's things, and where in the world each one is kept.
---
--- Most are fields of the built-in components, and are listed from their definitions. So a field that is appended to
--- one of those is a field of every thing, and an option of the `add` methods, with no change here.
local core = require("kinematics.core")
local defaultsOf = require("kinematics.internal.engine.defaults")
local kinds = require("kinematics.internal.controllers.kinds")
local space = require("kinematics.internal.engine.space")

local builtIn = core.builtIn

local fields = {}

--- The stage's own definitions. The two components are in snapshots, but not in hashes or saves.
fields.ThingTag, fields.ZoneTag = builtIn["kinematics.stage.thing"], builtIn["kinematics.stage.zone"]
fields.HandleDef, fields.HandlersDef = builtIn["kinematics.stage.handle"], builtIn["kinematics.stage.handlers"]

---@alias kinematics.internal.FieldKind
---| "value" # one field of a component
---| "thing" # the same, but it holds an entity, which is read as its handle
---| "flag" # whether the entity has a tag
---| "part" # a whole component or two, read through a handle of its own: `thing.slope.topLeft`
---| "data"
---| "handler"

---@class kinematics.internal.ThingField
---@field name string
---@field kind kinematics.internal.FieldKind
---@field def kinematics.Definition
---@field number? integer its place in the component
---@field default? any what is read while the entity lacks the component
---@field onlyOn? string which things have the component. Without this, a write adds it
---@field fields? kinematics.internal.ThingFields of a part

---@alias kinematics.internal.ThingFields table<string, kinematics.internal.ThingField>

local HOLDS_AN_ENTITY = { ground = true, wall = true, ceiling = true }

--- Adds each field of a component to `list`.
---@param list kinematics.internal.ThingFields
---@param def kinematics.Definition
---@param onlyOn? string
---@param defaults? table<string, any>
---@return kinematics.internal.ThingFields list
local function addValues(list, def, onlyOn, defaults)
  defaults = defaults or defaultsOf(def)
  for number, name in ipairs((select(2, core.describe(def)))) do
    local kind = HOLDS_AN_ENTITY[name] and "thing" or "value"
    list[name] = { name = name, kind = kind, def = def, number = number, default = defaults[name], onlyOn = onlyOn }
  end
  return list
end

---@param dimensions 2|3
---@return kinematics.internal.ThingFields
local function listFields(dimensions)
  local defs, list = space.defs[dimensions], {}
  addValues(list, defs.position, "things with a box", {})
  addValues(list, defs.shape, "things with a box", {})
  addValues(list, defs.velocity, "bodies and movers")
  for _, def in ipairs { defs.grounded, builtIn["kinematics.body"], builtIn["kinematics.contacts"] } do
    addValues(list, def, "bodies")
  end
  addValues(list, builtIn["kinematics.filter"])

  local function add(name, kind, def, more)
    list[name] = more or {}
    list[name].name, list[name].kind, list[name].def = name, kind, def
  end
  add("solid", "flag", space.tags.solid)
  add("oneWay", "flag", builtIn["kinematics.one-way"])
  add("data", "data", fields.HandleDef)
  for number, name in ipairs((select(2, core.describe(fields.HandlersDef)))) do
    add(name, "handler", fields.HandlersDef, { number = number })
  end

  local tuningDef, inputDef = kinds[dimensions].tuningDef, builtIn["kinematics.controller-input"]
  local controlled = "bodies with a controller"
  local controller = addValues(addValues({}, tuningDef, controlled), builtIn["kinematics.controller-state"], controlled)
  add("slope", "part", defs.slope, { fields = addValues({}, defs.slope) })
  add("surface", "part", builtIn["kinematics.surface"], { fields = addValues({}, builtIn["kinematics.surface"]) })
  add("controller", "part", tuningDef, { fields = controller, onlyOn = "bodies" })
  add("input", "part", inputDef, { fields = addValues({}, inputDef, controlled), onlyOn = controlled })
  return list
end

local listed = {}

--- Every field of a thing, by name.
---@param dimensions 2|3
---@return kinematics.internal.ThingFields
function fields.of(dimensions)
  listed[dimensions] = listed[dimensions] or listFields(dimensions)
  return listed[dimensions]
end

return fields
