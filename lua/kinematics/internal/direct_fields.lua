--- `store:read` and `store:write` in a form that LuaJIT can compile. The other half is csrc/lua/direct.c.
--- They take on the plain case only, and leave all others, with every error, to the usual methods.
local core = require("kinematics.core")

local directFields = {}

local FUNCTIONS = [[const struct {
  const char *(*typeOf)(const void *store, uint32_t field);
  bool (*read)(const void *store, double id, double *values);
  bool (*write)(void *store, double id, uint32_t count, const double *values);
} *]]

-- The compiler cannot follow `unpack`, so the fields are spelt out for each list of types.
-- A finalizer can run at any exit from a trace, and `busy` keeps it away from the buffer.
local METHODS = [[
local store, buffer, readDirectly, writeDirectly = ...
local read, write, busy = store.read, store.write, false
local rawequal, select, type = rawequal, select, type

return function(self, id)
  if busy or not rawequal(self, store) or type(id) ~= "number" then return read(self, id) end
  busy = true
  local found = readDirectly(store, id, buffer)
  local $names = $loads
  busy = false
  if found then return $names end
  return read(self, id)
end, function(self, id, ...)
  local count, $names = select("#", ...), ...
  if not busy and rawequal(self, store) and type(id) == "number" and count <= $count and $tests then
    busy = true
    $stores
    local written = writeDirectly(store, id, count, buffer)
    busy = false
    if written then return end
  end
  return write(self, id, ...)
end
]]

--- For each type, how a field comes out of the buffer, and which values may go in. `#` is the field's number, from 0.
local TYPES = {
  number = { load = "buffer[#]", test = 'type(field#) == "number"' },
  boolean = { load = "buffer[#] ~= 0", test = 'type(field#) == "boolean"' },
  entity = { load = "buffer[#] ~= 0 and buffer[#] or nil", test = 'type(field#) == "number" and field# > 0' },
}

-- Well within the locals that one function, and the slots that one trace, may have.
local MAX_FIELDS = 32

---@param types string[]
---@return string
local function sourceFor(types)
  local names, loads, tests, stores = {}, {}, {}, {}
  for at, name in ipairs(types) do
    local number = tostring(at - 1)
    names[at] = "field" .. number
    loads[at] = TYPES[name].load:gsub("#", number)
    tests[at] = ("(count <= # or " .. TYPES[name].test .. ")"):gsub("#", number)
    stores[at] = ("buffer[#] = field# or 0"):gsub("#", number)
  end
  local source = METHODS:gsub("%$(%a+)", {
    count = #types,
    names = table.concat(names, ", "),
    loads = table.concat(loads, ", "),
    tests = table.concat(tests, " and "),
    stores = table.concat(stores, "; "),
  })
  return source
end

--- Does nothing without a running compiler: in the interpreter, the FFI is slower than the C API.
function directFields.install()
  local jit = rawget(_G, "jit")
  if not (jit and jit.status()) then return end
  local hasFfi, ffi = pcall(require, "ffi")
  if not hasFfi then return end

  local functions
  local makers = {} ---@type table<string, function> by the list of types

  ---@param store kinematics.Store
  ---@return function? read
  ---@return function? write
  local function wrap(store)
    local types = {}
    while functions.typeOf(store, #types) ~= nil do
      types[#types + 1] = ffi.string(functions.typeOf(store, #types))
      if not TYPES[types[#types]] or #types > MAX_FIELDS then return end
    end
    if #types == 0 then return end
    local key = table.concat(types, " ")
    makers[key] = makers[key] or assert(load(sourceFor(types), "=kinematics fields"))
    return makers[key](store, ffi.new("double[?]", #types), functions.read, functions.write)
  end

  functions = ffi.cast(FUNCTIONS, core.useDirectFields(wrap))
end

return directFields
