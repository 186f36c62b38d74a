// A prefab: the parts of an entity, read from Lua and checked once, to be spawned many times.
#pragma once

#include "lua/world.h"

int kinLuaWorldNewPrefab(lua_State *L);
