--- What can be drawn as it runs: a world, a scene, or anything else that has a `world`, such as a stage.
local aWorld = require("kinematics.internal.a_world")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local tables = require("kinematics.internal.tables")
local things = require("kinematics.internal.picture.things")

local source = {}

---@alias kinematics.Drawable kinematics.World|kinematics.Scene|{ world: kinematics.World }

--- How to read a world that is not a scene's.
---@class kinematics.WorldViewOptions
---@field staticTag? kinematics.Definition what is solid. Without it, everything is that is not a body
---@field dimensions? 2|3 for a world that has shapes of both
---@field positionDef? kinematics.Definition as given to the 3D kinematics system
---@field velocityDef? kinematics.Definition

local aDefinition = check.rule("a definition", function(value) return core.describe(value) ~= nil end)

source.OPTIONS =
  { staticTag = aDefinition, dimensions = check.dimensions, positionDef = aDefinition, velocityDef = aDefinition }

---@param value any
---@return kinematics.World?
local function worldOf(value)
  if type(value) == "table" then value = rawget(value, "world") end
  return aWorld.accepts(value) and value or nil
end

source.rule = check.rule("a stage, a scene or a world", function(value) return worldOf(value) ~= nil end)

---@param value any
---@return boolean
function source.isScene(value)
  return type(value) == "table" and worldOf(value) ~= nil and rawget(value, "entities") ~= nil and value.level ~= nil
end

--- The rules of a call's options: its own, and unless the subject is a scene, those that say how to read a world.
---@param subject any
---@param own table<string, kinematics.internal.Rule>
---@return table<string, kinematics.internal.Rule>
function source.rulesFor(subject, own)
  return worldOf(subject) and not source.isScene(subject) and tables.copy(own, source.OPTIONS) or own
end

---@param where string
---@param world kinematics.World
---@param options kinematics.WorldViewOptions
local function checkDefinitions(where, world, options)
  for _, name in ipairs { "staticTag", "positionDef", "velocityDef" } do
    if options[name] and not world:hasStore(options[name]) then
      check.fail(where, "option %s: %s is not registered in the world", name, tostring(options[name]))
    end
  end
  for _, wanted in ipairs { { "positionDef", "x", "y" }, { "velocityDef", "vx", "vy" } } do
    local def = options[wanted[1]]
    local _, fields = core.describe(def)
    for index = 2, def and 3 or 0 do
      if not tables.indexOf(fields, wanted[index]) then
        check.fail(where, "option %s: %s has no field %s", wanted[1], tostring(def), wanted[index])
      end
    end
  end
end

---@param where string
---@param subject any one that follows `source.rule`
---@param options kinematics.WorldViewOptions
---@return kinematics.internal.Reader
function source.newReader(where, subject, options)
  local world = worldOf(subject) --[[@as kinematics.World]]
  if source.isScene(subject) then return things.newReader(world, {}, subject) end
  checkDefinitions(where, world, options)
  if subject == world then return things.newReader(world, options) end
  local tags = rawget(subject, "tags")
  local known = { staticTag = tags and tags.solid, dimensions = rawget(subject, "dimensions") }
  return things.newReader(world, tables.copy(known, options))
end

return source
