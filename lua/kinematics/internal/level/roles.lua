--- Says what part an object plays in a scene, by the names that people usually give such things.
local names = require("kinematics.internal.level.names")

local roles = {}

---@alias kinematics.internal.Role "start"|"goal"|"hazard"|"pickup"

---@class kinematics.internal.Named
---@field class string
---@field name string
---@field properties table
---@field layer? string
---@field role? kinematics.internal.Role|false in place of the guess

-- The words that give a role, and those that take it away again: an "ExitSign" is no goal, a "KeyDoor" no pickup.
local WORDS = {
  { "goal", names.set("goal exit finish levelend endlevel flagpole"), names.set("sign wall") },
  {
    "hazard",
    names.set([[hazard hazardous spike spiked spiky spikey lava acid trap saw sawblade death deadly lethal kill killing
      killzone killbox killplane instakill]]),
    names.set("sign door"),
  },
  {
    "pickup",
    names.set("pickup collectible collectable coin gem diamond key item powerup"),
    names.set("sign wall door gate lock block"),
  },
}
-- "EnemySpawn" and "PlayerBullet" are no start, so a start's name may hold nothing but these words.
local START = names.set("start spawn player hero playerstart playerspawn spawnpoint startpoint")
local BESIDE_START = names.set("point pos position location main entity level the one p")
local PLAYER, BEGINNING = names.set("player hero playerstart playerspawn"), names.set("start startpoint")
-- A "Killer" may be an enemy and "Damage" a bonus, so these words make a hazard only of a place.
local HARMS = names.set("killer damage damaging hurt hurting harm harmful")
local PLACE = names.set("floor ground wall platform block tile terrain ceiling zone area")
local HARMFUL = names.set("hazard ishazard lethal islethal deadly isdeadly kills")

---@param name string
---@return boolean
local function isStart(name)
  local found = false
  for _, word in ipairs(names.words(name)) do
    if not START[word] and not BESIDE_START[word] then return false end
    found = found or START[word] == true
  end
  return found
end

---@param name string a class, or the name of an object, a layer or an IntGrid value
---@return kinematics.internal.Role?
function roles.named(name)
  if name == "" then return nil end
  if isStart(name) then return "start" end
  for _, entry in ipairs(WORDS) do
    if names.mentions(name, entry[2]) and not names.mentions(name, entry[3]) then return entry[1] end
  end
  if names.mentions(name, HARMS) and names.mentions(name, PLACE) then return "hazard" end
end

---@param object kinematics.internal.Named|kinematics.LevelObject
---@return boolean
local function isNamed(object) return object.class ~= "" or object.name ~= "" end

---@param object kinematics.internal.Named|kinematics.LevelObject
---@return string
local function layerOf(object)
  local layer = (object.layer or ""):sub(-100)
  return layer:match("^.*/(.*)") or layer
end

--- What a property such as `lethal` says.
---@param properties table
---@return boolean? answer nil without one
function roles.isHarmful(properties) return (names.flag(properties, HARMFUL)) end

--- Unless the role was set, this goes by a property such as `lethal`, then the class, then the name. The layer's name
--- speaks only for an object that has neither class nor name.
---@param object kinematics.internal.Named|kinematics.LevelObject
---@return kinematics.internal.Role?
function roles.of(object)
  if object.role ~= nil then return object.role or nil end
  if roles.isHarmful(object.properties) then return "hazard" end
  if isNamed(object) then return roles.named(object.class) or roles.named(object.name) end
  return roles.named(layerOf(object))
end

-- How plainly an object says that it is the player's start.
local BY_LAYER, AS_SPAWN, AS_START, AS_PLAYER = 0, 1, 2, 3

--- A "spawn" does not say whose it is. It gives way to the player, and one that is named for something else, such as a
--- zombie, gives way to any start.
---@param object kinematics.internal.Named|kinematics.LevelObject a start
---@return integer claim
---@return number yieldsTo the least claim that takes the role from it
local function claimOf(object)
  if object.role then return AS_PLAYER, math.huge end
  if not isNamed(object) then return BY_LAYER, AS_SPAWN end
  local claim, foreign = AS_SPAWN, false
  for _, label in ipairs { object.class, object.name } do
    if isStart(label) then
      claim = math.max(claim, names.mentions(label, PLAYER) and AS_PLAYER or 0)
      claim = math.max(claim, names.mentions(label, BEGINNING) and AS_START or 0)
    else
      foreign = foreign or label ~= ""
    end
  end
  if claim > AS_SPAWN then return claim, math.huge end
  return claim, foreign and AS_START or AS_PLAYER
end

---@param objects (kinematics.internal.Named|kinematics.LevelObject)[]
---@return integer
local function bestClaim(objects)
  local best = BY_LAYER
  for _, object in ipairs(objects) do
    if roles.of(object) == "start" then best = math.max(best, (claimOf(object))) end
  end
  return best
end

--- `roles.of` for the objects of one level. There is only one player, so a doubtful start is none beside a plain one.
---@param objects (kinematics.internal.Named|kinematics.LevelObject)[]
---@return fun(object: kinematics.internal.Named|kinematics.LevelObject): kinematics.internal.Role?
function roles.among(objects)
  local best -- few levels need to ask
  return function(object)
    local role = roles.of(object)
    if role ~= "start" then return role end
    local _, yieldsTo = claimOf(object)
    if yieldsTo == math.huge then return role end
    best = best or bestClaim(objects)
    return best < yieldsTo and role or nil
  end
end

--- The start that a scene takes, followed by its likely rivals: the other starts, and a bare "spawn" that gave way.
---@param objects kinematics.LevelObject[]
---@return kinematics.LevelObject[]
function roles.possibleStarts(objects)
  local roleOf, starts, spawns = roles.among(objects), {}, {}
  for _, object in ipairs(objects) do
    if roles.of(object) == "start" then
      if roleOf(object) then
        starts[#starts + 1] = object
      elseif select(2, claimOf(object)) == AS_PLAYER then
        spawns[#spawns + 1] = object
      end
    end
  end
  for _, spawn in ipairs(spawns) do
    starts[#starts + 1] = spawn
  end
  return starts
end

return roles
