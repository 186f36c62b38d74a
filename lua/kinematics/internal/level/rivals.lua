--- Warns where the conventions passed over something that may well be solid, and names the option that settles it.
local map = require("kinematics.internal.level.map")
local marks = require("kinematics.internal.level.marks")
local outline = require("kinematics.internal.level.outline")
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")

local rivals = {}

local BY_LAYER, BY_VALUE = "; solid.layer can say otherwise", "; solid.values can say otherwise"

--- Beside this many times as many solid tiles, those that were passed over are most likely decoration.
local FEW = 4

--- A layer's cells or objects, by what became of them.
---@class kinematics.internal.Tally
---@field solid integer
---@field open integer not solid, though nothing in the map says so
---@field passedOver integer those of the open ones that a convention would have picked

---@param layer kinematics.internal.Layer
---@return kinematics.internal.Tally
local function tally(layer)
  local counts = { solid = 0, open = 0, passedOver = 0 }
  for index, item in ipairs(layer.items) do
    local uses, solid, open, passedOver = map.uses(layer, index), false, false, false
    for _, part in ipairs(item.parts) do
      local box = outline.box { part.outline }
      solid, open = solid or part.solid == true, open or not part.ruledOut
      passedOver = passedOver or (part.passedOver == true and box.w + box.h > 0)
    end
    if solid then
      counts.solid = counts.solid + uses
    elseif open then
      counts.open, counts.passedOver = counts.open + uses, counts.passedOver + (passedOver and uses or 0)
    end
  end
  return counts
end

---@param layer kinematics.internal.Layer
---@param draft kinematics.internal.Draft
local function warnOfValues(layer, draft)
  for _, item in ipairs(layer.items) do
    local part = item.parts[1]
    if item.class == "" and not part.solid and not item.plays then
      draft:warn("%s has no name, and was taken not to be solid" .. BY_VALUE, item.where)
    elseif not part.solid and not part.ruledOut then
      draft:warn("%s %s was taken not to be solid" .. BY_VALUE, item.where, refusal.quote(item.class))
    end
  end
end

--- Of a layer in which some things are solid and others are not.
---@param layer kinematics.internal.Layer
---@param counts kinematics.internal.Tally
---@param marked boolean
---@param draft kinematics.internal.Draft
local function warnOfMixed(layer, counts, marked, draft)
  local where = "layer " .. refusal.quote(layer.name)
  if layer.chunks then
    local doubtful = counts.open > counts.solid and not layer.marks.scenery and not layer.full
    if doubtful or (counts.passedOver * FEW > counts.solid and not marked) then
      draft:warn("%s: only %d of its %d tiles are solid" .. BY_LAYER, where, counts.solid, layer.survey.count)
    end
    return
  end
  local guessed, nameless, named = false, false, {}
  map.eachPart({ layer }, function(_, item, part)
    guessed = guessed or part.guessed == true
    nameless = nameless or (not part.solid and item.class == "" and item.name == "" and not part.plays)
    if part.passedOver and marks.find(part.classes, "terrain") then named[1] = named[1] or item.where end
  end)
  if guessed and nameless then
    draft:warn("%s: objects without a class were taken not to be solid" .. BY_LAYER, where)
  end
  if named[1] then draft:warn("%s is named as terrain, but is not marked solid as others are" .. BY_LAYER, named[1]) end
end

--- Whether a layer without solids is likely to be terrain all the same.
---@param layer kinematics.internal.Layer
---@param counts kinematics.internal.Tally
---@param marked boolean
---@param solidTiles integer in the whole map
---@return boolean
local function mayBeTerrain(layer, counts, marked, solidTiles)
  if counts.passedOver > 0 then return not (marked and layer.chunks) or counts.passedOver * FEW > solidTiles end
  if marked or not layer.chunks or counts.open == 0 or layer.kind == "autotiles" then return false end
  return not (layer.marks.scenery or layer.full or marks.find(layer.names, "passable"))
end

---@param layer kinematics.internal.Layer
---@param item kinematics.internal.Item
---@param part kinematics.internal.Part
---@return boolean
local function soundsHarmful(layer, item, part)
  if roles.isHarmful(part.properties) == false then return false end
  if marks.find(part.classes, "harmful") or marks.find({ item.name, layer.names[1] }, "harmful") then return true end
  return roles.named(layer.names[1]) == "hazard"
end

--- Of a layer whose parallax has cost it a solid or a role.
---@param layer kinematics.internal.Layer
---@param draft kinematics.internal.Draft
function rivals.ofParallax(layer, draft)
  draft:warn("layer %s has parallax, and was taken for scenery" .. BY_LAYER, refusal.quote(layer.name))
end

---@param layers kinematics.internal.Layer[]
---@param marked boolean whether the map marks what is solid
---@param draft kinematics.internal.Draft
function rivals.ofSolids(layers, marked, draft)
  local countsOf, anySolid, solidTiles, openTiles, likely = {}, false, 0, {}, {}
  for _, layer in ipairs(layers) do
    countsOf[layer] = tally(layer)
    anySolid, solidTiles =
      anySolid or countsOf[layer].solid > 0, solidTiles + (layer.chunks and countsOf[layer].solid or 0)
  end
  for _, layer in ipairs(layers) do
    local counts = countsOf[layer]
    if layer.parallax then
      if counts.passedOver > 0 then rivals.ofParallax(layer, draft) end
    elseif layer.kind == "intgrid" and (counts.solid > 0 or layer.marks.mark) then
      warnOfValues(layer, draft)
    elseif counts.solid > 0 then
      warnOfMixed(layer, counts, marked, draft)
    else
      openTiles[#openTiles + 1] = layer.chunks and counts.open > 0 and layer.name or nil
      likely[#likely + 1] = mayBeTerrain(layer, counts, marked, solidTiles) and layer.name or nil
    end
  end

  -- A level in which nothing at all is solid gets a warning of its own.
  if not anySolid and not draft.room then return end
  if solidTiles == 0 and not marked and #openTiles > 0 then
    draft:warn("no tile layer is solid (the tile layers are: %s)" .. BY_LAYER, refusal.list(openTiles))
  elseif #likely > 0 then
    draft:warn("nothing is solid in the layer%s %s" .. BY_LAYER, #likely > 1 and "s" or "", refusal.list(likely))
  end
  map.eachPart(layers, function(layer, item, part)
    if part.solid and not part.plays and soundsHarmful(layer, item, part) then
      draft:warn("%s is safe to touch, in spite of its name; a true property hazard can say otherwise", item.where)
    end
  end)
end

return rivals
