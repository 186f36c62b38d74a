--- `kinematics render`: a picture of a level.
local Outputs = require("kinematics.internal.cli.outputs")
local Picture = require("kinematics.picture")
local UserFiles = require("kinematics.internal.files.user_files")
local aScale = require("kinematics.internal.picture.svg").aScale
local check = require("kinematics.internal.check")
local decimal = require("kinematics.internal.text.decimal")
local failure = require("kinematics.internal.cli.failure")
local flags = require("kinematics.internal.cli.flags")
local subjects = require("kinematics.internal.cli.subjects")
local words = require("kinematics.internal.cli.words")

local render = { summary = "Draw a level as SVG." }

local AREA_FIELDS = { [2] = { "x", "y", "w", "h" }, [3] = { "x", "y", "z", "w", "h", "d" } }

---@param parser table
function render.describe(parser)
  parser:usage("Usage: kinematics render [options] LEVEL [-o FILE]")
  subjects.describe(parser)
  parser:group(
    "The picture",
    parser:option("-o --output", "Where to write it; standard output by default."):argname("FILE"),
    parser:option("--area", "Show only this box: x,y,w,h, or in 3D x,y,z,w,h,d about its centre."):argname("BOX"),
    flags.addNumber(parser, "--scale", "Pixels of the picture for each unit of the level.", aScale),
    parser:option("--title", "In place of the file's name."):argname("TEXT")
  )
end

---@param text string
---@param dimensions 2|3
---@return kinematics.LevelBox
local function readArea(text, dimensions)
  local fields, area, count, valid = AREA_FIELDS[dimensions], {}, 0, true
  for item in text:gmatch("[^, ]+") do
    count = count + 1
    area[fields[count] or count] = decimal.read(item)
    valid = valid and (count <= dimensions and check.finite or check.positive).accepts(decimal.read(item))
  end
  if not valid or count ~= #fields then
    failure.raise("--area must be %s, with sizes above 0, got %s", table.concat(fields, ","), check.describe(text))
  end
  return area
end

---@param arguments table
---@param console kinematics.internal.Console
function render.run(arguments, console)
  local files = UserFiles.new()
  local subject, outputs = subjects.open(arguments.paths, arguments, files, nil, true), Outputs.new(files, console)
  local level, path = subject.level, outputs:plan({ output = arguments.output or "-" }, { "output" }, subject).output
  local options = {
    title = arguments.title or subject.title,
    caption = level.convention and "solid by " .. flags.reword(level.convention),
    area = arguments.area and readArea(arguments.area, level.dimensions),
    scale = arguments.scale,
  }
  console:warn(subject.name, level.warnings)

  local drawn = subject.scripted and failure.about(subject.name, subject.newScene) or level
  if not console.outputTaken then console:say { subject.name .. ": " .. words.contents(level) } end
  outputs:write(path, function() return Picture.svg(drawn, options) end)
  console:report({ path = arguments.paths, files = { svg = path }, warnings = level.warnings }, {})
end

return render
