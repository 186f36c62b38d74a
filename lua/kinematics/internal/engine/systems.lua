--- The factories of the built-in systems. They check the options; each `run` is a C function.
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local newDiagnosis = require("kinematics.internal.engine.diagnosis")

local systems = {}

---@class kinematics.SystemOptions
---@field name? string
---@field phase? string
---@field runAfter? string[]
---@field runBefore? string[]

---@class kinematics.BuiltInSystem: kinematics.System
---@field run fun(ctx: any)|fun(self: any, ctx: any) one tick of `ctx.world`

---@class kinematics.KinematicsSystem: kinematics.BuiltInSystem
---@field whyNotMoving fun(self: any, ctx: any, id: kinematics.Id): string?
--- Moves one entity now. After `dy` come `dz`, in 3D, and then the options.
---@field move fun(self: any, ctx: any, id: kinematics.Id, dx: number, dy: number, ...: any): kinematics.Hit[]

---@alias kinematics.Candidates kinematics.Id[] | table<kinematics.Id, boolean> | kinematics.Tag | function | nil
---@alias kinematics.Broadphase fun(
---  ctx: any, x: number, y: number, w: number, h: number, id: kinematics.Id): kinematics.Candidates, ...: any
---@alias kinematics.Broadphase3 fun(ctx: any, box: kinematics.Box3, id: kinematics.Id): kinematics.Candidates, ...: any

---@class kinematics.MovementOptions: kinematics.SystemOptions
---@field continuous? boolean sweep each axis instead of pushing out
---@field stepHeight? number the highest step that a grounded body climbs; in 2D it needs `continuous`
---@field maxSlope? number the steepest ground, in degrees; 45 by default; needs `continuous`
---@field cornerCorrection? number how much of a corner a rising body slips round; needs `continuous`
---@field moverTag? kinematics.Definition solids that move by their velocity; needs `continuous`
---@field onHit? fun(ctx: any, hit: kinematics.Hit) for a side of a body that meets solids anew; needs `continuous`

---@class kinematics.KinematicsOptions: kinematics.MovementOptions
---@field gravity? number required unless `topDown`
---@field terminalVelocity? number required unless `topDown`; may be `math.huge`
---@field staticTag kinematics.Definition
---@field dynamicTag? kinematics.Definition only its members are moved
---@field topDown? boolean no side is the ground; needs `continuous`
---@field broadphase? kinematics.Broadphase gives the solids that a box may hit; all of `staticTag` by default

---@class kinematics.Kinematics3DOptions: kinematics.MovementOptions
---@field gravity number
---@field terminalVelocity number may be `math.huge`
---@field dynamicTag kinematics.Definition
---@field slide? boolean slide along surfaces at any angle, meshes and capsules among them; it implies `continuous`
---@field staticTag? kinematics.Definition required without `broadphase`
---@field positionDef? kinematics.Definition any component with the number fields x, y and z
---@field velocityDef? kinematics.Definition any component with the number fields vx, vy and vz
---@field broadphase? kinematics.Broadphase3 gives the solids that a box may hit; all of `staticTag` by default

---@alias kinematics.TriggerHandler fun(ctx: any, idA: kinematics.Id, idB: kinematics.Id)

---@class kinematics.TriggerOptions: kinematics.SystemOptions
---@field a kinematics.Definition
---@field b kinematics.Definition
---@field onEnter? kinematics.TriggerHandler
---@field onStay? kinematics.TriggerHandler
---@field onExit? kinematics.TriggerHandler
---@field margin? number grows the boxes of `a`
---@field swept? boolean also count what a body passed through in its last tick

---@class kinematics.Trigger3DOptions: kinematics.TriggerOptions
---@field positionDef? kinematics.Definition

---@alias kinematics.internal.Rules table<string, kinematics.internal.Rule>

---@param base kinematics.internal.Rules
---@param more kinematics.internal.Rules
---@return kinematics.internal.Rules
local function extended(base, more)
  for name, rule in pairs(base) do
    more[name] = more[name] or rule
  end
  return more
end

-- The binding checks which kind of definition each one is.
local aTag = check.rule("a tag definition", function(value) return type(value) == "userdata" end)
local aComponent = check.rule("a component definition", aTag.accepts)
local aSpeedLimit = check.rule(
  "a number, 0 or more, or math.huge",
  function(value) return type(value) == "number" and value >= 0 end
)

local systemRules = { name = check.string, phase = check.string, runAfter = check.names, runBefore = check.names }

local movementRules = extended(systemRules, {
  gravity = check.required(check.finite),
  terminalVelocity = check.required(aSpeedLimit),
  broadphase = check.callback,
  onHit = check.callback,
  staticTag = aTag,
  dynamicTag = aTag,
  moverTag = aTag,
  continuous = check.boolean,
  stepHeight = check.notNegative,
  cornerCorrection = check.notNegative,
  maxSlope = check.angle,
})
local sideOnRules = extended(movementRules, { staticTag = check.required(aTag), topDown = check.boolean })
local topDownRules = extended(sideOnRules, { gravity = check.finite, terminalVelocity = aSpeedLimit })
local rules3D = extended(
  movementRules,
  { dynamicTag = check.required(aTag), slide = check.boolean, positionDef = aComponent, velocityDef = aComponent }
)

--- The options of the kinematics system, by the number of dimensions.
systems.kinematicsRules = { [2] = sideOnRules, [3] = rules3D }

local triggerRules = extended(systemRules, {
  a = check.required(aTag),
  b = check.required(aTag),
  onEnter = check.callback,
  onStay = check.callback,
  onExit = check.callback,
  margin = check.notNegative,
  swept = check.boolean,
})
local triggerRules3D = extended(triggerRules, { positionDef = aComponent })

---@param where string
---@param options table
---@param names string[]
local function checkContinuousOnly(where, options, names)
  if options.continuous or options.slide then return end
  for _, name in ipairs(names) do
    if options[name] then check.fail(where, "option %s needs continuous = true", name) end
  end
end

---@param where string
---@param dimensions integer
---@param name string
---@param options table
---@param newRun fun(where: string, dimensions: integer, system: table, options: table): function
---@return kinematics.BuiltInSystem
local function newSystem(where, dimensions, name, options, newRun)
  local system =
    { name = options.name or name, phase = options.phase, runAfter = options.runAfter, runBefore = options.runBefore }
  system.run = newRun(where, dimensions, system, options)
  return system
end

--- How many arguments a function can see. A broadphase that only returns a tag has no parameter for the box, which then
--- need not be handed to it.
---@param callback function
---@return number
local function parametersOf(callback)
  local info = debug.getinfo(callback, "u")
  return info.isvararg and math.huge or info.nparams
end

--- The function that the binding calls to ask a broadphase. It takes the box as plain numbers, also in 3D, because Lua
--- fills a table faster than the C API does.
---@param broadphase function
---@param dimensions integer
---@return function
local function newAsker(broadphase, dimensions)
  if dimensions == 2 or parametersOf(broadphase) < 2 then return broadphase end
  local box, center, half = {}, {}, {}
  return function(ctx, x, y, z, halfX, halfY, halfZ, id)
    center.x, center.y, center.z = x, y, z
    half.x, half.y, half.z = halfX, halfY, halfZ
    box.center, box.half = center, half
    return broadphase(ctx, box, id)
  end
end

--- Adds `newAsker`, which the binding calls again when the closure steps another world with the same system.
---@param where string
---@param dimensions integer
---@param system table
---@param options table
---@return function
local function newKinematicsRun(where, dimensions, system, options)
  system.whyNotMoving = newDiagnosis(system, dimensions, options)
  local broadphase = options.broadphase
  local extra = {
    newAsker = broadphase and function() return newAsker(broadphase, dimensions) end,
    askerParameters = broadphase and parametersOf(newAsker(broadphase, dimensions)),
  }
  return core.newKinematicsRun(where, dimensions, system, setmetatable(extra, { __index = options }))
end

--- `newKinematicsRun` gives the system the methods that set it apart from the other built-in ones.
---@param where string
---@param dimensions integer
---@param name string
---@param options table
---@return kinematics.KinematicsSystem
local function newKinematicsSystem(where, dimensions, name, options)
  return newSystem(where, dimensions, name, options, newKinematicsRun) --[[@as kinematics.KinematicsSystem]]
end

--- Moves every entity that has a position, a velocity, a shape and `Grounded`. Y points down.
---@param options kinematics.KinematicsOptions
---@return kinematics.KinematicsSystem
function systems.makeKinematicsSystem(options)
  local where = "makeKinematicsSystem"
  options = check.options(where, options, type(options) == "table" and options.topDown and topDownRules or sideOnRules)
  checkContinuousOnly(where, options, { "topDown", "stepHeight", "maxSlope", "cornerCorrection", "moverTag", "onHit" })
  return newKinematicsSystem(where, 2, "kinematics", options)
end

--- Moves every member of `dynamicTag` that has a position, a velocity and a shape. Y points up.
---@param options kinematics.Kinematics3DOptions
---@return kinematics.KinematicsSystem
function systems.makeKinematics3DSystem(options)
  local where = "makeKinematics3DSystem"
  options = check.options(where, options, rules3D)
  checkContinuousOnly(where, options, { "maxSlope", "cornerCorrection", "moverTag", "onHit" })
  if options.slide and (options.cornerCorrection or 0) > 0 then
    check.fail(where, "option cornerCorrection does not go with slide = true: a capsule slips round corners by itself")
  end
  return newKinematicsSystem(where, 3, "kinematics3d", options)
end

--- Reports when members of two tags begin, go on and cease to overlap.
---@param options kinematics.TriggerOptions
---@return kinematics.BuiltInSystem
function systems.makeTriggerSystem(options)
  local where = "makeTriggerSystem"
  return newSystem(where, 2, "trigger", check.options(where, options, triggerRules), core.newTriggerRun)
end

--- Reports when the 3D boxes of two tags begin, go on and cease to overlap.
---@param options kinematics.Trigger3DOptions
---@return kinematics.BuiltInSystem
function systems.makeTrigger3DSystem(options)
  local where = "makeTrigger3DSystem"
  return newSystem(where, 3, "trigger3d", check.options(where, options, triggerRules3D), core.newTriggerRun)
end

return systems
