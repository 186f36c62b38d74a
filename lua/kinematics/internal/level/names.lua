--- Reads the names that people give to layers, classes and properties, whatever their case and separators.
local ascii = require("kinematics.internal.text.ascii")

local names = {}

-- The same few names come up for thousands of objects.
local wordsOf, formsOf = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "v" })

-- Only the start of a name is looked at, so that a huge one which many objects inherit costs no more.
local LONGEST = 100

--- "PlayerStart_2" gives "player", "start".
---@param name string
---@return string[] words for reading only
function names.words(name)
  local words = wordsOf[name]
  if words then return words end
  words = {}
  wordsOf[name] = words
  for word in ascii.lower((name:sub(1, LONGEST):gsub("([a-z])([A-Z])", "%1 %2"))):gmatch("[a-z]+") do
    words[#words + 1] = word
  end
  return words
end

--- "One_Way", "one-way" and "oneWay" all give "oneway".
---@param name string
---@return string
function names.fold(name) return (ascii.lower(name:sub(1, LONGEST)):gsub("[ \t-\r_%-]", "")) end

---@param list string words separated by spaces
---@return table<string, true>
function names.set(list)
  local set = {}
  for word in list:gmatch("%S+") do
    set[word] = true
  end
  return set
end

--- Whether a word of `name`, or two neighbours run together, is in `set`, in the singular or the plural.
---@param name string
---@param set table<string, true>
---@return boolean
function names.mentions(name, set)
  local forms = formsOf[name]
  if not forms then
    local previous = ""
    forms = {}
    for _, word in ipairs(names.words(name)) do
      local singular, count = word:match("^(.+)s$") or word, #forms
      forms[count + 1], forms[count + 2] = word, singular
      forms[count + 3], forms[count + 4] = previous .. word, previous .. singular
      previous = word
    end
    formsOf[name] = forms
  end
  for _, form in ipairs(forms) do
    if set[form] then return true end
  end
  return false
end

-- stylua: ignore
local ANSWERS = {
  [true] = true, [1] = true, ["true"] = true, ["1"] = true, yes = true,
  [false] = false, [0] = false, ["false"] = false, ["0"] = false, no = false,
}

--- A property's value as yes or no. People write flags as text, and "false" would be true to Lua.
---@param value any
---@return boolean? answer nil when it is neither
function names.answer(value) return ANSWERS[type(value) == "string" and ascii.lower(value:sub(1, 6)) or value] end

--- What the properties say on a yes-or-no matter. A no outweighs a yes.
---@param properties table<any, any>
---@param set table<string, true> the folded names that the property goes by
---@return boolean? answer nil when they say nothing
---@return string? name the property that said yes
function names.flag(properties, set)
  local found
  for name, value in pairs(properties) do
    if type(name) == "string" and set[names.fold(name)] then
      local yes = names.answer(value)
      if yes == false then return false end
      if yes and (not found or ascii.less(name, found)) then found = name end
    end
  end
  return found and true, found
end

--- A property that goes by one of several names. Of two, the same one is taken on every run.
---@param properties table<any, any>
---@param set table<string, true> the folded names
---@return string? name
---@return any value
function names.property(properties, set)
  local found
  for name in pairs(properties) do
    if type(name) == "string" and set[names.fold(name)] and (not found or ascii.less(name, found)) then found = name end
  end
  return found, found and properties[found]
end

return names
