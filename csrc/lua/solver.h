// The private calls behind kinematics.solver. types/solver_core.lua describes them.
#pragma once

#include "lua/compat.h"

// core.newSolver(world, request)
int kinLuaNewSolver(lua_State *L);
