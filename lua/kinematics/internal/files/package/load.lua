--- Loads the C module for this machine from a folder that scripts/package made. That folder's core.lua calls this.
local checksum = require("kinematics.internal.files.package.checksum")
local folder = require("kinematics.internal.files.library_folder")
local readFile = require("kinematics.internal.files.read_file")
local tables = require("kinematics.internal.tables")

local SYSTEMS = { Windows = "windows", Linux = "linux", OSX = "macos", ["OS X"] = "macos" }

---@param format string
---@param ... any
local function fail(format, ...) error("kinematics: " .. format:format(...), 0) end

--- Such as "windows-x64". LuaJIT takes Android for Linux and iOS for macOS, so LÖVE is asked first.
---@param love? table
---@return string
local function findPlatform(love)
  local jit = rawget(_G, "jit")
  if not jit then fail("the folder %s was packaged for LÖVE and LuaJIT, and this is %s", folder, _VERSION) end
  local system = love and love._os or jit.os
  return (SYSTEMS[system] or system) .. "-" .. jit.arch
end

---@param modules table<string, { file: string, checksum?: string }> by platform
---@return kinematics.internal.Core
return function(modules)
  local love = package.loaded.love
  local platform = findPlatform(love)
  local module = modules[platform]
  if not module then
    local others = table.concat(tables.sortedKeys(modules), ", ")
    fail("the folder %s has no module for this platform, %s; it has them for %s", folder, platform, others)
  end

  local path = folder .. module.file
  local bytes, problem = readFile(path, math.huge)
  if not bytes then fail("cannot read the module for %s, %s: %s", platform, path, problem) end
  ---@cast bytes string
  -- The system would load a file that is cut short, and crash.
  local sum = checksum(bytes)
  if module.checksum and sum ~= module.checksum then
    fail("%s is damaged, or stale from another version: replace the whole folder %s", path, folder)
  end

  local open
  if love and love.filesystem and love.filesystem.getInfo(path) then
    open, problem = require("kinematics.internal.files.package.love")(path, bytes, sum)
  else
    open, problem = package.loadlib(path, "luaopen_kinematics_core")
  end
  if not open then fail("cannot load the module for %s, %s: %s", platform, path, problem) end
  ---@cast open function
  return open()
end
