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

// Raises unless the value is a table that may be filled as a list. A stage's handle is a table too, and keeps its own
// state in its items.
static inline void kinCheckOutList(const KinCall *call, int index, const char *what) {
    kinCheckTable(call, index, what);
    if (!lua_getmetatable(call->L, index)) return;
    lua_pushliteral(call->L, "__isHandle");
    if (kinRawGet(call->L, -2) != LUA_TNIL) kinRaise(call, "%s must be a list to fill, but it is a handle", what);
    lua_pop(call->L, 2);
}

// Pushes the caller's own list from argument `index`, or else a new one, and returns where it is.
int kinPushOutList(const KinCall *call, int index);
