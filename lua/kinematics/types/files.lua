---@meta
--- What the C module asks the operating system about files.

--- A stream is a pipe, a device or a socket.
---@alias kinematics.internal.FileKind "file"|"folder"|"stream"|"nothing"

---@class kinematics.internal.CoreFiles
---@field windows? kinematics.internal.CoreWindows only there, and only if the host has opened `io`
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

--- Files by names that `io` and `os` cannot spell, and what Windows' shell leaves to each program.
---@class kinematics.internal.CoreWindows
---@field read fun(path: string, limit: number): string?, string? neither bytes nor a problem if it is over the limit
---@field write fun(path: string, text: string): true?, string?
---@field rename fun(from: string, to: string): true?, string? replaces what is there
---@field remove fun(path: string): true?, string?
---@field foldCase fun(path: string): string the same for all paths that differ only in case
---@field matches fun(pattern: string): string[] the bare names that fit the wildcards in its last part
---@field arguments fun(): string[] the process's whole command line
---@field useBinaryOutput fun() stops standard output from putting a carriage return before each line feed
