// One call from Lua: its arguments, and the errors that name it.
//
// Two rules keep scripts from crashing the process, and hold throughout the binding:
//
// - An error jumps out of C. So memory belongs to a userdata before anything can raise, and a call checks and
//   reserves everything before it changes anything.
// - Making a Lua object can run a finalizer, which can do anything that a script can. So objects are made first, and
//   no pointer to a row is kept across making one. Reading a table raw, or writing to it, runs no finalizer.
#pragma once

#include "base/compiler.h"
#include "ecs/schema.h"
#include "lua/compat.h"

typedef struct KinLuaWorld KinLuaWorld;

typedef struct KinCall {
    lua_State *L;
    const char *name; // as the script knows the function
    KinLuaWorld *world;
    int anchor; // the stack index of the world, or of any object that belongs to it
} KinCall;

// Formats as lua_pushfstring does, and points at the nearest line outside this library.
_Noreturn void kinRaise(const KinCall *call, const char *format, ...);
_Noreturn void kinRaiseOutOfMemory(const KinCall *call);

static inline _Noreturn void kinRaiseProblem(const KinCall *call, const KinProblem *problem) {
    kinRaise(call, "%s", problem->text);
}

// "<what> must be <expected>, got <the value>".
_Noreturn void kinRaiseBadValue(const KinCall *call, int index, const char *what, const char *expected);

// These push a string for a message, and return it. They run no metamethod.
const char *kinDescribe(lua_State *L, int index);
const char *kinDescribeNumber(lua_State *L, double number);

// core.setLibraryFolder(source): Lua functions whose source begins so are not to blame for errors.
int kinLuaSetLibraryFolder(lua_State *L);

// Pushes the message handler for a lua_pcall whose caller tidies up and then raises the error again, and returns its
// index. Raising again loses the frames inside the call, so a message gains their traceback, unless the script catches
// it with `pcall`, which asks for none.
int kinPushMessageHandler(lua_State *L);

// Makes that handler, so that pushing it allocates nothing.
void kinOpenProtectedCalls(lua_State *L);

// The name and the identity of a kind of userdata.
typedef struct KinLuaType {
    const char *name, *expected;
} KinLuaType;

// Pushes a metatable that marks this type, with `methods` as its index unless they are NULL. Scripts cannot get at it,
// so its metamethods may trust their first argument.
void kinNewMetatable(lua_State *L, const KinLuaType *type, const luaL_Reg *methods);

// Pushes the metatable that the state keeps for this type. Returns false, and pushes nothing, if there is none yet.
bool kinFindMetatable(lua_State *L, const KinLuaType *type);

// Keeps the metatable that is on top of the stack for this type, and leaves it there.
void kinKeepMetatable(lua_State *L, const KinLuaType *type);

// Pushes the metatable that is kept for this type, and makes it first if need be. `collect` may be NULL.
void kinPushMetatable(lua_State *L, const KinLuaType *type, const luaL_Reg *methods, lua_CFunction collect);

// Pushes a zeroed userdata of such a type.
void *kinNewObject(lua_State *L, size_t size, const KinLuaType *type, const luaL_Reg *methods, lua_CFunction collect);

// A userdata that the state has one of, and keeps at this key for as long as it lasts. NULL until there is one.
void *kinFindSingleton(lua_State *L, const void *key);

// Pops a new userdata, and returns the one at this key. That is another if a finalizer made its own meanwhile, which
// must not be replaced: there are pointers to it.
void *kinKeepSingleton(lua_State *L, const void *key);

void *kinTestObject(lua_State *L, int index, const KinLuaType *type);
void *kinCheckObject(const KinCall *call, int index, const KinLuaType *type, const char *what);
void *kinCheckSelf(const KinCall *call, const KinLuaType *type);

// The few methods that games call for every entity check `self` by comparing one address. That is quickest when each
// object has methods of its own, which know the object's address. But LuaJIT would compile a trace for each of those,
// so there all objects of a type share a metatable, and the methods know the address of that.
enum { KIN_SELF_UPVALUES = 2 };

// Pushes the first upvalues of such a method: the address, and the value that keeps it from being reused.
static inline void kinPushSelfUpvalues(lua_State *L, int object, int metatable) {
    lua_pushvalue(L, KIN_SHARES_METHODS ? metatable : object);
    lua_pushlightuserdata(L, (void *)lua_topointer(L, -1));
    lua_insert(L, -2);
}

// For such a method. Returns NULL when `self` needs the full check, and may leave a value on the stack.
KIN_INLINE void *kinTestSelfQuickly(lua_State *L) {
    void *known = lua_touserdata(L, lua_upvalueindex(1));
    if (!KIN_SHARES_METHODS) return lua_touserdata(L, 1) == known ? known : NULL;
    return lua_getmetatable(L, 1) && lua_topointer(L, -1) == known ? lua_touserdata(L, 1) : NULL;
}

// Pushes an id, or with the index of a stage's handles, what that table has for it. The table may run a script.
static inline void kinPushEntity(lua_State *L, KinId id, int handles) {
    if (handles) kinGetAtId(L, handles, id);
    else kinPushInteger(L, id);
}

static inline bool kinToId(lua_State *L, int index, KinId *id) {
    int64_t integer;
    if (!kinToInteger(L, index, &integer) || integer <= 0 || (KinId)integer > KIN_MAX_ID) return false;
    *id = (KinId)integer;
    return true;
}

static inline KinId kinCheckId(const KinCall *call, int index, const char *what) {
    KinId id;
    if (!kinToId(call->L, index, &id)) kinRaiseBadValue(call, index, what, "an entity id");
    return id;
}

static inline double kinCheckFinite(const KinCall *call, int index, const char *what) {
    double number = lua_tonumber(call->L, index);
    if (lua_type(call->L, index) != LUA_TNUMBER || !kinIsFinite(number))
        kinRaiseBadValue(call, index, what, "a finite number");
    return number;
}

static inline double kinCheckSize(const KinCall *call, int index, const char *what) {
    double number = lua_tonumber(call->L, index);
    if (lua_type(call->L, index) != LUA_TNUMBER || !(number >= 0 && number <= DBL_MAX)) {
        kinRaiseBadValue(call, index, what, "a finite number that is not negative");
    }
    return number;
}

static inline void kinCheckTable(const KinCall *call, int index, const char *what) {
    if (!lua_istable(call->L, index)) kinRaiseBadValue(call, index, what, "a table");
}
