// The way into the binding, and the only name that the module exports.
#pragma once

#include "lua/compat.h"

#ifdef _WIN32
#define KIN_EXPORT __declspec(dllexport)
#else
#define KIN_EXPORT __attribute__((visibility("default")))
#endif

KIN_EXPORT int luaopen_kinematics_core(lua_State *L);
