// Triangle meshes as scripts hold them.
#pragma once

#include "lua/compat.h"

int kinLuaNewMesh(lua_State *L);
int kinLuaWorldSpawnMesh(lua_State *L);
int kinLuaWorldGetMesh(lua_State *L);
