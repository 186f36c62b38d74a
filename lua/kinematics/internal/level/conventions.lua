--- Picks the solids of an editor's map by the marks and names that people commonly use.
local map = require("kinematics.internal.level.map")
local marks = require("kinematics.internal.level.marks")
local outline = require("kinematics.internal.level.outline")
local traits = require("kinematics.internal.level.traits")

local find, because = marks.find, marks.reason

local MOST_REASONS = 8
--- The share of a tile by which a box that was drawn round it by hand may fall short.
local SLACK = 1 / 16
--- Tiles of one sort are few beside those of another when there are this many times more of those.
local FEW = 4

---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param part kinematics.internal.Part
---@return boolean
local function isRuledOut(layer, item, part, answer)
  if answer == false or part.plays == "hazard" or item.isPath then return true end
  if answer then return false end
  return layer.marks.answer == false or part.plays ~= nil or find(part.classes, "passable") ~= nil
end

--- Why the conventions would make a part solid, and how sure that is:
--- - A "mark" was put there to say so, and then the map is taken to mark all that is solid.
--- - An "extra" says so too, but nothing about other layers: one solid crate does not make the ground scenery.
--- - A "shape" is a tile's collision shape.
--- - A "guess" goes by a name such as Ground, and counts only where nothing is marked.
---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param part kinematics.internal.Part
---@return string? reason
---@return "mark"|"extra"|"shape"|"guess"|nil strength
local function judge(layer, item, part)
  local said, own, class = layer.marks, layer.chunks and "mark" or "extra", item.value and "IntGrid value" or "class"
  local answer, reason = marks.byProperty(part.properties)
  part.ruledOut = isRuledOut(layer, item, part, answer)
  if part.ruledOut or layer.kind == "autotiles" then return nil end
  if answer then return reason, own end
  if said.answer then return said.property, "mark" end
  if part.oneWay and not said.mark then return "one-way marks", "extra" end
  if item.value and item.value ~= 1 and item.class == "" then return nil end

  if said.mark then return said.mark, "mark" end
  reason = because(class, find(part.classes, "solid"))
  if reason then return reason, own end
  if part.drawn then return "the collision shapes of tiles", "shape" end
  if said.scenery then return nil end
  reason = said.guess or because(class, find(part.classes, "terrain"))
  if item.value and not reason then
    reason = because(class, item.class == "" and 1 or find(part.classes, "material"))
  end
  return reason, reason and "guess"
end

--- What makes a part solid without a word about anything else, even in its own layer.
---@param item kinematics.internal.Item
---@param part kinematics.internal.Part
---@param classes boolean whether properties that describe a crate take effect
---@return string? reason
local function ownReason(item, part, classes)
  if part.ruledOut then return nil end
  return because("tag", find(part.tags, "solid"))
    or (item.isMover and "paths")
    or (classes and traits.of(part.properties).pushable and because("property", "pushable"))
    or nil
end

---@param item kinematics.internal.Item
---@param part kinematics.internal.Part
---@return boolean
local function fillsTile(item, part)
  return #part.outline.points == 4 and outline.area(part.outline) >= outline.area(item.outline) * (1 - SLACK) ^ 2
end

--- People use collision shapes in two ways. Some give one to every solid tile, square or not, and a tile without one
--- is then scenery. Others draw them only for slopes and slabs, among plain tiles that are just as solid. The first
--- shows in square shapes that are not few, or in plain tiles that are.
---@param layer kinematics.internal.Layer
---@param strengthOf table<kinematics.internal.Part, string>
---@return "all"|"exceptions"|nil use nil in a layer without shapes
local function useOfShapes(layer, strengthOf)
  local shaped, square, plain = 0, 0, 0
  for index, item in ipairs(layer.items) do
    local uses, isShaped, isSquare = map.uses(layer, index), false, false
    for _, part in ipairs(item.parts) do
      isShaped = isShaped or strengthOf[part] == "shape"
      isSquare = isSquare or (strengthOf[part] == "shape" and fillsTile(item, part))
      plain = plain + (strengthOf[part] == "guess" and uses or 0)
    end
    shaped, square = shaped + (isShaped and uses or 0), square + (isSquare and uses or 0)
  end
  if shaped == 0 then return nil end
  return (square * FEW >= plain or plain * FEW <= shaped) and "all" or "exceptions"
end

--- The layers in which a guess does not count.
---@param layers kinematics.internal.Layer[]
---@return table<kinematics.internal.Layer, boolean>
---@return boolean marked whether the map has a mark
local function markedLayers(layers, strengthOf)
  local marked, shaped, extras, result = false, false, {}, {}
  map.eachPart(layers, function(layer, _, part)
    local strength = strengthOf[part]
    marked = marked or strength == "mark"
    shaped = shaped or (strength == "shape" and layer.chunks ~= nil)
    extras[layer] = extras[layer] or (strength == "extra" and not part.oneWay)
  end)
  for _, layer in ipairs(layers) do
    local use = useOfShapes(layer, strengthOf)
    local byShapes = use == "all" or (shaped and use == nil)
    result[layer] = marked or extras[layer] or byShapes
  end
  return result, marked
end

--- Sets `solid`, `ruledOut` and `passedOver` on every part, and adds what picked the solids to `reasons`.
---@param layers kinematics.internal.Layer[]
---@param classes boolean the option
---@param reasons string[]
---@return boolean marked whether the map marks what is solid, so that little was guessed
return function(layers, classes, reasons)
  local reasonOf, strengthOf, said = {}, {}, {}
  map.eachPart(layers, function(layer, item, part)
    local reason, strength = judge(layer, item, part)
    if layer.parallax then
      part.passedOver = reason ~= nil
    else
      reasonOf[part], strengthOf[part] = reason, strength
    end
  end)

  local isMarked, marked = markedLayers(layers, strengthOf)
  for _, reason in ipairs(reasons) do
    said[reason] = true
  end
  map.eachPart(layers, function(layer, item, part)
    if layer.parallax then return end
    local outranked = strengthOf[part] == "guess" and isMarked[layer]
    local reason = not outranked and reasonOf[part] or ownReason(item, part, classes)
    part.solid, part.passedOver = reason ~= nil, outranked and not reason
    part.guessed = strengthOf[part] == "guess" and not outranked
    if reason and not said[reason] and #reasons < MOST_REASONS then
      said[reason], reasons[#reasons + 1] = true, reason
    end
  end)
  return marked
end
