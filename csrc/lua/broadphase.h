// Calls a game's broadphase closure, and reads whatever form of answer it gives.
#pragma once

#include "lua/world.h"

// Pushes the function that kinStepWithBroadphase needs. It is made once, since LuaJIT allocates for each.
void kinPushBroadphaseRunner(lua_State *L);

// Runs the step with the world locked, and unlocks it whatever happens. Returns false, with the error on the stack,
// when something raised. The arguments are stack indexes; for the asker, see `newAsker` in engine/systems.lua.
bool kinStepWithBroadphase(const KinCall *call, KinStep *step, int runner, int asker, int ctx);
