// The differences between the C APIs of Lua 5.4, Lua 5.5 and LuaJIT. No other file asks which one it is built for.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

// The double with the same value, if there is one in the range of a 64-bit integer.
static inline bool kinWholeNumber(double number, int64_t *integer) {
    if (!(number >= -0x1p63 && number < 0x1p63)) return false;
    *integer = (int64_t)number;
    return (double)*integer == number;
}

#if LUA_VERSION_NUM >= 504

// An entity's id takes up to 53 bits, and positions must reach Lua as the doubles that they are.
#if LUA_MAXINTEGER < INT64_MAX || LUA_FLOAT_TYPE != LUA_FLOAT_DOUBLE
#error "kinematics needs a Lua with 64-bit integers and double floats: build Lua without LUA_32BITS"
#endif

// Whether all stores share one set of methods, and likewise all indexes. kinTestSelfQuickly in call.h depends on it.
#define KIN_SHARES_METHODS false

#define kinRawLength(L, index) ((size_t)lua_rawlen(L, index))
#define kinNewUserdata(L, size) lua_newuserdatauv(L, size, 1)
#define kinNewBareUserdata(L, size) lua_newuserdatauv(L, size, 0)
#define kinPushUserValue(L, index) ((void)lua_getiuservalue(L, index, 1))
#define kinSetUserValue(L, index) ((void)lua_setiuservalue(L, index, 1))
#define kinRawGetPointer(L, index, key) ((void)lua_rawgetp(L, index, key))
#define kinPushInteger(L, integer) lua_pushinteger(L, (lua_Integer)(integer))
#define kinIsFloat(L, index) (!lua_isinteger(L, index))
#define kinIsClosedFile(handle) (((luaL_Stream *)(handle))->closef == NULL)

#define kinPushGlobals(L) lua_pushglobaltable(L)
#define kinPushPreloadTable(L) ((void)luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE))

// These push the value and return its type. `table` must not be relative to the top for kinGetItem.
#define kinGetItem(L, table, key) lua_geti(L, table, key)
#define kinGetAtId(L, table, id) lua_geti(L, table, (lua_Integer)(id))
#define kinRawGet(L, table) lua_rawget(L, table)
#define kinRawGetItem(L, table, key) lua_rawgeti(L, table, key)

// Unlike Lua's own conversions, it takes no strings.
static inline bool kinToInteger(lua_State *L, int index, int64_t *integer) {
    if (!lua_isinteger(L, index)) {
        return lua_type(L, index) == LUA_TNUMBER && kinWholeNumber(lua_tonumber(L, index), integer);
    }
    *integer = lua_tointeger(L, index);
    return true;
}

#elif LUA_VERSION_NUM == 501

#define KIN_SHARES_METHODS true

#define kinRawLength(L, index) lua_objlen(L, index)
#define kinNewUserdata(L, size) lua_newuserdata(L, size)
#define kinNewBareUserdata(L, size) lua_newuserdata(L, size)
#define kinPushUserValue(L, index) lua_getfenv(L, index)
#define kinSetUserValue(L, index) ((void)lua_setfenv(L, index))
#define kinPushInteger(L, integer) lua_pushnumber(L, (lua_Number)(integer))
#define kinIsFloat(L, index) false
#define kinIsClosedFile(handle) (*(FILE **)(handle) == NULL)
#define kinGetAtId(L, table, id) (kinPushInteger(L, id), lua_gettable(L, table))
#define kinRawGet(L, table) (lua_rawget(L, table), lua_type(L, -1))
#define kinRawGetItem(L, table, key) (lua_rawgeti(L, table, key), lua_type(L, -1))

#define kinPushGlobals(L) lua_pushvalue(L, LUA_GLOBALSINDEX)
#define kinPushPreloadTable(L) ((void)luaL_findtable(L, LUA_REGISTRYINDEX, "_PRELOAD", 0))

static inline int kinGetItem(lua_State *L, int table, int key) {
    lua_pushinteger(L, key);
    lua_gettable(L, table);
    return lua_type(L, -1);
}

static inline void kinRawGetPointer(lua_State *L, int index, const void *key) {
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, index < 0 && index > LUA_REGISTRYINDEX ? index - 1 : index);
}

static inline bool kinToInteger(lua_State *L, int index, int64_t *integer) {
    return lua_type(L, index) == LUA_TNUMBER && kinWholeNumber(lua_tonumber(L, index), integer);
}

#ifndef LUA_GCISRUNNING
#error "these are the headers of Lua 5.1 or LuaJIT 2.0: kinematics needs Lua 5.4 or LuaJIT 2.1"
#endif

#else
#error "kinematics needs Lua 5.4 or LuaJIT 2.1"
#endif

// Has the collector do as much work as if Lua had allocated this many bytes. Before Lua 5.5 it counts in kibibytes.
static inline void kinCollectorStep(lua_State *L, size_t bytes) {
    if (bytes > INT32_MAX) bytes = INT32_MAX;
#if LUA_VERSION_NUM >= 505
    lua_gc(L, LUA_GCSTEP, bytes);
#else
    lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
#endif
}

// Pops the value. `index` must not be relative to the top.
static inline void kinRawSetPointer(lua_State *L, int index, const void *key) {
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}
