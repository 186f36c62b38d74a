// system:move(ctx, id, dx, dy [, dz] [, options]). Its upvalues are those of kinematics_run.h.
#pragma once

#include "lua/compat.h"

int kinLuaMove(lua_State *L);
