#include "lua/broadphase.h"

#include "lua/store.h"

// The runner's stack. From CLOSURE on, it is the unpacked kit.
enum {
    ASKING = 1,
    KIT,
    CTX,
    CLOSURE,
    NEXT,
    NEXT_IN_ARRAY,
    BOX,
    CENTER,
    HALF,
    CENTER_KEY,
    HALF_KEY,
    AXIS_KEYS,
    TOP = AXIS_KEYS + 2
};
enum { ANSWER = TOP + 1, STATE, CONTROL };

// Far more than any world's entities: an iterator that gives this many never ends.
enum { MAX_CANDIDATES = 1 << 25 };

typedef struct Asking {
    KinCall call;
    KinStep *step;
} Asking;

// The function that `pairs` or `ipairs` returns for a plain table.
static void pushIteratorOf(lua_State *L, const char *global) {
    lua_getglobal(L, global);
    if (!lua_isfunction(L, -1)) return;
    lua_newtable(L);
    lua_call(L, 1, 1);
}

void kinNewBroadphaseKit(lua_State *L, int closure) {
    static const char *const keys[] = {"center", "half", "x", "y", "z"};
    luaL_checkstack(L, TOP, NULL);
    lua_createtable(L, TOP - CLOSURE + 1, 0);
    int kit = lua_gettop(L);
    lua_pushvalue(L, closure);
    pushIteratorOf(L, "pairs");
    pushIteratorOf(L, "ipairs");
    for (int table = BOX; table <= HALF; table++) lua_createtable(L, 0, 3);
    for (int key = CENTER_KEY; key <= TOP; key++) lua_pushstring(L, keys[key - CENTER_KEY]);
    for (int item = TOP; item >= CLOSURE; item--) lua_rawseti(L, kit, item - CLOSURE + 1);
}

// All of it is written anew and raw, whatever the closure did to it the last time.
static void fillBoxPart(lua_State *L, int key, int part, const double values[3]) {
    for (int axis = 0; axis < 3; axis++) {
        lua_pushvalue(L, AXIS_KEYS + axis);
        lua_pushnumber(L, values[axis]);
        lua_rawset(L, part);
    }
    lua_pushvalue(L, key);
    lua_pushvalue(L, part);
    lua_rawset(L, BOX);
}

// Returns how many values it pushed.
static int pushBox(lua_State *L, const KinPlace *place, int dimensions) {
    if (dimensions == 2) {
        lua_pushnumber(L, place->at[KIN_X]);
        lua_pushnumber(L, kinMirror(place->at[KIN_Y], KIN_Y, 2));
        lua_pushnumber(L, place->above[KIN_X]);
        lua_pushnumber(L, place->below[KIN_Y]);
        return 4;
    }
    fillBoxPart(L, CENTER_KEY, CENTER, place->at);
    fillBoxPart(L, HALF_KEY, HALF, place->above);
    lua_pushvalue(L, BOX);
    return 1;
}

static void addCandidate(const KinCall *call, int index, KinKeys *ids) {
    KinKey key = {.first = kinCheckId(call, index, "each candidate from the broadphase")};
    if (ids->count == MAX_CANDIDATES) kinRaise(call, "the broadphase gave more than %d candidates", MAX_CANDIDATES);
    if (!kinKeysAdd(&call->world->heap.memory, ids, key)) kinRaiseOutOfMemory(call);
}

static void readTable(const KinCall *call, int table, KinKeys *ids) {
    lua_State *L = call->L;
    lua_rawgeti(L, table, 1);
    if (!lua_isnil(L, -1) && !lua_isboolean(L, -1)) {
        addCandidate(call, -1, ids);
        for (size_t at = 2, length = kinRawLength(L, table); at <= length; at++) {
            lua_rawgeti(L, table, (int)at);
            addCandidate(call, -1, ids);
            lua_pop(L, 1);
        }
        return;
    }
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (!lua_isboolean(L, -1)) kinRaiseBadValue(call, -1, "each value in a set from the broadphase", "true");
        if (lua_toboolean(L, -1)) addCandidate(call, -2, ids);
    }
    kinKeysSort(ids);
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

static KinStore *readAnswer(const KinCall *call, KinKeys *ids) {
    lua_State *L = call->L;
    int type = lua_type(L, ANSWER);
    KinStore *tag = type == LUA_TUSERDATA ? kinTestObject(L, ANSWER, &kinTagType) : NULL;
    if (tag && kinOwnerOf(tag) != call->world) {
        kinRaise(call, "the broadphase returned the tag \"%s\" of another world", tag->schema->name);
    }
    if (tag || type == LUA_TNIL) return tag;

    if (type == LUA_TFUNCTION || luaL_getmetafield(L, ANSWER, "__call")) {
        bool isOverTable = lua_istable(L, STATE) && lua_isnil(L, CONTROL)
                               ? lua_rawequal(L, ANSWER, NEXT)
                               : lua_istable(L, STATE) && lua_rawequal(L, ANSWER, NEXT_IN_ARRAY);
        if (isOverTable) readTable(call, STATE, ids);
        else readIterator(call, ids);
    } else if (type == LUA_TTABLE) {
        readTable(call, ANSWER, ids);
    } else {
        kinRaiseBadValue(call, ANSWER, "what the broadphase returns",
                         "an array or set of ids, a tag store, an iterator or nil");
    }
    return NULL;
}

static KinStore *ask(void *context, KinId body, const KinPlace *place, KinKeys *ids) {
    const Asking *asking = context;
    lua_State *L = asking->call.L;
    asking->call.world->moving = body;
    lua_settop(L, TOP);
    lua_pushvalue(L, CLOSURE);
    lua_pushvalue(L, CTX);
    int boxValues = pushBox(L, place, asking->step->space.dimensions);
    kinPushInteger(L, body);
    lua_call(L, boxValues + 2, 3);
    return readAnswer(&asking->call, ids);
}

static int runStep(lua_State *L) {
    Asking *asking = lua_touserdata(L, ASKING);
    luaL_checkstack(L, TOP + LUA_MINSTACK, NULL);
    for (int item = CLOSURE; item <= TOP; item++) lua_rawgeti(L, KIT, item - CLOSURE + 1);
    kinStepRun(asking->step);
    return 0;
}

void kinPushBroadphaseRunner(lua_State *L) {
    lua_pushcfunction(L, runStep);
}

bool kinStepWithBroadphase(const KinCall *call, KinStep *step, int runner, int kit, int ctx) {
    lua_State *L = call->L;
    Asking asking = {{.L = L, .name = call->name, .world = call->world}, step};
    step->broadphase = ask;
    step->context = &asking;
    lua_pushvalue(L, runner);
    lua_pushlightuserdata(L, &asking);
    lua_pushvalue(L, kit);
    lua_pushvalue(L, ctx);

    call->world->step = step;
    bool finished = lua_pcall(L, 3, 0, 0) == 0;
    call->world->step = NULL;
    step->context = NULL;
    return finished;
}
