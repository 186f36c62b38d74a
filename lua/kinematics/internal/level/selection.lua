--- Decides what is solid in an editor's map. Neither editor has such a notion, so this goes by the `solid` option, or
--- else by the marks and names that people commonly use.
local check = require("kinematics.internal.check")
local indexOf = require("kinematics.internal.tables").indexOf
local names = require("kinematics.internal.level.names")
local refusal = require("kinematics.internal.level.refusal")
local validate = require("kinematics.internal.level.validate")

local selection = {}

--- Something is solid when it meets every field that is given, and any one entry of each list.
---@class kinematics.SolidChoice
---@field layer? string|string[] a layer's name, its path through groups, or a group
---@field property? string|string[] set, and not false, on a shape, object, tile, layer or group; the nearest counts
---@field class? string|string[] of a shape, object, tile or layer; in LDtk an entity, a tag or an IntGrid value's name
---@field values? integer|string|(integer|string)[] IntGrid values, by number or by name

local SOLID_PROPERTY = names.set("solid issolid collidable collides collide collision collider blocking isblocking")
local BODY_PROPERTY = names.set("bodytype collisiontype")
local SENSOR_PROPERTY = names.set("sensor issensor trigger istrigger")
local ONE_WAY = names.set("oneway isoneway jumpthrough jumpthru semisolid")
local SOLID = names.set("solid collision collider collidable")
local TERRAIN = names.set("ground floor wall platform terrain block slope ramp obstacle")
local MATERIAL = names.set("dirt stone rock brick earth")
local NEGATION = names.set("no non not nonsolid")
local SCENERY = names.set("back background bg foreground fg deco decor decoration shadow")
local PASSABLE = names.set("ladder rope vine water air empty area sensor trigger")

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
  validate.fields(where, "option solid", choice, "layer property class values")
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
  class = function(wanted, layer, _, part) return indexOf(part.classes, wanted) or indexOf(layer.classes, wanted) end,
  values = function(wanted, _, item) return item.value ~= nil and (item.value == wanted or item.class == wanted) end,
  property = function(wanted, layer, _, part)
    local value = part.properties[wanted]
    if value == nil then value = layer.properties[wanted] end
    return value ~= nil and value ~= "" and names.answer(value) ~= false
  end,
}

---@param visit fun(layer: kinematics.internal.Layer, item: kinematics.internal.Item, part: kinematics.internal.Part)
local function eachPart(layers, visit)
  for _, layer in ipairs(layers) do
    for _, item in ipairs(layer.items) do
      for _, part in ipairs(item.parts) do
        visit(layer, item, part)
      end
    end
  end
end

---@param draft kinematics.internal.Draft
local function pickByOption(layers, choice, draft)
  local met, any = { layer = {}, property = {}, class = {}, values = {} }, false
  eachPart(layers, function(layer, item, part)
    part.solid = true
    for kind, entries in pairs(choice) do
      local found = false
      for _, wanted in ipairs(listOf(entries)) do
        if TESTS[kind](wanted, layer, item, part) then
          found, met[kind][wanted] = true, true
        end
      end
      part.solid = part.solid and found
    end
    any = any or part.solid == true
  end)
  for _, kind in ipairs { "layer", "property", "class", "values" } do
    for _, wanted in ipairs(listOf(choice[kind])) do
      if not met[kind][wanted] then draft:warn("solid.%s: %s matches nothing", kind, refusal.quote(wanted)) end
    end
  end
  return any and "the solid option" or nil
end

--- The first of some names that mentions a word of the set, and does not deny it.
local function firstNamed(list, set)
  for _, name in ipairs(list) do
    if names.mentions(name, set) and not names.mentions(name, NEGATION) then return name end
  end
end

local function because(what, name) return name and ("the %s %s"):format(what, refusal.quote(name)) end

--- Whether properties make something solid, and which one does.
---@return boolean? answer
---@return string? reason
local function byProperty(properties)
  if names.flag(properties, SENSOR_PROPERTY) then return false end
  local answer, name = names.flag(properties, SOLID_PROPERTY)
  if answer ~= nil then return answer, because("property", name) end
  for key, value in pairs(properties) do
    if type(key) == "string" and type(value) == "string" and BODY_PROPERTY[names.fold(key)] then
      local fixed = names.fold(value) == "static" or names.fold(value) == "fixed"
      if not fixed then return false end
      name = name and name < key and name or key
    end
  end
  return name and true, because("property", name)
end

--- What a layer's own properties and names say of everything in it.
---@param layer kinematics.internal.Layer
local function readLayer(layer)
  local facts = { scenery = firstNamed(layer.names, SCENERY) }
  facts.answer, facts.property = byProperty(layer.properties)
  facts.oneWay = names.flag(layer.properties, ONE_WAY)
    or firstNamed(layer.names, ONE_WAY)
    or firstNamed(layer.classes, ONE_WAY)
  facts.mark = because("layer name", firstNamed(layer.names, SOLID))
    or because("class", firstNamed(layer.classes, SOLID))
  -- A "Ground" that fills the whole map is the floor of a view from above.
  facts.guess = not layer.full and because("layer name", firstNamed(layer.names, TERRAIN)) or nil
  return facts
end

---@param part kinematics.internal.Part
local function isOneWay(facts, part)
  local answer = names.flag(part.properties, ONE_WAY)
  if answer ~= nil then return answer end
  if facts.oneWay or firstNamed(part.classes, ONE_WAY) then return true end
  return part.outline.open == true and names.fold(part.classes[1] or "") == "platform"
end

--- Why the conventions would make a part solid, and how sure that is. A "mark" was put there to say so. A "guess" goes
--- by a name such as Ground, and counts only in a map without marks. An "extra" says nothing about the rest of the map.
---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param part kinematics.internal.Part
---@return string? reason
---@return "mark"|"guess"|"extra"|nil strength
local function judge(layer, facts, item, part)
  local own = layer.chunks and "mark" or "extra" -- one solid crate does not make the ground scenery
  local answer, reason = byProperty(part.properties)
  if answer == false or part.role == "hazard" or layer.kind == "autotiles" then return nil end
  if answer then return reason, own end
  if facts.answer == false or part.role or firstNamed(part.classes, PASSABLE) then return nil end
  if facts.answer then return facts.property, "mark" end
  if part.oneWay and not facts.mark then return "one-way marks", "extra" end
  if item.value and item.value ~= 1 and item.class == "" then return nil end

  if facts.mark then return facts.mark, "mark" end
  reason = because(item.value and "IntGrid value" or "class", firstNamed(part.classes, SOLID))
  if reason then return reason, own end
  if part.drawn then return "the collision shapes of tiles", own end
  if facts.scenery then return nil end
  reason = facts.guess or because(item.value and "IntGrid value" or "class", firstNamed(part.classes, TERRAIN))
  if item.value and not reason then
    reason = because("IntGrid value", item.class == "" and 1 or firstNamed(part.classes, MATERIAL))
  end
  return reason, reason and "guess"
end

---@param draft kinematics.internal.Draft
local function pickByConvention(layers, factsOf, draft)
  local reasonOf, guessed, marked, markedLayers = {}, {}, false, {}
  eachPart(layers, function(layer, item, part)
    local reason, strength = judge(layer, factsOf[layer], item, part)
    reasonOf[part], guessed[part] = reason, strength == "guess"
    marked = marked or strength == "mark"
    markedLayers[layer] = markedLayers[layer] or (strength == "extra" and not part.oneWay)
  end)

  local reasons, said, solidLayers, guessedLayers = {}, {}, {}, {}
  eachPart(layers, function(layer, _, part)
    local reason = reasonOf[part]
    part.solid = reason ~= nil and not (guessed[part] and (marked or markedLayers[layer]))
    solidLayers[layer] = solidLayers[layer] or part.solid
    guessedLayers[layer] = guessedLayers[layer] or (part.solid and guessed[part] and layer.kind == "objects")
    if part.solid and not said[reason] and #reasons < 8 then
      said[reason], reasons[#reasons + 1] = true, reason
    end
  end)
  eachPart(layers, function(layer, item, part)
    if item.value and item.class == "" and not part.solid and (solidLayers[layer] or factsOf[layer].mark) then
      draft:warn("%s has no name, and was taken not to be solid; solid.values can say otherwise", item.where)
    elseif guessedLayers[layer] and not part.solid and item.class == "" and item.name == "" and not part.role then
      local warning = "layer %s: objects without a class were taken not to be solid; solid.layer can say otherwise"
      draft:warn(warning, refusal.quote(layer.name))
    end
  end)
  return #reasons > 0 and table.concat(reasons, ", ") or nil
end

--- Sets `solid` and `oneWay` on every part.
---@param layers kinematics.internal.Layer[]
---@param choice? kinematics.SolidChoice
---@param draft kinematics.internal.Draft
---@return string? convention what picked the solids
function selection.apply(layers, choice, draft)
  local factsOf = {}
  for _, layer in ipairs(layers) do
    factsOf[layer] = readLayer(layer)
  end
  eachPart(layers, function(layer, _, part) part.oneWay = isOneWay(factsOf[layer], part) end)
  if choice then return pickByOption(layers, choice, draft) end
  return pickByConvention(layers, factsOf, draft)
end

return selection
