// Moves one entity now. These functions have the upvalues of kinematics_run.h.
#pragma once

#include "lua/kinematics_run.h"

// system:move(ctx, id, dx, dy [, dz] [, options])
int kinLuaMove(lua_State *L);

// Moves an entity of the call's world, and pushes the list of its hits. `motion` is the stack index of dx, which the
// other axes and the options follow. `ctx` and `handles` are as in KinLuaJob. A call with no world yet takes ctx.world.
void kinMoveEntity(KinCall *call, KinId id, int motion, int ctx, int handles);
