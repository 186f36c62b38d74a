--- The files that one job reads and writes. No output takes the place of an input, and none is left half written.
---
--- Inputs are known by their content. That sees through every spelling of a path and every kind of link, on every
--- platform, at the price of refusing to replace an exact copy of an input too.
local findDestination = require("kinematics.internal.files.destination")
local readFile = require("kinematics.internal.files.read_file")
local save = require("kinematics.internal.files.save")

---@class kinematics.internal.UserFiles
---@field read kinematics.LevelReader reads a file and protects it; fits the `read` option of `Level.load`
---@field private names table<string, string> of the inputs, by their content
local UserFiles = {}
UserFiles.__index = UserFiles

UserFiles.MAX_BYTES = 64 * 2 ^ 20

---@param inputs? string[] the paths of files that were read by other means
---@return kinematics.internal.UserFiles
function UserFiles.new(inputs)
  local names = {}
  local function read(path)
    local bytes, problem = readFile(path, UserFiles.MAX_BYTES)
    if bytes then names[bytes] = names[bytes] or path end
    return bytes, problem
  end
  for _, path in ipairs(inputs or {}) do
    read(path)
  end
  return setmetatable({ read = read, names = names }, UserFiles)
end

--- Says whether `path` may be written to, so that a long job can be refused before it starts.
---@param path string
---@return kinematics.internal.Destination? allowed
---@return string? message
function UserFiles:allows(path)
  local destination, message = findDestination(path)
  -- A pipe must not be opened for a look, which its reader would take for the whole output.
  if not destination or destination.kind ~= "file" then return destination, message end
  local largest = 0
  for bytes in pairs(self.names) do
    largest = math.max(largest, #bytes)
  end
  local bytes = readFile(destination.path, largest)
  local input = bytes and bytes ~= "" and self.names[bytes]
  if not input then return destination end
  return nil, ("will not overwrite %s: it is the input %s, or a copy of it"):format(path, input)
end

---@param path string
---@param text string
---@return true? written
---@return string? message
function UserFiles:write(path, text)
  local allowed, message = self:allows(path)
  if not allowed then return nil, message end
  return save(path, text)
end

return UserFiles
