#include "lua/box_table.h"

#include "lua/call.h"

static const char namesKey = 0;

void kinPushBoxNames(lua_State *L) {
    static const char *const names[KIN_BOX_NAMES] = {"x", "y", "z", "center", "half"};
    for (int name = 0; name < KIN_BOX_NAMES; name++) lua_pushstring(L, names[name]);
}

// A userdata whose user value keeps the strings alive.
static void pushLayoutNames(lua_State *L) {
    KinLayoutName *names = kinNewUserdata(L, KIN_BOX_NAMES * sizeof *names);
    lua_createtable(L, KIN_BOX_NAMES, 0);
    int strings = lua_gettop(L);
    kinPushBoxNames(L);
    for (int name = KIN_BOX_NAMES - 1; name >= 0; name--) {
        names[name] = (KinLayoutName){lua_topointer(L, -1), 0};
        lua_rawseti(L, strings, name + 1);
    }
    kinSetUserValue(L, strings - 1);
}

void kinOpenBoxTables(lua_State *L) {
    if (kinBoxTableNames(L) || !kinLayoutIsKnown(L)) return;
    pushLayoutNames(L);
    kinKeepSingleton(L, &namesKey);
}

KinLayoutName *kinBoxTableNames(lua_State *L) {
    return kinFindSingleton(L, &namesKey);
}
