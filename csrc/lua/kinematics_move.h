// Moves one entity now. These functions have the upvalues of kinematics_run.h.
#pragma once

#include "lua/compat.h"

// system:move(ctx, id, dx, dy [, dz] [, options])
int kinLuaMove(lua_State *L);

// core.newThingMove(system.move): makes the function behind `thing:move`. See types/core.lua.
int kinLuaNewThingMove(lua_State *L);
