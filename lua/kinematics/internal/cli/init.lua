--- The `kinematics` command: parses the arguments, runs one command, and turns a failure into a message and exit code.
local Console = require("kinematics.internal.cli.console")
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")
local library = require("kinematics.internal.files.library")

local COMMANDS = { "info", "render", "convert", "run", "check" }

---@class kinematics.internal.Command
---@field summary string
---@field describe fun(parser: table) adds its arguments
---@field run fun(arguments: table, console: kinematics.internal.Console): integer? the exit code, 0 by default

---@param console kinematics.internal.Console
---@return table parser
local function newParser(console)
  local argparse = library("argparse", "the command line", failure.raise)
  local version = failure.requireEngine().version

  -- These two take the place of argparse's own, which would end the process.
  local function finishWith(text)
    console:write(text .. "\n")
    failure.finish()
  end
  local function addCommon(parser)
    parser:add_help(false):help_max_width(100):usage_max_width(100):help_description_margin(28)
    parser:flag("-h --help", "Show this help."):action(function() finishWith(parser:get_help()) end)
    parser:flag("--json", "Print the result as JSON."):action(function() console:useJson() end)
    return parser
  end

  local parser = addCommon(argparse("kinematics", "Look at a level, run it, and prove that it can be finished."))
  parser:command_target("command"):epilog("A level is a text, Tiled or LDtk file. For more: kinematics COMMAND --help")
  parser:flag("--version", "Show the version."):action(function() finishWith("kinematics " .. version) end)
  function parser.error(at, message) failure.raise("%s", message .. "\n" .. at:get_usage()) end
  for _, name in ipairs(COMMANDS) do
    local command = require("kinematics.internal.cli." .. name)
    command.describe(addCommon(parser:command(name, command.summary)))
  end
  return parser
end

---@param words string[] the arguments
---@param streams? kinematics.internal.Streams the process's own by default
---@return integer code
return function(words, streams)
  local console = Console.new(streams)
  local code, message = failure.catch(function()
    local arguments = newParser(console):parse(flags.joinNegatives(words))
    return require("kinematics.internal.cli." .. arguments.command).run(arguments, console) or 0
  end)
  if message then
    console:complain(message)
    pcall(console.report, console, { error = message }, {})
  end
  return code
end
