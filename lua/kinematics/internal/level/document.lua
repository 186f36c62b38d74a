--- Tells XML, JSON and Lua apart by content, and parses each into tables. All three come out shaped like Tiled's JSON.
local Budget = require("kinematics.internal.level.budget")
local encoding = require("kinematics.internal.text.encoding")
local library = require("kinematics.internal.files.library")
local luaData = require("kinematics.internal.level.lua_data")
local refusal = require("kinematics.internal.level.refusal")
local tmx = require("kinematics.internal.level.tiled.tmx")

local document = {}

local NO_BREAK_SPACE = "\194\160"

--- dkjson takes anything as a key, and sets no bound on nesting.
local function checkJson(value, depth)
  Budget.checkDepth(depth)
  for key, member in next, value do
    if type(member) == "table" then checkJson(member, depth + 1) end
    if type(key) == "table" then refusal.raise("it is not valid JSON: a key is not a string") end
  end
end

--- A null becomes false, which keeps its place in an array.
local function parseJson(text, budget)
  local json = library("dkjson", "reading JSON", refusal.raise)
  budget:spend("tables", encoding.count(text, "{", 5e6) + encoding.count(text, "[", 5e6))
  budget:spend("values", encoding.count(text, ",", 21e6))

  local ok, data, position, message = pcall(json.decode, text, 1, false, nil, nil)
  if not ok and tostring(data):find("stack overflow") then Budget.checkDepth(math.huge) end
  if not ok or message then
    local cut = ok and (position > #text or not text:find("}", position, true))
    refusal.raise(cut and "the JSON is cut short: %s" or "it is not valid JSON: %s", tostring(message or data))
  end
  if text:find("%S", position) and not text:find("^%s*/[/*]", position) then
    refusal.raise("it is not valid JSON: more text follows the closing brace")
  end
  checkJson(data, 1)
  return data
end

--- Whether the text opens a JSON object. In a text level, "//" is two slopes and no comment.
--- A map of Quake and its kin opens with a brace too, but has no colon between a key and its value.
local function isJson(text)
  local position = text:match("^%s*()")
  while text:find("^/[/*]", position) do
    local _, stop = text:find(text:sub(position, position + 1) == "//" and "\n" or "*/", position + 2, true)
    if not stop then return false end
    position = text:match("^%s*()", stop + 1)
  end
  if text:find('^{%s*"[^"\\\n]*"[ \t]+"[^"\n]*"%s*["{}/]', position) then
    refusal.raise(
      "it looks like a Quake map, which is no format that can be read (those are text, Tiled, LDtk and OBJ)"
    )
  end
  return text:find('^{%s*["}]', position) ~= nil or text:find("^{%s*$", position) ~= nil
end

local function parseAny(text, budget)
  if text:find("^%s*<[?!]") or text:find("^%s*<[A-Za-z][A-Za-z][A-Za-z]") then return tmx.parse(text, budget) end
  if isJson(text) then return parseJson(text, budget) end
  if luaData.recognizes(text) then return luaData.parse(text, budget) end
end

---@param text string
---@param budget kinematics.internal.Budget
---@return table? data nil for text that is none of the three
function document.parse(text, budget)
  if not text:find(NO_BREAK_SPACE, 1, true) then return parseAny(text, budget) end
  -- In a name a no-break space is meant. Between tokens it came from a web page, and only then is it replaced.
  return refusal.catch(parseAny, text, budget) or parseAny(text:gsub(NO_BREAK_SPACE, " "), budget)
end

return document
