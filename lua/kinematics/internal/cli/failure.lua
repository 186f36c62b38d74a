--- How a command gives up. Whatever is raised, by us, the library or a scene script, reaches the user as one message.
local check = require("kinematics.internal.check")

local failure = { BAD_INPUT = 2 }

local INTERRUPTED = 130 -- as shells report it
local FINISHED = {}

---@param format string
---@param ... any
function failure.raise(format, ...) error({ message = format:format(...), own = true }, 0) end

--- Ends the command early, with success.
function failure.finish() error(FINISHED, 0) end

--- The library's checks blame the nearest line outside the library, which here is the command's own script.
---@param raised any
---@return string
local function describe(raised)
  if type(raised) == "table" and raised.own then return raised.message end
  local message = tostring(raised)
  local here = select(2, pcall(check.fail, "", "")) --[[@as string]]
  here = here:sub(1, -3)
  if message:sub(1, #here) == here then message = message:sub(#here + 1):gsub("^%a+[.:]%a+: ", "") end
  return (message:gsub("\nstack traceback:.*", ""))
end

---@param raised any
---@return boolean
local function isInterruption(raised) return type(raised) == "string" and raised:find("interrupted!$") ~= nil end

--- Runs a part of a command that may fail alone.
---@param work fun(): any
---@return any result
---@return string? message
function failure.attempt(work)
  local ok, result = pcall(work)
  if ok then return result end
  if isInterruption(result) then error(result, 0) end
  return nil, describe(result)
end

--- Runs `work`, and has any failure begin with the name of the file that it is about.
---@generic T
---@param name string
---@param work fun(): T?
---@return T
function failure.about(name, work)
  local result, message = failure.attempt(work)
  if message then
    failure.raise("%s", message:sub(1, #name + 1) == name .. ":" and message or name .. ": " .. message)
  end
  return result
end

--- Runs a whole command.
---@param work fun(): integer
---@return integer code
---@return string? message
function failure.catch(work)
  local ok, result = pcall(work)
  if ok then return result end
  if result == FINISHED then return 0 end
  if isInterruption(result) then return INTERRUPTED, "interrupted" end
  return failure.BAD_INPUT, describe(result)
end

---@return kinematics
function failure.requireEngine()
  local ok, K = pcall(require, "kinematics")
  if ok then return K end
  if tostring(K):find("module 'kinematics.core' not found", 1, true) then
    failure.raise("the C module is not built (in a checkout: cmake -S . -B build && cmake --build build)")
  end
  error(K, 0)
end

return failure
