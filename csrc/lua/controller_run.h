// The `run` of a stock controller.
#pragma once

#include "lua/system.h"
#include "systems/controller.h"

// core.newControllerRun(factoryName, dimensions, system, options). `options.register(world)` is called for a world
// that lacks any of the controller's stores.
int kinLuaNewControllerRun(lua_State *L);

// Whether the value at `index` is a function that kinLuaNewControllerRun made.
bool kinIsControllerRun(lua_State *L, int index);
