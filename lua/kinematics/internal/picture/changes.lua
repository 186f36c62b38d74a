--- Finds the entities whose box, slope or tags have changed. It compares whole columns, which is many times quicker
--- than reading each entity.
---@class kinematics.internal.Changes
---@field private watches table[]
---@field private ids integer[] reused, like `values`
---@field private values any[]
local Changes = {}
Changes.__index = Changes

local COLUMNS = {
  [2] = { position = "x y", shape = "w h", slope = "topLeft topRight bottomLeft bottomRight" },
  [3] = { position = "x y z", shape = "w h d", slope = "axis topMin topMax bottomMin bottomMax" },
}
-- stylua: ignore
local WATCHED = {
  "shape", "position", "slope", "velocity", "grounded", "solid", "oneWay", "body", "player", "hazard", "goal", "pickup",
  "collected",
}

---@param reader kinematics.internal.Reader
---@return kinematics.internal.Changes
function Changes.new(reader)
  local watches = {}
  for _, name in ipairs(WATCHED) do
    local query, def = reader:query(name)
    if query then
      local watch = { query = query, def = def, members = {}, count = 0, columns = {}, isPosition = name == "position" }
      for field in (COLUMNS[reader.dimensions][name] or ""):gmatch("%a+") do
        watch.columns[field] = {}
      end
      watches[#watches + 1] = watch
    end
  end
  return setmetatable({ watches = watches, ids = {}, values = {} }, Changes)
end

local function compareMembers(watch, ids, count, changed)
  local members, added = watch.members, 0
  for index = 1, count do
    if not members[ids[index]] then
      members[ids[index]], changed[ids[index]], added = true, true, added + 1
    end
  end
  if watch.count + added > count then
    watch.members = {}
    for index = 1, count do
      watch.members[ids[index]] = true
    end
    for id in pairs(members) do
      if not watch.members[id] then changed[id] = true end
    end
  end
  watch.count = count
end

--- Adds to `changed` the entities that differ from the last call in more than their position, and to `moved` those with
--- another position, size or slope.
---@param changed table<integer, true>
---@param moved table<integer, true>
function Changes:find(changed, moved)
  for _, watch in ipairs(self.watches) do
    local ids, count = watch.query:ids(self.ids)
    compareMembers(watch, ids, count, changed)
    for field, known in pairs(watch.columns) do
      local values = watch.query:readColumn(watch.def, field, self.values)
      for index = 1, count do
        local id = ids[index]
        if known[id] ~= values[index] then
          if known[id] then moved[id] = true end
          known[id] = values[index]
          if not watch.isPosition then changed[id] = true end
        end
      end
    end
  end
end

return Changes
