--- The flag `--legend`, whose value is one character with its meaning, or a file with many.
local Files = require("kinematics.internal.level.files")
local check = require("kinematics.internal.check")
local document = require("kinematics.internal.level.document")
local encoding = require("kinematics.internal.text.encoding")
local failure = require("kinematics.internal.cli.failure")
local luaData = require("kinematics.internal.level.lua_data")
local refusal = require("kinematics.internal.level.refusal")

local ENTRY = "^(" .. encoding.CHARACTER .. ")=(.*)"

--- `k=key`, `k=key,D=door`, `x=false` or `L={ oneWay = true }`.
---@param text string
---@return table
local function readEntries(text)
  local character, meaning = text:match(ENTRY)
  if meaning:find("^ *{") then return { [character] = luaData.parse("return " .. meaning, Files.new().budget) } end
  local class, rest = meaning:match("^ *([^,]-) *, *(.*)")
  class = class or meaning
  if class == "" or (rest and not rest:find(ENTRY)) then
    refusal.raise("write a character and its class as k=key, or its entry as L={ oneWay = true }")
  end
  local entries = rest and readEntries(rest) or {}
  if entries[character] == nil then entries[character] = class ~= "false" and class end
  return entries
end

--- A file of plain values, in Lua or JSON. It may be a level that has a legend.
---@param path string
---@param read kinematics.LevelReader
---@return table
local function readFile(path, read)
  local files = Files.new(read)
  local data = document.parse(files:read(path), files.budget)
  if not data then refusal.raise('it must hold a table, as in return { k = "key" }') end
  ---@cast data table
  return type(data.legend) == "table" and data.legend or data
end

---@param values string[] of the flag, of which the later ones win
---@param read kinematics.LevelReader
---@return table? legend nil when there are none
return function(values, read)
  local legend = {}
  for _, value in ipairs(values) do
    local entries, message = refusal.catch(value:find(ENTRY) and readEntries or readFile, value, read)
    if message then failure.raise("--legend %s: %s", check.describe(value), message) end
    for character, entry in pairs(entries) do
      legend[character] = entry
    end
  end
  return values[1] and legend
end
