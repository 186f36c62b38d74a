// The methods of a stage's things that a game calls for each of them in every frame. See types/core.lua.
//
// Each is made for one stage. It serves the living things of that stage, and hands any other `self` to the method as it
// is written in Lua, which has all the errors.
#pragma once

#include "lua/compat.h"

// core.newThingMove(state, fallback, system.move)
int kinLuaNewThingMove(lua_State *L);

// core.newThingRead(state, fallback, store)
int kinLuaNewThingRead(lua_State *L);
