--- A level made playable: a world with a player, hazards, pickups, a goal and movers, and the systems that run it.
--- All that changes as it is played lives in the world, so `world:snapshot` and `world:restore` turn a scene back.
local Controllers = require("kinematics.controllers")
local K = require("kinematics")
local check = require("kinematics.internal.check")
local makeStep = require("kinematics.internal.scene.stepper")
local origins = require("kinematics.internal.scene.origins")
local populate = require("kinematics.internal.scene.populate")
local settings = require("kinematics.internal.scene.settings")
local shared = require("kinematics.internal.engine.space")
local space = require("kinematics.internal.scene.space")
local stock = require("kinematics.internal.scene.stock")
local tables = require("kinematics.internal.tables")
local terrain = require("kinematics.internal.level.terrain")
local validate = require("kinematics.internal.level.validate")

---@alias kinematics.SceneStatus "playing"|"won"|"dead"

--- For each input, the values that are worth trying in a search: all numbers, or all booleans.
---@alias kinematics.SceneInputs table<string, number[]|boolean[]>

--- The stock controller's tuning, the player's size and the options of the kinematics system, in one table.
--- With `run` it is a system that takes the stock controller's place, and has no tuning.
---@class kinematics.SceneController: kinematics.PlatformerTuning
---@field width? number
---@field height? number
---@field depth? number 3D only
---@field gravity? number
---@field terminalVelocity? number
---@field stepHeight? number
---@field maxSlope? number
---@field cornerCorrection? number
---@field topDown? boolean 2D only, and only with `run`
---@field run? fun(ctx: kinematics.SceneContext)
---@field init? fun(ctx: kinematics.SceneContext)
---@field dispose? fun(ctx: kinematics.SceneContext)
---@field name? string
---@field runAfter? string[]
---@field runBefore? string[]

---@class kinematics.SceneOptions
---@field controller? kinematics.SceneController
---@field inputs? kinematics.SceneInputs the game's own
---@field dt? number seconds in a tick, 1/60 by default
---@field setup? fun(scene: kinematics.Scene) adds the game's components, entities and systems

--- What the scene's systems are run with.
---@class kinematics.SceneContext
---@field world kinematics.World
---@field dt number
---@field scene kinematics.Scene
---@field input table<string, any> every input of this tick; one that was left out is 0 or false

---@class kinematics.Scene: kinematics.Game
---@field world kinematics.World
---@field scheduler kinematics.Scheduler
---@field player integer
---@field level kinematics.Level checked, and with its defaults filled in; for reading
---@field dimensions 2|3
---@field dt number
---@field ctx kinematics.SceneContext
---@field controller kinematics.SceneController the settings that it was built with
---@field inputs kinematics.SceneInputs
---@field tags kinematics.SceneTags
---@field defs kinematics.SceneDefs
---@field entities table<"solids"|"objects"|"grids"|"meshes", integer[]> in the order of the level's lists
---@field grids kinematics.Grid[] of a level that was loaded with `tiles`
---@field step fun(self: kinematics.Scene, input?: table): kinematics.SceneStatus one tick; also works with a dot
local methods = {}
local metatable = { __index = methods }

local OPTIONS = { controller = check.table, inputs = check.table, dt = check.positive, setup = check.callback }

local aScene = check.rule("a scene (call it with a colon)", function(value) return getmetatable(value) == metatable end)
local aLevel = check.rule("a level, as Level.load gives", check.table.accepts)
local anEntity = check.rule(
  "an entity or a hit",
  function(value)
    return type(value) == "number" or (type(value) == "table" and type(value.solid or value.id) == "number")
  end
)
local aStatus = check.rule(
  '"playing", "won" or "dead"',
  function(value) return value == "playing" or value == "won" or value == "dead" end
)

---@return kinematics.SceneStatus
function methods:getStatus()
  check.value("scene:getStatus", "self", self, aScene)
  return self.world:getStore(self.defs.status):read(self.player) or "dead"
end

--- Lets a game's own rules end the scene, or bring the player back.
---@param status kinematics.SceneStatus
function methods:setStatus(status)
  check.value("scene:setStatus", "self", self, aScene)
  check.value("scene:setStatus", "status", status, aStatus)
  self.world:getStore(self.defs.status):write(self.player, status)
end

--- Iterates over the level's objects whose entities are alive, in the level's order.
---@param class? string only those with this class or name
---@return fun(): integer?, kinematics.LevelObject?
function methods:each(class)
  check.value("scene:each", "self", self, aScene)
  if class ~= nil then check.value("scene:each", "class", class, check.string) end
  local objects, index = self.level.objects, 0
  return function()
    while index < #objects do
      index = index + 1
      local id, object = self.entities.objects[index], objects[index]
      local wanted = class == nil or object.class == class or object.name == class
      if wanted and self.world:isAlive(id) then return id, object end
    end
  end
end

--- What the level says of an entity, or of what a hit was on. With the option `classes` or `tiles` that includes the
--- `class` and `properties` of solids.
---@param id? integer|table an entity, a hit or a result of `castAll`
---@param kind? integer of a cell, which a grid's entity needs, such as a contact's `groundKind`
---@return kinematics.LevelSolid|kinematics.LevelMesh|kinematics.LevelKind|kinematics.LevelObject|nil
function methods:identify(id, kind)
  check.value("scene:identify", "self", self, aScene)
  if not id then return nil end
  check.value("scene:identify", "id", id, anEntity)
  if kind ~= nil then check.value("scene:identify", "kind", kind, check.notNegative) end
  return (origins.identify(self, id, kind))
end

--- Destroys an entity, and if it is a part of one of the level's objects, all the others too. For a hit on a grid it
--- empties that cell.
---@param id integer|table an entity, a hit or a result of `castAll`
function methods:remove(id)
  check.value("scene:remove", "self", self, aScene)
  check.value("scene:remove", "id", id, anEntity)
  origins.remove(self, id)
end

---@param scene kinematics.Scene
---@return kinematics.System
local function makeKinematics(scene)
  local controller = scene.controller
  return shared.makeKinematics(scene.dimensions, {
    gravity = controller.gravity,
    terminalVelocity = controller.terminalVelocity,
    maxSlope = controller.maxSlope,
    stepHeight = controller.stepHeight > 0 and controller.stepHeight or nil,
    cornerCorrection = controller.cornerCorrection > 0 and controller.cornerCorrection or nil,
    topDown = controller.topDown or nil,
    slide = terrain.hasMeshes(scene.level) or nil,
  })
end

---@param scene kinematics.Scene
---@param kinematicsName string
---@return kinematics.System
local function makeController(scene, kinematicsName)
  local own, runBefore = scene.controller, { kinematicsName }
  if own.run then
    for index, name in ipairs(own.runBefore or {}) do
      runBefore[index + 1] = name
    end
    local system = { name = own.name, runAfter = own.runAfter, runBefore = runBefore }
    system.run, system.init, system.dispose = own.run, own.init, own.dispose
    return system
  end

  local flat = scene.dimensions == 2
  local add = flat and Controllers.addPlatformer or Controllers.addWalker
  local makeSystem = flat and Controllers.makePlatformerSystem or Controllers.makeWalkerSystem
  add(scene.world, scene.player, settings.tuning(scene.dimensions, own))
  return makeSystem { name = "controller", runBefore = runBefore }
end

local Scene = {}

--- Builds a scene. Raises when the level has no start, its start is inside a solid, or nothing in it is solid.
---@param level kinematics.Level|kinematics.LevelSketch
---@param options? kinematics.SceneOptions
---@return kinematics.Scene
function Scene.new(level, options)
  local where = "Scene.new"
  -- Scene.new(Level.load(path)) hands on the message of a load that failed.
  if level == nil and type(options) == "string" then check.fail(where, "the level did not load: %s", options) end
  check.value(where, "level", level, aLevel)
  ---@cast level -nil
  options = check.options(where, options, OPTIONS)
  local full = validate.level(where, level)
  local dimensions, world, dt = full.dimensions, K.newWorld(), options.dt or (1 / 60)
  local controller = settings.controller(where, dimensions, options.controller)

  local scene = setmetatable({
    world = world,
    scheduler = K.newScheduler(),
    level = full,
    dimensions = dimensions,
    dt = dt,
    controller = controller,
    inputs = settings.inputs(where, dimensions, controller, options.inputs),
    tags = tables.copy(space.tags), -- copies, so that one scene cannot change another's
    defs = tables.copy(space[dimensions].defs),
    entities = { solids = {}, objects = {}, grids = {}, meshes = {} },
    grids = {},
  }, metatable)
  scene.ctx = { world = world, dt = dt, scene = scene, input = {} }
  populate.world(where, scene)

  local kinematics = makeKinematics(scene)
  local controlling = makeController(scene, kinematics.name)
  scene.step = makeStep(scene)
  stock.addSystems(scene, controlling, kinematics)
  if options.setup then options.setup(scene) end

  -- A tick of no length finds who stands on the ground, so that the very first input can be a jump.
  kinematics.run { world = world, dt = 0 }
  return scene
end

--- Every setting that the `controller` option takes for the stock controller, with its default.
---@param dimensions 2|3
---@return kinematics.SceneController
function Scene.defaults(dimensions)
  check.value("Scene.defaults", "dimensions", dimensions, check.dimensions)
  return settings.controller("Scene.defaults", dimensions)
end

return Scene
