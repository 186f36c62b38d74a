--- The text of script.js, which lies beside this file. A build with no files on disk makes that text this module.
local readFile = require("kinematics.internal.files.read_file")

-- A chunk does not know its file if it was stripped, or loaded under another name.
local ownPath = debug.getinfo(1, "S").source:match("^@(.*[/\\].*)") or package.searchpath(..., package.path) or ""
local path = ownPath:gsub("[^/\\]*$", "") .. "script.js"

local text, problem = readFile(path, math.huge)
return text or error(("a replay page needs the library's file script.js, and %s: %s"):format(path, problem), 0)
