--- Loads damaged saves, most of them with the length and the checksum put right. Best run under the sanitizers.
---
---   scripts/sanitize spec/fuzz/saves.lua [SECONDS [FIRST_SEED]]
local Random = require("spec.support.random")
local fuzz = require("spec.fuzz.saves.fuzzer")

local TRIES_PER_SEED = 200

local seconds, seed = tonumber(arg[1]) or 60, tonumber(arg[2]) or 1
local tries, loaded = 0, 0
while os.clock() < seconds do
  -- Written first, since a crash leaves no chance to.
  io.stderr:write(("seed %d\r"):format(seed))
  local ok, result = pcall(fuzz, Random.new(seed), TRIES_PER_SEED)
  if not ok then error(("seed %d: %s"):format(seed, result), 0) end
  tries, loaded, seed = tries + TRIES_PER_SEED, loaded + result, seed + 1
end
print(("%d damaged saves, of which %d loaded as sound worlds and the rest were refused"):format(tries, loaded))
