--- Says what part an object plays in a scene, by the names that people usually give such things.
local names = require("kinematics.internal.level.names")

local roles = {}

---@alias kinematics.internal.Role "start"|"goal"|"hazard"|"pickup"

---@class kinematics.internal.Named
---@field class string
---@field name string
---@field properties table
---@field layer? string

-- The words that give a role, and those that take it away again: an "ExitSign" is no goal, a "KeyDoor" no pickup.
local WORDS = {
  { "goal", names.set("goal exit finish levelend endlevel flagpole"), names.set("sign wall") },
  {
    "hazard",
    names.set("hazard spike lava acid trap saw sawblade death deadly lethal kill killzone"),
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
end

---@param object kinematics.internal.Named|kinematics.LevelObject
---@return boolean
local function isNamed(object) return object.class ~= "" or object.name ~= "" end

--- Goes by a property such as `lethal`, then the class, then the name. The layer's name speaks only for an object
--- that has neither class nor name.
---@param object kinematics.internal.Named|kinematics.LevelObject
---@return kinematics.internal.Role?
function roles.of(object)
  if names.flag(object.properties, HARMFUL) then return "hazard" end
  if isNamed(object) then return roles.named(object.class) or roles.named(object.name) end
  local layer = (object.layer or ""):sub(-100)
  return roles.named(layer:match("^.*/(.*)") or layer)
end

---@param objects (kinematics.internal.Named|kinematics.LevelObject)[]
---@return boolean
local function hasNamedStart(objects)
  for _, object in ipairs(objects) do
    if isNamed(object) and roles.of(object) == "start" then return true end
  end
  return false
end

--- `roles.of` for the objects of one level. There is only one player, so a layer's name makes no start of what lies
--- beside a start that has a class or name of its own.
---@param objects (kinematics.internal.Named|kinematics.LevelObject)[]
---@return fun(object: kinematics.internal.Named|kinematics.LevelObject): kinematics.internal.Role?
function roles.among(objects)
  local named -- whether there is such a start; few levels need to ask
  return function(object)
    local role = roles.of(object)
    if role ~= "start" or isNamed(object) then return role end
    if named == nil then named = hasNamedStart(objects) end
    return not named and role or nil
  end
end

return roles
