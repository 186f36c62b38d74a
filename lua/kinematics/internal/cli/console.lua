--- Where a command's words go: results to standard output, as text or JSON, and all else to standard error.
local escape = require("kinematics.internal.text.escape")
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")

local MAX_WARNINGS = 5
local PROGRESS_WIDTH = 78

---@class kinematics.internal.Streams
---@field out file*
---@field err file*
---@field isTerminal fun(): boolean whether `err` is one

---@class kinematics.internal.Console
---@field json? fun(value: any): string set when results are wanted as JSON
---@field outputTaken? boolean standard output carries a file, so results go to standard error
---@field private streams kinematics.internal.Streams
---@field private terminal? boolean
---@field private shown integer the length of the progress line
local Console = {}
Console.__index = Console

--- Lua cannot ask this itself, but a POSIX shell can.
local function isTerminal()
  local answer = package.config:sub(1, 1) == "/" and os.execute("test -t 2") --[[@as any]]
  return answer == true or answer == 0
end

---@param streams? kinematics.internal.Streams
---@return kinematics.internal.Console
function Console.new(streams)
  streams = streams or { out = io.stdout, err = io.stderr, isTerminal = isTerminal }
  return setmetatable({ streams = streams, shown = 0 }, Console)
end

function Console:useJson() self.json = require("kinematics.internal.cli.json").newEncoder() end

--- Replaces the line of progress, on a terminal. An empty one clears it.
---@param line string
function Console:progress(line)
  if line == "" and self.shown == 0 then return end
  if self.terminal == nil then self.terminal = self.streams.isTerminal() end
  if not self.terminal then return end
  line = escape.line(line:sub(1, PROGRESS_WIDTH))
  self.streams.err:write("\r", line, (" "):rep(self.shown - #line), line == "" and "\r" or "")
  self.shown = #line
end

---@param text string goes to standard output as it is
function Console:write(text)
  self:progress("")
  local written, problem = self.streams.out:write(text)
  if written then
    written, problem = self.streams.out:flush()
  end
  if not written then failure.raise("cannot write to standard output: %s", tostring(problem)) end
end

--- Lines for a person. JSON has no place for them.
---@param lines string[]
function Console:say(lines)
  if self.json then return end
  local safe = {}
  for index, line in ipairs(lines) do
    safe[index] = escape.line(line) .. "\n"
  end
  if not self.outputTaken then return self:write(table.concat(safe)) end
  self:progress("")
  self.streams.err:write(table.concat(safe))
end

--- A command's result, in whichever form was asked for.
---@param data table
---@param lines string[]
function Console:report(data, lines)
  if self.json then return self:write(self.json(data) .. "\n") end
  self:say(lines)
end

---@param message string
function Console:complain(message)
  self:progress("")
  self.streams.err:write("kinematics: ", (message:gsub("[^\n]+", escape.line)), "\n")
end

---@param name string
---@param warnings string[]
function Console:warn(name, warnings)
  for index = 1, math.min(#warnings, MAX_WARNINGS) do
    self:complain(("%s: warning: %s"):format(name, flags.reword(warnings[index])))
  end
  if #warnings > MAX_WARNINGS then
    self:complain(("%s: and %d more, which kinematics info lists"):format(name, #warnings - MAX_WARNINGS))
  end
end

return Console
