--- Runs a scene script: a Lua file that returns a function that builds a scene.
local check = require("kinematics.internal.check")
local encoding = require("kinematics.internal.text.encoding")
local failure = require("kinematics.internal.cli.failure")

--- The ways in which a script comes by a file: where each function is, and its name.
local OPENERS = { { io, "open" }, { io, "lines" }, { _G, "dofile" }, { _G, "loadfile" }, { _G, "require" } }

--- Calls `work`, and has `files` protect the levels and modules that it reads meanwhile. Only the script knows which
--- they are, so the functions that open files are watched for that long.
---@param files kinematics.internal.UserFiles
---@param known table<string, true> the paths that are protected already
---@param work function
---@param ... any
---@return any
local function watchingReads(files, known, work, ...)
  local paths, originals = {}, {}
  for index, opener in ipairs(OPENERS) do
    local name, original = opener[2], opener[1][opener[2]]
    originals[index] = original
    opener[1][name] = function(...)
      local path, mode = ...
      if type(path) == "string" and not (name == "open" and tostring(mode):find("^[wa]")) then
        paths[#paths + 1] = name == "require" and rawget(package, "searchpath")(path, package.path) or path
      end
      return original(...)
    end
  end
  local ok, result = pcall(work, ...)
  for index, opener in ipairs(OPENERS) do
    opener[1][opener[2]] = originals[index]
  end

  for _, path in ipairs(paths) do
    if not known[path] and not path:find("^/dev/") then files.read(path) end
    known[path] = true
  end
  if not ok then error(result, 0) end
  return result
end

---@param path string
---@param files kinematics.internal.UserFiles
---@return fun(): kinematics.Scene
return function(path, files)
  local bytes, problem = files.read(path)
  if not bytes then failure.raise("cannot read it: %s", problem) end
  local source, undecodable = encoding.decode(bytes --[[@as string]])
  if not source then failure.raise("%s", undecodable) end
  ---@cast source string
  local chunk, mistake = load((source:gsub("^#[^\n]*", "")), "@" .. path, "t")
  if not chunk then failure.raise("%s", mistake) end

  local known = {}
  local build = watchingReads(files, known, chunk --[[@as function]], path)
  if type(build) ~= "function" then
    failure.raise("a scene script must return a function that builds a scene, got %s", check.describe(build))
  end
  return function()
    local scene = watchingReads(files, known, build)
    if type(scene) ~= "table" or not (scene.world and scene.scheduler and scene.level) then
      failure.raise("the script's function must return a scene, as Scene.new does, got %s", check.describe(scene))
    end
    return scene
  end
end
