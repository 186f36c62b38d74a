local decimal = require("kinematics.internal.text.decimal")

---@param limit number
---@return nil
---@return string message
local function tooLarge(limit) return nil, decimal.format("it is too large: the limit is %g MiB", limit / 2 ^ 20) end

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

  local file, message = io.open(path, "rb")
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
