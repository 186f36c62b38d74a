--- One tick's inputs as text, such as `jump x=-0.5`. Equal inputs give equal text, and every number comes back exact.
local ascii = require("kinematics.internal.text.ascii")
local check = require("kinematics.internal.check")
local decimal = require("kinematics.internal.text.decimal")

local inputs = {}

local MAX_COUNT, MAX_NAME = 64, 64

--- Spelt out, as `%a` depends on the locale.
local NAME = "^[A-Za-z_][A-Za-z0-9_]*$"

--- Raises unless `input` holds only finite numbers and booleans, by name.
---@param where string
---@param input table
---@return string
function inputs.write(where, input)
  local words = {}
  for name, value in pairs(input) do
    if type(name) ~= "string" or not name:find(NAME) or #name > MAX_NAME then
      local format = "an input's name must be up to %d letters, digits and underscores, not led by a digit, got %s"
      check.fail(where, format, MAX_NAME, check.describe(name))
    elseif type(value) ~= "boolean" and not check.finite.accepts(value) then
      check.fail(where, "input %s must be a finite number or a boolean, got %s", name, check.describe(value))
    end
    words[#words + 1] = value == true and name or name .. "=" .. (value and decimal.exact(value) or "false")
  end
  if #words > MAX_COUNT then check.fail(where, "a tick may have %d inputs at most, got %d", MAX_COUNT, #words) end
  table.sort(words, ascii.less)
  return table.concat(words, " ")
end

--- A piece of a file, fit to be shown in a message.
---@param text string
---@return string
function inputs.quote(text)
  local shown = text:sub(1, 40):gsub("[^ -~]", function(byte) return ("\\%03d"):format(byte:byte()) end)
  return '"' .. shown .. (#text > 40 and '..."' or '"')
end

---@param word string
---@return string name
---@return number|boolean|nil value
local function readWord(word)
  local name, text = word:match("^([^=]*)=(.*)$")
  if not name then return word, true end
  text = ascii.lower(text)
  if text == "true" or text == "false" then return name, text == "true" end
  return name, decimal.read(text)
end

---@param text string words, with spaces between them and none round their `=`
---@return table<string, number|boolean>? input
---@return string? problem
function inputs.read(text)
  local input, count = {}, 0
  for word in text:gmatch("[^ ]+") do
    local name, value = readWord(word)
    count = count + 1
    if count > MAX_COUNT then return nil, ("more than %d inputs"):format(MAX_COUNT) end
    if not name:find(NAME) or #name > MAX_NAME then
      return nil, ("%s is not an input, such as jump or x=-1"):format(inputs.quote(word))
    end
    if value == nil then
      return nil, ("the value in %s must be true, false or a finite number such as -0.5"):format(inputs.quote(word))
    end
    if input[name] ~= nil then return nil, ("input %s is given twice"):format(name) end
    input[name] = value
  end
  return input
end

return inputs
