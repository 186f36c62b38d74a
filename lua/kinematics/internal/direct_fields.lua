--- `store:read` and `store:write` in a form that LuaJIT can compile. The other half is csrc/lua/direct.c.
--- They take on the plain case only, and leave all others, with every error, to the usual methods.
--- Only components of numbers get them: each boolean or nil doubles the traces, which costs more than it saves.
local core = require("kinematics.core")

local directFields = {}

local FUNCTIONS = [[const struct {
  uint32_t (*countNumbers)(const void *store);
  int (*read)(const void *store, double id, double *values);
  int (*write)(void *store, double id, uint32_t count, const double *values);
} *]]

-- The compiler cannot follow `unpack`, so the fields are spelt out for each count of them. `{part|separator}` stands
-- for that part once for each field, with the field's number for `#`.
-- A finalizer can run at any exit from a trace, and `busy` keeps it away from the buffer.
local METHODS = [[
local store, fieldCount, buffer, readDirectly, writeDirectly = ...
local read, write, busy = store.read, store.write, false
local rawequal, select, type = rawequal, select, type

return function(self, id)
  if busy or not rawequal(self, store) or type(id) ~= "number" then return read(self, id) end
  busy = true
  local found = readDirectly(store, id, buffer)
  local {field#|, } = {buffer[#]|, }
  busy = false
  if found == 0 then return read(self, id) end
  return {field#|, }
end, function(self, id, ...)
  local count, {field#|, } = select("#", ...), ...
  local isPlain = type(id) == "number" and count <= fieldCount and {(count <= # or type(field#) == "number")| and }
  if isPlain and not busy and rawequal(self, store) then
    busy = true
    {buffer[#] = field# or 0|; }
    local written = writeDirectly(store, id, count, buffer)
    busy = false
    if written ~= 0 then return end
  end
  return write(self, id, ...)
end
]]

-- Well within the locals that one function, and the slots that one trace, may have.
local MAX_FIELDS = 32

---@param fieldCount integer
---@return string
local function sourceFor(fieldCount)
  local source = METHODS:gsub("{(.-)|(.-)}", function(part, separator)
    local parts = {}
    for number = 0, fieldCount - 1 do
      parts[number + 1] = part:gsub("#", tostring(number))
    end
    return table.concat(parts, separator)
  end)
  return source
end

--- Does nothing without a running compiler: in the interpreter, the FFI is slower than the C API.
function directFields.install()
  local jit = rawget(_G, "jit")
  if not (jit and jit.status()) then return end
  local hasFfi, ffi = pcall(require, "ffi")
  if not hasFfi then return end

  local functions
  local makers = {} ---@type table<integer, function> by the count of fields

  ---@param store kinematics.Store
  ---@return function? read
  ---@return function? write
  local function wrap(store)
    local count = functions.countNumbers(store)
    if count == 0 or count > MAX_FIELDS then return end
    makers[count] = makers[count] or assert(load(sourceFor(count), "=kinematics fields"))
    return makers[count](store, count, ffi.new("double[?]", count), functions.read, functions.write)
  end

  functions = ffi.cast(FUNCTIONS, core.useDirectFields(wrap))
end

return directFields
