#include "lua/fields.h"

#include <string.h>

#include "lua/store.h"
#include "lua/view.h"

static const char axisNames[3][2] = {"x", "y", "z"};

void kinOpenFields(lua_State *L) {
    for (int axis = 0; axis < 3; axis++) {
        lua_pushstring(L, axisNames[axis]);
        kinRawSetPointer(L, LUA_REGISTRYINDEX, axisNames[axis]);
    }
}

bool kinToCell(lua_State *L, int index, const KinField *field, KinCell *cell) {
    int type = lua_type(L, index);
    cell->bits = 0;
    switch (field->type) {
    case KIN_NUMBER:
        // Adding zero turns a negative zero into zero: on LuaJIT, -0 is one, and on Lua 5.4 it is not.
        cell->number = lua_tonumber(L, index) + 0;
        return type == LUA_TNUMBER && kinFieldAccepts(field, *cell);
    case KIN_INTEGER: return kinToInteger(L, index, &cell->integer) && kinFieldAccepts(field, *cell);
    case KIN_BOOLEAN: cell->bits = (uint64_t)lua_toboolean(L, index); return type == LUA_TBOOLEAN;
    case KIN_ENTITY: return type == LUA_TNIL || kinToId(L, index, &cell->bits);
    case KIN_STRING: return type == LUA_TNIL || type == LUA_TSTRING;
    case KIN_AXIS:
        if (type != LUA_TSTRING || kinRawLength(L, index) != 1) return false;
        cell->integer = lua_tostring(L, index)[0] - 'x';
        return kinFieldAccepts(field, *cell);
    default: return true;
    }
}

uint32_t kinNewReference(const KinCall *call, int index) {
    lua_State *L = call->L;
    if (lua_isnil(L, index)) return 0;
    uint32_t reference = kinReferenceCreate(&call->world->heap);
    if (!reference) kinRaiseOutOfMemory(call);
    lua_pushvalue(L, index);
    kinPushUserValue(L, call->anchor);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (int)reference);
    lua_pop(L, 1);
    return reference;
}

KinCell kinCheckField(const KinCall *call, const KinSchema *schema, uint32_t field, int index) {
    lua_State *L = call->L;
    const KinField *described = &schema->fields[field];
    KinCell cell;
    if (!kinToCell(L, index, described, &cell)) {
        const char *got = kinDescribe(L, index);
        kinRaise(call, "%s.%s must be %s, got %s", schema->name, described->name, kinFieldExpects(described), got);
    }
    if (kinIsReference(described->type)) cell.bits = kinNewReference(call, index);
    return cell;
}

uint32_t kinCheckFieldName(const KinCall *call, const KinSchema *schema, int index) {
    lua_State *L = call->L;
    size_t length = 0;
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
    int field = strlen(name) == length ? kinSchemaFind(schema, name) : -1;
    if (field >= 0) return (uint32_t)field;

    const char *got = kinDescribe(L, index);
    lua_pushstring(L, schema->fieldCount ? "its fields are " : "it has none");
    for (uint32_t other = 0; other < schema->fieldCount; other++) {
        lua_pushfstring(L, other ? ", %s" : "%s", schema->fields[other].name);
        lua_concat(L, 2);
    }
    kinRaise(call, "%s has no field %s (%s)", schema->name, got, lua_tostring(L, -1));
}

// A view may be of another world, so its values go through the stack like any others.
static bool copyView(const KinCall *call, const KinSchema *schema, int index, KinCell *fields) {
    if (!kinPushViewFields(call, index, schema)) return false;
    int first = lua_gettop(call->L) - (int)schema->fieldCount + 1;
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        fields[field] = kinCheckField(call, schema, field, first + (int)field);
    }
    lua_settop(call->L, first - 1);
    return true;
}

void kinCheckComponent(const KinCall *call, const KinStore *store, int index, KinCell *fields) {
    lua_State *L = call->L;
    const KinSchema *schema = store->schema;
    if (!lua_istable(L, index)) {
        if (copyView(call, schema, index, fields)) return;
        const char *got = kinDescribe(L, index);
        kinRaise(call, "the values of %s must be a table, got %s", schema->name, got);
    }

    bool given[KIN_MAX_FIELDS];
    memset(given, 0, schema->fieldCount * sizeof given[0]);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        uint32_t field = kinCheckFieldName(call, schema, -2);
        fields[field] = kinCheckField(call, schema, field, -1);
        given[field] = true;
    }
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        const KinField *described = &schema->fields[field];
        if (given[field]) continue;
        if (described->required) {
            kinRaise(call, "%s.%s is missing: it must be %s, got nil", schema->name, described->name,
                     kinFieldExpects(described));
        }
        fields[field] = kinDefaultsOf(store)[field];
    }
}

void kinCheckNotMoving(const KinCall *call, const KinStore *store, KinId id) {
    const KinSurroundings *moving = call->world->moving;
    if (!moving || id != moving->body) return;
    const KinKinematics *system = moving->system;
    if (store == system->space.position.store || store == system->velocity.store || store == system->space.shape ||
        store == system->grounded) {
        kinRaise(call, "a %s cannot write the %s of the body that is being moved (entity %s)",
                 call->world->isInFilter ? "filter" : "broadphase", store->schema->name,
                 kinDescribeNumber(call->L, (double)id));
    }
}

void kinWriteFields(const KinCall *call, KinStore *store, KinId id, uint32_t first, uint32_t count,
                    const KinCell *values) {
    KinProblem problem;
    kinCheckNotMoving(call, store, id);
    if (!kinEntityWrite(store, id, first, count, values, &problem)) kinRaiseProblem(call, &problem);
}

void kinPushField(const KinCall *call, KinType type, KinCell cell) {
    lua_State *L = call->L;
    if (type == KIN_NUMBER) {
        lua_pushnumber(L, cell.number);
    } else if (type == KIN_BOOLEAN) {
        lua_pushboolean(L, cell.bits != 0);
    } else if (type == KIN_AXIS) {
        kinRawGetPointer(L, LUA_REGISTRYINDEX, axisNames[cell.bits]);
    } else if (type != KIN_INTEGER && cell.bits == 0) {
        lua_pushnil(L);
    } else if (kinIsReference(type)) {
        kinPushUserValue(L, call->anchor);
        lua_rawgeti(L, -1, (int)cell.bits);
        lua_remove(L, -2);
    } else {
        kinPushInteger(L, cell.integer);
    }
}
