--- Calls the engine at random: with wrong types, stale handles and extreme numbers, from closures, coroutines and
--- finalizers, under an eager collector. Best run under the sanitizers.
---
---   scripts/sanitize spec/fuzz/api.lua [CALLS [FIRST_SEED]]
local fuzz = require("spec.fuzz.api.fuzzer")

local CALLS_PER_SEED = 10000

-- In this LuaJIT, a compiled `pairs` loop can spin for ever inside a finalizer. The FFI path stays in use all the same.
local jit = rawget(_G, "jit")
if jit and jit.version:find("beta3") then
  jit.off()
  jit.flush() -- Loading the modules has compiled some loops already.
end

local wanted, seed = tonumber(arg[1]) or 1e6, tonumber(arg[2]) or 1
local totals = { calls = 0, failures = 0, interruptions = 0, revivals = 0, checks = 0 }
local problems = 0
while totals.calls < wanted and problems < 5 do
  -- Written first, since a crash leaves no chance to.
  io.stderr:write(("seed %d\r"):format(seed))
  local ok, result = pcall(fuzz, seed, CALLS_PER_SEED)
  for name, total in pairs(ok and totals or {}) do
    totals[name] = total + result[name]
  end
  if not ok then
    problems = problems + 1
    print(("seed %d: %s"):format(seed, result))
  end
  seed = seed + 1
end

print(("%d calls, %d of them refused"):format(totals.calls, totals.failures))
print(("%d interruptions, %d worlds brought back by a finalizer"):format(totals.interruptions, totals.revivals))
print(("%d checks of the invariants, %d problems"):format(totals.checks, problems))
os.exit(problems == 0 and 0 or 1, true)
