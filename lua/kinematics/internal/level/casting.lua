--- The options `start` and `goal`, which take the place of the guess, and the warning that asks for the first.
local refusal = require("kinematics.internal.level.refusal")
local roles = require("kinematics.internal.level.roles")

local casting = {}

local OPTIONS = { "start", "goal" }
local MOST_LISTED = 4

--- The role that an option gives to something.
---@param options kinematics.LevelOptions
---@param named kinematics.internal.Item|kinematics.LevelObject
---@return "start"|"goal"|nil
function casting.roleOf(options, named)
  for _, role in ipairs(OPTIONS) do
    local wanted = options[role]
    if wanted and (named.class == wanted or named.name == wanted or (named.id and tostring(named.id) == wanted)) then
      return role
    end
  end
end

---@param objects kinematics.LevelObject[]
---@return string
local function listNames(objects)
  local list, listed = {}, { [""] = true }
  for _, object in ipairs(objects) do
    for _, name in ipairs { object.class, object.name } do
      list[#list + 1], listed[name] = not listed[name] and name or nil, true
    end
  end
  return refusal.list(list)
end

---@param objects kinematics.LevelObject[]
---@param options kinematics.LevelOptions
---@param role "start"|"goal"
local function give(objects, options, role)
  local found = false
  for _, object in ipairs(objects) do
    if casting.roleOf(options, object) == role then
      object.role, found = role, true
    elseif roles.of(object) == role then
      object.role = false
    end
  end
  if found then return end
  if options.start == options.goal and role == "goal" then refusal.raise("the start and the goal must differ") end
  local format = "the %s option names nothing: no object has the class or name %s (there are: %s)"
  refusal.raise(format, role, refusal.quote(options[role]), listNames(objects))
end

--- Where one room of a world was asked for and has a start, those of the other rooms are none.
---@param objects kinematics.LevelObject[]
---@param room string
local function startIn(objects, room)
  local found, others = false, {}
  for _, object in ipairs(objects) do
    if roles.of(object) == "start" then
      found, others[#others + 1] = found or object.room == room, object.room ~= room and object or nil
    end
  end
  for _, object in ipairs(found and others or {}) do
    object.role = false
  end
end

---@param draft kinematics.internal.Draft
local function warnOfStarts(draft)
  local starts, shown = roles.possibleStarts(draft.level.objects), {}
  if #starts < 2 then return end
  for index = 1, math.min(#starts, MOST_LISTED) do
    local start = starts[index]
    local label = start.name ~= "" and start.name or start.class
    local id = start.id and (" with the id %s"):format(refusal.shorten(tostring(start.id), 40)) or ""
    if start.room then id = id .. " in " .. refusal.quote(start.room) end
    shown[index] = ("%s%s at %s"):format(label ~= "" and refusal.quote(label) or "an object", id, refusal.place(start))
  end
  local more = #starts > MOST_LISTED and (" and %d more"):format(#starts - MOST_LISTED) or ""
  local format = "of %d possible starts, %s was taken, and not %s%s; the start option can say otherwise"
  draft:warn(format, #starts, shown[1], table.concat(shown, ", ", 2), more)
end

--- Sets `role` on the objects whose role the options change.
---@param draft kinematics.internal.Draft
function casting.apply(draft)
  for _, role in ipairs(OPTIONS) do
    if draft.options[role] then give(draft.level.objects, draft.options, role) end
  end
  if draft.firstRoom then startIn(draft.level.objects, draft.firstRoom) end
  warnOfStarts(draft)
end

return casting
