--- The text of script.js. A build with no files on disk makes that text this module.
local folder = require("kinematics.internal.files.library_folder")
local readFile = require("kinematics.internal.files.read_file")

local path = folder .. "internal/picture/script.js"
local text, problem = readFile(path, math.huge)
return text or error(("a replay page needs the library's file %s: %s"):format(path, problem), 0)
