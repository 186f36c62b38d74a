#include "lua/direct.h"

#include "lua/fields.h"
#include "lua/store.h"

// Every value travels as an argument or a result. LuaJIT may move a load of shared memory past a later call that
// overwrites it, but it never reorders or merges the calls themselves.
//
// These functions run in the middle of a trace, so they must not touch the Lua state. When they decline, they have
// changed nothing, and the caller repeats the call through the C API, which has all the errors.

enum { MAX_DIRECT_FIELDS = 4 };

static const KinCell *fieldsOf(const KinStore *store, double id) {
    int64_t whole;
    if (kinOwnerOf(store)->collected || !kinWholeNumber(id, &whole) || whole <= 0) return NULL;
    return kinStoreGet(store, (KinId)whole);
}

// Returns how many fields the component has, or 0 unless they are few and all of type number.
static int countFields(const KinStore *store) {
    const KinSchema *schema = store->schema;
    if (schema->fieldCount > MAX_DIRECT_FIELDS) return 0;
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (schema->fields[field].type != KIN_NUMBER) return 0;
    }
    return (int)schema->fieldCount;
}

// Declines with NaN, which no field can hold.
static double readField(const KinStore *store, double id, int field) {
    const KinCell *fields = fieldsOf(store, id);
    return fields ? fields[field].number : NAN;
}

// Writes the first `count` values. It returns an int, because LuaJIT crashes when a trace grows too long at the very
// call of a function that returns a bool.
static int writeFields(KinStore *store, double id, int count, double first, double second, double third,
                       double fourth) {
    if (count > countFields(store) || !fieldsOf(store, id) || kinOwnerOf(store)->moving) return false;
    const KinCell cells[MAX_DIRECT_FIELDS] = {
        {.number = first}, {.number = second}, {.number = third}, {.number = fourth}};
    KinProblem problem;
    return kinEntityWrite(store, (KinId)id, 0, (uint32_t)count, cells, &problem);
}

static const struct {
    int (*count)(const KinStore *store);
    double (*read)(const KinStore *store, double id, int field);
    int (*write)(KinStore *store, double id, int count, double first, double second, double third, double fourth);
} directFunctions = {countFields, readField, writeFields};

int kinLuaDirectFields(lua_State *L) {
    lua_pushnil(L); // The metatable that LuaJIT's stores share is for no store in particular.
    kinPushStoreMetatable(L, lua_gettop(L));
    lua_pushlightuserdata(L, (void *)&directFunctions);
    return 2;
}
