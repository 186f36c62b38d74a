--- Finds out where the text that is saved under a path has to go.
local files = require("kinematics.core").files

local WINDOWS = package.config:sub(1, 1) == "\\"
local SEPARATOR = WINDOWS and "\\" or "/"
local FOLDER_AND_NAME = WINDOWS and "^(.-)([^/\\:]*)$" or "^(.-)([^/]*)$"
local ABSOLUTE = WINDOWS and "^\\\\" or "^/"
local MAX_LINKS = 40 -- as in Linux

---@class kinematics.internal.Destination
---@field path string at the end of any symbolic links
---@field kind kinematics.internal.FileKind what is there now
---@field folder? string with its last separator; nil when what is there must be written into, and never replaced
---@field key string the same for all spellings of the path

--- A descriptor's link, such as /dev/stdout, may lead to a plain file. Whoever holds it open would not see a new one.
---@param folder string
---@return boolean
local function holdsDescriptors(folder) return folder == "/dev/fd/" or folder:find("^/proc/.*/fd/$") ~= nil end

---@param path string
---@return kinematics.internal.Destination?
---@return string? problem
local function find(path)
  if path == "" or path:find("\0", 1, true) then return nil, "its name is not valid" end
  local kind, problem = files.kindOf(path)
  if not kind then return nil, problem end
  if kind == "folder" then return nil, "it is a folder" end
  if kind == "stream" then return { path = path, kind = kind, key = files.realPath(path) or path } end

  for _ = 1, MAX_LINKS do
    local given, name = path:match(FOLDER_AND_NAME)
    local folder = files.realPath(given .. ".")
    if not folder or files.kindOf(folder) ~= "folder" then return nil, "its folder does not exist" end
    if folder:sub(-1) ~= SEPARATOR then folder = folder .. SEPARATOR end
    path = folder .. name
    if holdsDescriptors(folder) then return { path = path, kind = kind, key = path } end

    local target = files.readLink(path)
    if not target then
      return { path = path, kind = kind, folder = folder, key = files.windows and files.windows.foldCase(path) or path }
    end
    path = target:find(ABSOLUTE) and target or folder .. target
  end
  return nil, "it leads through too many links"
end

---@param path string
---@return kinematics.internal.Destination?
---@return string? message
return function(path)
  local destination, problem = find(path)
  return destination, problem and ("cannot write %s: %s"):format(path == "" and "the file" or path, problem)
end
