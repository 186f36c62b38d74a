#include "lua/view.h"

#include "lua/fields.h"
#include "lua/store.h"

static const KinLuaType viewType = {"kinematics.View", "a view"};

// Its user value is its world's anchors, which keep the store alive.
typedef struct View {
    KinStore *store;
    KinId id;
    KinLife life;
} View;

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

// `index` is where the view is.
static KinCall enterView(lua_State *L, const View *view, int index) {
    return (KinCall){L, "view", kinOwnerOf(view->store), index};
}

// Names are short, and mostly differ in their first byte, so this is quicker than calling strcmp.
static bool isNamed(const KinField *field, const char *key, size_t length) {
    for (size_t at = 0; at < length; at++) {
        if (field->name[at] != key[at] || key[at] == '\0') return false;
    }
    return field->name[length] == '\0';
}

static uint32_t checkKey(const KinCall *call, const View *view) {
    const KinSchema *schema = view->store->schema;
    size_t length = 0;
    const char *key = lua_type(call->L, 2) == LUA_TSTRING ? lua_tolstring(call->L, 2, &length) : "";
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (isNamed(&schema->fields[field], key, length)) return field;
    }
    return kinCheckFieldName(call, schema, 2);
}

static int viewIndex(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    KinCall call = enterView(L, view, 1);
    uint32_t number = checkKey(&call, view);
    const KinField *field = &view->store->schema->fields[number];
    kinPushField(&call, field->type, checkFields(&call, view, field->name)[number]);
    return 1;
}

static int viewNewIndex(lua_State *L) {
    const View *view = lua_touserdata(L, 1);
    KinCall call = enterView(L, view, 1);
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
    KinCall call = enterView(L, view, 1);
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

// Its upvalue is the view. Like `next`, it leaves out the fields that are nil.
static int nextField(lua_State *L) {
    const View *view = lua_touserdata(L, lua_upvalueindex(1));
    const KinSchema *schema = view->store->schema;
    KinCall call = enterView(L, view, lua_upvalueindex(1));
    for (uint32_t field = lua_isnoneornil(L, 2) ? 0 : checkKey(&call, view) + 1; field < schema->fieldCount; field++) {
        lua_pushstring(L, schema->fields[field].name);
        kinPushField(&call, schema->fields[field].type, checkFields(&call, view, schema->fields[field].name)[field]);
        if (!lua_isnil(L, -1)) return 2;
        lua_pop(L, 2);
    }
    return 0;
}

static int viewPairs(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, nextField, 1);
    return 1;
}

// All views share one metatable, so that LuaJIT can use one trace for those of every world.
static void pushViewMetatable(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", viewIndex}, {"__newindex", viewNewIndex}, {"__tostring", viewToString}, {"__pairs", viewPairs},
        {NULL, NULL},
    };
    if (kinFindMetatable(L, &viewType)) return;
    kinNewMetatable(L, &viewType, NULL);
    luaL_setfuncs(L, metamethods, 0);
    kinKeepMetatable(L, &viewType);
}

void kinPushView(const KinCall *call, const KinStore *store, KinId id) {
    lua_State *L = call->L;
    View made = {(KinStore *)store, id, kinEntityLife(store->world, id)};
    *(View *)kinNewUserdata(L, sizeof made) = made;
    kinPushUserValue(L, call->anchor);
    kinSetUserValue(L, -2);
    pushViewMetatable(L);
    lua_setmetatable(L, -2);
}

bool kinPushViewFields(const KinCall *call, int index, const KinSchema *schema) {
    lua_State *L = call->L;
    const View *view = kinTestObject(L, index, &viewType);
    if (!view || view->store->schema != schema) return false;
    const KinCell *fields = checkFields(call, view, "*");
    lua_pushvalue(L, index);
    int anchor = lua_gettop(L);
    kinPushFields(&(KinCall){L, call->name, kinOwnerOf(view->store), anchor}, view->store, fields);
    lua_remove(L, anchor);
    return true;
}
