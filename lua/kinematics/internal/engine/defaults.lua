local core = require("kinematics.core")

--- The default of each field of a component, by name. Every field must have one, or take nil.
---@param def kinematics.Definition
---@return table<string, any>
return function(def)
  local world, defaults = core.newWorld(), {}
  local view = world:registerComponent(def):get(world:spawn { [def] = {} })
  for _, name in ipairs((select(2, core.describe(def)))) do
    defaults[name] = view[name]
  end
  return defaults
end
