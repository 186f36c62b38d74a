#include "lua/direct.h"

#include "lua/fields.h"
#include "lua/store.h"

static const char wrapperKey = 0;

// These run in the middle of a trace, so they must not touch the Lua state. They take on only the plain case. For
// anything else they change nothing and return false, and the usual method has its say.
// They return an int, because LuaJIT crashes when a trace grows too long at the very call of one that returns a bool.

static const KinCell *fieldsOf(const KinStore *store, double id) {
    int64_t whole;
    return kinWholeNumber(id, &whole) && whole > 0 ? kinStoreGet(store, (KinId)whole) : NULL;
}

// How many fields there are, or 0 unless all are of type number.
static uint32_t countNumbers(const KinStore *store) {
    for (uint32_t field = 0; field < store->schema->fieldCount; field++) {
        if (store->schema->fields[field].type != KIN_NUMBER) return 0;
    }
    return store->schema->fieldCount;
}

static int readFields(const KinStore *store, double id, double *values) {
    const KinCell *fields = fieldsOf(store, id);
    if (!fields || kinOwnerOf(store)->collected) return false;
    for (uint32_t field = 0; field < store->schema->fieldCount; field++) values[field] = fields[field].number;
    return true;
}

// The world is in a step, or a slope has to fit its shape: see kinCheckWrite.
static bool needsFurtherChecks(const KinStore *store) {
    return kinOwnerOf(store)->step || kinIsSlopeOrShape(store);
}

static int writeFields(KinStore *store, double id, uint32_t count, const double *values) {
    if (!fieldsOf(store, id) || kinOwnerOf(store)->collected || needsFurtherChecks(store)) return false;
    KinCell cells[KIN_MAX_FIELDS];
    for (uint32_t field = 0; field < count; field++) {
        cells[field].number = values[field] + 0; // never a negative zero
        if (!kinFieldAccepts(&store->schema->fields[field], cells[field])) return false;
    }
    kinStoreWrite(store, (KinId)id, 0, count, cells);
    return true;
}

static const struct {
    uint32_t (*countNumbers)(const KinStore *store);
    int (*read)(const KinStore *store, double id, double *values);
    int (*write)(KinStore *store, double id, uint32_t count, const double *values);
} directFunctions = {countNumbers, readFields, writeFields};

int kinLuaUseDirectFields(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    kinRawSetPointer(L, LUA_REGISTRYINDEX, &wrapperKey);
    lua_pushlightuserdata(L, (void *)&directFunctions);
    return 1;
}

void kinOfferDirectFields(lua_State *L, int store) {
    int top = lua_gettop(L), methods = top + 1;
    luaL_getmetafield(L, store, "__index");
    kinRawGetPointer(L, LUA_REGISTRYINDEX, &wrapperKey);
    lua_pushvalue(L, store);
    // Should it fail, the usual methods still serve.
    if (!lua_isnil(L, -2) && lua_pcall(L, 1, 2, 0) == 0 && !lua_isnil(L, -1)) {
        lua_setfield(L, methods, "write");
        lua_setfield(L, methods, "read");
    }
    lua_settop(L, top);
}
