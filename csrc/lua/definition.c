#include "lua/definition.h"

#include <string.h>

#include "lua/tables.h"

#include "lua/fields.h"

enum { MAX_NAME_LENGTH = 255 };

static const KinLuaType definitionType = {"kinematics.Definition", "a definition"};

// The names point into strings that the user value keeps alive.
typedef struct Custom {
    KinLuaDefinition definition;
    KinSchema schema;
    KinField fields[];
} Custom;

const KinSchema *kinTestDefinition(lua_State *L, int index) {
    const KinLuaDefinition *definition = kinTestObject(L, index, &definitionType);
    return definition ? definition->schema : NULL;
}

const KinSchema *kinCheckDefinition(const KinCall *call, int index, KinWanted wanted, const char *what) {
    static const char *const expected[] = {"a component definition", "a tag definition",
                                           "a component or tag definition"};
    const KinSchema *schema = kinTestDefinition(call->L, index);
    if (!schema) kinRaiseBadValue(call, index, what, expected[wanted]);
    if (wanted != KIN_WANT_EITHER && schema->isTag != (wanted == KIN_WANT_TAG)) {
        kinRaise(call, "%s must be %s, got the %s \"%s\"", what, expected[wanted], kinKindOf(schema), schema->name);
    }
    return schema;
}

static int definitionIndex(lua_State *L) {
    const KinLuaDefinition *definition = lua_touserdata(L, 1);
    if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "name") != 0) return 0;
    lua_pushstring(L, definition->schema->name);
    return 1;
}

static int definitionToString(lua_State *L) {
    const KinLuaDefinition *definition = lua_touserdata(L, 1);
    lua_pushfstring(L, "%s \"%s\"", kinKindOf(definition->schema), definition->schema->name);
    return 1;
}

// Pushes the definition, and then its user value.
static void *newDefinition(lua_State *L, size_t size) {
    void *definition = kinNewObject(L, size, &definitionType, NULL, NULL);
    lua_getmetatable(L, -1);
    luaL_setfuncs(L, (const luaL_Reg[]){{"__index", definitionIndex}, {"__tostring", definitionToString}, {NULL, NULL}},
                  0);
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    kinSetUserValue(L, -3);
    return definition;
}

void kinPushBuiltIn(lua_State *L, const KinSchema *schema) {
    KinLuaDefinition *definition = newDefinition(L, sizeof *definition);
    definition->schema = schema;
    lua_pop(L, 1);
}

static const char *checkName(const KinCall *call, int index, const char *what) {
    size_t length = 0;
    const char *name = lua_type(call->L, index) == LUA_TSTRING ? lua_tolstring(call->L, index, &length) : "";
    if (length == 0 || length > MAX_NAME_LENGTH || strlen(name) != length) {
        kinRaiseBadValue(call, index, what, "a string of 1 to 255 bytes, none of them zero");
    }
    return name;
}

// Raises unless the table's keys are whole numbers from 1 to `last`.
static void checkList(const KinCall *call, int index, size_t last, const char *expected) {
    lua_State *L = call->L;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        int64_t key;
        if (kinToInteger(L, -2, &key) && key >= 1 && (uint64_t)key <= last) continue;
        kinRaise(call, "%s, but it has the key %s", expected, kinDescribe(L, -2));
    }
}

static KinType checkType(const KinCall *call, int index, const char *field) {
    static const char *const names[] = {"number", "integer", "boolean", "entity", "string", "any"};
    lua_State *L = call->L;
    if (lua_isnil(L, index)) return KIN_NUMBER;
    for (KinType type = KIN_NUMBER; lua_type(L, index) == LUA_TSTRING && type <= KIN_ANY; type++) {
        if (strcmp(lua_tostring(L, index), names[type]) == 0) return type;
    }
    kinRaiseBadValue(call, index, lua_pushfstring(L, "the type of field %s", field),
                     "\"number\", \"integer\", \"boolean\", \"entity\", \"string\" or \"any\"");
}

// Reads the entry on top of the stack, and pops it.
static void addField(const KinCall *call, Custom *custom, int names) {
    lua_State *L = call->L;
    int entry = lua_gettop(L), name = entry + 1, type = entry + 2, fallback = entry + 3;
    if (lua_istable(L, entry)) {
        kinMakePlainList(call, entry, 3, "a field");
        checkList(call, entry, 3, "a field must be a name or { name, type, default }");
        for (int part = 1; part <= 3; part++) lua_rawgeti(L, entry, part);
    } else {
        lua_pushvalue(L, entry);
        lua_settop(L, fallback);
    }

    uint32_t number = custom->schema.fieldCount;
    KinField *field = &custom->fields[number];
    field->name = checkName(call, name, "a field's name");
    if (kinSchemaFind(&custom->schema, field->name) >= 0) kinRaise(call, "the field %s is given twice", field->name);
    field->type = checkType(call, type, field->name);
    field->required = lua_isnil(L, fallback) && !kinTypeTakesNil(field->type);
    if (!lua_isnil(L, fallback) && !kinToCell(L, fallback, field, &field->fallback)) {
        kinRaiseBadValue(call, fallback, lua_pushfstring(L, "the default of field %s", field->name),
                         kinFieldExpects(field));
    }
    if (kinIsReference(field->type)) lua_rawseti(L, names, -(int)number - 1);
    lua_settop(L, name);
    lua_rawseti(L, names, (int)number + 1);
    lua_pop(L, 1);
    custom->schema.fieldCount++;
}

// Leaves the user value on the stack, above the definition.
static Custom *newCustom(const KinCall *call, size_t fieldCount, bool isTag) {
    lua_State *L = call->L;
    const char *name = checkName(call, 1, "name");
    Custom *custom = newDefinition(L, sizeof *custom + fieldCount * sizeof(KinField));
    custom->schema = (KinSchema){.name = name, .fields = custom->fields, .isTag = isTag};
    custom->definition.schema = &custom->schema;
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 0);
    return custom;
}

int kinLuaDefineComponent(lua_State *L) {
    KinCall call = {.L = L, .name = "defineComponent"};
    checkName(&call, 1, "name");
    kinCheckTable(&call, 2, "fields");
    kinMakePlainList(&call, 2, KIN_MAX_FIELDS, "fields");
    size_t count = kinRawLength(L, 2);
    checkList(&call, 2, count, "fields must be a list, as in { \"x\", { \"hp\", \"integer\", 3 } }");
    if (count > KIN_MAX_FIELDS)
        kinRaise(&call, "a component has at most %d fields, got %d", KIN_MAX_FIELDS, (int)count);

    Custom *custom = newCustom(&call, count, false);
    int names = lua_gettop(L);
    for (size_t field = 1; field <= count; field++) {
        lua_rawgeti(L, 2, (int)field);
        addField(&call, custom, names);
    }
    lua_pop(L, 1);
    return 1;
}

int kinLuaDescribe(lua_State *L) {
    const KinSchema *schema = kinTestDefinition(L, 1);
    if (!schema) return 0;
    lua_pushstring(L, kinKindOf(schema));
    lua_createtable(L, (int)schema->fieldCount, 0);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        lua_pushstring(L, schema->fields[field].name);
        lua_rawseti(L, -2, (int)field + 1);
    }
    return 2;
}

int kinLuaDefineTag(lua_State *L) {
    newCustom(&(KinCall){.L = L, .name = "defineTag"}, 0, true);
    lua_pop(L, 1);
    return 1;
}
