#include "lua/system.h"

#include <string.h>

void *kinFactoryBegin(lua_State *L, size_t size, KinFactory *factory) {
    *factory = (KinFactory){
        .call = {.L = L, .name = luaL_checkstring(L, KIN_FACTORY_NAME)},
        .dimensions = luaL_checkinteger(L, KIN_FACTORY_DIMENSIONS) == 3 ? 3 : 2,
    };
    luaL_checktype(L, KIN_FACTORY_SYSTEM, LUA_TTABLE);
    luaL_checktype(L, KIN_FACTORY_OPTIONS, LUA_TTABLE);
    void *settings = memset(kinNewBareUserdata(L, size), 0, size);
    lua_pushvalue(L, KIN_FACTORY_SYSTEM);
    lua_getfield(L, KIN_FACTORY_SYSTEM, "name");
    lua_pushfstring(L, "%s.run", luaL_checkstring(L, -1));
    lua_remove(L, -2);
    lua_newtable(L);
    factory->kept = lua_gettop(L);
    return settings;
}

void kinFactoryPush(const KinFactory *factory, const char *name) {
    lua_State *L = factory->call.L;
    lua_getfield(L, KIN_FACTORY_OPTIONS, name);
    lua_pushvalue(L, -1);
    lua_setfield(L, factory->kept, name);
}

const KinSchema *kinFactoryDefinition(const KinFactory *factory, const char *name, KinWanted wanted) {
    lua_State *L = factory->call.L;
    const char *what = lua_pushfstring(L, "option %s", name);
    kinFactoryPush(factory, name);
    const KinSchema *schema = lua_isnil(L, -1) ? NULL : kinCheckDefinition(&factory->call, -1, wanted, what);
    lua_pop(L, 2);
    return schema;
}

double kinFactoryNumber(const KinFactory *factory, const char *name, double fallback) {
    lua_State *L = factory->call.L;
    lua_getfield(L, KIN_FACTORY_OPTIONS, name);
    double number = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : fallback;
    lua_pop(L, 1);
    return number;
}

bool kinFactoryFlag(const KinFactory *factory, const char *name) {
    lua_getfield(factory->call.L, KIN_FACTORY_OPTIONS, name);
    bool flag = lua_toboolean(factory->call.L, -1);
    lua_pop(factory->call.L, 1);
    return flag;
}

KinSpaceChoice kinFactorySpace(const KinFactory *factory) {
    kinFactoryPush(factory, "positionDef");
    KinSpaceChoice choice = kinCheckSpaceChoice(&factory->call, -1, factory->dimensions);
    lua_pop(factory->call.L, 1);
    return choice;
}

const void *kinSettingsOfRun(lua_State *L, int index) {
    lua_getupvalue(L, index, 1);
    const void *settings = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return settings;
}

void kinRaiseVelocityOverflow(const KinCall *call, KinId id, const char *cause) {
    kinRaise(call, "the velocity of entity %s would not be a finite number: %s is too large",
             kinDescribeNumber(call->L, (double)id), cause);
}

KinCall kinRunBegin(lua_State *L, double *dt) {
    KinCall call = {.L = L, .name = lua_tostring(L, KIN_RUN_NAME)};
    if (lua_rawequal(L, 1, KIN_RUN_SYSTEM)) lua_remove(L, 1);
    lua_settop(L, KIN_RUN_CTX);
    kinCheckTable(&call, KIN_RUN_CTX, "ctx");
    lua_getfield(L, KIN_RUN_CTX, "world");
    KinLuaWorld *world = kinCheckObject(&call, KIN_RUN_WORLD, &kinWorldType, "ctx.world");
    if (dt) {
        lua_getfield(L, KIN_RUN_CTX, "dt");
        *dt = kinCheckSize(&call, -1, "ctx.dt");
        lua_pop(L, 1);
    }
    kinEnterWorld(&call, world, KIN_RUN_WORLD);
    kinCheckUnlocked(&call, "run a system on");
    return call;
}
