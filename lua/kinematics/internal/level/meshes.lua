--- The meshes of a level: their boxes, and the check of those that a script wrote.
local Budget = require("kinematics.internal.level.budget")
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")
local paths = require("kinematics.internal.level.paths")

local meshes = {}

local field = checks.field

local AXES = { { "x", "w" }, { "y", "h" }, { "z", "d" } }

local aCoordinate = check.rule(
  "a finite number from -1e9 to 1e9",
  function(value) return type(value) == "number" and math.abs(value) <= Budget.COORDINATE end
)

--- Gives `record` the centre and the size of the box round some vertices.
---@param record table
---@param vertices number[]
---@return any record
function meshes.addBox(record, vertices)
  for axis, keys in ipairs(AXES) do
    local low = vertices[axis] or 0
    local high = low
    for at = axis, #vertices, 3 do
      low, high = math.min(low, vertices[at]), math.max(high, vertices[at])
    end
    record[keys[1]], record[keys[2]] = low / 2 + high / 2, high - low
  end
  return record
end

--- Checks a list with three numbers for each thing.
---@param rule kinematics.internal.Rule
---@return any[]
local function triples(where, path, given, name, most, rule)
  local list = field(where, path, given, name, check.table)
  if #list > 3 * most then check.fail(where, "%s has too many %s: a mesh may have %d", path, name, most) end
  if #list % 3 ~= 0 then check.fail(where, "%s.%s must have three numbers for each, and has %d", path, name, #list) end
  for at = 1, #list do
    if not rule.accepts(list[at]) then check.value(where, ("%s.%s[%d]"):format(path, name, at), list[at], rule) end
  end
  return list
end

--- The box is worked out anew. The two long lists are shared with `given`, and not copied.
---@param context kinematics.internal.Validation
---@param path string
---@param given any
---@return kinematics.LevelMesh
function meshes.validate(context, path, given)
  local where = context.where
  checks.fields(where, path, given, "name vertices triangles move oneWay surface x y z w h d")
  if context.dimensions ~= 3 then check.fail(where, "%s is in a 2D level, and meshes are for 3D", path) end
  local vertices = triples(where, path, given, "vertices", 3 * Budget.TRIANGLES, aCoordinate)
  local count = #vertices / 3
  local aVertex = check.rule(
    ("the number of a vertex, from 1 to %d"):format(count),
    function(value) return type(value) == "number" and value >= 1 and value <= count and value % 1 == 0 end
  )
  local mesh = { name = field(where, path, given, "name", check.string, ""), vertices = vertices }
  mesh.triangles = triples(where, path, given, "triangles", Budget.TRIANGLES, aVertex)
  checks.addSubstance(context, path, given, mesh, 0)
  if given.move ~= nil then mesh.move = paths.validate(context, path .. ".move", given.move) end
  return meshes.addBox(mesh, vertices)
end

return meshes
