// The private module kinematics.core. The public one, lua/kinematics/init.lua, is built on it.
#include "lua/module.h"

#include "include/kinematics.h"
#include "lua/controller_run.h"
#include "lua/direct.h"
#include "lua/entity_cache.h"
#include "lua/fields.h"
#include "lua/files.h"
#include "lua/grid.h"
#include "lua/mesh.h"
#include "lua/pin.h"
#include "lua/scene_run.h"
#include "lua/solver.h"
#include "lua/stock_definitions.h"
#include "lua/store.h"
#include "lua/system.h"
#include "lua/thing.h"

// core.memoryOf(world): the bytes that it holds outside Lua's heap, and how often it has allocated.
static int memoryOf(lua_State *L) {
    const KinMemory *memory = &kinWorldMethod(L, "memoryOf").world->heap.memory;
    kinPushInteger(L, memory->bytes);
    kinPushInteger(L, memory->allocations);
    return 2;
}

// core.allowCoasting(world, allowed): lets specs compare coasting with the full rules.
static int allowCoasting(lua_State *L) {
    kinWorldMethod(L, "allowCoasting").world->workspace.forbidsCoasting = !lua_toboolean(L, 2);
    return 0;
}

// core.storesOf(world): three lists, in order of registration, of its stores, their names and their fields' names.
static int storesOf(lua_State *L) {
    KinCall call = kinWorldMethod(L, "storesOf");
    enum { STORES = 2, NAMES, FIELDS };
    lua_settop(L, 1);
    for (int list = STORES; list <= FIELDS; list++) lua_newtable(L);
    for (uint32_t number = 0, listed = 0; number < call.world->core.stores.count; number++) {
        const KinStore *store = call.world->core.stores.items[number];
        if (store->schema->isInternal) continue;
        listed++;
        kinPushStore(&call, store);
        lua_pushstring(L, store->schema->name);
        lua_newtable(L);
        for (uint32_t field = 0; field < store->schema->fieldCount; field++) {
            lua_pushstring(L, store->schema->fields[field].name);
            lua_rawseti(L, -2, (int)field + 1);
        }
        for (int list = FIELDS; list >= STORES; list--) lua_rawseti(L, list, (int)listed);
    }
    return 3;
}

static const luaL_Reg functions[] = {
    {"defineComponent", kinLuaDefineComponent},
    {"defineTag", kinLuaDefineTag},
    {"describe", kinLuaDescribe},
    {"newWorld", kinLuaNewWorld},
    {"newMesh", kinLuaNewMesh},
    {"aabbVsAabb", kinLuaAabbVsAabb},
    {"aabb3VsAabb3", kinLuaAabb3VsAabb3},
    {"aabbVsAabbSwept", kinLuaAabbVsAabbSwept},
    {"aabb3VsAabb3Swept", kinLuaAabb3VsAabb3Swept},
    {"newKinematicsRun", kinLuaNewKinematicsRun},
    {"newThingMove", kinLuaNewThingMove},
    {"newThingRead", kinLuaNewThingRead},
    {"newTriggerRun", kinLuaNewTriggerRun},
    {"newControllerRun", kinLuaNewControllerRun},
    {"newRoutesRun", kinLuaNewRoutesRun},
    {"newRulesRun", kinLuaNewRulesRun},
    {"setLibraryFolder", kinLuaSetLibraryFolder},
    {"directFields", kinLuaDirectFields},
    {"newSolver", kinLuaNewSolver},
    {"gridBoxes", kinLuaGridBoxes},
    {"gridDigest", kinLuaGridDigest},
    {"entityCacheOf", kinLuaEntityCacheOf},
    {"cacheEntity", kinLuaCacheEntity},
    {"memoryOf", memoryOf},
    {"allowCoasting", allowCoasting},
    {"storesOf", storesOf},
    {NULL, NULL},
};

int luaopen_kinematics_core(lua_State *L) {
    kinPinModule();
    kinOpenFields(L);
    kinOpenProtectedCalls(L);
    luaL_newlib(L, functions);
    lua_pushliteral(L, KINEMATICS_VERSION);
    lua_setfield(L, -2, "version");
    lua_newtable(L);
    for (KinBuiltIn key = KIN_CUSTOM + 1; key < KIN_BUILT_IN_COUNT; key++) {
        if (kinBuiltIns[key].isInternal) continue;
        kinPushBuiltIn(L, &kinBuiltIns[key]);
        lua_setfield(L, -2, kinBuiltIns[key].name);
    }
    kinAddStockDefinitions(L);
    lua_setfield(L, -2, "builtIn");
    kinPushFiles(L);
    lua_setfield(L, -2, "files");
    return 1;
}
