#include "lua/index.h"

#include <string.h>

#include "lua/geometry.h"
#include "lua/query.h"
#include "lua/store.h"
#include "space/cast.h"

static const KinLuaType indexType = {"kinematics.Index", "an index"};

// It names the index instead of pointing at it, since the world owns that.
typedef struct Handle {
    KinSpace space;
    KinStore *tag;
} Handle;

// Reads the box that every method takes first, and tells where the next argument is.
static const Handle *enterMethod(KinCall *call, KinBox *box, int *next) {
    const Handle *handle = kinCheckSelf(call, &indexType);
    kinEnterWorld(call, kinOwnerOf(handle->tag), 1);
    bool flat = handle->space.dimensions == 2;
    *box = flat ? kinCheckRectangle(call, 2) : kinCheckBox(call, 2, 3, "box");
    *next = flat ? 6 : 3;
    return handle;
}

static KinIndex *currentIndex(const KinCall *call, const Handle *handle) {
    KinIndex *index = kinIndexOf(&handle->space, handle->tag);
    if (!index) kinRaiseOutOfMemory(call);
    return index;
}

static int indexQuery(lua_State *L) {
    KinCall call = {.L = L, .name = "index:query"};
    KinBox box;
    int next;
    const Handle *handle = enterMethod(&call, &box, &next);
    if (!lua_isnoneornil(L, next + 1))
        box = kinBoxGrown(box, kinCheckSize(&call, next + 1, "margin"), handle->space.dimensions);
    int list = kinPushOutList(&call, next);

    KinIndex *index = currentIndex(&call, handle);
    if (!kinIndexQuery(index, &box)) kinRaiseOutOfMemory(&call);
    for (uint32_t found = 0; found < index->found.count; found++) {
        kinPushInteger(L, kinIndexFound(index, found)->id);
        lua_rawseti(L, list, (int)found + 1);
    }
    kinTrimList(L, list, index->found.count);
    return 1;
}

static KinCastFilter checkFilter(const KinCall *call, int index) {
    lua_State *L = call->L;
    KinCastFilter filter = {0, UINT32_MAX};
    if (lua_isnoneornil(L, index)) return filter;
    kinCheckTable(call, index, "options");
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        int64_t mask;
        if (strcmp(name, "ignore") == 0) {
            filter.ignore = kinCheckId(call, -1, "option ignore");
        } else if (strcmp(name, "mask") != 0) {
            kinRaise(call, "unknown option %s (the options are ignore, mask)", kinDescribe(L, -2));
        } else if (kinToInteger(L, -1, &mask) && mask >= 0 && mask <= UINT32_MAX) {
            filter.mask = (uint64_t)mask;
        } else {
            kinRaiseBadValue(call, -1, "option mask", "an integer from 0 to 0xFFFFFFFF");
        }
    }
    return filter;
}

static int indexCast(lua_State *L) {
    KinCall call = {.L = L, .name = "index:cast"};
    KinBox box;
    int next;
    const Handle *handle = enterMethod(&call, &box, &next);
    int dimensions = handle->space.dimensions;
    double motion[3] = {0};
    if (dimensions == 2) {
        motion[KIN_X] = kinCheckFinite(&call, next++, "dx");
        motion[KIN_Y] = kinMirror(kinCheckFinite(&call, next++, "dy"), KIN_Y, 2);
    } else {
        kinCheckVector(&call, next++, 3, "motion", motion);
    }
    KinCastFilter filter = checkFilter(&call, next);
    KinBox swept = kinBoxSwept(box, motion, dimensions);
    if (!kinBoxIsFinite(&swept, dimensions))
        kinRaise(&call, "the box would overflow: its path leads past the largest number");

    KinCastHit hit;
    if (!kinCast(currentIndex(&call, handle), &box, motion, filter, &hit)) kinRaiseOutOfMemory(&call);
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
    KinCastFilter filter = checkFilter(&call, next);
    bool fits;
    if (!kinFits(currentIndex(&call, handle), &box, filter, &fits)) kinRaiseOutOfMemory(&call);
    lua_pushboolean(L, fits);
    return 1;
}

static const luaL_Reg indexMethods[] = {{"query", indexQuery}, {"cast", indexCast}, {"fits", indexFits}, {NULL, NULL}};

// Handles are kept, so that a broadphase can ask for one on every call and make no garbage.
static int getIndex(lua_State *L, const char *name, int dimensions) {
    KinCall call = kinWorldMethod(L, name);
    KinStore *tag = kinCheckRegistered(&call, kinCheckDefinition(&call, 2, KIN_WANT_TAG, "tagDef"));
    KinSpaceChoice choice = kinCheckSpaceChoice(&call, 3, dimensions);
    Handle wanted = {kinCheckSpace(&call, &choice), tag};
    const void *key = currentIndex(&call, &wanted);

    kinPushUserValue(L, 1);
    int anchors = lua_gettop(L);
    kinRawGetPointer(L, anchors, key);
    if (!kinTestObject(L, -1, &indexType)) {
        *(Handle *)kinNewWorldObject(&call, sizeof wanted, &indexType, indexMethods, NULL) = wanted;
        lua_pushvalue(L, -1);
        kinRawSetPointer(L, anchors, key);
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
