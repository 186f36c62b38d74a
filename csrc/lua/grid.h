// Grids as Lua holds them.
#pragma once

#include "lua/world.h"

int kinLuaWorldSpawnGrid(lua_State *L);
int kinLuaWorldGetGrid(lua_State *L);
