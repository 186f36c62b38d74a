--- What a search is for: to win, to touch one of some places, or to make a predicate true.
local ascii = require("kinematics.internal.text.ascii")
local boxes = require("kinematics.internal.solver.boxes")
local check = require("kinematics.internal.check")
local roles = require("kinematics.internal.level.roles")

local goal = {}

---@class kinematics.internal.Goal
---@field places ({ id: integer }|{ box: table })[] to head for; a predicate has none
---@field isTouch? boolean touching one of the places is the goal
---@field predicate? fun(): any

goal.rule = check.rule(
  "the class or name of an object, a box or a function",
  function(value) return type(value) == "string" or type(value) == "table" or type(value) == "function" end
)

---@param where string
---@param scene kinematics.Scene
---@return kinematics.internal.Goal
local function winning(where, scene)
  local places = {}
  for id in scene.world:getTag(scene.tags.goal):each() do
    places[#places + 1] = { id = id }
  end
  -- A game may take the tag off its goal until it is earned.
  for id, object in scene:each() do
    if roles.of(object) == "goal" then places[#places + 1] = { id = id } end
  end
  if #places == 0 then
    local advice = scene.level.format == "text" and "mark it with G" or 'add an object whose class or name is "goal"'
    check.fail(where, "the level has no goal; %s, or give the goal option", advice)
  end
  return { places = places }
end

---@param scene kinematics.Scene
---@return string
local function listObjects(scene)
  local names, listed = {}, { [""] = true }
  for _, object in scene:each() do
    for _, name in ipairs { object.class, object.name } do
      if not listed[name] then
        names[#names + 1], listed[name] = check.describe(name), true
      end
    end
  end
  table.sort(names, ascii.less)
  return table.concat(names, ", ", 1, math.min(#names, 20)) .. (#names > 20 and " and more" or "")
end

---@param where string
---@param scene kinematics.Scene
---@param name string
---@return kinematics.internal.Goal
local function touchingObjects(where, scene, name)
  local places = {}
  for id in scene:each(name) do
    places[#places + 1] = { id = id }
  end
  if #places == 0 then
    check.fail(where, "no object has the class or name %s (there are %s)", check.describe(name), listObjects(scene))
  end
  return { places = places, isTouch = true }
end

---@param where string
---@param scene kinematics.Scene
---@param given table
---@return kinematics.internal.Goal
local function touchingBox(where, scene, given)
  local deep = scene.dimensions == 3
  for _, axis in ipairs { "x", "y", deep and "z" or nil } do
    check.value(where, "goal." .. axis, given[axis], check.finite)
  end
  for _, size in ipairs { "w", "h", "d" } do
    check.value(where, "goal." .. size, given[size] or 0, check.notNegative)
  end
  if not deep and (given.z or given.d) then check.fail(where, "the goal has a z or a d, but the level is 2D") end
  return { places = { { box = boxes.forCore(given, scene.dimensions) } }, isTouch = true }
end

---@param where string
---@param scene kinematics.Scene at its start
---@param given? kinematics.SolverGoal
---@return kinematics.internal.Goal
function goal.new(where, scene, given)
  if given == nil then return winning(where, scene) end
  if type(given) == "string" then return touchingObjects(where, scene, given) end
  if type(given) == "table" then return touchingBox(where, scene, given) end
  return { places = {}, predicate = function() return given(scene) end }
end

return goal
