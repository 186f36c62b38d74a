--- The files that one job reads and writes. No output takes the place of an input, and none is left half written.
---
--- Plain Lua cannot ask whether two names lead to one file, so this goes by content. That sees through every spelling
--- of a path and every kind of link, at the price of refusing to replace an exact copy of an input too.
local readFile = require("kinematics.internal.files.read_file")
local save = require("kinematics.internal.files.save")

local MAX_BYTES = 64 * 2 ^ 20
local NO_SUCH_FILE = 2 -- ENOENT, on every platform

---@class kinematics.internal.UserFiles
---@field read kinematics.LevelReader reads a file and protects it; fits the `read` option of `Level.load`
---@field private names table<string, string> of the inputs, by their content
---@field private sizes table<integer, true>
local UserFiles = {}
UserFiles.__index = UserFiles

---@param inputs? string[] the paths of files that were read by other means
---@return kinematics.internal.UserFiles
function UserFiles.new(inputs)
  local names, sizes = {}, {}
  local function read(path)
    local bytes, problem = readFile(path, MAX_BYTES)
    if bytes then
      names[bytes], sizes[#bytes] = names[bytes] or path, true
    end
    return bytes, problem
  end
  for _, path in ipairs(inputs or {}) do
    read(path)
  end
  return setmetatable({ read = read, names = names, sizes = sizes }, UserFiles)
end

--- Windows opens no folder, and says "permission denied" for one that is there; so only "no such file" counts.
---@param path string
---@return boolean
local function lacksFolder(path)
  local folder, _, code = io.open((path:match("^.*/") or "") .. ".", "rb")
  if folder then folder:close() end
  return code == NO_SUCH_FILE
end

--- Says whether `path` may be written to, so that a long job can be refused before it starts.
---@param path string
---@return true? allowed
---@return string? message
function UserFiles:allows(path)
  local file = io.open(path, "r+b") or io.open(path, "rb") -- opening a named pipe only for reading would wait for ever
  if not file and lacksFolder(path) then return nil, ("cannot write %s: its folder does not exist"):format(path) end
  if not file then return true end
  local size = file:seek("end")
  local input = size and size > 0 and self.sizes[size] and file:seek("set") and self.names[file:read(size)]
  file:close()
  if not input then return true end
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
