#include "lua/thing.h"

#include "lua/kinematics_move.h"
#include "lua/store.h"

// The arguments of both factories.
enum { STATE_ARGUMENT = 1, FALLBACK_ARGUMENT, SUBJECT_ARGUMENT };

// These are items of a handle: see stage/handles.lua.
enum { HANDLE_ID = 1, HANDLE_PLACED_AT };

// The id of `self`, or 0 unless it is the handle that the table at `living` has for it. It pushes up to two values.
KIN_INLINE KinId livingIdOfSelf(lua_State *L, int living) {
    if (!lua_istable(L, 1)) return 0;
    KinId id;
    lua_rawgeti(L, 1, HANDLE_ID);
    if (!kinToId(L, -1, &id)) return 0;
    kinGetAtId(L, living, id);
    return lua_rawequal(L, -1, 1) ? id : 0;
}

static int handOver(lua_State *L, int fallback, int argumentCount) {
    lua_settop(L, argumentCount);
    lua_pushvalue(L, fallback);
    lua_insert(L, 1);
    lua_call(L, argumentCount, LUA_MULTRET);
    return lua_gettop(L);
}

// `move` has the upvalues of its system, and then these.
#define MOVE_LIVING lua_upvalueindex(KIN_KINEMATICS_UPVALUES + 1)
#define MOVE_FALLBACK lua_upvalueindex(KIN_KINEMATICS_UPVALUES + 2)
#define MOVE_STATE lua_upvalueindex(KIN_KINEMATICS_UPVALUES + 3)
#define MOVE_CTX lua_upvalueindex(KIN_KINEMATICS_UPVALUES + 4)
#define MOVE_WORLD lua_upvalueindex(KIN_KINEMATICS_UPVALUES + 5)
enum { MOVE_UPVALUES = KIN_KINEMATICS_UPVALUES + 5 };

static int thingMove(lua_State *L) {
    int top = lua_gettop(L);
    KinId id = livingIdOfSelf(L, MOVE_LIVING);
    if (!id) return handOver(L, MOVE_FALLBACK, top);
    lua_settop(L, top);
    KinCall call = {.L = L, .name = "thing:move", .world = lua_touserdata(L, MOVE_WORLD), .anchor = MOVE_WORLD};
    kinMoveEntity(&call, id, 2, MOVE_CTX, MOVE_LIVING);

    // A thing that is moved between two ticks is drawn where it is, and does not glide there.
    lua_getfield(L, MOVE_STATE, "endedTick");
    if (lua_toboolean(L, -1)) lua_rawseti(L, 1, HANDLE_PLACED_AT);
    else lua_pop(L, 1);
    return 1;
}

int kinLuaNewThingMove(lua_State *L) {
    KinCall call = {.L = L, .name = "newThingMove"};
    kinCheckTable(&call, STATE_ARGUMENT, "state");
    luaL_argcheck(L, lua_tocfunction(L, SUBJECT_ARGUMENT) == kinLuaMove, SUBJECT_ARGUMENT, "a system's move expected");
    luaL_checkstack(L, MOVE_UPVALUES + LUA_MINSTACK, NULL);
    for (int upvalue = 1; upvalue <= KIN_KINEMATICS_UPVALUES; upvalue++) lua_getupvalue(L, SUBJECT_ARGUMENT, upvalue);
    lua_getfield(L, STATE_ARGUMENT, "living");
    lua_pushvalue(L, FALLBACK_ARGUMENT);
    lua_pushvalue(L, STATE_ARGUMENT);
    lua_getfield(L, STATE_ARGUMENT, "ctx");
    lua_getfield(L, STATE_ARGUMENT, "world");
    kinCheckObject(&call, -1, &kinWorldType, "state.world");
    lua_pushcclosure(L, thingMove, MOVE_UPVALUES);
    return 1;
}

#define READ_LIVING lua_upvalueindex(1)
#define READ_FALLBACK lua_upvalueindex(2)
#define READ_STORE lua_upvalueindex(3)
enum { READ_UPVALUES = 3 };

static int thingRead(lua_State *L) {
    int top = lua_gettop(L);
    KinId id = livingIdOfSelf(L, READ_LIVING);
    const KinStore *store = lua_touserdata(L, READ_STORE);
    KinCall call = {.L = L, .name = "store:read", .world = kinOwnerOf(store), .anchor = READ_STORE};
    const KinCell *fields = id && !call.world->collected ? kinStoreGet(store, id) : NULL;
    if (!fields) return handOver(L, READ_FALLBACK, top);
    kinPushFields(&call, store, fields);
    return (int)store->schema->fieldCount;
}

int kinLuaNewThingRead(lua_State *L) {
    KinCall call = {.L = L, .name = "newThingRead"};
    kinCheckTable(&call, STATE_ARGUMENT, "state");
    kinCheckObject(&call, SUBJECT_ARGUMENT, &kinStoreType, "store");
    lua_getfield(L, STATE_ARGUMENT, "living");
    lua_pushvalue(L, FALLBACK_ARGUMENT);
    lua_pushvalue(L, SUBJECT_ARGUMENT);
    lua_pushcclosure(L, thingRead, READ_UPVALUES);
    return 1;
}
