--- Levels from text, Tiled, LDtk and OBJ, as plain data. types/level.lua describes the result.
local Draft = require("kinematics.internal.level.draft")
local Files = require("kinematics.internal.level.files")
local assemble = require("kinematics.internal.level.assemble")
local check = require("kinematics.internal.check")
local checks = require("kinematics.internal.level.checks")
local document = require("kinematics.internal.level.document")
local ldtk = require("kinematics.internal.level.ldtk.project")
local legend = require("kinematics.internal.level.legend")
local obj = require("kinematics.internal.level.obj.model")
local refusal = require("kinematics.internal.level.refusal")
local selection = require("kinematics.internal.level.selection")
local text = require("kinematics.internal.level.text")
local tiled = require("kinematics.internal.level.tiled.map")
local tiledWorld = require("kinematics.internal.level.tiled.world")
local validate = require("kinematics.internal.level.validate")

local Level = {}

---@class kinematics.LevelOptions
---@field level? string an LDtk level: its identifier, `world/level` or its iid. The first unless given
---@field solid? kinematics.SolidChoice what collides in an editor's map. The usual conventions unless given
---@field start? string the class, name or id of the object where the player starts, in place of the guess
---@field goal? string the same for the objects that are goals
---@field whole? boolean all levels of an LDtk world, or all maps of a Tiled world, as one level
---@field tiles? boolean tile layers stay cells, in `level.grids`. It implies `classes`
---@field classes? boolean solids merge only within a class, and keep their class and properties
---@field leftOut? boolean lists the tiles that gave neither a solid nor an object, in `level.leftOut`
---@field legend? table<string, kinematics.LegendEntry|string|false> more characters for text. A string is a class
---@field read? kinematics.LevelReader reads a file in place of `io.open`

local aName = check.rule("a class or a name", function(value) return type(value) == "string" and value ~= "" end)

local OPTIONS = {
  level = check.string,
  solid = check.table,
  start = aName,
  goal = aName,
  whole = check.boolean,
  tiles = check.boolean,
  classes = check.boolean,
  leftOut = check.boolean,
  legend = check.table,
  read = check.callback,
}
--- The options that only some formats have a use for.
local PARTICULAR = { "level", "solid", "legend", "whole", "tiles", "classes" }

--- One file on its way to being a level.
---@class kinematics.internal.Source
---@field where string the public function that was called
---@field path string empty for text that came from no file
---@field text string
---@field data? table the text parsed, if it is XML, JSON or Lua
---@field files kinematics.internal.Files

--- A text level may bring its legend: `return { text = [[...]], legend = { ... } }`. The caller's entries win.
---@param source kinematics.internal.Source
---@param draft kinematics.internal.Draft
---@return kinematics.Level
local function readText(source, draft)
  local data, given = source.data, draft.options.legend or {}
  local function compile(dimensions) return legend.compile(source.where, given, dimensions, draft.classes) end
  if not data then return text.read(source.text, compile, draft) end

  refusal.fromChecks(function(file)
    checks.fields(file, "the level", data, "text legend")
    check.value(file, "text", data.text, check.string)
    check.value(file, "legend", data.legend or {}, check.table)
  end)
  return text.read(source.files:decode(data.text), function(dimensions)
    local own = refusal.fromChecks(
      function(file) return legend.compile(file, data.legend or {}, dimensions, draft.classes) end
    )
    local callers = compile(dimensions)
    for character in pairs(given) do
      own[character] = callers[character]
    end
    return own
  end, draft)
end

---@param source kinematics.internal.Source
---@param draft kinematics.internal.Draft
---@return kinematics.Level
local function readTable(source, draft)
  draft.level = refusal.fromChecks(function(file) return validate.level(file, source.data) end)
  return draft:finish(draft.level.bounds)
end

---@param reader { read: fun(data: table, path: string, files: table, draft: table): kinematics.internal.Map[] }
---@return fun(source: kinematics.internal.Source, draft: kinematics.internal.Draft): kinematics.Level
local function fromEditor(reader)
  return function(source, draft)
    return assemble(reader.read(source.data or {}, source.path, source.files, draft), draft)
  end
end

--- The first format that recognizes a file reads it. `takes` lists the particular options that it has a use for.
---@type { recognizes: (fun(data: table?, text: string, path: string): any), read: function, takes: string }[]
local FORMATS = {
  { recognizes = obj.recognizes, read = obj.read, takes = "" },
  { recognizes = function(data) return not data end, read = readText, takes = "legend tiles classes" },
  { recognizes = function(data) return data.solids end, read = readTable, takes = "" },
  { recognizes = function(data) return data.text end, read = readText, takes = "legend tiles classes" },
  { recognizes = ldtk.recognizes, read = fromEditor(ldtk), takes = "level solid whole tiles classes" },
  { recognizes = tiledWorld.recognizes, read = fromEditor(tiledWorld), takes = "level solid whole tiles classes" },
  { recognizes = function() return true end, read = fromEditor(tiled), takes = "solid tiles classes" },
}

---@param source kinematics.internal.Source
---@param options kinematics.LevelOptions
---@return kinematics.Level
local function readAnyFormat(source, options)
  local index = 1
  while not FORMATS[index].recognizes(source.data, source.text, source.path) do
    index = index + 1
  end
  local level = FORMATS[index].read(source, Draft.new(source.files.budget, options))
  for _, name in ipairs(PARTICULAR) do
    if options[name] and not FORMATS[index].takes:find(name, 1, true) then
      table.insert(level.warnings, ("the %s option does not apply to this format, and was not used"):format(name))
    end
  end
  return level
end

---@param where string
---@param path string empty for text that came from no file
---@param bytes? string
---@param options? kinematics.LevelOptions
---@return kinematics.Level?
---@return string?
local function read(where, path, bytes, options)
  options = check.options(where, options, OPTIONS)
  selection.check(where, options.solid)
  local files = Files.new(options.read)
  local level, message = refusal.catch(function()
    local content = bytes and files:decode(bytes) or files:read(path)
    local data = document.parse(content, files.budget)
    return readAnyFormat({ where = where, path = path, text = content, data = data, files = files }, options)
  end)
  if not level then return nil, (bytes and "level text" or path) .. ": " .. message end
  return level
end

--- Reads a text, Tiled, LDtk or OBJ file, told apart by content. No code in it is run.
---@param path string
---@param options? kinematics.LevelOptions
---@return kinematics.Level? level nil when the file cannot be read
---@return string? message why not
function Level.load(path, options)
  check.value("Level.load", "path", path, check.string)
  local level, message = read("Level.load", path, nil, options)
  return level, message
end

--- The same for a level in a string. Files that it names are looked for from the working folder.
---@param source string
---@param options? kinematics.LevelOptions
---@return kinematics.Level? level nil when the text cannot be read
---@return string? message why not
function Level.parse(source, options)
  check.value("Level.parse", "text", source, check.string)
  local level, message = read("Level.parse", "", source, options)
  return level, message
end

return Level
