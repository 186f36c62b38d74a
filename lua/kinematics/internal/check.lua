--- Argument checks for the Lua layers. Every error names the function and the value, and points at the caller's line.
local decimal = require("kinematics.internal.text.decimal")
local tables = require("kinematics.internal.tables")

local check = {}

local ownSource = debug.getinfo(1, "S").source

--- How the source of every Lua file of this library begins, whether chunks are named by their files or their modules.
--- Files that were stripped, or joined into one, all have the same source.
check.libraryFolder = ownSource:match("^(.*)internal[/\\.]check[.a-z]*$") or ownSource

--- Raises `where: message` at the nearest line outside this library.
---@param where string the public function that was misused
---@param format string
---@param ... any
function check.fail(where, format, ...)
  local level = 2
  local frame = debug.getinfo(level, "S")
  while frame and (frame.what == "C" or frame.source:find(check.libraryFolder, 1, true) == 1) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  error(where .. ": " .. decimal.format(format, ...), level)
end

--- A value as an error message shows it.
---@param value any
---@return string
function check.describe(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if value ~= value then return "NaN" end
  if type(value) == "number" then return decimal.format("%s", value) end
  if type(value) == "boolean" or value == nil then return tostring(value) end
  return "a " .. type(value)
end

---@class kinematics.internal.Rule
---@field expected string completes "must be ..."
---@field accepts fun(value: any): boolean
---@field required? boolean

---@param expected string
---@param accepts fun(value: any): boolean
---@return kinematics.internal.Rule
function check.rule(expected, accepts) return { expected = expected, accepts = accepts } end

--- The same rule, for an option that cannot be left out.
---@param rule kinematics.internal.Rule
---@return kinematics.internal.Rule
function check.required(rule) return { expected = rule.expected, accepts = rule.accepts, required = true } end

---@param name type
---@return kinematics.internal.Rule
local function ofType(name)
  return check.rule("a " .. name, function(value) return type(value) == name end)
end

---@param value any
---@return boolean
local function isFinite(value) return type(value) == "number" and value - value == 0 end

check.boolean, check.string, check.table = ofType("boolean"), ofType("string"), ofType("table")
check.callback = ofType("function")
check.list = check.rule("a list", tables.isList)
check.names = check.rule("a list of strings", function(value) return tables.isList(value, "string") end)
check.finite = check.rule("a finite number", isFinite)
check.notNegative = check.rule("a finite number, 0 or more", function(value) return isFinite(value) and value >= 0 end)
check.positive = check.rule("a finite number above 0", function(value) return isFinite(value) and value > 0 end)
check.count = check.rule(
  "a whole number, 1 or more",
  function(value) return isFinite(value) and value >= 1 and value % 1 == 0 end
)
check.angle = check.rule(
  "a number of degrees from 0 to 90",
  function(value) return type(value) == "number" and value >= 0 and value <= 90 end
)
check.dimensions = check.rule("2 or 3", function(value) return value == 2 or value == 3 end)

--- Raises unless `value` follows the rule.
---@param where string
---@param name string what the caller knows the value as
---@param value any
---@param rule kinematics.internal.Rule
function check.value(where, name, value, rule)
  if rule.accepts(value) then return end
  check.fail(where, "%s must be %s, got %s", name, rule.expected, check.describe(value))
end

--- Raises on an unknown option, a missing required one, or one that breaks its rule.
---@param where string
---@param options any nil counts as no options
---@param rules table<string, kinematics.internal.Rule>
---@return table options a plain table, which has the options that the given one inherits too
function check.options(where, options, rules)
  if options == nil then options = {} end
  check.value(where, "options", options, check.table)

  local names = tables.sortedKeys(rules) -- so that the same mistake always gets the same message
  for name in pairs(options) do
    if not rules[name] then
      check.fail(where, "unknown option %s (the options are %s)", check.describe(name), table.concat(names, ", "))
    end
  end
  local plain = getmetatable(options) and {} or options
  for _, name in ipairs(names) do
    local value, rule = options[name], rules[name]
    if value ~= nil or rule.required then check.value(where, "option " .. name, value, rule) end
    if plain ~= options then plain[name] = value end
  end
  return plain
end

--- The same for a call that a game makes many times a tick: right options cost no garbage. No rule may be required.
---@param where string
---@param options any
---@param rules table<string, kinematics.internal.Rule>
---@return table options
function check.quickOptions(where, options, rules)
  if type(options) ~= "table" or getmetatable(options) then return check.options(where, options, rules) end
  for name, value in pairs(options) do
    local rule = rules[name]
    if not (rule and rule.accepts(value)) then return check.options(where, options, rules) end
  end
  return options
end

return check
