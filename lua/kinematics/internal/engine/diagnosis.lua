--- Says why a kinematics system leaves an entity where it is. The system itself passes over such an entity in silence.
local aWorld = require("kinematics.internal.a_world")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")
local tables = require("kinematics.internal.tables")

local builtIn = core.builtIn

--- The components of a body, each with its name in the module `kinematics`.
local PARTS = {
  [2] = {
    { "position", "PositionDef" },
    { "velocity", "VelocityDef" },
    { "shape-aabb", "ShapeAabbDef" },
    { "grounded", "GroundedDef" },
  },
  [3] = { { "position3d", "Position3DDef" }, { "velocity3d", "Velocity3DDef" }, { "shape-aabb3", "ShapeAabb3Def" } },
}

--- The entity's component, or true for a tag that it has.
---@param world kinematics.World
---@param def? kinematics.Definition
---@param id kinematics.Id
---@return any
local function get(world, def, id)
  if not (def and world:hasStore(def)) then return nil end
  if core.describe(def) == "tag" then return world:getTag(def):has(id) end
  return world:getStore(def):get(id)
end

--- What the entity lacks of a body or, if it has the mover tag, of a mover.
---@param dimensions 2|3
---@param options table
---@param world kinematics.World
---@param id kinematics.Id
---@return string[]
local function missingParts(dimensions, options, world, id)
  local missing, isMover = {}, get(world, options.moverTag, id)
  local function need(def, name)
    if get(world, def, id) then return end
    missing[#missing + 1] = name .. (world:hasStore(def) and "" or " (which the world has not registered)")
  end
  for number, part in ipairs(PARTS[dimensions]) do
    local own = number == 1 and options.positionDef or number == 2 and options.velocityDef
    if number <= 3 or not isMover then need(own or builtIn[part[1]], own and tostring(own) or "K." .. part[2]) end
  end
  if options.dynamicTag and not isMover then
    need(options.dynamicTag, "the dynamicTag, " .. tostring(options.dynamicTag))
  end
  return missing
end

--- Why an entity with all its parts is at rest, if it is.
---@param dimensions 2|3
---@param options table
---@param world kinematics.World
---@param id kinematics.Id
---@return string?
local function whyAtRest(dimensions, options, world, id)
  local contacts = get(world, builtIn["kinematics.contacts"], id) or {}
  if contacts.crushed then return "is crushed between solids" end
  local velocity = get(world, options.velocityDef or builtIn[PARTS[dimensions][2][1]], id)
  if velocity.vx ~= 0 or velocity.vy ~= 0 or (dimensions == 3 and velocity.vz ~= 0) then return nil end
  if get(world, options.moverTag, id) then return "is a mover with no velocity" end
  if contacts.wall then return ("has no velocity: entity %d, a wall, stopped it"):format(contacts.wall) end

  local grounded = get(world, builtIn[dimensions == 2 and "grounded" or "grounded3d"], id)
  local tuning = get(world, builtIn["kinematics.body"], id)
  if grounded and grounded.onGround then return "has no velocity, and stands on the ground" end
  if (options.gravity or 0) == 0 then return "has no velocity, and there is no gravity" end
  if tuning and tuning.gravityScale == 0 then return "has no velocity, and its gravityScale is 0" end
  if options.terminalVelocity == 0 then return "has no velocity, and the terminalVelocity is 0" end
end

--- Makes the method `whyNotMoving` of a kinematics system.
---@param system table
---@param dimensions 2|3
---@param options table the system's
---@return fun(self: table, ctx: any, id: kinematics.Id): string?
return function(system, dimensions, options)
  local where = system.name .. ".whyNotMoving"
  options = tables.copy(options) -- The game may go on to use its table for another system.
  return function(first, second, third)
    local ctx, id = first, second
    if first == system then
      ctx, id = second, third
    end
    check.value(where, "ctx", ctx, check.table)
    check.value(where, "ctx.world", ctx.world, aWorld)
    check.value(where, "id", id, check.count)
    local world, entity = ctx.world, ("entity %.0f "):format(id)
    if not world:isAlive(id) then return entity .. "is not alive" end

    local missing = missingParts(dimensions, options, world, id)
    if missing[1] then
      local isOfOtherKind = get(world, builtIn[PARTS[5 - dimensions][1][1]], id)
      local hint = isOfOtherKind
        and ("; it has a %dD position, and this system is %dD"):format(5 - dimensions, dimensions)
      return entity .. "lacks " .. table.concat(missing, " and ") .. (hint or "")
    end
    if ctx.dt == 0 then return entity .. "is given no time: ctx.dt is 0" end
    local reason = whyAtRest(dimensions, options, world, id)
    return reason and entity .. reason
  end
end
