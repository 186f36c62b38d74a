--- Whether a scene is the stock one, with nothing of a game's in it. Then what the player can do is known beforehand,
--- and there are no facts to keep track of.
local Controllers = require("kinematics.controllers")
local core = require("kinematics.core")

local ORDER = { [2] = "controller movers kinematics rules", [3] = "controller movers kinematics3d rules" }
local INPUTS = { x = true, z = true, jump = true, down = true }
-- stylua: ignore
local PLAIN_NAMES = {
  position = true, velocity = true, grounded = true, ["shape-aabb"] = true,
  position3d = true, velocity3d = true, grounded3d = true, ["shape-aabb3"] = true,
}

---@param scene kinematics.Scene
---@return boolean isStock
---@return boolean usesWalls the player may be able to jump off a wall
return function(scene)
  local isStock = not scene.controller.run and table.concat(scene.scheduler:order(), " ") == ORDER[scene.dimensions]
  for name in pairs(scene.inputs) do
    isStock = isStock and INPUTS[name] == true
  end
  for _, name in ipairs((select(2, core.storesOf(scene.world)))) do
    isStock = isStock and (PLAIN_NAMES[name] or name:find("^kinematics%.") ~= nil)
  end
  if not isStock or scene.dimensions == 3 then return isStock, not isStock end
  local tuning = scene.world:getStore(Controllers.PlatformerDef):get(scene.player)
  return true, tuning ~= nil and tuning.wallJump
end
