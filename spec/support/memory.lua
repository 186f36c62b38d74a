--- Watching the garbage collector, on either Lua.
local memory = {}

local jit, newproxy = rawget(_G, "jit"), rawget(_G, "newproxy")

--- Whether the collector has a generational mode.
memory.HAS_MODES = not jit

--- Sets the collector's pause and step multiplier, in percent, and returns those that it had.
function memory.pace(pause, multiplier)
  if _VERSION >= "Lua 5.5" then
    return collectgarbage("param", "pause", pause), collectgarbage("param", "stepmul", multiplier)
  end
  return collectgarbage("setpause", pause), collectgarbage("setstepmul", multiplier)
end

--- Finalized objects are freed a cycle later, and may have kept others alive until then.
function memory.collect()
  for _ = 1, 4 do
    collectgarbage()
  end
end

--- Kilobytes in use once all garbage is gone.
function memory.inUse()
  memory.collect()
  return collectgarbage("count")
end

--- The bytes that `action` allocates in Lua over `times` calls, once it is warm.
function memory.garbage(times, action)
  -- LuaJIT keeps compiled traces on the same heap.
  if jit then
    jit.off()
    jit.flush()
  end
  collectgarbage("stop")
  local before
  for _ = 1, 2 do
    before = collectgarbage("count")
    for _ = 1, times do
      action()
    end
  end
  local bytes = (collectgarbage("count") - before) * 1024
  collectgarbage("restart")
  if jit then jit.on() end
  return bytes
end

--- An object that calls `finalizer` when it is collected.
function memory.onCollection(finalizer)
  if not newproxy then return setmetatable({}, { __gc = finalizer }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finalizer
  return proxy
end

--- Whether the object that `build` returns is freed once nothing outside refers to it.
function memory.isFreed(build)
  local weak = setmetatable({}, { __mode = "k" })
  -- On a stack of its own, so that no dead slot of ours keeps the object alive.
  coroutine.wrap(function() weak[build()] = true end)()
  if jit then jit.flush() end
  memory.collect()
  return next(weak) == nil
end

return memory
