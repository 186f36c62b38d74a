#include "lua/broadphase.h"

#include <string.h>

#include "lua/store.h"
#include "lua/tables.h"

// The runner's stack, and its upvalues.
enum { ASKING = 1, ASKER, FILTER, HANDLES, CTX, ANSWER, STATE, CONTROL };
#define NEXT lua_upvalueindex(1)
#define NEXT_IN_ARRAY lua_upvalueindex(2)

// Far more than any world's entities: an iterator that gives this many never ends.
enum { MAX_CANDIDATES = 1 << 25 };

typedef struct Asking {
    KinCall call;
    KinLuaJob *job;
    KinStore *lastTag; // already checked, and kept alive by the world
} Asking;

// The function that `pairs` or `ipairs` returns for a plain table.
static void pushIteratorOf(lua_State *L, const char *global) {
    lua_getglobal(L, global);
    if (!lua_isfunction(L, -1)) return;
    lua_newtable(L);
    lua_call(L, 1, 1);
}

// Returns how many values it pushed.
static int pushBox(lua_State *L, const KinPlace *place, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) lua_pushnumber(L, kinMirror(place->at[axis], axis, dimensions));
    for (int axis = 0; axis < dimensions; axis++) {
        lua_pushnumber(L, dimensions == 2 ? place->below[axis] + place->above[axis] : place->above[axis]);
    }
    return 2 * dimensions;
}

KIN_INLINE void addCandidate(const KinCall *call, int index, KinKeys *ids) {
    KinId id = kinCheckId(call, index, "each candidate from the broadphase");
    if (ids->count == MAX_CANDIDATES) kinRaise(call, "the broadphase gave more than %d candidates", MAX_CANDIDATES);
    if (!kinKeysAdd(&call->world->heap.memory, ids, (KinKey){.first = id})) kinRaiseOutOfMemory(call);
}

KIN_NOINLINE static void readSet(const KinCall *call, int table, KinKeys *ids) {
    lua_State *L = call->L;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (!lua_isboolean(L, -1)) kinRaiseBadValue(call, -1, "each value in a set from the broadphase", "true");
        if (lua_toboolean(L, -1)) addCandidate(call, -2, ids);
    }
    if (ids->count > 1) kinKeysSort(ids);
}

static bool hasMetamethod(lua_State *L, int table, const char *name) {
    if (!luaL_getmetafield(L, table, name)) return false;
    lua_pop(L, 1);
    return true;
}

// The first item, which is on top of the stack, tells a list from a set.
static bool isStartOfList(int type) {
    return type != LUA_TNIL && type != LUA_TBOOLEAN;
}

KIN_INLINE void readPlainTable(const KinCall *call, int table, KinKeys *ids) {
    lua_State *L = call->L;
    int first = kinRawGetItem(L, table, 1);
    if (first == LUA_TNIL && !lua_next(L, table)) return; // That nil serves as the key to start from.
    if (!isStartOfList(first)) {
        readSet(call, table, ids);
        return;
    }
    addCandidate(call, -1, ids);
    for (size_t at = 2, length = kinRawLength(L, table); at <= length; at++) {
        lua_rawgeti(L, table, (int)at);
        addCandidate(call, -1, ids);
        lua_pop(L, 1);
    }
}

// The closure has just run, so metamethods can do no more here than it could.
static void readProxy(const KinCall *call, int table, KinKeys *ids) {
    lua_State *L = call->L;
    size_t length = kinListLength(call, table, MAX_CANDIDATES, "the list from the broadphase");
    if (length > 0 && isStartOfList(kinGetItem(L, table, 1))) {
        addCandidate(call, -1, ids);
        for (size_t at = 2; at <= length; at++) {
            kinGetItem(L, table, (int)at);
            addCandidate(call, -1, ids);
            lua_pop(L, 1);
        }
    } else if (length == 0 && hasMetamethod(L, table, "__len")) {
        return; // It says that it is empty, whatever it keeps in itself.
    } else if (hasMetamethod(L, table, "__pairs")) {
        kinPushPairs(call, table);
        readSet(call, lua_gettop(L), ids);
    } else {
        readSet(call, table, ids);
    }
}

static void readIterator(const KinCall *call, KinKeys *ids) {
    lua_State *L = call->L;
    for (;;) {
        for (int part = ANSWER; part <= CONTROL; part++) lua_pushvalue(L, part);
        lua_call(L, 2, 1);
        if (lua_isnil(L, -1)) return;
        addCandidate(call, -1, ids);
        lua_replace(L, CONTROL);
    }
}

// Whether the answer is what `pairs` or `ipairs` gave for a table.
static bool isOverTable(lua_State *L) {
    return lua_istable(L, STATE) && lua_rawequal(L, ANSWER, lua_isnil(L, CONTROL) ? NEXT : NEXT_IN_ARRAY);
}

KIN_NOINLINE static KinStore *readAnswer(Asking *asking, int type, KinKeys *ids) {
    const KinCall *call = &asking->call;
    lua_State *L = call->L;
    KinStore *tag = type == LUA_TUSERDATA ? kinTestObject(L, ANSWER, &kinTagType) : NULL;
    if (tag && kinOwnerOf(tag) != call->world) {
        kinRaise(call, "the broadphase returned the tag \"%s\" of another world", tag->schema->name);
    }
    if (tag || type == LUA_TNIL) return asking->lastTag = tag;

    if (type == LUA_TFUNCTION || luaL_getmetafield(L, ANSWER, "__call")) {
        if (!isOverTable(L)) readIterator(call, ids);
        else if (kinHasMetatable(L, STATE)) readProxy(call, STATE, ids);
        else readPlainTable(call, STATE, ids);
    } else if (type == LUA_TTABLE) {
        readProxy(call, ANSWER, ids);
    } else {
        kinRaiseBadValue(call, ANSWER, "what the broadphase returns",
                         "an array or set of ids, a tag store, an iterator or nil");
    }
    return NULL;
}

static KinStore *ask(void *context, KinId body, const KinPlace *place, KinKeys *ids) {
    Asking *asking = context;
    lua_State *L = asking->call.L;
    lua_settop(L, ANSWER - 1);
    asking->call.world->isInFilter = false;
    lua_pushvalue(L, ASKER);
    int wanted = asking->job->askerParameters, pushed = 0;
    if (wanted > 0) {
        lua_pushvalue(L, CTX);
        pushed++;
    }
    if (wanted > 1) pushed += asking->job->system->space.dimensions == 2 ? pushBox(L, place, 2) : pushBox(L, place, 3);
    if (wanted > pushed) {
        kinPushInteger(L, body);
        pushed++;
    }
    lua_call(L, pushed, 3);

    // The two usual answers come first.
    if (asking->lastTag && lua_touserdata(L, ANSWER) == asking->lastTag) return asking->lastTag;
    int type = lua_type(L, ANSWER);
    if (type != LUA_TTABLE || kinHasMetatable(L, ANSWER)) return readAnswer(asking, type, ids);
    readPlainTable(&asking->call, ANSWER, ids);
    return NULL;
}

KinVerdictOnSolid kinAskFilter(void *game, KinId entity, KinId solid) {
    const Asking *asking = game;
    const KinCall *call = &asking->call;
    lua_State *L = call->L;
    int handles = asking->job->handles ? HANDLES : 0;
    lua_settop(L, ANSWER - 1);
    call->world->isInFilter = true;
    lua_pushvalue(L, FILTER);
    kinPushEntity(L, entity, handles);
    kinPushEntity(L, solid, handles);
    lua_call(L, 2, 1);
    int type = lua_type(L, ANSWER);
    if (type == LUA_TBOOLEAN || type == LUA_TNIL) return lua_toboolean(L, ANSWER) ? KIN_BLOCKS : KIN_IS_IGNORED;
    if (type != LUA_TSTRING || kinRawLength(L, ANSWER) != strlen("cross") ||
        strcmp(lua_tostring(L, ANSWER), "cross") != 0) {
        kinRaiseBadValue(call, ANSWER, "what the filter returns", "true, false, nil or \"cross\"");
    }
    return KIN_IS_CROSSED;
}

static int runJob(lua_State *L) {
    Asking *asking = lua_touserdata(L, ASKING);
    luaL_checkstack(L, CONTROL + LUA_MINSTACK, NULL);
    asking->job->work(asking->job);
    return 0;
}

void kinPushJobRunner(lua_State *L) {
    pushIteratorOf(L, "pairs");
    pushIteratorOf(L, "ipairs");
    lua_pushcclosure(L, runJob, 2);
}

bool kinRunJob(const KinCall *call, KinLuaJob *job, int runner, int messageHandler) {
    lua_State *L = call->L;
    Asking asking = {.call = {.L = L, .name = call->name, .world = call->world}, .job = job};
    job->system->broadphase = job->asker ? ask : NULL;
    job->system->game = &asking;
    lua_pushvalue(L, messageHandler);
    lua_pushvalue(L, runner);
    lua_pushlightuserdata(L, &asking);
    // The runner fills the place of whatever the job does without.
    lua_pushvalue(L, job->asker ? job->asker : runner);
    lua_pushvalue(L, job->filter ? job->filter : runner);
    lua_pushvalue(L, job->handles ? job->handles : runner);
    lua_pushvalue(L, job->ctx);

    call->world->moving = job->surroundings;
    // The runner's arguments end with the ctx. Below them lie the runner and then the message handler.
    enum { ARGUMENTS = CTX, MESSAGE_HANDLER = -ARGUMENTS - 2 };
    bool finished = lua_pcall(L, ARGUMENTS, 0, MESSAGE_HANDLER) == 0;
    call->world->moving = NULL;
    job->system->game = NULL;
    return finished;
}
