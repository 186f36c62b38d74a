#include "lua/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/decimal.h"

static const char libraryFolderKey = 0, typeNameKey = 0, messageHandlerKey = 0;

int kinLuaSetLibraryFolder(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    lua_settop(L, 1);
    kinRawSetPointer(L, LUA_REGISTRYINDEX, &libraryFolderKey);
    return 0;
}

static void pushCallersLine(lua_State *L) {
    kinRawGetPointer(L, LUA_REGISTRYINDEX, &libraryFolderKey);
    size_t length = 0;
    const char *folder = lua_tolstring(L, -1, &length);
    lua_Debug frame;
    int level = 1;
    while (lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame) &&
           (frame.what[0] == 'C' || (folder && strncmp(frame.source, folder, length) == 0))) {
        level++;
    }
    lua_pop(L, 1);
    luaL_where(L, level);
}

_Noreturn void kinRaise(const KinCall *call, const char *format, ...) {
    lua_State *L = call->L;
    luaL_checkstack(L, 8, NULL);
    pushCallersLine(L);
    lua_pushfstring(L, "%s: ", call->name);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 3);
    lua_error(L);
    abort();
}

_Noreturn void kinRaiseOutOfMemory(const KinCall *call) {
    kinRaise(call, "not enough memory");
}

_Noreturn void kinRaiseBadValue(const KinCall *call, int index, const char *what, const char *expected) {
    kinRaise(call, "%s must be %s, got %s", what, expected, kinDescribe(call->L, index));
}

const char *kinDescribeNumber(lua_State *L, double number) {
    if (number != number) return lua_pushfstring(L, "NaN");
    char text[48];
    (void)snprintf(text, sizeof text, "%.16g", number);
    kinUseDecimalPoint(text);
    return lua_pushfstring(L, "%s", text);
}

const char *kinDescribe(lua_State *L, int index) {
    luaL_checkstack(L, 4, NULL);
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER && (kinIsFloat(L, index) || lua_tonumber(L, index) != lua_tonumber(L, index))) {
        return kinDescribeNumber(L, lua_tonumber(L, index));
    }
    if (type == LUA_TNUMBER) {
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    }
    if (type == LUA_TSTRING) return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    if (type == LUA_TBOOLEAN) return lua_pushfstring(L, lua_toboolean(L, index) ? "true" : "false");
    if (type == LUA_TNIL || type == LUA_TNONE) return lua_pushfstring(L, "nil");
    if (type == LUA_TUSERDATA && lua_getmetatable(L, index)) {
        kinRawGetPointer(L, -1, &typeNameKey);
        lua_remove(L, -2);
        if (lua_isstring(L, -1)) return lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    return lua_pushfstring(L, "a %s", lua_typename(L, type));
}

#define PCALL lua_upvalueindex(1)
#define XPCALL lua_upvalueindex(2)

static bool isCaughtByPcall(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "f", &frame); level++) {
        bool isPcall = lua_rawequal(L, -1, PCALL), isXpcall = lua_rawequal(L, -1, XPCALL);
        lua_pop(L, 1);
        if (isPcall || isXpcall) return isPcall;
    }
    return false;
}

// A message has a traceback already when protected calls are nested.
static int addTraceback(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING || strstr(lua_tostring(L, 1), "\nstack traceback:") || isCaughtByPcall(L))
        return 1;
    luaL_traceback(L, L, "", 1);
    lua_concat(L, 2);
    return 1;
}

void kinOpenProtectedCalls(lua_State *L) {
    kinPushGlobals(L);
    lua_pushliteral(L, "pcall");
    lua_rawget(L, -2);
    lua_pushliteral(L, "xpcall");
    lua_rawget(L, -3);
    lua_pushcclosure(L, addTraceback, 2);
    kinRawSetPointer(L, LUA_REGISTRYINDEX, &messageHandlerKey);
    lua_pop(L, 1);
}

int kinPushMessageHandler(lua_State *L) {
    kinRawGetPointer(L, LUA_REGISTRYINDEX, &messageHandlerKey);
    return lua_gettop(L);
}

void kinNewMetatable(lua_State *L, const KinLuaType *type, const luaL_Reg *methods) {
    lua_createtable(L, 0, 8);
    int metatable = lua_gettop(L);
    if (methods) {
        lua_newtable(L);
        luaL_setfuncs(L, methods, 0);
        lua_setfield(L, metatable, "__index");
    }
    lua_pushboolean(L, true);
    kinRawSetPointer(L, metatable, type);
    lua_pushstring(L, type->expected);
    kinRawSetPointer(L, metatable, &typeNameKey);
    lua_pushstring(L, type->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, metatable, "__name");
    lua_setfield(L, metatable, "__metatable");
}

bool kinFindMetatable(lua_State *L, const KinLuaType *type) {
    kinRawGetPointer(L, LUA_REGISTRYINDEX, type);
    if (!lua_isnil(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

void kinKeepMetatable(lua_State *L, const KinLuaType *type) {
    lua_pushvalue(L, -1);
    kinRawSetPointer(L, LUA_REGISTRYINDEX, type);
}

void kinPushMetatable(lua_State *L, const KinLuaType *type, const luaL_Reg *methods, lua_CFunction collect) {
    if (kinFindMetatable(L, type)) return;
    kinNewMetatable(L, type, methods);
    if (collect) {
        lua_pushcfunction(L, collect);
        lua_setfield(L, -2, "__gc");
    }
    kinKeepMetatable(L, type);
}

void *kinNewObject(lua_State *L, size_t size, const KinLuaType *type, const luaL_Reg *methods, lua_CFunction collect) {
    void *object = memset(kinNewUserdata(L, size), 0, size);
    kinPushMetatable(L, type, methods, collect);
    lua_setmetatable(L, -2);
    return object;
}

void *kinFindSingleton(lua_State *L, const void *key) {
    kinRawGetPointer(L, LUA_REGISTRYINDEX, key);
    void *singleton = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return singleton;
}

void *kinKeepSingleton(lua_State *L, const void *key) {
    if (kinFindSingleton(L, key)) lua_pop(L, 1);
    else kinRawSetPointer(L, LUA_REGISTRYINDEX, key);
    return kinFindSingleton(L, key);
}

void *kinTestObject(lua_State *L, int index, const KinLuaType *type) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
    kinRawGetPointer(L, -1, type);
    bool marked = lua_toboolean(L, -1);
    lua_pop(L, 2);
    return marked ? lua_touserdata(L, index) : NULL;
}

void *kinCheckObject(const KinCall *call, int index, const KinLuaType *type, const char *what) {
    void *object = kinTestObject(call->L, index, type);
    if (!object) kinRaiseBadValue(call, index, what, type->expected);
    return object;
}

void *kinCheckSelf(const KinCall *call, const KinLuaType *type) {
    void *object = kinTestObject(call->L, 1, type);
    if (!object)
        kinRaise(call, "self must be %s (call it with a colon), got %s", type->expected, kinDescribe(call->L, 1));
    return object;
}
