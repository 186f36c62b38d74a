// Queries: the entities that are in some stores and not in others, one by one or a column at a time.
#pragma once

#include "lua/world.h"

int kinLuaWorldQuery(lua_State *L);

// Ends a list that was filled up to `count`, and may have been longer before.
static inline void kinTrimList(lua_State *L, int list, size_t count) {
    for (size_t length = kinRawLength(L, list); length > count; length--) {
        lua_pushnil(L);
        lua_rawseti(L, list, (int)length);
    }
}

// Pushes the caller's own list from argument `index`, or else a new one, and returns where it is.
int kinPushOutList(const KinCall *call, int index);
