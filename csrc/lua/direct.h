// Plain C functions through which LuaJIT's FFI reads and writes fields. A call through the C API ends a compiled
// trace, and a call to one of these does not. The other half is internal/engine/direct_fields.lua.
#pragma once

#include "lua/call.h"

// core.directFields(): the metatable that all component stores share, and the address of a table of those functions.
int kinLuaDirectFields(lua_State *L);
