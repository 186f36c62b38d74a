--- What a search is for: a test to make after each tick, and the places to head for.
local boxes = require("kinematics.internal.solver.boxes")
local check = require("kinematics.internal.check")
local roles = require("kinematics.internal.level.roles")

local goal = {}

---@class kinematics.internal.Goal
---@field isMet fun(status: kinematics.SceneStatus): any
---@field places kinematics.internal.Box[] none for a predicate

goal.rule = check.rule(
  "the class or name of an object, a box or a function",
  function(value) return type(value) == "string" or type(value) == "table" or type(value) == "function" end
)

---@param where string
---@param scene kinematics.Scene
---@return kinematics.internal.Goal
local function winning(where, scene)
  local ids = scene.world:query(scene.tags.goal):ids()
  -- A game may take the tag off its goal until it is earned.
  for id, object in scene:each() do
    if roles.of(object) == "goal" then ids[#ids + 1] = id end
  end
  if #ids == 0 then
    local advice = scene.level.format == "text" and "mark it with G" or 'add an object whose class or name is "goal"'
    check.fail(where, "the level has no goal; %s, or give the goal option", advice)
  end
  return { isMet = function(status) return status == "won" end, places = boxes.ofEntities(scene, ids) }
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
  table.sort(names)
  return table.concat(names, ", ", 1, math.min(#names, 20)) .. (#names > 20 and " and more" or "")
end

--- Objects are touched where they are by then, since a game may move them.
---@param where string
---@param scene kinematics.Scene
---@param name string
---@return kinematics.internal.Goal
local function touchingObjects(where, scene, name)
  local ids = {}
  for id in scene:each(name) do
    ids[#ids + 1] = id
  end
  if #ids == 0 then
    check.fail(where, "no object has the class or name %s (there are %s)", check.describe(name), listObjects(scene))
  end

  local read, places, last = boxes.reader(scene), boxes.ofEntities(scene, ids), boxes.ofEntities(scene, ids)
  local function isMet(status)
    if status == "dead" then return false end
    for index, box in ipairs(last) do
      -- One that is gone may have been taken by this very touch.
      local x, y, z = read(ids[index])
      box.x, box.y, box.z = x or places[index].x, y or places[index].y, z or places[index].z
      if boxes.gap(box, read(scene.player)) == 0 then return true end
    end
    return false
  end
  return { isMet = isMet, places = places }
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

  local read, box = boxes.reader(scene), boxes.fromLevel(scene.dimensions, given)
  local function isMet(status) return status ~= "dead" and boxes.gap(box, read(scene.player)) == 0 end
  return { isMet = isMet, places = { box } }
end

---@param where string
---@param scene kinematics.Scene at its start
---@param given? kinematics.SolverGoal
---@return kinematics.internal.Goal
function goal.new(where, scene, given)
  if given == nil then return winning(where, scene) end
  if type(given) == "string" then return touchingObjects(where, scene, given) end
  if type(given) == "table" then return touchingBox(where, scene, given) end
  return { isMet = function(status) return status ~= "dead" and given(scene) end, places = {} }
end

return goal
