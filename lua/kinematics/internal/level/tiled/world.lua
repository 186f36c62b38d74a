--- Reads a `.world` file of Tiled, which says where each of its maps lies.
local field = require("kinematics.internal.level.field")
local indexOf = require("kinematics.internal.tables").indexOf
local refusal = require("kinematics.internal.level.refusal")
local rooms = require("kinematics.internal.level.rooms")
local tiled = require("kinematics.internal.level.tiled.map")

local world = {}

local PATTERNS = "names its maps by patterns, which would take a listing of the folder"

---@param data table
---@return boolean
function world.recognizes(data)
  if data.layers or data.tilewidth then return false end
  return (data.type == "world" or data.maps or data.patterns) and true or false
end

---@param entry table of the world's list
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map
local function readRoom(name, entry, path, files, draft)
  local origin = { x = field.number("the world", entry, "x", 0), y = field.number("the world", entry, "y", 0) }
  local file = files:follow("map", path, name, function(data, found) return { data = data, path = found } end)
  local map, properties = tiled.readMap(file.data, file.path, origin, files, draft)
  local span = map.span
  return rooms.add(
    map,
    name,
    { x = origin.x + span.x, y = origin.y + span.y, w = span.w, h = span.h },
    properties,
    draft
  )
end

---@param data table
---@param path string
---@param files kinematics.internal.Files
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map[]
function world.read(data, path, files, draft)
  if not draft.options.whole then
    refusal.raise("it is a Tiled world; load one of its maps, or all of them with the whole option")
  end
  local entries, maps, names = field.records("the world", data, "maps", {}), {}, {}
  local hasPatterns = #field.list("the world", data, "patterns", {}) > 0
  if #entries == 0 then
    refusal.raise(hasPatterns and "the world " .. PATTERNS .. '; list them under "maps"' or "the world has no maps")
  end
  if hasPatterns then draft:warn("the world also " .. PATTERNS .. ", so those were left out") end

  files.budget:spend("rooms", #entries)
  for index, entry in ipairs(entries) do
    local name = field.string("a map of the world", entry, "fileName")
    maps[index] = rooms.within(name, draft, function() return readRoom(name, entry, path, files, draft) end)
    names[index] = name
  end
  draft.firstRoom = draft.options.level
  if draft.firstRoom and not indexOf(names, draft.firstRoom) then
    refusal.raise("there is no map %s (the maps are: %s)", refusal.quote(draft.firstRoom), refusal.list(names))
  end
  return maps
end

return world
