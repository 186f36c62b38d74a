--- `store:read` and `store:write` in a form that LuaJIT can compile. The other half is csrc/lua/direct.c.
---
--- They serve components of up to four numbers, and leave all others, with every error, to the C methods. A boolean or
--- a nil among the fields would double the traces, which costs more than it saves. All stores share the same two
--- functions, so one trace serves any number of worlds.
local core = require("kinematics.core")

local getmetatable, select, type = debug.getmetatable, select, type

local FUNCTIONS = [[const struct {
  int (*count)(const void *store);
  double (*read)(const void *store, double id, int field);
  int (*write)(void *store, double id, int count, double first, double second, double third, double fourth);
} *]]

--- Puts the compilable methods in the place of the C ones.
---@param metatable table shared by all stores
---@param functions { count: function, read: function, write: function }
local function replaceMethods(metatable, functions)
  local methods = metatable.__index
  local read, write = methods.read, methods.write
  local countFields, readField, writeFields = functions.count, functions.read, functions.write

  function methods.read(store, id)
    local count = getmetatable(store) == metatable and type(id) == "number" and countFields(store) or 0
    if count == 0 then return read(store, id) end
    local first = readField(store, id, 0)
    local second = count < 2 and 0 or readField(store, id, 1)
    local third = count < 3 and 0 or readField(store, id, 2)
    local fourth = count < 4 and 0 or readField(store, id, 3)
    -- NaN stands for a missing component.
    if first ~= first or second ~= second or third ~= third or fourth ~= fourth then return read(store, id) end
    if count == 1 then return first end
    if count == 2 then return first, second end
    if count == 3 then return first, second, third end
    return first, second, third, fourth
  end

  function methods.write(store, id, ...)
    local count, first, second, third, fourth = select("#", ...), ...
    local isPlain = getmetatable(store) == metatable
      and type(id) == "number"
      and type(first) == "number"
      and (count < 2 or type(second) == "number")
      and (count < 3 or type(third) == "number")
      and (count < 4 or type(fourth) == "number")
    if isPlain and writeFields(store, id, count, first, second or 0, third or 0, fourth or 0) ~= 0 then return end
    return write(store, id, ...)
  end
end

--- Does nothing without a running compiler: in the interpreter, the FFI is slower than the C API.
return function()
  local jit = rawget(_G, "jit")
  if not (jit and jit.status()) then return end
  local hasFfi, ffi = pcall(require, "ffi")
  if not hasFfi then return end

  local metatable, functions = core.directFields()
  -- The metatable outlives a reload of this module, and its methods must not be wrapped twice.
  if metatable.hasDirectFields then return end
  metatable.hasDirectFields = true
  replaceMethods(metatable, ffi.cast(FUNCTIONS, functions) --[[@as table]])
end
