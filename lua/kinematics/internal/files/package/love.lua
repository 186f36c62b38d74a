--- Loads the C module from among a LÖVE game's files.
---
--- The system cannot load from inside an archive or a fused executable, so the module is copied to the save folder.
--- No file there is ever written twice: another process may be running it. Each writer makes up a name of its own, and
--- a reader takes any copy that has the right bytes, so two games that start at once need no lock.
local filesystem = package.loaded.love.filesystem

local OPENER = "luaopen_kinematics_core"

---@param path string among the game's files
---@return function? open
---@return string? problem
local function loadInPlace(path)
  local open, problem = package.loadlib(filesystem.getRealDirectory(path) .. "/" .. path, OPENER)
  if open then return open end

  -- On Windows, `loadlib` cannot spell a path outside the code page, as a player's name may be. LÖVE's searcher can,
  -- but gives no reason when it fails. Under this name it looks for the same function, and finds no Lua file first.
  local searchPath = filesystem.getCRequirePath()
  filesystem.setCRequirePath(path)
  local loaded, core = pcall(require, "kinematics_core")
  filesystem.setCRequirePath(searchPath)
  package.loaded.kinematics_core = nil
  if loaded then
    return function() return core end
  end
  return nil, problem
end

--- The time, and addresses that the system chooses at random, tell processes and threads apart.
---@param prefix string
---@param extension string
---@return string
local function unusedName(prefix, extension)
  local name
  repeat
    local seed = ("%d %.17g %s %s"):format(os.time(), os.clock(), tostring {}, tostring(filesystem))
    local data = require("love.data")
    name = prefix .. data.encode("string", "hex", data.hash("md5", seed)):sub(1, 12) .. extension
  until not filesystem.getInfo(name)
  return name
end

---@param path string of the module, among the game's files
---@param bytes string what it holds
---@param checksum string of those
---@return function? open
---@return string? problem
return function(path, bytes, checksum)
  local open = loadInPlace(path)
  if open then return open end

  local prefix = ("kinematics-%s-"):format(checksum)
  for _, name in ipairs(filesystem.getDirectoryItems("")) do
    open = name:sub(1, #prefix) == prefix and filesystem.read(name) == bytes and loadInPlace(name) or nil
    if open then return open end
  end

  -- LÖVE names the save folder only after it has run conf.lua.
  if filesystem.getIdentity() == "" then return nil, "it cannot be unpacked yet: require it after conf.lua" end
  local name = unusedName(prefix, path:match("%.[a-z]+$"))
  local written, problem = filesystem.write(name, bytes)
  if written and filesystem.read(name) == bytes then
    open, problem = loadInPlace(name)
  else
    problem = ("it could not be unpacked to %s: %s"):format(filesystem.getSaveDirectory(), problem or "no room")
  end
  if not open then filesystem.remove(name) end
  return open, problem
end
