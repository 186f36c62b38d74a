--- Options that take a number.
local check = require("kinematics.internal.check")
local decimal = require("kinematics.internal.decimal")

local numbers = {}

--- Adds an option whose value is a decimal number that follows the rule.
---@param parser table
---@param flag string
---@param description string
---@param rule? kinematics.internal.Rule
---@return table option
function numbers.addOption(parser, flag, description, rule)
  rule = rule or check.finite
  return parser:option(flag, description):argname("N"):convert(function(text)
    local value = decimal.read(text)
    if rule.accepts(value) then return value end
    local hint = text:find("^%d+,%d+$") and " (write a decimal point, and no separator of thousands)" or ""
    return nil, ("%s must be %s, got %s%s"):format(flag, rule.expected, check.describe(text), hint)
  end)
end

return numbers
