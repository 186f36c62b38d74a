--- Notices when a file that a level was made from has changed. It goes by content, which needs no help from the
--- system, and is not fooled by an editor that saves by renaming, or twice in one second.
local UserFiles = require("kinematics.internal.files.user_files")
local readFile = require("kinematics.internal.files.read_file")
local realPath = require("kinematics.core").files.realPath

---@class kinematics.internal.Watch
---@field files kinematics.internal.UserFiles whatever it reads is watched
---@field contents table<string, string|false> by path, as they were read; false for a file that could not be
local Watch = {}
Watch.__index = Watch

--- In LÖVE a relative path such as main.lua would first be looked for in the folder `app`.
---@param path string
---@return string
local function onDisk(path) return realPath(path) or path end

---@return kinematics.internal.Watch
function Watch.new()
  local files, contents = UserFiles.new(), {}
  local read = files.read
  function files.read(path)
    local bytes, problem = read(onDisk(path))
    if contents[path] == nil then contents[path] = bytes or false end
    return bytes, problem
  end
  return setmetatable({ files = files, contents = contents }, Watch)
end

---@return boolean
function Watch:hasChanged()
  for path, bytes in pairs(self.contents) do
    if (readFile(onDisk(path), UserFiles.MAX_BYTES) or false) ~= bytes then return true end
  end
  return false
end

--- Has `require` run the watched modules again, but for the library's own.
function Watch:forgetModules()
  for name in pairs(package.loaded) do
    local path = type(name) == "string" and rawget(package, "searchpath")(name, package.path)
    if path and self.contents[path] ~= nil and name:match("^[^.]*") ~= "kinematics" then package.loaded[name] = nil end
  end
end

return Watch
