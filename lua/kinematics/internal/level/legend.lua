--- Says what each character of a text level stands for.
local check = require("kinematics.internal.check")
local encoding = require("kinematics.internal.text.encoding")
local validate = require("kinematics.internal.level.validate")

local legend = {}

legend.TILE_SIZE = { [2] = 16, [3] = 1 }

local COMMON = { ["#"] = {}, ["="] = { oneWay = true }, ["^"] = "hazard", P = "start", G = "goal", ["."] = false }
local SLOPES = {
  [2] = { ["/"] = { slope = { topLeft = 16 } }, ["\\"] = { slope = { topRight = 16 } } },
  [3] = { ["/"] = { slope = { topMin = 1 } }, ["\\"] = { slope = { topMax = 1 } } },
}
local FIELDS = {
  [2] = "class name properties solid oneWay slope move x y w h",
  [3] = "class name properties solid oneWay slope move x y z w h d",
}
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
---@return kinematics.internal.Piece
local function solidPiece(context, path, entry)
  local given = boxOf(context, path, entry)
  given.oneWay, given.slope, given.move = entry.oneWay, entry.slope, entry.move
  local solid, size = validate.solid(context, path, given), context.tileSize
  local axis = solid.slope and (solid.slope.axis or "x")
  local stacks = solid.h == size and not solid.oneWay and not axis
  return {
    solid = solid,
    joinsAcross = solid.w == size and axis ~= "x",
    joinsDown = context.dimensions == 2 and stacks or (solid.d == size and axis ~= "z"),
    stacks = stacks,
  }
end

---@param context kinematics.internal.Validation
---@return kinematics.internal.Piece[]
local function piecesOf(context, path, entry)
  check.value(context.where, path, entry, ENTRY)
  if not entry then return {} end
  if type(entry) == "string" then entry = { class = entry } end
  validate.fields(context.where, path, entry, FIELDS[context.dimensions])

  local isObject = entry.class ~= nil or entry.name ~= nil or entry.properties ~= nil
  local shaped = entry.oneWay ~= nil or entry.slope ~= nil or entry.move ~= nil
  if entry.solid ~= nil then check.value(context.where, path .. ".solid", entry.solid, check.boolean) end
  if entry.solid == false and shaped then
    check.fail(context.where, "%s is not solid, so it cannot have oneWay, slope or move", path)
  end

  local pieces = {}
  if entry.solid or shaped or (entry.solid == nil and not isObject) then
    pieces[1] = solidPiece(context, path, entry)
  end
  if isObject then
    local given = boxOf(context, path, entry)
    given.class, given.name, given.properties, given.solid = entry.class, entry.name, entry.properties, #pieces > 0
    pieces[#pieces + 1] = { object = validate.object(context, path, given), joinsAcross = false, joinsDown = false }
  end
  return pieces
end

--- The built-in characters and the given ones. Raises on a wrong entry.
---@param where string
---@param given table
---@param dimensions 2|3
---@return table<string, kinematics.internal.Piece[]>
function legend.compile(where, given, dimensions)
  local context = { where = where, dimensions = dimensions, tileSize = legend.TILE_SIZE[dimensions] }
  local compiled = { [" "] = {} }
  for _, entries in ipairs { COMMON, SLOPES[dimensions], given } do
    for character, entry in pairs(entries) do
      local single = type(character) == "string" and character:match(encoding.CHARACTER) == character
      if not single or character:find("^[%c ]") or not encoding.isUtf8(character) then
        check.fail(where, "a key of the legend must be one visible character, got %s", check.describe(character))
      end
      compiled[character] = piecesOf(context, ('legend["%s"]'):format(character), entry)
    end
  end
  return compiled
end

return legend
