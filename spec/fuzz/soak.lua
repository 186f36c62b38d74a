--- The long form of the soak in spec/robustness.
---
---   scripts/lua spec/fuzz/soak.lua [TICKS]
local ticks = math.ceil((tonumber(arg[1]) or 1e6) / 10) * 10
local inWorld, inLua = require("spec.robustness.soak")(ticks)
print("     tick  world bytes    Lua bytes")
for round = 1, #inWorld do
  print(("%9.0f %12.0f %12.0f"):format(round * ticks / #inWorld, inWorld[round], inLua[round]))
end
