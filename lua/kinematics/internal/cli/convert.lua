--- `kinematics convert`: any level as a Lua table, which a game can ship and load with no library.
local Level = require("kinematics.level")
local Outputs = require("kinematics.internal.cli.outputs")
local UserFiles = require("kinematics.internal.files.user_files")
local failure = require("kinematics.internal.cli.failure")
local subjects = require("kinematics.internal.cli.subjects")
local words = require("kinematics.internal.cli.words")
local write = require("kinematics.internal.level.write")

local convert = { summary = "Write a level as a plain Lua table, which loads with no library." }

---@param parser table
function convert.describe(parser)
  parser:usage("Usage: kinematics convert [options] LEVEL [-o FILE]")
  subjects.describe(parser)
  parser:option("-o --output", "Where to write it; standard output by default."):argname("FILE")
end

--- A map of a few bytes can unpack to more than a level's file may hold, so the text is read back before it is kept.
---@param subject kinematics.internal.Subject
---@return string
local function textOf(subject)
  local text = write.level(subject.level)
  local _, message = Level.parse(text)
  if message then failure.raise("%s: the converted level would not load (%s)", subject.name, message) end
  return text
end

---@param arguments table
---@param console kinematics.internal.Console
function convert.run(arguments, console)
  if arguments.script then
    failure.raise("--script does not go with convert: a plain level cannot hold a script's code")
  end
  local files = UserFiles.new()
  local subject, outputs = subjects.open(arguments.paths, arguments, files), Outputs.new(files, console)
  local level, path = subject.level, outputs:plan({ output = arguments.output or "-" }, { "output" }, subject).output
  console:warn(subject.name, level.warnings)
  if not console.outputTaken then console:say { subject.name .. ": " .. words.contents(level) } end
  outputs:write(path, function() return textOf(subject) end)
  console:report({ path = arguments.paths, files = { level = path }, warnings = level.warnings }, {})
end

return convert
