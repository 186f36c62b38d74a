--- Pictures of levels, scenes and worlds: a still SVG, an HTML replay, and the same run as CSV.
require("kinematics") -- It comes first, because it refuses a stale C module.

local check = require("kinematics.internal.check")
local extentOf = require("kinematics.internal.picture.view").extent
local figure = require("kinematics.internal.picture.figure")
local save = require("kinematics.internal.files.save")
local source = require("kinematics.internal.picture.source")
local svg = require("kinematics.internal.picture.svg")
local tables = require("kinematics.internal.tables")
local things = require("kinematics.internal.picture.things")
local trace = require("kinematics.internal.picture.trace")
local validate = require("kinematics.internal.level.validate")
local writeCsv = require("kinematics.internal.picture.csv")
local writeHtml = require("kinematics.internal.picture.html")

local Picture = {}

---@class kinematics.Point
---@field x number
---@field y number
---@field z? number in 3D

---@class kinematics.PictureMark: kinematics.Point
---@field label? string

---@class kinematics.TraceOptions: kinematics.WorldViewOptions
---@field dt? number seconds in a tick of a world, 1/60 by default

---@class kinematics.PictureOptions: kinematics.WorldViewOptions
---@field title? string
---@field caption? string a line under the title
---@field paths? kinematics.Point[][] each is drawn as a line
---@field reachable? kinematics.LevelBox[] their union is tinted
---@field marks? kinematics.PictureMark[] each is ringed
---@field area? kinematics.LevelBox the part to show, all by default
---@field scale? number pixels in a world unit

local aTrace = check.rule("a trace, as Picture.newTrace gives", trace.is)

local TRACE = tables.copy(source.OPTIONS, { dt = check.positive })
local PICTURE = {
  title = check.string,
  caption = check.string,
  paths = check.list,
  reachable = check.table,
  marks = check.table,
  area = check.table,
  scale = svg.aScale,
}

local FIELDS = { [2] = { { "x", "y" }, { "w", "h" } }, [3] = { { "x", "y", "z" }, { "w", "h", "d" } } }

--- Raises unless the options' points and boxes have the picture's dimensions.
---@param where string
---@param options kinematics.PictureOptions
---@param dimensions 2|3
local function checkPlaces(where, options, dimensions)
  local function place(name, index, value, size)
    local function field(key, rule)
      if rule.accepts(value[key]) then return end
      check.value(where, ("option %s.%s"):format(name:format(index), key), value[key], rule)
    end
    if type(value) ~= "table" then check.value(where, "option " .. name:format(index), value, check.table) end
    for axis = 1, dimensions do
      field(FIELDS[dimensions][1][axis], check.finite)
      if size then field(FIELDS[dimensions][2][axis], size) end
    end
    if value.label ~= nil then field("label", check.string) end
  end
  local function list(name, values, size)
    check.value(where, "option " .. name, values, check.list)
    for index, value in ipairs(values) do
      place(name .. "[%d]", index, value, size)
    end
  end
  for index, points in ipairs(options.paths or {}) do
    list(("paths[%d]"):format(index), points)
  end
  list("reachable", options.reachable or {}, check.notNegative)
  list("marks", options.marks or {})
  if options.area then place("area", 0, options.area, check.positive) end
end

--- A still picture. A scene or world is drawn as it is now; a trace with the paths and contacts of its bodies.
---@param subject kinematics.Level|kinematics.LevelSketch|kinematics.Drawable|kinematics.Trace
---@param options? kinematics.PictureOptions
---@return string svg
function Picture.svg(subject, options)
  local where, drawn = "Picture.svg", nil
  ---@cast subject any
  options = check.options(where, options, source.rulesFor(subject, PICTURE))
  if trace.is(subject) then
    drawn = figure.ofHistory(trace.history(subject))
  elseif source.rule.accepts(subject) then
    local reader, level = source.newReader(where, subject, options), source.isScene(subject) and subject.level or nil
    checkPlaces(where, { area = options.area }, reader.dimensions)
    local area = options.area and extentOf(reader.dimensions, { { options.area } }, 0)
    drawn = { dimensions = reader.dimensions, level = level, things = reader:all(nil, area), journeys = {} }
  elseif type(subject) == "table" and subject.solids then
    local level = validate.level(where, subject)
    drawn = { dimensions = level.dimensions, level = level, things = things.ofLevel(level), journeys = {} }
  else
    check.fail(where, "subject must be a level, a scene, a world or a trace, got %s", check.describe(subject))
  end
  ---@cast drawn kinematics.internal.Figure
  checkPlaces(where, options, drawn.dimensions)
  return svg.write(drawn, options)
end

--- Starts a trace at the present state. Call `trace:capture()` after each tick, or `trace:play(recording)`.
---@param subject kinematics.Drawable
---@param options? kinematics.TraceOptions for a world
---@return kinematics.Trace
function Picture.newTrace(subject, options)
  local where = "Picture.newTrace"
  ---@cast subject any
  check.value(where, "subject", subject, source.rule)
  options = check.options(where, options, TRACE)
  local scene = source.isScene(subject) and subject or nil
  if scene and next(options) then check.fail(where, "a scene takes no options: they are for a world") end
  local dt = options.dt or type(subject) == "table" and rawget(subject, "dt") or (1 / 60)
  return trace.new(source.newReader(where, subject, options), dt, scene)
end

--- A page that replays a trace, and needs no other file.
---@param traced kinematics.Trace
---@param options? kinematics.PictureOptions
---@return string html
function Picture.html(traced, options)
  check.value("Picture.html", "trace", traced, aTrace)
  options = check.options("Picture.html", options, PICTURE)
  local history = trace.history(traced)
  checkPlaces("Picture.html", options, history.dimensions)
  return writeHtml(history, options)
end

--- A table of a trace, with a row for each body on each tick.
---@param traced kinematics.Trace
---@return string csv
function Picture.csv(traced)
  check.value("Picture.csv", "trace", traced, aTrace)
  return writeCsv(trace.history(traced))
end

--- Writes a file, whole or not at all.
---@param path string
---@param text string
---@return true? saved
---@return string? message
function Picture.save(path, text)
  check.value("Picture.save", "path", path, check.string)
  check.value("Picture.save", "text", text, check.string)
  return save(path, text)
end

return Picture
