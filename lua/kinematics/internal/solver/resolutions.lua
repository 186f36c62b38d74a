--- How finely each pass of a search tells states apart. Lengths are in units of about the player's size, which is
--- 16 pixels for the stock platformer and 1 for the stock walker, and speeds are in those units a second.
local resolutions = {}

--- A key is a row of small whole numbers, folded into one as its digits in this base. As no whole multiples of its
--- powers cancel, rows differ in their keys, and it takes no bit operators.
resolutions.MIX = math.pi

---@class kinematics.internal.Resolution
---@field air number the grain of positions in the air
---@field ground number
---@field speed number
---@field airTicks integer between decisions
---@field groundTicks integer
---@field phase number the grain of the positions of other things that move
---@field steps integer how many values of a game's gauge are told apart
---@field bags number how many sets of pickups are followed through one cell, when none holds another

-- stylua: ignore
local PASSES = {
  [2] = {
    { air = 1,     ground = 1 / 2,  speed = 10, airTicks = 6, groundTicks = 4, phase = 1,     steps = 4, bags = 2 },
    { air = 1 / 2, ground = 1 / 4,  speed = 8,  airTicks = 4, groundTicks = 2, phase = 1,     steps = 4, bags = 4 },
    { air = 1 / 4, ground = 1 / 16, speed = 6,  airTicks = 2, groundTicks = 1, phase = 1 / 2, steps = 8, bags = 1 / 0 },
  },
  [3] = {
    { air = 2,     ground = 1,      speed = 8,  airTicks = 12, groundTicks = 8, phase = 1,    steps = 4, bags = 2 },
    { air = 1,     ground = 1 / 2,  speed = 6,  airTicks = 6, groundTicks = 4, phase = 1,     steps = 8, bags = 1 / 0 },
  },
}

--- The power of two that is nearest to the player's size.
---@param scene kinematics.Scene
---@return number
function resolutions.unitOf(scene)
  local width, height = scene.world:getStore(scene.defs.shape):read(scene.player)
  local least = scene.level.tileSize / 4
  local area, unit = math.max(width * height, least * least), 1.0
  while area > 2 * unit * unit do
    unit = unit * 2
  end
  while area < unit * unit / 2 do
    unit = unit / 2
  end
  return unit
end

--- From the coarsest to the finest.
---@param dimensions 2|3
---@return kinematics.internal.Resolution[]
function resolutions.passes(dimensions) return PASSES[dimensions] end

return resolutions
