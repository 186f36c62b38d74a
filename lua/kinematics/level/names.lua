--- Reads the names that people give to layers, classes and properties, whatever their case and separators.
local names = {}

--- "PlayerStart_2" gives "player", "start".
---@param name string
---@return string[]
function names.words(name)
  local words = {}
  for word in name:gsub("(%l)(%u)", "%1 %2"):lower():gmatch("%a+") do
    words[#words + 1] = word
  end
  return words
end

--- "One_Way", "one-way" and "oneWay" all give "oneway".
---@param name string
---@return string
function names.fold(name) return (name:lower():gsub("[%s_%-]", "")) end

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
  local previous = ""
  for _, word in ipairs(names.words(name)) do
    local singular = word:gsub("s$", "")
    if set[word] or set[singular] or set[previous .. word] or set[previous .. singular] then return true end
    previous = word
  end
  return false
end

--- What the properties say on a yes-or-no matter. A no outweighs a yes, and text such as "false" counts as it reads.
---@param properties table<any, any>
---@param set table<string, true> the folded names that the property goes by
---@return boolean? answer nil when they say nothing
---@return string? name the property that said yes
function names.flag(properties, set)
  local found
  for name, value in pairs(properties) do
    if type(name) == "string" and set[names.fold(name)] then
      if type(value) == "string" then value = value:lower() end
      if value == false or value == "false" or value == 0 or value == "0" then return false end
      local yes = value == true or value == "true" or value == 1 or value == "1"
      if yes and (not found or name < found) then found = name end
    end
  end
  return found and true, found
end

return names
