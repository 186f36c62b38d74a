// The methods of a stage's things that a game calls for each of them in every frame. See types/core.lua.
//
// Each is made for one stage, and serves the living things of that stage. Any other `self` goes to the Lua method of
// the same name, which serves a thing of another stage and raises for the rest.
#pragma once

#include "lua/compat.h"

// core.newThingMove(state, fallback, system.move)
int kinLuaNewThingMove(lua_State *L);

// core.newThingRead(state, fallback, store)
int kinLuaNewThingRead(lua_State *L);
