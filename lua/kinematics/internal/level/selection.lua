--- Decides what is solid in an editor's map. Neither editor has such a notion, so this goes by the `solid` option, or
--- else by the conventions.
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")
local indexOf = require("kinematics.internal.tables").indexOf
local map = require("kinematics.internal.level.map")
local marks = require("kinematics.internal.level.marks")
local names = require("kinematics.internal.level.names")
local pickByConvention = require("kinematics.internal.level.conventions")
local refusal = require("kinematics.internal.level.refusal")
local rivals = require("kinematics.internal.level.rivals")

local selection = {}

--- Something is solid when it meets every field that is given, and any one entry of each list.
---@class kinematics.SolidChoice
---@field layer? string|string[] a layer's name, its path through groups, or a group
---@field property? string|string[] set, and not false, on a shape, object, tile, layer or group; the nearest counts
---@field class? string|string[] of a shape, object, tile or layer; in LDtk an entity, a tag or an IntGrid value's name
---@field values? integer|string|(integer|string)[] IntGrid values, by number or by name

local function listOf(value) return type(value) == "table" and value or { value } end

local NAMES = check.rule(
  "a name or a list of names",
  function(value) return check.names.accepts(listOf(value)) and #listOf(value) > 0 end
)
local VALUES = check.rule("a list of IntGrid numbers or names, or one of them", function(value)
  if #listOf(value) == 0 then return false end
  for _, entry in pairs(listOf(value)) do
    if type(entry) ~= "string" and not check.count.accepts(entry) then return false end
  end
  return true
end)

--- Raises on a `solid` option of the wrong form.
---@param where string
---@param choice? table
function selection.check(where, choice)
  if choice == nil then return end
  checks.fields(where, "option solid", choice, "layer property class values")
  if next(choice) == nil then check.fail(where, "option solid must have one of layer, property, class and values") end
  for name, value in pairs(choice) do
    check.value(where, "option solid." .. name, value, name == "values" and VALUES or NAMES)
  end
end

--- For each field of the option, whether a part meets one of its entries.
local TESTS = {
  layer = function(wanted, layer)
    return indexOf(layer.names, wanted) or layer.name == wanted or layer.name:sub(1, #wanted + 1) == wanted .. "/"
  end,
  class = function(wanted, layer, _, part)
    return indexOf(part.classes, wanted) or indexOf(layer.classes, wanted) or (part.tags and indexOf(part.tags, wanted))
  end,
  values = function(wanted, _, item) return item.value ~= nil and (item.value == wanted or item.class == wanted) end,
  property = function(wanted, layer, _, part)
    local value = part.properties[wanted]
    if value == nil then value = layer.properties[wanted] end
    return value ~= nil and value ~= "" and names.answer(value) ~= false
  end,
}

--- The entries of one field of the option.
---@param choice? kinematics.SolidChoice
---@param kind "layer"|"property"|"class"|"values"
---@return any[]
function selection.entries(choice, kind) return listOf(choice and choice[kind]) end

--- Whether the game asks for a whole layer, by the option or by a property of that layer.
---@param choice? kinematics.SolidChoice
---@param layer kinematics.internal.Layer
---@return boolean
function selection.picksLayer(choice, layer)
  for _, wanted in ipairs(selection.entries(choice, "layer")) do
    if TESTS.layer(wanted, layer) then return true end
  end
  return marks.byProperty(layer.properties) == true
end

--- The choice of solids for one level, which may be made of several maps.
---@class kinematics.internal.Selection
---@field private draft kinematics.internal.Draft
---@field private met table<string, table> by field of the option, the entries that something has met
---@field private reasons string[]
local Selection = {}
Selection.__index = Selection

---@param draft kinematics.internal.Draft
---@return kinematics.internal.Selection
function selection.new(draft)
  local met = { layer = {}, property = {}, class = {}, values = {} }
  return setmetatable({ draft = draft, met = met, reasons = {} }, Selection)
end

---@private
---@param layers kinematics.internal.Layer[]
---@param choice kinematics.SolidChoice
function Selection:pickByOption(layers, choice)
  self.reasons[1] = "the solid option"
  map.eachPart(layers, function(layer, item, part)
    part.solid = not item.isPath
    for kind, entries in pairs(choice) do
      local found = false
      for _, wanted in ipairs(listOf(entries)) do
        if TESTS[kind](wanted, layer, item, part) then
          found, self.met[kind][wanted] = true, true
        end
      end
      part.solid = part.solid and found
    end
  end)
end

--- Sets `solid` and `oneWay` on every part of one map.
---@param layers kinematics.internal.Layer[]
function Selection:apply(layers)
  local draft = self.draft
  for _, layer in ipairs(layers) do
    layer.marks = marks.ofLayer(layer)
  end
  map.eachPart(layers, function(layer, _, part) part.oneWay = marks.isOneWay(layer, part) end)
  if draft.options.solid then return self:pickByOption(layers, draft.options.solid) end
  rivals.ofSolids(layers, pickByConvention(layers, draft.classes, self.reasons), draft)
end

--- Warns of the option's entries that no map has met.
---@return string convention what picked the solids
function Selection:finish()
  for _, kind in ipairs { "layer", "property", "class", "values" } do
    for _, wanted in ipairs(selection.entries(self.draft.options.solid, kind)) do
      if not self.met[kind][wanted] then
        self.draft:warn("solid.%s: %s matches nothing", kind, refusal.quote(wanted))
      end
    end
  end
  return table.concat(self.reasons, ", ")
end

return selection
