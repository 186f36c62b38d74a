// core.fingerprint(world, snapshot, grains): a number that is equal for states that are nearly equal, for the solver.
//
// It is a sum over all rows, less that sum at the snapshot, so it costs only as much as what differs from there.
// `grains[store]` says how finely to tell a store's values apart: false leaves the store out, and a list has an entry
// for each field, which is false to leave it out or the size of the steps to round a number down to. The rest is exact.
#pragma once

#include "lua/compat.h"

int kinLuaFingerprint(lua_State *L);
