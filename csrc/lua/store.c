#include "lua/store.h"

#include "lua/fields.h"
#include "lua/tables.h"
#include "lua/view.h"

const KinLuaType kinStoreType = {"kinematics.Store", "a component store"};
const KinLuaType kinTagType = {"kinematics.Tag", "a tag store"};

const KinCell *kinDefaultsOf(const KinStore *store) {
    return ((const KinLuaStore *)store)->defaults;
}

void kinPushStore(const KinCall *call, const KinStore *store) {
    kinPushUserValue(call->L, call->anchor);
    kinRawGetPointer(call->L, -1, store);
    lua_remove(call->L, -2);
}

static KinStore *enterMethod(KinCall *call, const KinLuaType *type) {
    KinStore *store = kinCheckSelf(call, type);
    kinEnterWorld(call, kinOwnerOf(store), 1);
    return store;
}

// Checks `self` and the id of `read` or `write`.
KIN_INLINE KinStore *enterFastMethod(KinCall *call, KinId *id) {
    lua_State *L = call->L;
    KinStore *store = kinToId(L, 2, id) ? kinTestSelfQuickly(L) : NULL;
    bool isPlain = store != NULL;
    if (!isPlain) store = kinCheckSelf(call, &kinStoreType);
    kinEnterWorld(call, kinOwnerOf(store), 1);
    if (!isPlain) *id = kinCheckId(call, 2, "id");
    return store;
}

static void checkAlive(const KinCall *call, const KinStore *store, KinId id) {
    if (kinEntityIsAlive(store->world, id)) return;
    kinRaise(call, "entity %s is not alive, so it cannot have %s", kinDescribeNumber(call->L, (double)id),
             store->schema->name);
}

static int put(const KinCall *call, KinStore *store) {
    KinId id = kinCheckId(call, 2, "id");
    if (!store->schema->isTag && kinHasMetatable(call->L, 3)) {
        kinMakePlainValues(call, 3, store->schema);
        kinCheckNotCollected(call, call->world);
    }
    KinCell fields[KIN_MAX_FIELDS];
    checkAlive(call, store, id);
    if (!store->schema->isTag) {
        kinCheckComponent(call, store, 3, fields);
        kinCheckNotMoving(call, store, id);
    }
    if (!kinStoreGet(store, id)) kinCheckUnlocked(call, "add a component or tag in");
    KinProblem problem;
    if (!kinEntitySet(store, id, fields, &problem)) kinRaiseProblem(call, &problem);
    kinFinishChange(call);
    return 0;
}

static int removeMember(const KinCall *call, KinStore *store) {
    KinId id = kinCheckId(call, 2, "id");
    if (kinStoreGet(store, id)) kinCheckUnlocked(call, "remove a component or tag from");
    lua_pushboolean(call->L, kinStoreDelete(store, id));
    kinFinishChange(call);
    return 1;
}

static int has(const KinCall *call, KinStore *store) {
    lua_pushboolean(call->L, kinStoreGet(store, kinCheckId(call, 2, "id")) != NULL);
    return 1;
}

static int count(const KinCall *call, KinStore *store) {
    kinPushInteger(call->L, store->members);
    return 1;
}

static int get(const KinCall *call, KinStore *store) {
    KinId id = kinCheckId(call, 2, "id");
    if (kinStoreGet(store, id)) kinPushView(call, store, id);
    else lua_pushnil(call->L);
    return 1;
}

// Its upvalues are the store and a cursor.
static int nextMember(lua_State *L) {
    KinStore *store = lua_touserdata(L, lua_upvalueindex(1));
    KinCall call = {.L = L, .name = store->schema->isTag ? "tag:each" : "store:each"};
    kinEnterWorld(&call, kinOwnerOf(store), lua_upvalueindex(1));
    KinId id = kinStoreNext(store, lua_touserdata(L, lua_upvalueindex(2)));
    if (!id) return 0;
    kinPushInteger(L, id);
    if (store->schema->isTag) return 1;
    kinPushView(&call, store, id);
    return 2;
}

static int each(const KinCall *call, KinStore *store) {
    lua_settop(call->L, 1);
    KinCursor *cursor = kinNewBareUserdata(call->L, sizeof *cursor);
    *cursor = kinStoreBegin(store);
    lua_pushcclosure(call->L, nextMember, 2);
    return 1;
}

// Stores and tags share their methods, under their own names.
#define METHOD(function, method, type, title) \
    static int function(lua_State *L) { \
        KinCall call = {.L = L, .name = (title)}; \
        return method(&call, enterMethod(&call, &(type))); \
    }

METHOD(storeSet, put, kinStoreType, "store:set")
METHOD(storeDelete, removeMember, kinStoreType, "store:delete")
METHOD(storeHas, has, kinStoreType, "store:has")
METHOD(storeCount, count, kinStoreType, "store:count")
METHOD(storeGet, get, kinStoreType, "store:get")
METHOD(storeEach, each, kinStoreType, "store:each")
METHOD(tagAdd, put, kinTagType, "tag:add")
METHOD(tagDelete, removeMember, kinTagType, "tag:delete")
METHOD(tagHas, has, kinTagType, "tag:has")
METHOD(tagCount, count, kinTagType, "tag:count")
METHOD(tagEach, each, kinTagType, "tag:each")

void kinPushFields(const KinCall *call, const KinStore *store, const KinCell *fields) {
    const KinSchema *schema = store->schema;
    luaL_checkstack(call->L, (int)schema->fieldCount + LUA_MINSTACK, NULL);
    for (uint32_t field = 0; field < schema->fieldCount; field++)
        kinPushField(call, schema->fields[field].type, fields[field]);
}

static int storeRead(lua_State *L) {
    KinCall call = {.L = L, .name = "store:read"};
    KinId id;
    const KinStore *store = enterFastMethod(&call, &id);
    const KinCell *fields = kinStoreGet(store, id);
    const KinSchema *schema = store->schema;
    if (!fields) {
        lua_pushnil(L);
        return 1;
    }
    if (KIN_UNLIKELY(schema->fieldCount > LUA_MINSTACK - 4)) {
        kinPushFields(&call, store, fields);
        return (int)schema->fieldCount;
    }
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (schema->fields[field].type == KIN_NUMBER) lua_pushnumber(L, fields[field].number);
        else kinPushField(&call, schema->fields[field].type, fields[field]);
    }
    return (int)schema->fieldCount;
}

static int storeWrite(lua_State *L) {
    KinCall call = {.L = L, .name = "store:write"};
    uint32_t given = (uint32_t)lua_gettop(L) - 2;
    KinId id;
    KinStore *store = enterFastMethod(&call, &id);
    const KinSchema *schema = store->schema;
    if (!kinStoreGet(store, id)) {
        checkAlive(&call, store, id);
        kinRaise(&call, "entity %s has no %s to write: use set to add one", kinDescribeNumber(L, (double)id),
                 schema->name);
    }
    if (given > schema->fieldCount) {
        kinRaise(&call, "%s has %d fields, got %d values", schema->name, (int)schema->fieldCount, (int)given);
    }
    KinCell values[KIN_MAX_FIELDS];
    for (uint32_t field = 0; field < given; field++)
        values[field] = kinCheckField(&call, schema, field, (int)field + 3);
    kinWriteFields(&call, store, id, 0, given, values);
    if (store->table.references) kinFinishChange(&call);
    return 0;
}

static const luaL_Reg storeMethods[] = {
    {"set", storeSet}, {"delete", storeDelete}, {"has", storeHas}, {"count", storeCount},
    {"get", storeGet}, {"each", storeEach},     {NULL, NULL},
};

static const luaL_Reg tagMethods[] = {
    {"add", tagAdd}, {"delete", tagDelete}, {"has", tagHas}, {"count", tagCount}, {"each", tagEach}, {NULL, NULL},
};

void kinPushStoreMetatable(lua_State *L, int store) {
    if (KIN_SHARES_METHODS && kinFindMetatable(L, &kinStoreType)) return;
    kinNewMetatable(L, &kinStoreType, storeMethods);
    lua_getfield(L, -1, "__index");
    kinPushSelfUpvalues(L, store, -2);
    luaL_setfuncs(L, (const luaL_Reg[]){{"read", storeRead}, {"write", storeWrite}, {NULL, NULL}}, KIN_SELF_UPVALUES);
    lua_pop(L, 1);
    if (KIN_SHARES_METHODS) kinKeepMetatable(L, &kinStoreType);
}

void kinNewStore(const KinCall *call, int definition) {
    lua_State *L = call->L;
    KinWorld *world = &call->world->core;
    const KinSchema *schema = kinTestDefinition(L, definition);
    KinLuaStore *store = kinNewUserdata(L, sizeof *store + schema->fieldCount * sizeof(KinCell));
    int self = lua_gettop(L), anchors = self + 1, names = self + 2;
    kinPushUserValue(L, call->anchor);
    lua_pushvalue(L, anchors);
    kinSetUserValue(L, self);
    kinPushUserValue(L, definition);
    if (schema->isTag) kinPushMetatable(L, &kinTagType, tagMethods, NULL);
    else kinPushStoreMetatable(L, self);
    lua_setmetatable(L, self);

    if (kinWorldFindStore(world, schema->name))
        kinRaise(call, "the name \"%s\" is already registered in this world", schema->name);
    lua_pushvalue(L, self);
    kinRawSetPointer(L, anchors, store);
    lua_pushvalue(L, definition);
    kinRawSetPointer(L, anchors, schema);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        store->defaults[field] = schema->fields[field].fallback;
        lua_rawgeti(L, names, -(int)field - 1);
        if (kinIsReference(schema->fields[field].type)) store->defaults[field].bits = kinNewReference(call, -1);
        lua_pop(L, 1);
    }
    if (!kinWorldAddStore(world, &store->core, schema)) kinRaiseOutOfMemory(call);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (kinIsReference(schema->fields[field].type)) kinReferenceRetain(world->heap, store->defaults[field].bits);
    }
    lua_settop(L, self);
}
