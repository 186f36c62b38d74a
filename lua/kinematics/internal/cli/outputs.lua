--- The files that a command was asked to write. All are checked before the work starts.
local failure = require("kinematics.internal.cli.failure")

---@class kinematics.internal.Outputs
---@field private files kinematics.internal.UserFiles
---@field private console kinematics.internal.Console
---@field private taken table<string, string> the flag that has each path
local Outputs = {}
Outputs.__index = Outputs

---@param files kinematics.internal.UserFiles which has read every input by now
---@param console kinematics.internal.Console
---@return kinematics.internal.Outputs
function Outputs.new(files, console) return setmetatable({ files = files, console = console, taken = {} }, Outputs) end

---@param path string
---@return boolean
local function isStandardOutput(path) return path == "-" or path == "/dev/stdout" end

--- Raises unless the path can be written to.
---@private
---@param flag string
---@param path string
---@return string key the same for all paths that lead to one place
function Outputs:admit(flag, path)
  if path == "" then failure.raise("--%s needs the name of a file", flag) end
  if isStandardOutput(path) then
    if self.console.json then failure.raise("--json takes standard output, so give --%s a file", flag) end
    self.console.outputTaken = true
    return "-"
  end
  local destination, message = self.files:allows(path)
  if not destination then failure.raise("%s", message) end
  ---@cast destination -nil
  return destination.key
end

--- Works out the paths for one subject, and raises if one cannot be used. `{name}` stands for the level's name, and
--- `-` for standard output.
---@param arguments table
---@param flags string[] the options that name outputs, without their dashes
---@param subject kinematics.internal.Subject
---@return table<string, string> paths by flag
function Outputs:plan(arguments, flags, subject)
  local paths = {}
  for _, flag in ipairs(flags) do
    local path = arguments[flag] and arguments[flag]:gsub("{name}", function() return subject.stem end)
    if path then
      local key = self:admit(flag, path)
      if self.taken[key] == flag then
        failure.raise("--%s would write %s for two levels: put {name} in it, and give them different names", flag, path)
      elseif self.taken[key] then
        failure.raise("--%s and --%s would both write to %s", self.taken[key], flag, path)
      end
      self.taken[key], paths[flag] = flag, path
    end
  end
  return paths
end

--- Writes one of the planned paths, if it was asked for.
---@param path? string
---@param produce fun(): string
function Outputs:write(path, produce)
  if not path then return end
  if isStandardOutput(path) then return self.console:write(produce()) end
  local written, message = self.files:write(path, produce())
  if not written then failure.raise("%s", message) end
  self.console:say { "  wrote " .. path }
end

return Outputs
