--- Reads a short script of inputs, such as `right 30, right jump 12, wait 10`.
local ascii = require("kinematics.internal.text.ascii")
local decimal = require("kinematics.internal.text.decimal")
local encoding = require("kinematics.internal.text.encoding")
local failure = require("kinematics.internal.cli.failure")
local inputs = require("kinematics.internal.recording.inputs")

local MAX_TICKS = 1000000

--- A game's own input of the same name comes first.
local SHORTHAND = { left = "x=-1", right = "x=1", wait = "" }

---@param offered kinematics.SceneInputs
---@return string
local function listWords(offered)
  local names = {}
  for name, values in pairs(offered) do
    names[#names + 1] = type(values[1]) == "number" and name .. "=N" or name
  end
  table.sort(names, ascii.less)
  return (offered.x and "left, right, wait, " or "wait, ") .. table.concat(names, ", ")
end

---@param text string
---@param offered kinematics.SceneInputs
---@return { ticks: integer, input: table }? step
---@return string? problem
local function readStep(text, offered)
  local ticks, held = nil, {}
  for word in text:gsub("%s+", " "):gsub(" ?= ?", "="):gmatch("[^ ]+") do
    if word:find("^[%d.+-]") then
      if ticks then return nil, "it has two counts of ticks; put a comma between steps" end
      ticks = word:find("^%d+$") and decimal.read(word)
      if not ticks or ticks == 0 then return nil, "a count of ticks must be a whole number, 1 or more" end
    else
      held[#held + 1] = offered[word:match("^[^=]*")] and word or SHORTHAND[ascii.lower(word)] or ascii.lower(word)
    end
  end
  if not ticks then return nil, "it has no count of ticks" end

  local input, problem = inputs.read(table.concat(held, " "))
  for name, value in pairs(input or {}) do
    if not offered[name] then return nil, ("%s is not one of %s"):format(name, listWords(offered)) end
    if type(value) ~= type(offered[name][1]) then
      return nil,
        name .. (type(value) == "number" and " takes no number" or (" needs a number, as in %s=1"):format(name))
    end
  end
  return input and { ticks = ticks, input = input }, problem
end

--- Steps are parted by commas, semicolons or line ends.
---@param text string
---@param offered kinematics.SceneInputs
---@return fun(): integer?, table? iterator over the ticks and their inputs, like a recording's
return function(text, offered)
  local steps, total = {}, 0
  for part in (encoding.decode(text) or text):gsub("\194\160", " "):gsub("#[^\r\n]*", ""):gmatch("[^,;%s][^,;\r\n]*") do
    local step, problem = readStep(part, offered)
    if not step then failure.raise("--input: step %d, %s: %s", #steps + 1, inputs.quote(part), problem) end
    ---@cast step -nil
    steps[#steps + 1], total = step, total + step.ticks
  end
  if total == 0 then failure.raise('--input is empty: give steps such as "right 30, right jump 12, wait 10"') end
  if total > MAX_TICKS then failure.raise("--input may have %d ticks at most", MAX_TICKS) end

  local tick, index, left = 0, 0, 0
  return function()
    if tick == total then return nil end
    if left == 0 then
      index, left = index + 1, steps[index + 1].ticks
    end
    tick, left = tick + 1, left - 1
    return tick, steps[index].input
  end
end
