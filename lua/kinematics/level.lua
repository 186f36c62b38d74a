--- Levels from text, Tiled and LDtk, as plain data. types/level.lua describes the result.
local Draft = require("kinematics.internal.level.draft")
local Files = require("kinematics.internal.level.files")
local assemble = require("kinematics.internal.level.assemble")
local check = require("kinematics.internal.check")
local document = require("kinematics.internal.level.document")
local ldtk = require("kinematics.internal.level.ldtk")
local legend = require("kinematics.internal.level.legend")
local refusal = require("kinematics.internal.level.refusal")
local selection = require("kinematics.internal.level.selection")
local text = require("kinematics.internal.level.text")
local tiled = require("kinematics.internal.level.tiled.map")
local validate = require("kinematics.internal.level.validate")

local Level = {}

---@class kinematics.LevelOptions
---@field level? string an LDtk level: its identifier, `world/level` or its iid. The first unless given
---@field solid? kinematics.SolidChoice what collides in an editor's map. The usual conventions unless given
---@field legend? table<string, kinematics.LegendEntry|string|false> more characters for text. A string is a class
---@field read? kinematics.LevelReader reads a file in place of `io.open`, such as `love.filesystem.read`

local OPTIONS = { level = check.string, solid = check.table, legend = check.table, read = check.callback }
local FORMATS_OF_OPTION = { { "level", "ldtk" }, { "solid", "tiled ldtk" }, { "legend", "text" } }

--- A text level that brings its legend: `return { text = [[...]], legend = { ... } }`. The caller's entries win.
local function readTextWithLegend(where, data, options, files, draft)
  refusal.fromChecks(function(file)
    validate.fields(file, "the level", data, "text legend")
    check.value(file, "text", data.text, check.string)
    check.value(file, "legend", data.legend or {}, check.table)
  end)
  return text.read(files:decode(data.text), function(dimensions)
    local own = refusal.fromChecks(function(file) return legend.compile(file, data.legend or {}, dimensions) end)
    local given = legend.compile(where, options.legend or {}, dimensions)
    for character in pairs(options.legend or {}) do
      own[character] = given[character]
    end
    return own
  end, draft)
end

---@return kinematics.Level
local function readAnyFormat(where, source, path, options, files)
  local draft, data = Draft.new(files.budget), document.parse(source, files.budget)
  if not data then
    local function compile(dimensions) return legend.compile(where, options.legend or {}, dimensions) end
    return text.read(source, compile, draft)
  elseif data.solids then
    draft.level = refusal.fromChecks(function(file) return validate.level(file, data) end)
    return draft:finish(draft.level.bounds)
  elseif data.text then
    return readTextWithLegend(where, data, options, files, draft)
  elseif ldtk.recognizes(data) then
    return assemble(ldtk.read(data, path, options.level, files, draft), options.solid, draft)
  end
  return assemble(tiled.read(data, path, files, draft), options.solid, draft)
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
  local level, message = refusal.catch(
    function() return readAnyFormat(where, bytes and files:decode(bytes) or files:read(path), path, options, files) end
  )
  if not level then return nil, (bytes and "level text" or path) .. ": " .. message end

  for _, use in ipairs(FORMATS_OF_OPTION) do
    if options[use[1]] and not use[2]:find(level.format, 1, true) then
      table.insert(level.warnings, ("the %s option does not apply to this format, and was not used"):format(use[1]))
    end
  end
  return level
end

--- Reads a text, Tiled or LDtk file, told apart by content. No code in it is run.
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
