--- Says what each character of a text level stands for.
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")
local encoding = require("kinematics.internal.text.encoding")
local traits = require("kinematics.internal.level.traits")
local validate = require("kinematics.internal.level.validate")

local legend = {}

legend.TILE_SIZE = { [2] = 16, [3] = 1 }

local COMMON = { ["#"] = {}, ["="] = { oneWay = true }, ["^"] = "hazard", P = "start", G = "goal", ["."] = false }
local SLOPES = {
  [2] = { ["/"] = { slope = { topLeft = 16 } }, ["\\"] = { slope = { topRight = 16 } } },
  [3] = { ["/"] = { slope = { topMin = 1 } }, ["\\"] = { slope = { topMax = 1 } } },
}
local FIELDS = {
  [2] = "class name properties solid oneWay slope move surface pushable x y w h",
  [3] = "class name properties solid oneWay slope move surface pushable x y z w h d",
}
local OF_SOLIDS = { "oneWay", "slope", "move", "surface", "pushable" }
local AXES = { { "x", "w" }, { "y", "h" }, { "z", "d" } }

local ENTRY = check.rule(
  "a class name, a table or false",
  function(value) return value == false or type(value) == "string" or type(value) == "table" end
)

--- The entry's box from the tile's lowest corner, also in 3D. What it leaves out reaches to the tile's far side.
---@param context kinematics.internal.Validation
local function boxOf(context, path, entry)
  local box, size = {}, context.tileSize
  for axis = 1, context.dimensions do
    local position, extent = AXES[axis][1], AXES[axis][2]
    box[position] = entry[position] == nil and 0 or entry[position]
    check.value(context.where, path .. "." .. position, box[position], check.finite)
    box[extent] = entry[extent] == nil and size - box[position] or entry[extent]
  end
  if entry.oneWay and not (entry.y or entry.h or entry.slope) then
    box.y, box.h = context.dimensions == 3 and 0.75 or 0, context.dimensions == 3 and 0.25 or 4
  end
  return box
end

---@param context kinematics.internal.Validation
---@param classes boolean whether the solid keeps its class and properties
---@return kinematics.internal.Piece
local function solidPiece(context, path, entry, classes)
  local given = boxOf(context, path, entry)
  for _, name in ipairs(OF_SOLIDS) do
    given[name] = entry[name]
  end
  if classes then
    given.class, given.properties = entry.class or "", entry.properties
  end
  local solid, size = validate.solid(context, path, given), context.tileSize
  local problem = classes and traits.of(solid.properties).problem
  if problem then check.fail(context.where, "%s: %s", path, problem) end

  local axis, joins = solid.slope and (solid.slope.axis or "x"), not traits.isCrate(solid)
  local stacks = joins and solid.h == size and not solid.oneWay and not axis
  return {
    solids = { solid },
    joinsAcross = joins and solid.w == size and axis ~= "x",
    joinsDown = context.dimensions == 2 and stacks or (joins and solid.d == size and axis ~= "z"),
    stacks = stacks,
  }
end

---@param context kinematics.internal.Validation
---@param classes boolean
---@return kinematics.internal.Piece[]
local function piecesOf(context, path, entry, classes)
  check.value(context.where, path, entry, ENTRY)
  if not entry then return {} end
  if type(entry) == "string" then entry = { class = entry } end
  checks.fields(context.where, path, entry, FIELDS[context.dimensions])

  local isObject, shaped = entry.class ~= nil or entry.name ~= nil or entry.properties ~= nil, false
  for _, name in ipairs(OF_SOLIDS) do
    shaped = shaped or entry[name] ~= nil
  end
  if entry.solid ~= nil then check.value(context.where, path .. ".solid", entry.solid, check.boolean) end
  if entry.solid == false and shaped then
    check.fail(
      context.where,
      "%s is not solid, so it cannot have oneWay, slope or move, a surface or be pushable",
      path
    )
  end

  local isSolid = entry.solid or shaped or (entry.solid == nil and not isObject)
  local described = classes or (isObject and (entry.surface ~= nil or entry.pushable ~= nil))
  local solid = isSolid and solidPiece(context, path, entry, described) or nil
  if not isObject then return { solid } end

  local given = boxOf(context, path, entry)
  given.class, given.name, given.properties, given.solid = entry.class, entry.name, entry.properties, solid ~= nil
  local object = validate.object(context, path, given)
  -- Placed together, the solid can name its object.
  if solid and described then
    solid.object = object
    return { solid }
  end
  local own = { solids = {}, object = object, joinsAcross = false, joinsDown = false }
  return solid and { solid, own } or { own }
end

--- The built-in characters and the given ones. Raises on a wrong entry.
---@param where string
---@param given table
---@param dimensions 2|3
---@param classes boolean whether solids keep their class and properties
---@return table<string, kinematics.internal.Piece[]>
function legend.compile(where, given, dimensions, classes)
  local context = { where = where, dimensions = dimensions, tileSize = legend.TILE_SIZE[dimensions] }
  local compiled = { [" "] = {} }
  for _, entries in ipairs { COMMON, SLOPES[dimensions], given } do
    for character, entry in pairs(entries) do
      local single = type(character) == "string" and character:match(encoding.CHARACTER) == character
      if not single or character:find("^[^!-~\128-\255]") or not encoding.isUtf8(character) then
        check.fail(where, "a key of the legend must be one visible character, got %s", check.describe(character))
      end
      compiled[character] = piecesOf(context, ('legend["%s"]'):format(character), entry, classes)
    end
  end
  return compiled
end

return legend
