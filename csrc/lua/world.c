#include "lua/world.h"

#include "lua/entity_cache.h"
#include "lua/fields.h"
#include "lua/grid.h"
#include "lua/index.h"
#include "lua/mesh.h"
#include "lua/prefab.h"
#include "lua/query.h"
#include "lua/state.h"
#include "lua/store.h"
#include "lua/tables.h"

const KinLuaType kinWorldType = {"kinematics.World", "a world"};

KinCall kinWorldMethod(lua_State *L, const char *name) {
    KinCall call = {.L = L, .name = name};
    kinEnterWorld(&call, kinCheckSelf(&call, &kinWorldType), 1);
    return call;
}

void *kinNewWorldObject(const KinCall *call, size_t size, const KinLuaType *type, const luaL_Reg *methods,
                        lua_CFunction collect) {
    void *object = kinNewObject(call->L, size, type, methods, collect);
    kinPushUserValue(call->L, call->anchor);
    kinSetUserValue(call->L, -2);
    return object;
}

void kinCheckUnlocked(const KinCall *call, const char *action) {
    if (!call->world->moving) return;
    if (call->world->isInFilter)
        kinRaise(call, "a filter cannot %s the world: do that once the move has returned its hits", action);
    kinRaise(call, "a broadphase cannot %s the world that is being stepped", action);
}

void kinDropUnusedValues(const KinCall *call) {
    KinHeap *heap = &call->world->heap;
    if (heap->references.firstDoubtful) {
        kinPushUserValue(call->L, call->anchor);
        for (uint32_t reference; (reference = kinReferenceCollect(heap)) != 0;) {
            lua_pushnil(call->L);
            lua_rawseti(call->L, -2, (int)reference);
        }
        lua_pop(call->L, 1);
    }
}

void kinFinishChange(const KinCall *call) {
    kinDropUnusedValues(call);
    kinAccountsSettle(call->L, &call->world->heap.memory);
}

_Noreturn void kinRaiseNotRegistered(const KinCall *call, const KinSchema *schema) {
    bool hasNamesake = kinWorldFindStore(&call->world->core, schema->name) != NULL;
    kinRaise(call, "the %s \"%s\" is not registered in this world%s", kinKindOf(schema), schema->name,
             hasNamesake ? ", though another definition with that name is" : "");
}

static int registerStore(lua_State *L, const char *name, KinWanted wanted) {
    KinCall call = kinWorldMethod(L, name);
    kinCheckDefinition(&call, 2, wanted, "def");
    kinCheckUnlocked(&call, "register anything in");
    kinNewStore(&call, 2);
    kinFinishChange(&call);
    return 1;
}

static int worldRegisterComponent(lua_State *L) {
    return registerStore(L, "world:registerComponent", KIN_WANT_COMPONENT);
}

static int worldRegisterTag(lua_State *L) {
    return registerStore(L, "world:registerTag", KIN_WANT_TAG);
}

static int getStore(lua_State *L, const char *name, KinWanted wanted) {
    KinCall call = kinWorldMethod(L, name);
    kinPushStore(&call, kinCheckRegistered(&call, kinCheckDefinition(&call, 2, wanted, "def")));
    return 1;
}

static int worldGetStore(lua_State *L) {
    return getStore(L, "world:getStore", KIN_WANT_COMPONENT);
}

static int worldGetTag(lua_State *L) {
    return getStore(L, "world:getTag", KIN_WANT_TAG);
}

static int worldHasStore(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:hasStore");
    const KinSchema *schema = kinCheckDefinition(&call, 2, KIN_WANT_EITHER, "def");
    lua_pushboolean(L, kinWorldStoreOf(&call.world->core, schema) != NULL);
    return 1;
}

// Pushes the id of a new entity with these parts.
static int spawn(const KinCall *call, const KinComponent *parts, uint32_t count) {
    KinProblem problem;
    KinId id = kinEntitySpawn(&call->world->core, parts, count, &problem);
    if (!id) kinRaiseProblem(call, &problem);
    kinPushInteger(call->L, id);
    kinFinishChange(call);
    return 1;
}

static int worldCreateEntity(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:createEntity");
    kinCheckUnlocked(&call, "add an entity to");
    return spawn(&call, NULL, 0);
}

static int worldIsAlive(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:isAlive");
    lua_pushboolean(L, kinEntityIsAlive(&call.world->core, kinCheckId(&call, 2, "id")));
    return 1;
}

static int worldDestroyEntity(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:destroyEntity");
    KinId id = kinCheckId(&call, 2, "id");
    kinCheckUnlocked(&call, "remove an entity from");
    lua_pushboolean(L, kinEntityDestroy(&call.world->core, id));
    kinEvictEntity(&call, id);
    kinFinishChange(&call);
    return 1;
}

static void checkPart(const KinCall *call) {
    lua_State *L = call->L;
    KinLuaWorld *world = call->world;
    int value = lua_gettop(L);
    const char *what = "each key (as in { [def] = values, [tag] = true })";
    KinStore *store = kinCheckRegistered(call, kinCheckDefinition(call, value - 1, KIN_WANT_EITHER, what));
    const KinSchema *schema = store->schema;
    if (schema->isTag && !lua_isboolean(L, value)) {
        kinRaiseBadValue(call, value, lua_pushfstring(L, "the value for tag %s", schema->name), "true or false");
    }
    if (schema->isTag && !lua_toboolean(L, value)) return;

    if (!KIN_RESERVE(&world->heap.memory, world->pending, world->pending.count + schema->fieldCount + 1) ||
        !KIN_RESERVE(&world->heap.memory, world->parts, world->parts.count + 1)) {
        kinRaiseOutOfMemory(call);
    }
    if (!schema->isTag) kinCheckComponent(call, store, value, world->pending.items + world->pending.count);
    world->pending.count += schema->fieldCount;
    world->parts.items[world->parts.count++].store = store;
}

// Reads the parts of a spawn into the world's `parts`. If they are not known to be plain, it gives up at the first
// metatable and returns false.
static bool checkParts(const KinCall *call, int parts, bool arePlain) {
    lua_State *L = call->L;
    KinLuaWorld *world = call->world;
    if (!arePlain && kinHasMetatable(L, parts)) return false;
    world->pending.count = world->parts.count = 0;
    for (lua_pushnil(L); lua_next(L, parts); lua_pop(L, 1)) {
        if (!arePlain && kinHasMetatable(L, -1)) return false;
        checkPart(call);
    }
    for (uint32_t part = 0, start = 0; part < world->parts.count; part++) {
        world->parts.items[part].fields = world->pending.items + start;
        start += world->parts.items[part].store->schema->fieldCount;
    }
    return true;
}

// The parts that it inherits are found by asking for each definition that the world has.
void kinMakePlainParts(const KinCall *call, int parts) {
    lua_State *L = call->L;
    const KinWorld *world = &call->world->core;
    kinPushPairs(call, parts);
    kinCheckNotCollected(call, call->world);
    int copy = lua_gettop(L), anchors = copy + 1;
    kinPushUserValue(L, call->anchor);
    // A metamethod may register more stores, and must not keep this loop going.
    for (uint32_t number = 0, count = world->stores.count; number < count; number++) {
        if (world->stores.items[number]->schema->isInternal) continue;
        kinRawGetPointer(L, anchors, world->stores.items[number]->schema);
        kinInherit(L, copy, parts);
        kinCheckNotCollected(call, call->world);
    }
    for (lua_pushnil(L); lua_next(L, copy); lua_rawset(L, copy)) {
        const KinSchema *schema = kinTestDefinition(L, -2);
        if (schema) kinMakePlainValues(call, lua_gettop(L), schema);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_settop(L, copy);
    lua_replace(L, parts);
    kinCheckNotCollected(call, call->world);
}

void kinCheckParts(const KinCall *call, int parts) {
    if (checkParts(call, parts, false)) return;
    kinMakePlainParts(call, parts);
    checkParts(call, parts, true);
}

static int worldSpawn(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:spawn");
    KinLuaWorld *world = call.world;
    kinCheckTable(&call, 2, "parts");
    kinCheckUnlocked(&call, "add an entity to");
    kinCheckParts(&call, 2);
    return spawn(&call, world->parts.items, world->parts.count);
}

void kinReleaseIfCollected(KinLuaWorld *world) {
    if (!world->collected || world->moving) return;
    KinMemory *memory = &world->heap.memory;
    kinWorldRelease(&world->core);
    kinWorkspaceFree(&world->workspace, memory);
    KIN_FREE_LIST(memory, world->parts);
    KIN_FREE_LIST(memory, world->pending);
    KIN_FREE_LIST(memory, world->cachedIds);
    kinHeapClose(&world->heap);
}

static int worldCollect(lua_State *L) {
    KinLuaWorld *world = lua_touserdata(L, 1);
    world->collected = true;
    kinReleaseIfCollected(world);
    return 0;
}

static const luaL_Reg worldMethods[] = {
    {"registerComponent", worldRegisterComponent},
    {"registerTag", worldRegisterTag},
    {"getStore", worldGetStore},
    {"getTag", worldGetTag},
    {"hasStore", worldHasStore},
    {"createEntity", worldCreateEntity},
    {"isAlive", worldIsAlive},
    {"destroyEntity", worldDestroyEntity},
    {"spawn", worldSpawn},
    {"newPrefab", kinLuaWorldNewPrefab},
    {"spawnMesh", kinLuaWorldSpawnMesh},
    {"getMesh", kinLuaWorldGetMesh},
    {"spawnGrid", kinLuaWorldSpawnGrid},
    {"getGrid", kinLuaWorldGetGrid},
    {"query", kinLuaWorldQuery},
    {"getIndex", kinLuaWorldGetIndex},
    {"getIndex3", kinLuaWorldGetIndex3},
    {"snapshot", kinLuaWorldSnapshot},
    {"restore", kinLuaWorldRestore},
    {"hash", kinLuaWorldHash},
    {"serialize", kinLuaWorldSerialize},
    {"deserialize", kinLuaWorldDeserialize},
    {NULL, NULL},
};

int kinLuaNewWorld(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) {
        kinRaise(&(KinCall){.L = L, .name = "newWorld"}, "there are no options, got %s", kinDescribe(L, 1));
    }
    KinMemory memory = kinAccountsOpen(L);
    KinLuaWorld *world = kinNewObject(L, sizeof *world, &kinWorldType, worldMethods, worldCollect);
    world->heap.memory = memory;
    kinWorldInit(&world->core, &world->heap);

    lua_newtable(L);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, 0);
    kinSetUserValue(L, -2);
    return 1;
}
