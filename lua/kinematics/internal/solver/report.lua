--- A result in words.
local decimal = require("kinematics.internal.text.decimal")

local report = {}

local BUDGETS = { ticks = "maxTicks", memory = "maxMemory", seconds = "maxSeconds" }
local MAX_LISTED = 8

--- To two decimals at most.
---@param value number
---@return string
local function brief(value) return decimal.rounded(math.floor(value * 100 + 0.5) / 100) end

---@param count number
---@param noun string
---@return string
local function counted(count, noun) return ("%s %s%s"):format(brief(count), noun, count == 1 and "" or "s") end

---@param point kinematics.SolverPoint|kinematics.LevelBox
---@return string
function report.place(point)
  return "(" .. brief(point.x) .. ", " .. brief(point.y) .. (point.z and ", " .. brief(point.z) or "") .. ")"
end

---@param level kinematics.Level
---@return string
local function lengthOf(level) return level.dimensions == 2 and "pixel" or "unit" end

--- In a text level, it names the tile too.
---@param point kinematics.SolverPoint
---@param level kinematics.Level
---@return string
local function placeIn(point, level)
  if level.dimensions == 3 or level.format ~= "text" then return report.place(point) end
  local column, row = math.floor(point.x / level.tileSize) + 1, math.floor(point.y / level.tileSize) + 1
  return ("%s in column %d of row %d"):format(report.place(point), column, row)
end

---@param result kinematics.SolverResult
---@return string
local function approach(result)
  local nearest, level = result.nearest, result.level
  if not nearest then return "" end
  local format = " The player got nearest at %s, %s from the goal."
  return format:format(placeIn(nearest, level), counted(nearest.distance, lengthOf(level)))
end

---@param result kinematics.SolverResult|kinematics.SoftlockResult|kinematics.GameResult
---@return string
local function ranDry(result)
  local finest = result.resolution
  if not finest then return ("the search went through all %s"):format(counted(result.states, "state")) end
  local length = lengthOf(result.level)
  local text = ("the search ran dry at a resolution of %s (%s on the ground), %s a second and %s"):format(
    counted(finest.position, length),
    brief(finest.groundPosition),
    counted(finest.speed, length),
    counted(finest.ticks, "tick")
  )
  return #finest.ignored > 0 and text .. ", leaving out " .. table.concat(finest.ignored, ", ") or text
end

---@param result { ticks: integer, memory: integer }
---@param ending kinematics.internal.SearchEnd
---@return string
local function outOfBudget(result, ending)
  local format = "out of budget: the search stopped undecided after %s and %s MiB; raise %s."
  return format:format(counted(result.ticks, "tick"), brief(result.memory / 2 ^ 20), BUDGETS[ending])
end

---@param result kinematics.SolverResult
---@param ending kinematics.internal.SearchEnd
---@param isGoalSealed boolean
---@return string
function report.reach(result, ending, isGoalSealed)
  local recording = result.recording
  if recording then
    return ("solved in %s (%s s)."):format(counted(recording.ticks, "tick"), brief(recording.ticks * recording.dt))
  end
  if not result.exhausted then return outOfBudget(result, ending) .. approach(result) end
  local sealed = isGoalSealed and " The goal is walled off from the start." or ""
  return ("not found: %s.%s%s"):format(ranDry(result), approach(result), sealed)
end

---@param result kinematics.GameResult
---@param ending kinematics.internal.SearchEnd
---@return string
function report.game(result, ending)
  if result.actions then return ("solved in %s."):format(counted(#result.actions, "tick")) end
  return result.exhausted and ("not found: %s."):format(ranDry(result)) or outOfBudget(result, ending)
end

---@param result kinematics.SoftlockResult
---@param ending kinematics.internal.SearchEnd
---@return string
function report.softlocks(result, ending)
  local count, places = #result.softlocks, {}
  if count == 0 then
    return result.exhausted and ("no softlocks: %s."):format(ranDry(result)) or outOfBudget(result, ending)
  end
  for index = 1, math.min(count, MAX_LISTED) do
    local softlock = result.softlocks[index]
    places[index] = softlock.actions and "after " .. counted(#softlock.actions, "tick")
      or "at " .. placeIn(softlock, result.level)
  end
  if count > MAX_LISTED then places[#places + 1] = ("and in %d more"):format(count - MAX_LISTED) end
  local more = result.exhausted and "" or (" There may be more; raise %s."):format(BUDGETS[ending])
  local format = "found %s: the player can neither win nor die %s.%s"
  return format:format(counted(count, "softlock"), table.concat(places, "; "), more)
end

return report
