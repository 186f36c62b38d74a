--- The maps of one world, which the option `whole` loads as a single level.
local refusal = require("kinematics.internal.level.refusal")

local rooms = {}

--- Runs a part of the work on one room, so that its warnings and its refusal say which.
---@generic T
---@param name? string nil for a map that is loaded on its own
---@param draft kinematics.internal.Draft
---@param work fun(): T?
---@return T
function rooms.within(name, draft, work)
  if not name then return work() end
  draft.room = name
  local result, message = refusal.catch(work)
  draft.room = nil
  if message then refusal.raise("room %s: %s", refusal.quote(name), message) end
  return result
end

--- Makes a map a room. Its properties are kept among the level's, under its name.
---@param map kinematics.internal.Map
---@param name string
---@param box kinematics.LevelBox
---@param properties table
---@param draft kinematics.internal.Draft
---@return kinematics.internal.Map
function rooms.add(map, name, box, properties, draft)
  map.room = { name = name, x = box.x, y = box.y, w = box.w, h = box.h }
  map.area, draft.level.properties[name] = box, draft:copy(properties)
  return map
end

---@param a kinematics.LevelRoom
---@param b kinematics.LevelRoom
local function checkApart(a, b)
  local corner = { x = math.max(a.x, b.x), y = math.max(a.y, b.y) }
  if corner.x >= math.min(a.x + a.w, b.x + b.w) or corner.y >= math.min(a.y + a.h, b.y + b.h) then return end
  local format = "the rooms %s and %s overlap at %s; move one of them, or load each on its own"
  refusal.raise(format, refusal.quote(a.name), refusal.quote(b.name), refusal.place(corner))
end

--- Refuses rooms that overlap, since the walls of one would stand in the other.
---@param maps kinematics.internal.Map[]
---@return kinematics.LevelRoom[]? list nil for a map on its own
function rooms.list(maps)
  if not maps[1].room then return nil end
  local list = {}
  for index, each in ipairs(maps) do
    local room = each.room --[[@as kinematics.LevelRoom]]
    for _, other in ipairs(list) do
      if other.x < room.x + room.w and room.x < other.x + other.w then checkApart(other, room) end
    end
    list[index] = room
  end
  return list
end

return rooms
