#include "lua/host/preload.h"

#include "lua/module.h"

// Its upvalue is the file.
static int loadFile(lua_State *L) {
    const KinEmbeddedFile *file = lua_touserdata(L, lua_upvalueindex(1));
    if (luaL_loadbuffer(L, (const char *)file->text, file->size, file->chunkName) != 0) return lua_error(L);
    lua_pushstring(L, file->module);
    lua_call(L, 1, 1);
    return 1;
}

void kinPreload(lua_State *L, const KinEmbeddedFile *files) {
    luaL_checkstack(L, 4, NULL);
    kinPushPreloadTable(L);
    lua_pushcfunction(L, luaopen_kinematics_core);
    lua_setfield(L, -2, "kinematics.core");
    for (const KinEmbeddedFile *file = files; file->module; file++) {
        lua_pushlightuserdata(L, (void *)file);
        lua_pushcclosure(L, loadFile, 1);
        lua_setfield(L, -2, file->module);
    }
    lua_pop(L, 1);
}
