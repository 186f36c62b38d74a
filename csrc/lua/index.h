// The spatial index as Lua holds it: query, cast and fits.
#pragma once

#include "lua/world.h"

int kinLuaWorldGetIndex(lua_State *L);
int kinLuaWorldGetIndex3(lua_State *L);
