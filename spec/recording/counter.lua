--- The smallest game worth recording: a world with one number, to which each tick adds the input `x`.
local K = require("kinematics")

local Total = K.defineComponent("total", { "value" })

--- The game keeps the inputs that it got in `seen`. From tick `driftAt` on, it adds a little more.
return function(driftAt)
  local world = K.newWorld()
  local totals, id = world:registerComponent(Total), world:createEntity()
  totals:set(id, { value = driftAt == 0 and 1 or 0 })

  local game = { world = world, dt = 1 / 60, seen = {} }
  function game.step(input)
    game.seen[#game.seen + 1] = input
    local drift = driftAt and #game.seen >= driftAt and 1e-9 or 0
    totals:write(id, totals:read(id) + (input.x or 0) + drift)
    return totals:read(id)
  end
  return game
end
