// The definitions of the controllers, scenes and stages. They are static, so they outlast a reload of the Lua files.
#pragma once

#include "lua/call.h"

// Adds them all, by name, to the table on top of the stack.
void kinAddStockDefinitions(lua_State *L);
