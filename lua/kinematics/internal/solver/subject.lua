--- Turns what a caller wants solved into a source of fresh scenes.
local Game = require("kinematics.internal.solver.game")
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local check = require("kinematics.internal.check")

---@param value any
---@return boolean
local function isScene(value) return type(value) == "table" and value.world ~= nil and value.scheduler ~= nil end

---@param where string
---@param build fun(): kinematics.Scene
---@return fun(): kinematics.Scene
local function checked(where, build)
  local used = setmetatable({}, { __mode = "k" })
  return function()
    local scene = build()
    if not isScene(scene) then
      check.fail(where, "the function must return a scene, as Scene.new does, got %s", check.describe(scene))
    end
    if used[scene] then check.fail(where, "the function must build a new scene each time, but returned one twice") end
    used[scene] = true
    return scene
  end
end

---@param where string
---@param subject kinematics.SolverSubject
---@return fun(): kinematics.Scene
return function(where, subject)
  if type(subject) == "function" then return checked(where, subject) end
  if isScene(subject) then
    check.fail(where, "give a function that builds the scene, not the scene: replays need fresh ones")
  end

  if Game.isOne(subject) then check.fail(where, "a game that keeps its own state is for Solver.solveGame") end

  local level = subject
  if type(subject) == "string" then
    if subject:find("\n") then check.fail(where, "a string is taken for a path; give a level's text to Level.parse") end
    local loaded, problem = Level.load(subject)
    if not loaded then check.fail(where, "%s", problem) end
    level = loaded --[[@as kinematics.Level]]
  elseif type(subject) ~= "table" then
    check.fail(where, "expected a function that builds a scene, a level or a path, got %s", check.describe(subject))
  end
  ---@cast level kinematics.Level
  return function() return Scene.new(level) end
end
