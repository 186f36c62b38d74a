--- A trace as a table, with a row for each body on each tick. Numbers are exact.
local decimal = require("kinematics.internal.text.decimal")
local escape = require("kinematics.internal.text.escape")

local MOTION = { [2] = { "x", "y", "vx", "vy" }, [3] = { "x", "y", "z", "vx", "vy", "vz" } }

--- The names of the pickups that were collected, by tick.
---@param history kinematics.internal.History
---@return table<integer, string>
local function collectedByTick(history)
  local names = {}
  for _, track in ipairs(history.tracks) do
    for index = 2, #track do
      local state = track[index]
      if state.kind == "collected" and track[index - 1].kind ~= "collected" then
        names[state.tick] = (names[state.tick] and names[state.tick] .. ", " or "") .. (state.label or "pickup")
      end
    end
  end
  return names
end

---@param state kinematics.internal.Thing
---@param fields string[]
---@return string
local function describe(state, fields)
  local cells, sides = { ("%d"):format(state.id) }, {}
  for _, field in ipairs(fields) do
    cells[#cells + 1] = decimal.exact(state[field])
  end
  for _, contact in ipairs(state.contacts) do
    sides[contact.side] = 1
  end
  local flags = ("%d,%d,%d,%d"):format(sides.ground or 0, sides.wall or 0, sides.ceiling or 0, state.crushed and 1 or 0)
  return table.concat(cells, ",") .. "," .. flags
end

--- Returns a function that gives the entry in force at a tick, for ticks that ascend.
local function follow(entries)
  local index = 0
  return function(tick)
    while entries[index + 1] and entries[index + 1].tick <= tick do
      index = index + 1
    end
    return entries[index]
  end
end

---@param history kinematics.internal.History
---@return string
return function(history)
  local fields, collected = MOTION[history.dimensions], collectedByTick(history)
  local header = "tick,time,entity," .. table.concat(fields, ",") .. ",onGround,onWall,onCeiling,crushed"
  local rows, momentAt, bodies =
    { header .. (history.level and ",status,input,collected" or "") }, follow(history.moments), {}
  for index, track in ipairs(history.bodies) do
    bodies[index] = follow(track)
  end

  for tick = 0, history.ticks do
    local moment, time = momentAt(tick), ("%.6f"):format(tick * history.dt):gsub("[^%d]+", ".")
    for _, stateAt in ipairs(bodies) do
      local state = stateAt(tick)
      if state and state.contacts then
        local rest = moment and ",,," or ""
        if moment and state.kind == "player" then
          rest = (",%s,%s,%s"):format(moment.status, escape.csv(moment.input), escape.csv(collected[tick] or ""))
        end
        rows[#rows + 1] = ("%d,%s,%s%s"):format(tick, time, describe(state, fields), rest)
      end
    end
  end
  return table.concat(rows, "\n") .. "\n"
end
