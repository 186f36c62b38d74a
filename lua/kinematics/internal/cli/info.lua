--- `kinematics info`: what a level holds.
local UserFiles = require("kinematics.internal.files.user_files")
local flags = require("kinematics.internal.cli.flags")
local json = require("kinematics.internal.cli.json")
local number = require("kinematics.internal.text.decimal").rounded
local roles = require("kinematics.internal.level.roles")
local subjects = require("kinematics.internal.cli.subjects")
local tables = require("kinematics.internal.tables")
local terrain = require("kinematics.internal.level.terrain")
local words = require("kinematics.internal.cli.words")

local info = { summary = "List a level's layers, solids, objects and warnings." }

local MAX_GROUPS = 40
local FORMATS = {
  text = "a text level",
  tiled = "a Tiled map",
  ldtk = "an LDtk level",
  obj = "an OBJ model",
  table = "a table of boxes",
}

---@param parser table
function info.describe(parser)
  parser:usage("Usage: kinematics info [options] LEVEL")
  subjects.describe(parser)
end

---@param solids kinematics.LevelSolid[]
local function countSolids(solids)
  local counts = { count = #solids, slopes = 0, oneWay = 0, movers = 0 }
  for _, solid in ipairs(solids) do
    for name, field in pairs { slopes = "slope", oneWay = "oneWay", movers = "move" } do
      if solid[field] then counts[name] = counts[name] + 1 end
    end
  end
  return counts
end

---@param objects kinematics.LevelObject[]
---@return table[] objects with their roles
local function withRoles(objects)
  local list, roleOf = {}, roles.among(objects)
  for index, object in ipairs(objects) do
    list[index] = tables.copy(object, { properties = json.object(object.properties) })
    list[index].role = roleOf(object)
  end
  return list
end

--- The grids without their cells, which are bytes.
---@param grids kinematics.LevelGrid[]
---@return table[]
local function withoutCells(grids)
  local list = {}
  for index, grid in ipairs(grids) do
    list[index] = tables.copy(grid, { kinds = {} })
    list[index].cells = nil
    for place, kind in ipairs(grid.kinds) do
      list[index].kinds[place] = tables.copy(kind, { properties = json.object(kind.properties or {}) })
    end
  end
  return list
end

--- The meshes with counts in place of their lists.
---@param meshes kinematics.LevelMesh[]
---@return table[]
local function withCounts(meshes)
  local list = {}
  for index, mesh in ipairs(meshes) do
    local counts = { vertices = math.floor(#mesh.vertices / 3), triangles = math.floor(#mesh.triangles / 3) }
    list[index] = tables.copy(mesh, counts)
  end
  return list
end

--- A map of brushes has thousands of meshes, so only the first few get a row.
---@param lines string[]
---@param meshes table[]
local function addMeshes(lines, meshes)
  local rows, triangles = {}, 0
  for index, mesh in ipairs(meshes) do
    triangles = triangles + mesh.triangles
    if index <= MAX_GROUPS then
      rows[index] = { mesh.name, words.counted(mesh.triangles, "triangle"), words.box(mesh) }
    end
  end
  if #meshes > MAX_GROUPS then
    rows[#rows + 1] = { "", ("and %d more; --json has all"):format(#meshes - MAX_GROUPS) }
  end
  lines[#lines + 1] = ("meshes: %d (%s)"):format(#meshes, words.counted(triangles, "triangle"))
  words.addTable(lines, rows)
end

--- Adds a heading and a row for each entry, if the level has such a list.
---@param lines string[]
---@param list? table[]
---@param rowOf fun(entry: table): string[]
local function addList(lines, heading, list, rowOf)
  if not list then return end
  local rows = {}
  for index, entry in ipairs(list) do
    rows[index] = rowOf(entry)
  end
  lines[#lines + 1] = heading .. ": " .. #list
  words.addTable(lines, rows)
end

local function roomRow(room) return { room.name, words.box(room) } end

local function layerRow(layer)
  local name = (layer.room and layer.room .. ": " or "") .. layer.name
  return { name, layer.kind, number(layer.count), layer.bounds and words.box(layer.bounds) or "" }
end

local function gridRow(grid)
  local name = (grid.room and grid.room .. ": " or "") .. (grid.layer or "")
  local cells = table.concat({ number(grid.w), number(grid.h), grid.d and number(grid.d) }, " x ") .. " cells"
  return { name, cells, words.counted(#grid.kinds, "kind"), terrain.isSolid(grid) and "" or "(none is solid)" }
end

--- One row for each kind of object, those with a role first.
---@param objects table[]
---@return string[][]
local function objectRows(objects)
  local groups, groupOf, rows = {}, {}, {}
  for _, wanted in ipairs { true, false } do
    for _, object in ipairs(objects) do
      if (object.role ~= nil) == wanted then
        local key = (object.role or "") .. " " .. words.object(object)
        if not groupOf[key] then
          groupOf[key] = { first = object, count = 0 }
          groups[#groups + 1] = groupOf[key]
        end
        groupOf[key].count = groupOf[key].count + 1
      end
    end
  end
  for index = 1, math.min(#groups, MAX_GROUPS) do
    local first, count = groups[index].first, groups[index].count
    local where = (count > 1 and "the first " or "") .. words.box(first)
    local role = first.role and first.role ~= words.object(first) and "(" .. first.role .. ")" or ""
    rows[index] = { number(count), words.object(first), role, where }
  end
  if #groups > MAX_GROUPS then
    rows[#rows + 1] = { "", ("and %d more; --json has all"):format(#groups - MAX_GROUPS) }
  end
  return rows
end

---@param name string
---@param data table
---@return string[]
local function inWords(name, data)
  local solids, kinds = data.solids, {}
  local lines = {
    ("%s: %s, %dD, with tiles of %s"):format(
      name,
      FORMATS[data.format] or data.format,
      data.dimensions,
      number(data.tileSize)
    ),
    "bounds: " .. words.box(data.bounds),
  }
  if data.levels then lines[#lines + 1] = "levels: " .. table.concat(data.levels, ", ") end

  addList(lines, "rooms", data.rooms, roomRow)
  addList(lines, "layers", data.layers, layerRow)
  addList(lines, "grids", data.grids, gridRow)
  if data.meshes then addMeshes(lines, data.meshes) end

  kinds[#kinds + 1] = solids.slopes > 0 and words.counted(solids.slopes, "slope") or nil
  kinds[#kinds + 1] = solids.oneWay > 0 and solids.oneWay .. " one-way" or nil
  kinds[#kinds + 1] = solids.movers > 0 and words.counted(solids.movers, "mover") or nil
  lines[#lines + 1] = "solids: " .. solids.count .. (#kinds > 0 and " (" .. table.concat(kinds, ", ") .. ")" or "")
  if data.convention then lines[#lines + 1] = "  picked by " .. flags.reword(data.convention) end

  lines[#lines + 1] = "objects: " .. #data.objects
  words.addTable(lines, objectRows(data.objects))
  lines[#lines + 1] = "warnings: " .. #data.warnings
  for _, warning in ipairs(data.warnings) do
    lines[#lines + 1] = "  " .. flags.reword(warning)
  end
  return lines
end

---@param arguments table
---@param console kinematics.internal.Console
function info.run(arguments, console)
  local subject = subjects.open(arguments.paths, arguments, UserFiles.new())
  local data = tables.copy(subject.level, { path = arguments.paths })
  data.solids, data.objects = countSolids(data.solids), withRoles(data.objects)
  data.properties, data.grids = json.object(data.properties), data.grids and withoutCells(data.grids)
  data.meshes = data.meshes and withCounts(data.meshes)
  console:report(data, inWords(subject.name, data))
end

return info
