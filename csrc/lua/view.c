#include "lua/view.h"

#include "lua/fields.h"
#include "lua/store.h"

static const KinLuaType viewType = {"kinematics.View", "a view"};

typedef struct View {
    KinStore *store; // kept alive by the metatable, which has it at 1
    KinId id;
    KinLife life;
} View;

// The upvalues of every metamethod.
#define STORE lua_upvalueindex(1)
#define NAMES lua_upvalueindex(2)

void kinPushView(const KinCall *call, const KinStore *store, KinId id) {
    lua_State *L = call->L;
    View made = {(KinStore *)store, id, kinEntityLife(store->world, id)};
    *(View *)kinNewBareUserdata(L, sizeof made) = made;
    kinPushUserValue(L, call->anchor);
    kinRawGetPointer(L, -1, kinDefaultsOf(store));
    lua_setmetatable(L, -3);
    lua_pop(L, 1);
}

static const KinCell *fieldsOf(const View *view) {
    const KinCell *fields = kinStoreGet(view->store, view->id);
    return fields && kinEntityHasLife(view->store->world, view->id, view->life) ? fields : NULL;
}

static const KinCell *checkFields(const KinCall *call, const View *view, const char *field) {
    const KinCell *fields = fieldsOf(view);
    if (fields) return fields;
    kinCheckNotCollected(call, kinOwnerOf(view->store));
    kinRaise(call, "cannot use %s.%s: the view is stale, since that component of entity %s is gone",
             view->store->schema->name, field, kinDescribeNumber(call->L, (double)view->id));
}

static KinCall enterView(lua_State *L, const View *view) {
    return (KinCall){L, "view", kinOwnerOf(view->store), STORE};
}

// The names are interned, so a look-up in the definition's table is quicker than comparing text.
static uint32_t checkKey(const KinCall *call, const View *view) {
    lua_State *L = call->L;
    if (lua_type(L, 2) == LUA_TSTRING) {
        lua_pushvalue(L, 2);
        lua_rawget(L, NAMES);
        uint32_t number = (uint32_t)lua_tointeger(L, -1);
        if (number) return number - 1;
    }
    return kinCheckFieldName(call, view->store->schema, 2);
}

static int viewIndex(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    KinCall call = enterView(L, view);
    uint32_t number = checkKey(&call, view);
    const KinField *field = &view->store->schema->fields[number];
    kinPushField(&call, field->type, checkFields(&call, view, field->name)[number]);
    return 1;
}

static int viewNewIndex(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    KinCall call = enterView(L, view);
    KinStore *store = view->store;
    uint32_t field = checkKey(&call, view);
    checkFields(&call, view, store->schema->fields[field].name);
    KinCell value = kinCheckField(&call, store->schema, field, 3);
    kinWriteFields(&call, store, view->id, field, 1, &value);
    if (store->table.references) kinFinishChange(&call);
    return 0;
}

static int viewToString(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    const KinSchema *schema = view->store->schema;
    const KinCell *fields = fieldsOf(view);
    if (!fields) {
        lua_pushfstring(L, "%s (gone)", schema->name);
        return 1;
    }
    KinCall call = enterView(L, view);
    lua_settop(L, 1);
    kinPushFields(&call, view->store, fields);
    lua_pushfstring(L, "%s {", schema->name);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        lua_pushfstring(L, "%s %s = ", field ? "," : "", schema->fields[field].name);
        kinDescribe(L, 2 + (int)field);
        lua_concat(L, 3);
    }
    lua_pushliteral(L, " }");
    lua_concat(L, 2);
    return 1;
}

// Its third upvalue is the view. Like `next`, it leaves out the fields that are nil.
static int nextField(lua_State *L) {
    const View *view = lua_touserdata(L, lua_upvalueindex(3));
    const KinSchema *schema = view->store->schema;
    KinCall call = enterView(L, view);
    for (uint32_t field = lua_isnoneornil(L, 2) ? 0 : checkKey(&call, view) + 1; field < schema->fieldCount; field++) {
        lua_rawgeti(L, NAMES, (int)field + 1);
        kinPushField(&call, schema->fields[field].type, checkFields(&call, view, schema->fields[field].name)[field]);
        if (!lua_isnil(L, -1)) return 2;
        lua_pop(L, 2);
    }
    return 0;
}

static int viewPairs(lua_State *L) {
    lua_pushvalue(L, STORE);
    lua_pushvalue(L, NAMES);
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, nextField, 3);
    return 1;
}

void kinNewViewMetatable(lua_State *L, int store, int names) {
    static const luaL_Reg metamethods[] = {
        {"__index", viewIndex}, {"__newindex", viewNewIndex}, {"__tostring", viewToString}, {"__pairs", viewPairs},
        {NULL, NULL},
    };
    kinNewMetatable(L, &viewType, NULL);
    lua_pushvalue(L, store);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, store);
    lua_pushvalue(L, names);
    luaL_setfuncs(L, metamethods, 2);
}

bool kinPushViewFields(const KinCall *call, int index, const KinSchema *schema) {
    lua_State *L = call->L;
    const View *view = kinTestObject(L, index, &viewType);
    if (!view || view->store->schema != schema) return false;
    const KinCell *fields = checkFields(call, view, "*");
    lua_getmetatable(L, index);
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
    int store = lua_gettop(L);
    kinPushFields(&(KinCall){L, call->name, kinOwnerOf(view->store), store}, view->store, fields);
    lua_remove(L, store);
    return true;
}
