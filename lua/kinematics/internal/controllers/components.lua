--- The components that both controllers share.
local K = require("kinematics")
local check = require("kinematics.internal.check")

local components = {}

--- What the player is holding. It stays until the game writes something else.
---@class kinematics.ControllerInput
---@field x number -1 to 1
---@field jump boolean a jump starts when this turns true, and is cut short when it turns false
---@field down boolean drops through one-way solids
---@field z number -1 to 1, for the walker

--- The component that holds a `kinematics.ControllerInput`.
components.InputDef = K.defineComponent("kinematics.controller-input", {
  { "x", "number", 0 },
  { "jump", "boolean", false },
  { "down", "boolean", false },
  { "z", "number", 0 },
})

--- Timers are in seconds. They count down to 0 and stay there, so a body at rest has one state only.
---@class kinematics.ControllerState
---@field suspended boolean while set, the controller leaves the body to the game
---@field jumped boolean a jump started on this tick
---@field jumpHeld boolean the jump input of the last tick
---@field rising boolean a jump is under way that letting go would cut short
---@field coyote number time left in which a jump may start
---@field buffer number time left in which a press of jump still counts
---@field wall number -1 or 1: the way that a jump would leave a wall; 0 for a jump from the ground
---@field steerLock number time left in which the platformer ignores `x`

--- The component that holds a `kinematics.ControllerState`.
components.StateDef = K.defineComponent("kinematics.controller-state", {
  { "suspended", "boolean", false },
  { "jumped", "boolean", false },
  { "jumpHeld", "boolean", false },
  { "rising", "boolean", false },
  { "coyote", "number", 0 },
  { "buffer", "number", 0 },
  { "wall", "number", 0 },
  { "steerLock", "number", 0 },
})

--- One setting of a controller: its name, its default and the rule that a game's value must follow.
---@alias kinematics.internal.Setting { [1]: string, [2]: number|boolean, [3]: kinematics.internal.Rule }

components.share = check.rule(
  "a number from 0 to 1",
  function(value) return type(value) == "number" and value >= 0 and value <= 1 end
)

--- A tuning component with one field for each setting, and the rules for them by name.
---@param name string
---@param settings kinematics.internal.Setting[]
---@return kinematics.Definition
---@return table<string, kinematics.internal.Rule>
function components.defineTuning(name, settings)
  local fields, rules = {}, {}
  for index, setting in ipairs(settings) do
    fields[index] = { setting[1], type(setting[2]), setting[2] }
    rules[setting[1]] = setting[3]
  end
  return K.defineComponent(name, fields), rules
end

return components
