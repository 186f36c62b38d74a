--- What the commands' flags have in common.
local ascii = require("kinematics.internal.text.ascii")
local check = require("kinematics.internal.check")
local decimal = require("kinematics.internal.text.decimal")

local flags = {}

--- `--jump-speed` for `jumpSpeed` or `jump_speed`.
---@param name string
---@return string
function flags.of(name) return "--" .. ascii.lower((name:gsub("[A-Z]", "-%0"):gsub("_", "-"))) end

--- Adds an option whose value is a decimal number that follows the rule.
---@param parser table
---@param flag string
---@param description string
---@param rule? kinematics.internal.Rule
---@return table option
function flags.addNumber(parser, flag, description, rule)
  rule = rule or check.finite
  return parser:option(flag, description):argname("N"):convert(function(text)
    local value = decimal.read(text)
    if rule.accepts(value) then return value end
    local hint = text:find("^%d+,%d+$") and " (write a decimal point, and no separator of thousands)" or ""
    return nil, ("%s must be %s, got %s%s"):format(flag, rule.expected, check.describe(text), hint)
  end)
end

--- argparse would take the value in `--area -16,0,320,240` for a flag, so such a pair is joined with `=`.
---@param words string[]
---@return string[]
function flags.joinNegatives(words)
  local joined = {}
  for _, word in ipairs(words) do
    local last = joined[#joined]
    if word:find("^%-%.?%d") and last and last:find("^%-%-%l[%l-]*$") then
      joined[#joined] = last .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  return joined
end

local LEVEL_OPTIONS =
  { level = true, whole = true, legend = true, start = true, goal = true, tiles = true, classes = true }
local PHRASES = {
  { "^controller: option (%w+)", flags.of },
  { "raise (max%u%l+)", function(name) return "raise " .. flags.of(name) end },
  { "the solid option of Level%.load", "--solid-layer" },
  { "the solid option", "a --solid-* flag" },
  { "^solid%.(%l+):", function(name) return flags.of("solid_" .. name:gsub("^values$", "value")) .. ":" end },
  { "solid%.layer can", "--solid-layer can" },
  { "solid%.values can", "--solid-value can" },
  { "the start option of Level%.load", "--start" },
  {
    "the legend option adds more",
    "--legend adds more, as does a file of the form return { text = [[...]], legend = { ... } }",
  },
  { "the ([a-z]+) option", function(name) return LEVEL_OPTIONS[name] and flags.of(name) end },
}

--- The library's messages speak of its options. Whoever runs a command has flags.
---@param message string
---@return string
function flags.reword(message)
  for _, phrase in ipairs(PHRASES) do
    message = message:gsub(phrase[1], phrase[2])
  end
  return message
end

return flags
