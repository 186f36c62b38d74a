--- Writes a file whole or not at all: the text goes to a neighbour first, which then takes the file's name. A pipe or
--- a device is written to as it is.
local files = require("kinematics.core").files
local findDestination = require("kinematics.internal.files.destination")

local windows = files.windows
--- In Windows, `os` cannot spell every name, and renames only onto free ones.
local system = windows or os

--- In bytes. A longer name leaves no room for a suffix.
local MAX_STEM = 200

---@param path string
---@return boolean
local function isTaken(path) return (files.kindOf(path) or "nothing") ~= "nothing" or files.readLink(path) ~= nil end

--- A name beside the destination that nothing has.
---@param destination kinematics.internal.Destination
---@return string
local function spareName(destination)
  local stem = destination.path
  if #stem - #destination.folder > MAX_STEM then stem = destination.folder .. "kinematics" end
  local number = 1
  while isTaken(("%s.%d.tmp"):format(stem, number)) do
    number = number + 1
  end
  return ("%s.%d.tmp"):format(stem, number)
end

---@param path string
---@param text string
---@param model? string a file whose permissions it gets, before any of the text is in it
---@return boolean? written
---@return string? problem
local function write(path, text, model)
  if windows then return windows.write(path, text) end
  local file, problem = io.open(path, "wb")
  if not file then return nil, problem end
  if model then files.copyPermissions(model, file) end -- a file system that has no permissions refuses, to no harm
  local written, writeProblem = file:write(text)
  local closed, closeProblem = file:close() -- a full disk may show only now
  return written and closed, writeProblem or closeProblem
end

---@param destination kinematics.internal.Destination
---@param text string
---@return boolean? replaced
---@return string? problem
local function replace(destination, text)
  local spare = spareName(destination)
  local done, problem = write(spare, text, destination.kind == "file" and destination.path or nil)
  if done then
    done, problem = system.rename(spare, destination.path)
  end
  if not done then system.remove(spare) end
  return done, problem
end

---@param path string
---@param text string
---@return true? saved
---@return string? message
return function(path, text)
  local destination, message = findDestination(path)
  if not destination then return nil, message end
  local done, problem
  if destination.folder then
    done, problem = replace(destination, text)
  else
    done, problem = write(destination.path, text)
  end
  if done then return true end
  return nil, ("cannot write %s: %s"):format(path, (tostring(problem):gsub("^.*: ", "")))
end
