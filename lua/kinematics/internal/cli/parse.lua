--- Parses the arguments of the `kinematics` command.
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")
local library = require("kinematics.internal.files.library")

local COMMANDS = { "info", "render", "convert", "play", "run", "check" }

---@class kinematics.internal.Command
---@field summary string
---@field describe fun(parser: table) adds its arguments
---@field run fun(arguments: table, console: kinematics.internal.Console, words: string[]): integer? its exit code, or 0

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

  local parser = addCommon(argparse("kinematics", "Look at a level, play it, and prove that it can be finished."))
  parser
    :command_target("command")
    :epilog("A level is a text, Tiled, LDtk or OBJ file. For more: kinematics COMMAND --help")
  parser:flag("--version", "Show the version."):action(function() finishWith("kinematics " .. version) end)
  function parser.error(at, message) failure.raise("%s", message .. "\n" .. at:get_usage()) end
  for _, name in ipairs(COMMANDS) do
    local command = require("kinematics.internal.cli." .. name)
    command.describe(addCommon(parser:command(name, command.summary)))
  end
  return parser
end

---@param words string[]
---@param console kinematics.internal.Console
---@return table arguments
return function(words, console) return newParser(console):parse(flags.joinNegatives(words)) end
