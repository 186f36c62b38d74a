// Takes the worlds' memory from Lua's own allocator, and makes the collector feel it.
#pragma once

#include "base/memory.h"
#include "lua/compat.h"

KinMemory kinAccountsOpen(lua_State *L);

// Lets the collector work in proportion to what was allocated since the last time. It may run finalizers.
void kinAccountsSettle(lua_State *L, const KinMemory *memory);
