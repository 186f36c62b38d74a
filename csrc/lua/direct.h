// Fields by way of LuaJIT's FFI. A call through the C API ends a compiled trace, and a plain C call does not.
// The other half is lua/kinematics/internal/direct_fields.lua.
#pragma once

#include "lua/call.h"

// core.useDirectFields(wrap): from now on, `wrap(store)` may give a new store another `read` and `write`.
// Returns the address of the plain C functions that those can call.
int kinLuaUseDirectFields(lua_State *L);

// Offers the registered store at this index to that function. It never raises, but may run any script.
void kinOfferDirectFields(lua_State *L, int store);
