#include "lua/index.h"

#include <string.h>

#include "lua/geometry.h"
#include "lua/hits.h"
#include "lua/query.h"
#include "lua/store.h"
#include "lua/tables.h"
#include "space/cast.h"

static const KinLuaType indexType = {"kinematics.Index", "an index"};

// The index lasts until its world is collected, and no call gets past that.
typedef struct Handle {
    KinLuaWorld *world;
    KinIndex *index;
    int dimensions;
} Handle;

// Reads the box that every method takes first, and tells where the next argument is.
static const Handle *enterMethod(KinCall *call, KinBox *box, int *next) {
    const Handle *handle = kinCheckSelf(call, &indexType);
    kinEnterWorld(call, handle->world, 1);
    bool flat = handle->dimensions == 2;
    *box = flat ? kinCheckRectangle(call, 2) : kinCheckBox(call, 2, 3, "box");
    *next = flat ? 6 : 3;
    return handle;
}

// A broadphase calls `query` for every body, so it keeps what it would otherwise look up as upvalues: those of
// kinTestSelfQuickly, and the keys of a 3D box. The first three keys are the axes.
enum { CENTER_KEY = 3, HALF_KEY, BOX_KEYS };
static const char *const boxKeys[BOX_KEYS] = {"x", "y", "z", "center", "half"};
#define BOX_KEY(key) lua_upvalueindex(KIN_SELF_UPVALUES + 1 + (key))

// It leaves what it read on the stack, since popping would cost as much as reading.
KIN_INLINE bool readPlainVector(lua_State *L, int key, double vector[3]) {
    lua_pushvalue(L, BOX_KEY(key));
    if (kinRawGet(L, 2) != LUA_TTABLE) return false;
    for (int axis = 0; axis < 3; axis++) {
        lua_pushvalue(L, BOX_KEY(axis));
        if (kinRawGet(L, -2 - axis) != LUA_TNUMBER) return false;
        vector[axis] = lua_tonumber(L, -1);
    }
    return true;
}

// Sound boxes of plain tables are read directly. All others get the full check.
KIN_INLINE KinBox checkBox3(const KinCall *call, int top) {
    lua_State *L = call->L;
    KinPlace place;
    if (lua_istable(L, 2) && readPlainVector(L, CENTER_KEY, place.at) && readPlainVector(L, HALF_KEY, place.below)) {
        for (int axis = 0; axis < 3; axis++) place.above[axis] = place.below[axis];
        KinBox box = kinPlaceBox(&place);
        double smallest = kinMin(kinMin(place.below[KIN_X], place.below[KIN_Y]), place.below[KIN_Z]);
        // An infinity or a NaN among the six numbers would show in this sum.
        if (kinIsFinite(box.high[KIN_X] + box.high[KIN_Y] + box.high[KIN_Z]) && smallest >= 0) return box;
    }
    lua_settop(L, top);
    return kinCheckBox(call, 2, 3, "box");
}

static int indexQuery(lua_State *L) {
    KinCall call = {.L = L, .name = "index:query"};
    int top = lua_gettop(L);
    const Handle *handle = kinTestSelfQuickly(L);
    if (!handle) handle = kinCheckSelf(&call, &indexType);
    int list = handle->dimensions == 2 ? 6 : 3;
    if (top < list) lua_settop(L, top); // Whatever that test left must not be taken for an argument.
    KinBox box = handle->dimensions == 2 ? kinCheckRectangle(&call, 2) : checkBox3(&call, top);
    if (top > list && !lua_isnil(L, list + 1))
        box = kinBoxGrown(box, kinCheckSize(&call, list + 1, "margin"), handle->dimensions);
    // A plain table is filled where it is. Anything else may be a stage's handle or no table, and gets the full check.
    if (top < list || !lua_istable(L, list) || lua_getmetatable(L, list)) {
        lua_settop(L, top);
        list = kinPushOutList(&call, list);
    }

    kinCheckNotCollected(&call, handle->world); // Reading the arguments can have run any script.
    KinIndex *index = handle->index;
    // A broadphase mostly asks about the place of the body that is being moved, whose neighbours are cached.
    KinSurroundings *moving = handle->world->moving;
    KinNeighbourCache *cache = moving && moving->body ? kinSurroundingsCache(moving, index) : NULL;
    if (!kinFindOverlapping(index, &box, cache, cache ? moving->context.solids.heading : NULL))
        kinRaiseOutOfMemory(&call);
    for (uint32_t found = 0; found < index->found.count; found++) {
        KinId id = kinIndexFound(index, found)->id;
        // A broadphase is about to return these ids, which are then looked up.
        KIN_PREFETCH(&index->proxyOfSlot.items[kinSlotOf(id)]);
        kinPushInteger(L, id);
        lua_rawseti(L, list, (int)found + 1);
    }
    kinTrimList(L, list, index->found.count);
    lua_pushvalue(L, list);
    return 1;
}

// Reads the ids of a list into the world's working memory. No script may run until they have been used.
static const KinKeys *checkIgnored(const KinCall *call, int list) {
    lua_State *L = call->L;
    kinMakePlainList(call, list, KIN_MAX_SLOT, "option ignore");
    kinCheckNotCollected(call, call->world);
    KinKeys *ids = &call->world->workspace.ignored;
    size_t length = kinRawLength(L, list);
    ids->count = 0;
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        int64_t key;
        if (!kinToInteger(L, -2, &key) || key < 1 || (uint64_t)key > length) {
            kinRaise(call, "option ignore must be an id or a list of ids, but it has the key %s", kinDescribe(L, -2));
        }
        KinKey id = {.first = kinCheckId(call, -1, "each item of option ignore")};
        if (!kinKeysAdd(&call->world->heap.memory, ids, id)) kinRaiseOutOfMemory(call);
    }
    kinKeysSort(ids);
    return ids;
}

// Reads the options of a cast, which say what solids count. The caller adds the index.
static KinSolidSet checkOptions(const KinCall *call, int index) {
    lua_State *L = call->L;
    KinSolidSet solids = {.filter = {KIN_ANY_SOLID, UINT32_MAX}};
    if (lua_isnoneornil(L, index)) return solids;
    kinCheckTable(call, index, "options");
    kinMakePlainOptions(call, index, (const char *const[]){"ignore", "mask", NULL});
    lua_pushnil(L);
    int list = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        int64_t mask;
        if (strcmp(name, "ignore") == 0 && lua_istable(L, -1)) {
            lua_pushvalue(L, -1);
            lua_replace(L, list);
        } else if (strcmp(name, "ignore") == 0) {
            solids.ignored = kinCheckId(call, -1, "option ignore");
        } else if (strcmp(name, "mask") != 0) {
            kinRaise(call, "unknown option %s (the options are ignore, mask)", kinDescribe(L, -2));
        } else if (kinToInteger(L, -1, &mask) && mask >= 0 && mask <= UINT32_MAX) {
            solids.filter.mask = (uint64_t)mask;
        } else {
            kinRaiseBadValue(call, -1, "option mask", "an integer from 0 to 0xFFFFFFFF");
        }
    }
    if (!lua_isnil(L, list)) solids.alsoIgnored = checkIgnored(call, list);
    return solids;
}

static KinSolidSet checkSolids(const KinCall *call, const Handle *handle, int options) {
    KinSolidSet solids = checkOptions(call, options);
    kinCheckNotCollected(call, handle->world); // Reading the options can have run any script.
    if (!kinIndexCatchUp(handle->index)) kinRaiseOutOfMemory(call);
    solids.index = handle->index;
    solids.space = &solids.index->space;
    return solids;
}

// Reads the arguments that `cast` and `castAll` share.
static KinSolidSet checkCast(KinCall *call, KinBox *box, double motion[3]) {
    int next;
    const Handle *handle = enterMethod(call, box, &next);
    if (handle->dimensions == 2) {
        motion[KIN_X] = kinCheckFinite(call, next++, "dx");
        motion[KIN_Y] = kinMirror(kinCheckFinite(call, next++, "dy"), KIN_Y, 2);
        motion[KIN_Z] = 0;
    } else {
        kinCheckVector(call, next++, 3, "motion", motion);
    }
    KinSolidSet solids = checkSolids(call, handle, next);
    KinBox swept = kinBoxSwept(*box, motion, 3);
    if (!kinBoxIsFinite(&swept, 3)) kinRaise(call, "the box would overflow: its path leads past the largest number");
    return solids;
}

static int indexCastAll(lua_State *L) {
    KinCall call = {.L = L, .name = "index:castAll"};
    KinBox box;
    double motion[3];
    KinSolidSet solids = checkCast(&call, &box, motion);
    KinWorkspace *workspace = &call.world->workspace;
    uint32_t first = workspace->castHits.count;
    if (!kinCastAll(&solids, &workspace->castObstacles, &workspace->castOrder, &box, motion, &workspace->castHits)) {
        workspace->castHits.count = first;
        kinRaiseOutOfMemory(&call);
    }
    kinPushCastHitList(&call, first, (KinHitStyle){.dimensions = solids.space->dimensions, .keys = 1});
    return 1;
}

static int indexCast(lua_State *L) {
    KinCall call = {.L = L, .name = "index:cast"};
    KinBox box;
    double motion[3];
    KinSolidSet solids = checkCast(&call, &box, motion);
    int dimensions = solids.space->dimensions;
    KinCastHit hit;
    if (!kinCast(&solids, &call.world->workspace.castObstacles, &box, motion, &hit)) kinRaiseOutOfMemory(&call);
    if (!hit.id) {
        lua_pushnil(L);
        return 1;
    }
    kinPushInteger(L, hit.id);
    lua_pushnumber(L, hit.time);
    for (int axis = 0; axis < dimensions; axis++) lua_pushnumber(L, kinMirror(hit.normal[axis], axis, dimensions));
    return 2 + dimensions;
}

static int indexFits(lua_State *L) {
    KinCall call = {.L = L, .name = "index:fits"};
    KinBox box;
    int next;
    const Handle *handle = enterMethod(&call, &box, &next);
    KinSolidSet solids = checkSolids(&call, handle, next);
    bool fits;
    if (!kinFits(&solids, &call.world->workspace.castObstacles, &box, &fits)) kinRaiseOutOfMemory(&call);
    lua_pushboolean(L, fits);
    return 1;
}

// Pushes the metatable for the index on top of the stack.
static void pushIndexMetatable(lua_State *L) {
    static const luaL_Reg methods[] = {{"cast", indexCast}, {"fits", indexFits}, {NULL, NULL}};
    if (KIN_SHARES_METHODS && kinFindMetatable(L, &indexType)) return;
    int index = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    kinNewMetatable(L, &indexType, methods);
    lua_getfield(L, -1, "__index");
    kinPushSelfUpvalues(L, index, -2);
    for (int key = 0; key < BOX_KEYS; key++) lua_pushstring(L, boxKeys[key]);
    lua_pushcclosure(L, indexQuery, KIN_SELF_UPVALUES + BOX_KEYS);
    lua_setfield(L, -2, "query");
    kinPushHitKeys(L);
    lua_pushcclosure(L, indexCastAll, KIN_HIT_KEY_COUNT);
    lua_setfield(L, -2, "castAll");
    lua_pop(L, 1);
    if (KIN_SHARES_METHODS) kinKeepMetatable(L, &indexType);
}

static void newHandle(const KinCall *call, Handle contents) {
    lua_State *L = call->L;
    *(Handle *)kinNewUserdata(L, sizeof contents) = contents;
    kinPushUserValue(L, call->anchor);
    kinSetUserValue(L, -2);
    pushIndexMetatable(L);
    lua_setmetatable(L, -2);
}

// Handles are kept, so that a broadphase can ask for one on every call and make no garbage.
static int getIndex(lua_State *L, const char *name, int dimensions) {
    KinCall call = kinWorldMethod(L, name);
    KinStore *tag = kinCheckRegistered(&call, kinCheckDefinition(&call, 2, KIN_WANT_TAG, "tagDef"));
    KinSpaceChoice choice = kinCheckSpaceChoice(&call, 3, dimensions);
    KinSpace space = kinCheckSpace(&call, &choice);
    KinIndex *index = kinIndexOf(&space, tag);
    if (!index) kinRaiseOutOfMemory(&call);

    kinPushUserValue(L, 1);
    int anchors = lua_gettop(L);
    kinRawGetPointer(L, anchors, index);
    if (!kinTestObject(L, -1, &indexType)) {
        newHandle(&call, (Handle){call.world, index, dimensions});
        lua_pushvalue(L, -1);
        kinRawSetPointer(L, anchors, index);
    }
    kinFinishChange(&call);
    return 1;
}

int kinLuaWorldGetIndex(lua_State *L) {
    return getIndex(L, "world:getIndex", 2);
}

int kinLuaWorldGetIndex3(lua_State *L) {
    return getIndex(L, "world:getIndex3", 3);
}
