--- Makes and drops 100 worlds beside a large heap of Lua's own, and prints how many were alive at once.
local K = require("kinematics")
if require("spec.support.memory").HAS_MODES then collectgarbage("incremental") end

local heap = {}
for number = 1, 20000 do
  heap[number] = {}
end
collectgarbage()

local worlds, parts, most = setmetatable({}, { __mode = "v" }), { [K.PositionDef] = { x = 0, y = 0 } }, 0
for round = 1, 100 do
  local world, alive = K.newWorld(), 0
  world:registerComponent(K.PositionDef)
  for _ = 1, 4000 do
    world:spawn(parts)
  end
  worlds[round] = world
  for _ in pairs(worlds) do
    alive = alive + 1
  end
  most = math.max(most, alive)
end
print(#heap > 0 and most)
