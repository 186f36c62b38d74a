--- A result in words.
local decimal = require("kinematics.internal.text.decimal")

local report = {}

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

---@param result kinematics.SolverResult
---@return string
local function lengthOf(result) return result.level.dimensions == 2 and "pixel" or "unit" end

---@param result kinematics.SolverResult
---@return string
local function approach(result)
  local nearest, level = result.nearest, result.level
  if not nearest then return "" end
  local tile = ""
  if level.dimensions == 2 then
    local column, row = math.floor(nearest.x / level.tileSize) + 1, math.floor(nearest.y / level.tileSize) + 1
    tile = level.format == "text" and (" in column %d of row %d"):format(column, row) or ""
  end
  local format = " The player got nearest at %s%s, %s from the goal."
  return format:format(report.place(nearest), tile, counted(nearest.distance, lengthOf(result)))
end

---@param result kinematics.SolverResult
---@return string
local function resolution(result)
  local finest, length = result.resolution, lengthOf(result)
  local text = ("%s (%s on the ground), %s a second and %s"):format(
    counted(finest.position, length),
    brief(finest.groundPosition),
    counted(finest.speed, length),
    counted(finest.ticks, "tick")
  )
  return #finest.ignored > 0 and text .. ", leaving out " .. table.concat(finest.ignored, ", ") or text
end

---@param result kinematics.SolverResult
---@param spent? "ticks"|"memory"
---@return string
function report.message(result, spent)
  local recording = result.recording
  if recording then
    return ("solved in %s (%s s)."):format(counted(recording.ticks, "tick"), brief(recording.ticks * recording.dt))
  end
  if result.status == "not found" then
    return ("not found: the search ran dry at a resolution of %s.%s"):format(resolution(result), approach(result))
  end
  local format = "out of budget: the search stopped undecided after %s and %s MiB; raise %s.%s"
  local option = spent == "ticks" and "maxTicks" or "maxMemory"
  return format:format(counted(result.ticks, "tick"), brief(result.memory / 2 ^ 20), option, approach(result))
end

return report
