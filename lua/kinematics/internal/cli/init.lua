--- The `kinematics` command: parses the arguments, runs one command, and turns a failure into a message and exit code.
local Console = require("kinematics.internal.cli.console")
local failure = require("kinematics.internal.cli.failure")
local parse = require("kinematics.internal.cli.parse")

---@param words string[] the arguments
---@param streams? kinematics.internal.Streams the process's own by default
---@return integer code
return function(words, streams)
  local console = Console.new(streams)
  local code, message = failure.catch(function()
    local arguments = parse(words, console)
    return require("kinematics.internal.cli." .. arguments.command).run(arguments, console, words) or 0
  end)
  if message then
    console:complain(message)
    pcall(console.report, console, { error = message }, {})
  end
  return code
end
