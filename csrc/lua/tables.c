#include "lua/tables.h"

static size_t countItems(lua_State *L, int index, size_t most) {
    size_t count = 0;
    for (bool hasMore = true; hasMore && count <= most; count += hasMore) {
        kinGetItem(L, index, (int)count + 1);
        hasMore = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    return count;
}

size_t kinListLength(const KinCall *call, int index, size_t most, const char *what) {
    lua_State *L = call->L;
    size_t rawLength = kinRawLength(L, index);
    if (!kinHasMetatable(L, index)) return rawLength;

    int64_t length;
    if (luaL_callmeta(L, index, "__len")) {
        if (!kinToInteger(L, -1, &length) || length < 0)
            kinRaise(call, "the length of %s must be a whole number, 0 or more, got %s", what, kinDescribe(L, -1));
        lua_pop(L, 1);
    } else {
        length = (int64_t)(rawLength > 0 ? rawLength : countItems(L, index, most));
    }
    if ((uint64_t)length > most) kinRaise(call, "%s has more than %d items", what, (int)most);
    return (size_t)length;
}

void kinPushPairs(const KinCall *call, int index) {
    lua_State *L = call->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    int copy = lua_gettop(L), iterator = copy + 1, control = copy + 3;
    if (!luaL_getmetafield(L, index, "__pairs")) {
        for (lua_pushnil(L); lua_next(L, index); lua_rawset(L, copy)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
        return;
    }
    lua_pushvalue(L, index);
    lua_call(L, 1, 3);
    for (;;) {
        for (int part = iterator; part <= control; part++) lua_pushvalue(L, part);
        lua_call(L, 2, 2);
        if (lua_isnil(L, -2)) break;
        lua_pushvalue(L, -2);
        lua_replace(L, control);
        lua_rawset(L, copy);
    }
    lua_settop(L, copy);
}

void kinInherit(lua_State *L, int copy, int original) {
    int key = lua_gettop(L);
    lua_pushvalue(L, key);
    if (kinRawGet(L, copy) == LUA_TNIL) {
        lua_pushvalue(L, key);
        lua_pushvalue(L, key);
        lua_gettable(L, original);
        if (!lua_isfunction(L, -1)) lua_rawset(L, copy);
    }
    lua_settop(L, key - 1);
}

void kinMakePlainList(const KinCall *call, int index, size_t most, const char *what) {
    lua_State *L = call->L;
    if (!kinHasMetatable(L, index)) return;
    size_t length = kinListLength(call, index, most, what);
    // A list that tells its own length may keep anything else in itself. In any other, the rest may lie past a hole.
    if (luaL_getmetafield(L, index, "__len")) {
        lua_pop(L, 1);
        lua_createtable(L, (int)length, 0);
    } else {
        kinPushPairs(call, index);
    }
    for (int item = 1; item <= (int)length; item++) {
        kinGetItem(L, index, item);
        lua_rawseti(L, -2, item);
    }
    lua_replace(L, index);
}

void kinMakePlainOptions(const KinCall *call, int index, const char *const *names) {
    lua_State *L = call->L;
    if (!kinHasMetatable(L, index)) return;
    kinPushPairs(call, index);
    for (int copy = lua_gettop(L); *names; names++) {
        lua_pushstring(L, *names);
        kinInherit(L, copy, index);
    }
    lua_replace(L, index);
}

void kinMakePlainValues(const KinCall *call, int index, const KinSchema *schema) {
    lua_State *L = call->L;
    if (!kinHasMetatable(L, index)) return;
    kinPushPairs(call, index);
    int copy = lua_gettop(L);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        lua_pushstring(L, schema->fields[field].name);
        kinInherit(L, copy, index);
    }
    lua_replace(L, index);
}
