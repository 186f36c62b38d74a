// A world's whole state from Lua: snapshots, hashes and saves.
#pragma once

#include "ecs/snapshot.h"
#include "lua/world.h"

int kinLuaWorldSnapshot(lua_State *L);
int kinLuaWorldRestore(lua_State *L);
int kinLuaWorldHash(lua_State *L);
int kinLuaWorldSerialize(lua_State *L);
int kinLuaWorldDeserialize(lua_State *L);
