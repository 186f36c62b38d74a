// Reading a game's tables, which may have metatables.
//
// A metamethod can do anything that a script can, so none may run once a call has begun to change a world. A call
// therefore first swaps such a table for a plain copy, and from then on reads it raw. A table with no metatable is
// never copied. Every `index` here is an absolute stack index.
#pragma once

#include "lua/call.h"

// Whether the value is a table that has a metatable. Only here may `index` be relative to the top.
static inline bool kinHasMetatable(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return false;
    lua_pop(L, 1);
    return lua_istable(L, index);
}

// The length of a list: what its `__len` says, on LuaJIT too. Without one it is the raw length, or if that is 0, as
// far as `__index` has items. Raises when metamethods give more than `most` items. `what` names the list in errors.
size_t kinListLength(const KinCall *call, int index, size_t most, const char *what);

// Pushes a plain table with what `pairs` finds in this one. It follows `__pairs`, on LuaJIT too.
void kinPushPairs(const KinCall *call, int index);

// Pops a key. If `copy` has no value for it, gives it the one that `original` has, which may come from `__index`.
// An inherited function is taken for a method of the table's class, and is left out.
void kinInherit(lua_State *L, int copy, int original);

// These swap a table that has a metatable for a plain copy, and leave any other value alone.
// The first is for a list, and takes the arguments of kinListLength.
void kinMakePlainList(const KinCall *call, int index, size_t most, const char *what);
// For options. `names` ends with NULL.
void kinMakePlainOptions(const KinCall *call, int index, const char *const *names);
// For the values of a component.
void kinMakePlainValues(const KinCall *call, int index, const KinSchema *schema);
