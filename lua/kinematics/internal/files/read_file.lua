local decimal = require("kinematics.internal.text.decimal")

local WINDOWS = package.config:sub(1, 1) == "\\"
local NO_SUCH_FILE = 2 -- ENOENT

---@param limit number
---@return nil
---@return string message
local function tooLarge(limit) return nil, decimal.format("it is too large: the limit is %g MiB", limit / 2 ^ 20) end

--- On Windows, `io` takes a name to be in the code page, though editors write theirs in UTF-8, and it gives no sound
--- reason for not opening a folder.
---@param path string
---@param limit number
---@return string? bytes
---@return string? message
local function readOnWindows(path, limit)
  local files = require("kinematics.core").files
  if files.kindOf(path) == "folder" then return nil, "Is a directory" end
  local bytes, problem = files.windows.read(path, limit)
  if bytes or problem then return bytes, problem end
  return tooLarge(limit)
end

--- Reads a whole file, unless it is larger than `limit`. A message gives the cause, and leaves the path to the caller.
--- In LÖVE the game's own files come first, since `io` cannot see into an archive.
---@param path string
---@param limit number in bytes
---@return string? bytes
---@return string? message
return function(path, limit)
  local love = package.loaded.love
  local info = love and love.filesystem and love.filesystem.getInfo(path, "file")
  if info then
    if (info.size or 0) > limit then return tooLarge(limit) end
    local bytes, problem = love.filesystem.read(path)
    return bytes, not bytes and problem or nil
  end

  local file, message, code = io.open(path, "rb")
  if not file and WINDOWS and (code ~= NO_SUCH_FILE or path:find("[\128-\255]")) then
    return readOnWindows(path, limit)
  end
  if not file then return nil, message and message:match(".*: (.*)") end

  local pieces, total = {}, 0
  local piece, failure = file:read(0) -- a folder opens, and fails only here
  local size = not failure and file:seek("end") or 0 -- a pipe has no size, so the loop counts too
  if size > 0 then file:seek("set") end
  while piece and math.max(size, total) <= limit do
    pieces[#pieces + 1] = piece
    piece, failure = file:read(2 ^ 20)
    total = total + #(piece or "")
  end
  file:close()

  if failure then return nil, failure end
  if math.max(size, total) > limit then return tooLarge(limit) end
  return table.concat(pieces)
end
