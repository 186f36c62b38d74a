---@meta
--- What the C module asks the operating system about files.

--- A stream is a pipe, a device or a socket.
---@alias kinematics.internal.FileKind "file"|"folder"|"stream"|"nothing"

---@class kinematics.internal.CoreFiles
local files = {}

--- The absolute path of something that exists, with no `.` or `..` in it and, except on Windows, no link.
---@param path string
---@return string? path
---@return string? problem
function files.realPath(path) end

--- What is at a path, at the end of any links.
---@param path string
---@return kinematics.internal.FileKind?
---@return string? problem
function files.kindOf(path) end

--- Where a symbolic link leads, or nothing when the path is no link.
---@param path string
---@return string?
function files.readLink(path) end

--- Gives an open file the mode of another, and as far as the user may, its owner and group.
---@param from string
---@param to file*
---@return true? copied
---@return string? problem
function files.copyPermissions(from, to) end
