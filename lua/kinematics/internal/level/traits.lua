--- Reads belts, ice and crates from the properties of a solid.
local field = require("kinematics.internal.level.field")
local names = require("kinematics.internal.level.names")

local traits = {}

---@class kinematics.internal.Traits
---@field surface? kinematics.LevelSurface
---@field pushable? boolean
---@field problem? string what is wrong with a property that was left out

local NUMBERS = {
  { "vx", names.set("vx belt beltspeed conveyor conveyorspeed") },
  { "vz", names.set("vz") },
  { "grip", names.set("grip") },
}
local PUSHABLE = names.set("pushable ispushable")
local ICE, BELT = names.set("ice icy slippery"), names.set("belt conveyor")
local LEFT, RIGHT = names.set("left"), names.set("right")

local ICE_GRIP = 0.1
--- In tiles a second, as for a mover.
local BELT_SPEED = 2

---@param properties table
---@return kinematics.internal.Traits
function traits.of(properties)
  local result = { pushable = names.flag(properties, PUSHABLE) or nil }
  for _, entry in ipairs(NUMBERS) do
    local name, value = names.property(properties, entry[2])
    local number = field.toNumber(value)
    if number and (entry[1] ~= "grip" or number >= 0) then
      result.surface = result.surface or { vx = 0, vz = 0, grip = 1 }
      result.surface[entry[1]] = number
    elseif value then
      result.problem = ("its property %s must be a number%s"):format(name, entry[1] == "grip" and ", 0 or more" or "")
    end
  end
  return result
end

--- A solid's own fields come before its properties.
---@param solid kinematics.LevelSolid|kinematics.LevelKind
---@return kinematics.LevelSurface?
function traits.surfaceOf(solid) return solid.surface or (solid.properties and traits.of(solid.properties).surface) end

---@param solid kinematics.LevelSolid
---@return boolean
function traits.isCrate(solid)
  if solid.pushable ~= nil then return solid.pushable end
  return solid.properties ~= nil and not (solid.move or solid.slope) and names.flag(solid.properties, PUSHABLE) == true
end

--- The properties that classes stand for. LDtk's cells have nothing but names to say this with.
---@param classes string[]
---@param tileSize number
---@return table
function traits.named(classes, tileSize)
  local properties = {}
  for _, class in ipairs(classes) do
    if names.mentions(class, ICE) then properties.grip = ICE_GRIP end
    if names.mentions(class, PUSHABLE) then properties.pushable = true end
    local way = (names.mentions(class, RIGHT) and 1) or (names.mentions(class, LEFT) and -1)
    if way and names.mentions(class, BELT) then properties.vx = way * BELT_SPEED * tileSize end
  end
  return properties
end

return traits
