--- The names and properties by which people say what is solid in an editor.
local ascii = require("kinematics.internal.text.ascii")
local names = require("kinematics.internal.level.names")
local refusal = require("kinematics.internal.level.refusal")

local marks = {}

local SOLID_PROPERTY = names.set("solid issolid collidable collides collide collision collider blocking isblocking")
local BODY_PROPERTY = names.set("bodytype collisiontype")
local SENSOR_PROPERTY = names.set("sensor issensor trigger istrigger nocollide nocollision")
local NEGATION = names.set("no non not nonsolid")
local WORDS = {
  solid = names.set("solid collision collider collidable"),
  oneWay = names.set("oneway isoneway jumpthrough jumpthru semisolid"),
  terrain = names.set("ground floor wall platform terrain block slope ramp obstacle"),
  material = names.set("dirt stone rock brick earth"),
  scenery = names.set("back background bg foreground fg deco decor decoration shadow"),
  passable = names.set("ladder rope vine water air empty area sensor trigger"),
  -- The last is for a layer named "Don't Touch".
  harmful = names.set("poison poisonous toxic fire burning electric electrified danger dangerous touch"),
}

--- The first of some names that has a word of this meaning, and does not deny it.
---@param list? string[]
---@param meaning "solid"|"oneWay"|"terrain"|"material"|"scenery"|"passable"|"harmful"
---@return string?
function marks.find(list, meaning)
  if not list then return nil end
  for _, name in ipairs(list) do
    if names.mentions(name, WORDS[meaning]) and not names.mentions(name, NEGATION) then return name end
  end
end

--- A reason as `level.convention` gives it, such as `the class "Wall"`.
---@param what string
---@param name? string|integer
---@return string? reason nil without a name
function marks.reason(what, name) return name and ("the %s %s"):format(what, refusal.quote(name)) end

--- Whether properties make something solid, and which one does.
---@param properties table
---@return boolean? answer nil when they say nothing
---@return string? reason
function marks.byProperty(properties)
  if names.flag(properties, SENSOR_PROPERTY) then return false end
  local answer, name = names.flag(properties, SOLID_PROPERTY)
  if answer ~= nil then return answer, marks.reason("property", name) end
  for key, value in pairs(properties) do
    if type(key) == "string" and type(value) == "string" and BODY_PROPERTY[names.fold(key)] then
      local fixed = names.fold(value) == "static" or names.fold(value) == "fixed"
      if not fixed then return false end
      name = name and ascii.less(name, key) and name or key
    end
  end
  return name and true, marks.reason("property", name)
end

--- What a layer's own properties and names say of everything in it.
---@class kinematics.internal.LayerMarks
---@field answer? boolean whether its properties make it solid
---@field property? string the reason, when they do
---@field mark? string the reason, when it is named as solid
---@field guess? string the reason, when it is named as terrain
---@field oneWay boolean
---@field scenery boolean

---@param layer kinematics.internal.Layer
---@return kinematics.internal.LayerMarks
function marks.ofLayer(layer)
  local answer, property = marks.byProperty(layer.properties)
  local oneWay = names.flag(layer.properties, WORDS.oneWay)
    or marks.find(layer.names, "oneWay")
    or marks.find(layer.classes, "oneWay")
  return {
    answer = answer,
    property = property,
    mark = marks.reason("layer name", marks.find(layer.names, "solid"))
      or marks.reason("class", marks.find(layer.classes, "solid")),
    -- A "Ground" that fills the whole map is the floor of a view from above.
    guess = not layer.full and marks.reason("layer name", marks.find(layer.names, "terrain")) or nil,
    oneWay = oneWay ~= nil,
    scenery = marks.find(layer.names, "scenery") ~= nil,
  }
end

---@param layer kinematics.internal.Layer
---@param part kinematics.internal.Part
---@return boolean
function marks.isOneWay(layer, part)
  local answer = names.flag(part.properties, WORDS.oneWay)
  if answer ~= nil then return answer end
  if layer.marks.oneWay or marks.find(part.classes, "oneWay") or marks.find(part.tags, "oneWay") then return true end
  return part.outline.open == true and names.fold(part.classes[1] or "") == "platform"
end

return marks
