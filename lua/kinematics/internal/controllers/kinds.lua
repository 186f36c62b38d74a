--- The two stock controllers, by their number of dimensions: the platformer and the walker.
local K = require("kinematics")
local check = require("kinematics.internal.check")
local core = require("kinematics.core")

--- One setting of a controller: its name, its default and the rule that a game's value must follow.
---@alias kinematics.internal.Setting { [1]: string, [2]: number|boolean, [3]: kinematics.internal.Rule }

---@class kinematics.internal.Controller
---@field name string
---@field dimensions 2|3
---@field tuningDef kinematics.Definition
---@field parts kinematics.Definition[] the other components of a controlled body
---@field settings kinematics.internal.Setting[]
---@field rules table<string, kinematics.internal.Rule> by the setting's name

local aShare = check.rule(
  "a number from 0 to 1",
  function(value) return type(value) == "number" and value >= 0 and value <= 1 end
)
local SHARES = { airControl = true, jumpCut = true }

--- The names and defaults of the settings are those of the tuning component, which is defined in C.
---@param name string
---@param dimensions 2|3
---@param velocityDef kinematics.Definition
---@param groundedDef kinematics.Definition
---@return kinematics.internal.Controller
local function describe(name, dimensions, velocityDef, groundedDef)
  local tuningDef, world = core.builtIn["kinematics." .. name], K.newWorld()
  local defaults = world:registerComponent(tuningDef):get(world:spawn { [tuningDef] = {} }) --[[@as table]]
  local settings, rules = {}, {}
  for index, field in ipairs((select(2, core.describe(tuningDef)))) do
    local default = defaults[field]
    local isFlag = type(default) == "boolean"
    rules[field] = isFlag and check.boolean or SHARES[field] and aShare or check.notNegative
    -- Scene.defaults gives 120, and not 120.0.
    if not isFlag and default % 1 == 0 then default = math.floor(default) end
    settings[index] = { field, default, rules[field] }
  end

  local inputDef, stateDef = core.builtIn["kinematics.controller-input"], core.builtIn["kinematics.controller-state"]
  return {
    name = name,
    dimensions = dimensions,
    tuningDef = tuningDef,
    parts = { inputDef, stateDef, velocityDef, groundedDef, K.BodyDef, K.ContactsDef },
    settings = settings,
    rules = rules,
  }
end

return {
  [2] = describe("platformer", 2, K.VelocityDef, K.GroundedDef),
  [3] = describe("walker", 3, K.Velocity3DDef, K.Grounded3Def),
}
