--- How a reader gives up on a file. A refusal unwinds to `Level.load`, which returns it as nil and a message; any other
--- error is a mistake of the caller or of this library, and passes through.
local decimal = require("kinematics.internal.text.decimal")

local refusal = {}

local Refusal = {}

---@param format string
---@param ... any
function refusal.raise(format, ...) error(setmetatable({ message = decimal.format(format, ...) }, Refusal)) end

--- Calls `work`, and returns its result, or nil and the message of its refusal.
---@param work function
---@param ... any
---@return any result
---@return string? message
function refusal.catch(work, ...)
  local ok, result = pcall(work, ...)
  if ok then return result end
  if getmetatable(result) ~= Refusal then error(result, 0) end
  return nil, result.message
end

--- Runs argument checks on what came from a file, where a failed check is the file's fault.
---@param work fun(where: string): any?
---@return any
function refusal.fromChecks(work)
  local ok, result = pcall(work, "<file>")
  if ok then return result end
  local message = type(result) == "string" and result:match("<file>: (.*)")
  if message then refusal.raise("%s", refusal.shorten(message, 300)) end
  error(result, 0)
end

--- Text from a file, made fit for one line of a terminal.
---@param text string
---@param length integer
---@return string
function refusal.shorten(text, length)
  if #text > length then text = text:sub(1, length):gsub("[\194-\244][\128-\191]*$", "") .. "..." end
  return (text:gsub("[^ -~\128-\255]", " "))
end

--- A value from a file as a message shows it.
---@param value any
---@return string
function refusal.quote(value)
  if type(value) == "string" then return '"' .. refusal.shorten(value, 120) .. '"' end
  if type(value) == "table" then return "a table" end
  return value and decimal.format("%s", value) or "nothing"
end

--- A place as a message shows it.
---@param point { x: number, y: number, z: number? }
---@return string
function refusal.place(point)
  local format = point.z and "(%g, %g, %g)" or "(%g, %g)"
  return decimal.format(format, point.x, point.y, point.z)
end

--- The first few of many names.
---@param names string[]
---@return string
function refusal.list(names)
  local shown = {}
  for index = 1, math.min(#names, 40) do
    shown[index] = refusal.quote(names[index])
  end
  local rest = #names - #shown
  return #names == 0 and "none" or table.concat(shown, ", ") .. (rest > 0 and (" and %d more"):format(rest) or "")
end

return refusal
