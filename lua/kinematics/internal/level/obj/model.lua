--- A Wavefront OBJ file as a level. Its objects become meshes, except that those with a role become objects.
local casting = require("kinematics.internal.level.casting")
local meshes = require("kinematics.internal.level.meshes")
local names = require("kinematics.internal.level.names")
local readStatements = require("kinematics.internal.level.obj.statements")
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")

local model = {}

--- Blender up to 3.1 names an object after its mesh as well, as in "Start_Cube.001".
local PRIMITIVES = names.set("cube plane circle sphere icosphere cylinder cone torus grid mesh")

--- A text level may have a line that begins with "v", but hardly one that goes on with numbers.
---@param data? table the text parsed, if it is XML, JSON or Lua
---@param text string
---@param path string
---@return boolean
function model.recognizes(data, text, path)
  if data then return false end
  local vertex = "[\r\n]v[ \t]+[-+.0-9][-+.0-9eE]*[ \t]+[-+.0-9nNiI][^ \t\r\n]*[ \t]+[-+.0-9nNiI]"
  return path:find("%.[Oo][Bb][Jj]$") ~= nil or ("\n" .. text):find(vertex) ~= nil
end

--- The object that a name stands for, if it has a role.
---@param name string
---@param options kinematics.LevelOptions
---@return table?
local function objectNamed(name, options)
  local stem, suffix = name:sub(1, 200):match("^(.+)_([A-Za-z]+)[.0-9]*$")
  local object = { name = name, class = stem and PRIMITIVES[names.fold(suffix)] and stem or "", properties = {} }
  return (roles.of(object) or casting.roleOf(options, object)) and object or nil
end

--- Joins the parts that make one mesh or one object. A named object's groups stay together, unless they have roles.
---@param parts kinematics.internal.ObjPart[]
---@param options kinematics.LevelOptions
---@return { name: string, object: table?, [integer]: kinematics.internal.ObjPart }[]
local function gather(parts, options)
  local wholes, wholeOf = {}, {}
  for _, part in ipairs(parts) do
    local owner, name = part.object, part.object.name
    local object = objectNamed(name, options)
    if not object and (name == "" or objectNamed(part.group, options)) then
      owner, name, object = part, part.group, objectNamed(part.group, options)
    end
    if not wholeOf[owner] then
      wholeOf[owner] = { name = name, object = object }
      wholes[#wholes + 1] = wholeOf[owner]
    end
    table.insert(wholeOf[owner], part)
  end
  return wholes
end

--- The vertices that one list of each part uses, and those lists joined and numbered anew.
---@param file kinematics.internal.ObjFile
---@param list "triangles"|"loose"|"declared"
---@return number[] vertices
---@return integer[] numbers
local function extract(file, whole, list)
  local vertices, numbers, renumbered, count = {}, {}, {}, 0
  for _, part in ipairs(whole) do
    for _, vertex in ipairs(part[list]) do
      if not renumbered[vertex] then
        for axis = 1, 3 do
          vertices[3 * count + axis] = file.vertices[3 * vertex - 3 + axis]
        end
        count = count + 1
        renumbered[vertex] = count
      end
      numbers[#numbers + 1] = renumbered[vertex]
    end
  end
  return vertices, numbers
end

--- An object is the box round its faces, or without any round its lines and points, or else round its vertices.
---@param draft kinematics.internal.Draft
---@param file kinematics.internal.ObjFile
local function addObject(draft, file, whole)
  for _, list in ipairs { "triangles", "loose", "declared" } do
    local vertices = extract(file, whole, list)
    if vertices[1] then return table.insert(draft.level.objects, meshes.addBox(whole.object, vertices)) end
  end
  draft:warn("%s has no vertices, and so no place; an empty will not do for a marker", refusal.quote(whole.name))
end

---@param source kinematics.internal.Source
---@param draft kinematics.internal.Draft
---@return kinematics.Level
function model.read(source, draft)
  local level, file, hasFaces = draft.level, readStatements(draft, source.text), false
  level.format, level.dimensions, level.tileSize, level.meshes, level.grids = "obj", 3, 1, {}, nil
  for _, whole in ipairs(gather(file.parts, draft.options)) do
    local vertices, triangles = extract(file, whole, "triangles")
    hasFaces = hasFaces or triangles[1] ~= nil
    if whole.object then
      addObject(draft, file, whole)
    elseif triangles[1] then
      table.insert(
        level.meshes,
        meshes.addBox({ name = whole.name, vertices = vertices, triangles = triangles }, vertices)
      )
    end
  end
  if not hasFaces then refusal.raise("it ends at line %d without a face; the file may be cut short", file.lines) end
  -- Every exporter ends its last line, and a number that was cut is still a number.
  if source.path ~= "" and source.text:find("^[0-9/.]", -1) then
    draft:warn("line %d has no end; the file may be cut short", file.lines)
  end
  return draft:finish()
end

return model
