#include "lua/grid_options.h"

#include "lua/fields.h"
#include "lua/tables.h"

static const char *const placeNames[] = {"x", "y", "z"}, *const sizeNames[] = {"w", "h", "d"};

// Leaves a plain table at `index`, and raises unless all its keys are among the names, which end with NULL.
static void checkNames(const KinCall *call, int index, const char *const *names, const char *what) {
    lua_State *L = call->L;
    kinCheckTable(call, index, what);
    kinMakePlainOptions(call, index, names);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *const *name = names;
        while (*name && (lua_type(L, -2) != LUA_TSTRING || strcmp(lua_tostring(L, -2), *name) != 0)) name++;
        if (*name) continue;
        const char *got = kinDescribe(L, -2);
        lua_pushstring(L, names[0]);
        for (name = names + 1; *name; name++) {
            lua_pushfstring(L, ", %s", *name);
            lua_concat(L, 2);
        }
        kinRaise(call, "%s cannot have %s (the names are %s)", what, got, lua_tostring(L, -1));
    }
}

// A table that is being read, and how errors begin the names of its values.
typedef struct Source {
    const KinCall *call;
    int table;
    const char *prefix;
} Source;

// Pushes the value, and returns whether there is one.
static bool pushValue(const Source *source, const char *name) {
    lua_pushstring(source->call->L, name);
    return kinRawGet(source->call->L, source->table) != LUA_TNIL;
}

static _Noreturn void raiseBadValue(const Source *source, const char *name, const char *expected) {
    lua_State *L = source->call->L;
    int value = lua_gettop(L);
    kinRaiseBadValue(source->call, value, lua_pushfstring(L, "%s%s", source->prefix, name), expected);
}

// Reads the value for a field, or returns its fallback if the field is not required.
static KinCell readValue(const Source *source, KinField field) {
    KinCell cell = field.fallback;
    if ((pushValue(source, field.name) || field.required) && !kinToCell(source->call->L, -1, &field, &cell)) {
        raiseBadValue(source, field.name, kinFieldExpects(&field));
    }
    lua_pop(source->call->L, 1);
    return cell;
}

static bool has(const Source *source, const char *name) {
    bool isThere = pushValue(source, name);
    lua_pop(source->call->L, 1);
    return isThere;
}

static double readNumber(const Source *source, const char *name, double fallback) {
    return readValue(source, (KinField){.name = name, .fallback.number = fallback}).number;
}

static bool readFlag(const Source *source, const char *name, bool fallback) {
    return readValue(source, (KinField){.name = name, .type = KIN_BOOLEAN, .fallback.bits = fallback}).bits;
}

// Reads a table with the fields of a component, and returns whether there was one.
static bool readComponent(const Source *source, const char *name, const KinSchema *schema, KinCell *cells) {
    lua_State *L = source->call->L;
    int top = lua_gettop(L);
    bool isThere = pushValue(source, name);
    if (isThere) {
        const char *names[KIN_MAX_FIELDS + 1] = {NULL}, *what = lua_pushfstring(L, "%s%s", source->prefix, name);
        for (uint32_t field = 0; field < schema->fieldCount; field++) names[field] = schema->fields[field].name;
        checkNames(source->call, top + 1, names, what);
        Source values = {source->call, top + 1, lua_pushfstring(L, "%s.", what)};
        for (uint32_t at = 0; at < schema->fieldCount; at++) cells[at] = readValue(&values, schema->fields[at]);
    }
    lua_settop(L, top);
    return isThere;
}

static const KinSchema *slopeSchemaFor(int dimensions) {
    return &kinBuiltIns[kinBuiltInFor(dimensions, KIN_SLOPE)];
}

// The kind's table is on top of the stack.
static void readKind(const KinCall *call, int number, KinGridOptions *options) {
    const char *names[] = {"solid", "oneWay", "slope", "surface", "category", "x", "y", "w", "h", "z", "d", NULL};
    enum { FLAT_NAMES = 9 };
    lua_State *L = call->L;
    int table = lua_gettop(L), dimensions = options->dimensions;
    if (dimensions == 2) names[FLAT_NAMES] = NULL;
    checkNames(call, table, names, lua_pushfstring(L, "kinds[%d]", number));
    Source source = {call, table, lua_pushfstring(L, "kinds[%d].", number)};

    KinCellKind *kind = &options->kinds[number];
    kind->isSolid = readFlag(&source, "solid", true);
    kind->isOneWay = readFlag(&source, "oneWay", false);
    kind->hasSlope = readComponent(&source, "slope", slopeSchemaFor(dimensions), kind->slope + (dimensions == 2));
    kind->hasSurface = readComponent(&source, "surface", &kinBuiltIns[KIN_SURFACE], kind->surface);
    kind->hasCategory = has(&source, "category");
    if (kind->hasCategory) kind->category = (uint32_t)readValue(&source, kinBuiltIns[KIN_FILTER].fields[0]).bits;
    for (int axis = 0; axis < dimensions && axis < 3; axis++) {
        kind->offset[axis] = readNumber(&source, placeNames[axis], 0);
        kind->size[axis] = readNumber(&source, sizeNames[axis], options->cellSize[axis] - kind->offset[axis]);
    }
    lua_settop(L, table);
}

static void readKinds(const Source *source, KinGridOptions *options) {
    const KinCall *call = source->call;
    lua_State *L = call->L;
    for (int number = 1; number < KIN_CELL_KINDS; number++) options->kinds[number] = kinWholeCell(options->cellSize);
    if (!pushValue(source, "kinds")) return;
    int given = lua_gettop(L);
    kinCheckTable(call, given, "kinds");
    // Reading a kind can run a script, which must not be able to change the table that is being walked.
    kinPushPairs(call, given);
    int kinds = lua_gettop(L);
    for (int number = 1; number < KIN_CELL_KINDS && kinHasMetatable(L, given); number++) {
        lua_pushinteger(L, number);
        kinInherit(L, kinds, given);
    }
    for (lua_pushnil(L); lua_next(L, kinds); lua_pop(L, 1)) {
        int64_t number;
        if (!kinToInteger(L, -2, &number) || number < 1 || number >= KIN_CELL_KINDS) {
            kinRaiseBadValue(call, lua_gettop(L) - 1, "each key of kinds", "a kind from 1 to 255");
        }
        readKind(call, (int)number, options);
    }
}

static void readCellSize(const Source *source, KinGridOptions *options) {
    lua_State *L = source->call->L;
    pushValue(source, "cellSize");
    Source sides = {source->call, lua_gettop(L), "cellSize."};
    bool hasSides = lua_istable(L, sides.table);
    const char *names[] = {"w", "h", options->dimensions == 3 ? "d" : NULL, NULL};
    if (hasSides) checkNames(source->call, sides.table, names, "cellSize");
    options->cellSize[KIN_Z] = 1;
    for (int axis = 0; axis < options->dimensions && axis < 3; axis++) {
        KinField field = {.name = hasSides ? sizeNames[axis] : "cellSize", .required = true};
        options->cellSize[axis] = readValue(hasSides ? &sides : source, field).number;
    }
    lua_pop(L, 1);
}

static uint32_t readSide(const Source *source, const char *name) {
    lua_State *L = source->call->L;
    int64_t side;
    if (!pushValue(source, name) || !kinToInteger(L, -1, &side) || side < 1 || side > KIN_MAX_GRID_SIDE) {
        raiseBadValue(source, name, "a whole number of cells from 1 to 1048576");
    }
    lua_pop(L, 1);
    return (uint32_t)side;
}

const KinGridOptions *kinCheckGridOptions(const KinCall *call, int index) {
    static const char *const names[] = {"x", "y", "z", "w", "h", "d", "cellSize", "kinds", NULL};
    lua_State *L = call->L;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    KinGridOptions *options = kinNewBareUserdata(L, sizeof *options);
    int top = lua_gettop(L);
    checkNames(call, index, names, "options");
    Source source = {call, index, ""};
    options->dimensions = has(&source, "z") || has(&source, "d") ? 3 : 2;
    for (int axis = 0; axis < 3; axis++) {
        options->corner[axis] = readNumber(&source, placeNames[axis], 0);
        options->size[axis] = axis < options->dimensions ? readSide(&source, sizeNames[axis]) : 1;
    }
    readCellSize(&source, options);
    readKinds(&source, options);
    lua_settop(L, top);
    return options;
}

static void setValue(const KinCall *call, const char *name, KinType type, KinCell cell) {
    kinPushField(call, type, cell);
    lua_setfield(call->L, -2, name);
}

static void setComponent(const KinCall *call, const char *name, const KinSchema *schema, const KinCell *cells) {
    lua_newtable(call->L);
    for (uint32_t at = 0; at < schema->fieldCount; at++) {
        setValue(call, schema->fields[at].name, schema->fields[at].type, cells[at]);
    }
    lua_setfield(call->L, -2, name);
}

void kinPushCellKind(const KinCall *call, const KinCellKind *kind, int dimensions) {
    lua_newtable(call->L);
    setValue(call, "solid", KIN_BOOLEAN, (KinCell){kind->isSolid});
    setValue(call, "oneWay", KIN_BOOLEAN, (KinCell){kind->isOneWay});
    if (kind->hasSlope) setComponent(call, "slope", slopeSchemaFor(dimensions), kind->slope + (dimensions == 2));
    if (kind->hasSurface) setComponent(call, "surface", &kinBuiltIns[KIN_SURFACE], kind->surface);
    if (kind->hasCategory) setValue(call, "category", KIN_INTEGER, (KinCell){kind->category});
    for (int axis = 0; axis < dimensions && axis < 3; axis++) {
        setValue(call, placeNames[axis], KIN_NUMBER, (KinCell){.number = kind->offset[axis]});
        setValue(call, sizeNames[axis], KIN_NUMBER, (KinCell){.number = kind->size[axis]});
    }
}
