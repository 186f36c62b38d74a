--- What a command works on: a level file with the stock scene, or a scene script.
local Level = require("kinematics.level")
local check = require("kinematics.internal.check")
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")
local readLegend = require("kinematics.internal.cli.legend_flag")
local sceneScript = require("kinematics.internal.cli.scene_script")
local tuning = require("kinematics.internal.cli.tuning")

local subjects = {}

---@class kinematics.internal.Subject
---@field name string for messages: the path, and the level within it
---@field title string for pictures: the same without the folders
---@field stem string for the names of files
---@field level kinematics.Level
---@field scripted? boolean
---@field newScene fun(dt?: number): kinematics.Scene

-- stylua: ignore
local LEVEL_FLAGS = {
  "level", "all_levels", "whole", "legend", "start", "level_goal", "tiles", "classes",
  "solid_layer", "solid_property", "solid_class", "solid_value",
}

--- Adds the arguments that say what to read.
---@param parser table
---@param several? boolean for `check`, which also has a `--goal` of its own
function subjects.describe(parser, several)
  local what = "A text, Tiled, LDtk or OBJ file; with --script, a scene script."
  parser:argument("LEVEL", what):args(several and "+" or 1):target("paths")
  local function repeatable(flag, description) return parser:option(flag, description):argname("NAME"):count("*") end
  local options = {
    parser:option("--level", "Which level of an LDtk project; the first by default."):argname("NAME"),
    parser:flag("--whole", "All levels of an LDtk world, or all maps of a Tiled world, as one."),
    repeatable("--legend", "More characters for text: k=key, or a file that holds a legend."):argname("ENTRY"),
    repeatable("--solid-layer", "What is in this layer or group is solid. Each --solid flag can be repeated."),
    repeatable("--solid-property", "What has this property is solid."),
    repeatable("--solid-class", "What is of this class is solid."),
    repeatable("--solid-value", "This IntGrid value is solid, by number or name."),
    parser:flag("--classes", "Solids keep their class and properties, which can make belts, ice and crates."),
    parser:flag("--tiles", "The same, and tile layers stay grids of cells."),
    parser:flag("--script", "Run LEVEL as Lua code, which returns a function that builds a scene."),
    parser:option("--start", "The player starts at the object of this class or name."):argname("NAME"),
  }
  if not several then
    local goal = parser:option("--goal", "The objects of this class or name are the goals.")
    options[#options + 1] = goal:argname("NAME"):target("level_goal")
  end
  parser:group("Reading the level", (rawget(table, "unpack") or rawget(_G, "unpack"))(options))
end

local function isGiven(value) return value ~= nil and (type(value) ~= "table" or #value > 0) end

---@param arguments table
---@return kinematics.SolidChoice?
local function solidChoice(arguments)
  local choice, values = {}, {}
  for index, value in ipairs(arguments.solid_value) do
    values[index] = value:find("^[1-9]%d?%d?%d?%d?%d?$") and tonumber(value) or value
  end
  local lists = { layer = arguments.solid_layer, property = arguments.solid_property, class = arguments.solid_class }
  lists.values = values
  for field, list in pairs(lists) do
    choice[field] = isGiven(list) and list or nil
  end
  return next(choice) and choice or nil
end

---@param path string
---@param level? kinematics.Level
---@return table subject with its names
local function named(path, level)
  local file = path:match("[^/\\]*$")
  local subject = { name = path, title = file, stem = file:match("^(.+)%.") or file }
  if level and level.name and level.levels and #level.levels > 1 then
    local within = (" (%s)"):format(level.name)
    subject.name, subject.title = path .. within, file .. within
  end
  return subject
end

---@param path string
---@param arguments table
---@param files kinematics.internal.UserFiles
---@return kinematics.internal.Subject
local function openScript(path, arguments, files)
  local flag = tuning.firstGiven(arguments)
  for _, name in ipairs(LEVEL_FLAGS) do
    if isGiven(arguments[name]) then flag = flags.of((name:gsub("^level_", ""))) end
  end
  if flag then failure.raise("%s does not go with --script: the script builds the scene by itself", flag) end

  local subject = named(path)
  subject.scripted, subject.newScene = true, failure.about(path, function() return sceneScript(path, files) end)
  subject.level = failure.about(path, subject.newScene).level
  return subject
end

--- Reads a level, and has `files` protect all that it is made from.
---@param path string
---@param arguments table
---@param files kinematics.internal.UserFiles
---@param within? string an LDtk level, in place of the flag's
---@param leftOut? boolean whether the level is to list what was left out of it
---@return kinematics.internal.Subject
function subjects.open(path, arguments, files, within, leftOut)
  if path == "" then failure.raise("the level's path must not be %s", check.describe(path)) end
  if arguments.script then return openScript(path, arguments, files) end

  local source
  local function read(wanted)
    local bytes, problem = files.read(wanted)
    source = source or bytes
    return bytes, problem
  end
  local options = {
    level = within or arguments.level,
    whole = arguments.whole,
    legend = readLegend(arguments.legend or {}, files.read),
    solid = solidChoice(arguments),
    start = arguments.start,
    goal = arguments.level_goal,
    tiles = arguments.tiles,
    classes = arguments.classes,
    leftOut = leftOut,
    read = read,
  }
  local level, message = Level.load(path, options)
  if not level then
    local looksLikeCode = source and source:find("%f[%w]function%s*[%w_]*%(") and source:find("%f[%w]return%f[%W]")
    local hint = looksLikeCode and "\nIf it is a scene script that you trust, add --script." or ""
    failure.raise("%s%s", flags.reword(message --[[@as string]]), hint)
  end
  ---@cast level kinematics.Level

  local subject = named(path, level)
  subject.level = level
  if within then subject.stem = subject.stem .. "-" .. within:gsub("[^A-Za-z0-9_]", "-") end
  function subject.newScene(dt) return tuning.newScene(level, arguments, dt) end
  return subject
end

return subjects
