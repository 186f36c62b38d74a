#include "lua/entity_cache.h"

// Pushes the anchors and then the cache, or nil if there is none yet. Returns the index of the latter.
static int pushCache(const KinCall *call) {
    kinPushUserValue(call->L, call->anchor);
    kinRawGetPointer(call->L, -1, &call->world->cachedIds);
    return lua_gettop(call->L);
}

int kinLuaEntityCacheOf(lua_State *L) {
    KinCall call = kinWorldMethod(L, "entityCacheOf");
    lua_newtable(L);
    int fresh = lua_gettop(L), cache = pushCache(&call);
    if (!lua_isnil(L, cache)) return 1;
    lua_pushvalue(L, fresh);
    kinRawSetPointer(L, cache - 1, &call.world->cachedIds);
    lua_settop(L, fresh);
    return 1;
}

static bool hasEntry(lua_State *L, int cache, KinId id) {
    kinPushInteger(L, id);
    bool isThere = kinRawGet(L, cache) != LUA_TNIL;
    lua_pop(L, 1);
    return isThere;
}

int kinLuaCacheEntity(lua_State *L) {
    KinCall call = kinWorldMethod(L, "cacheEntity");
    KinLuaWorld *world = call.world;
    KinId id = kinCheckId(&call, 2, "id");
    lua_settop(L, 3);
    int cache = pushCache(&call);
    if (lua_isnil(L, cache) || !kinEntityIsAlive(&world->core, id)) return 0;
    if (!hasEntry(L, cache, id)) {
        // The list keeps the ids of destroyed entities, so it must be emptied now and then.
        if (world->cachedIds.count / 2 > world->core.entities.count) kinEvictAllEntities(&call);
        if (!KIN_RESERVE(&world->heap.memory, world->cachedIds, world->cachedIds.count + 1)) kinRaiseOutOfMemory(&call);
        world->cachedIds.items[world->cachedIds.count++] = id;
    }
    kinPushInteger(L, id);
    lua_pushvalue(L, 3);
    lua_rawset(L, cache);
    return 0;
}

static void evict(lua_State *L, int cache, KinId id) {
    // LuaJIT makes room for a key that is missing even to store nil there, which could run out of memory.
    if (!hasEntry(L, cache, id)) return;
    kinPushInteger(L, id);
    lua_pushnil(L);
    lua_rawset(L, cache);
}

void kinEvictEntity(const KinCall *call, KinId id) {
    if (call->world->cachedIds.count == 0) return;
    evict(call->L, pushCache(call), id);
    lua_pop(call->L, 2);
}

// It goes by the list of ids and not by lua_next. A Lua table keeps its size when it is emptied, so walking it would
// take every restore as long as the most entries that it has ever held.
void kinEvictAllEntities(const KinCall *call) {
    KinLuaWorld *world = call->world;
    if (world->cachedIds.count == 0) return;
    int cache = pushCache(call);
    while (world->cachedIds.count > 0) evict(call->L, cache, world->cachedIds.items[--world->cachedIds.count]);
    lua_pop(call->L, 2);
}
