// Lets a C host read components in bulk, with no call into Lua for each value.
#include "include/kinematics.h"
#include "lua/world.h"

// A column as the world knows it.
typedef struct Source {
    const KinStore *store;
    int field; // -1 for none
} Source;

// Returns 0, or a kinematics_error.
static int findSource(const KinWorld *world, const kinematics_column *column, size_t capacity, Source *source) {
    if (!column->component || (column->field && !column->values && capacity > 0)) return KINEMATICS_BAD_COLUMNS;
    *source = (Source){kinWorldFindStore(world, column->component), -1};
    if (!source->store) return KINEMATICS_NO_SUCH_COMPONENT;
    if (!column->field) return 0;
    source->field = kinSchemaFind(source->store->schema, column->field);
    if (source->field < 0) return KINEMATICS_NO_SUCH_FIELD;
    KinType type = source->store->schema->fields[source->field].type;
    bool isNumeric = type == KIN_NUMBER || type == KIN_INTEGER || type == KIN_BOOLEAN || type == KIN_ENTITY;
    return isNumeric ? 0 : KINEMATICS_NOT_NUMERIC;
}

static bool isInAll(const Source *sources, size_t count, KinId id) {
    for (size_t column = 0; column < count; column++) {
        if (!kinStoreGet(sources[column].store, id)) return false;
    }
    return true;
}

static double valueOf(const Source *source, KinId id) {
    KinCell cell = kinStoreGet(source->store, id)[source->field];
    return source->store->schema->fields[source->field].type == KIN_NUMBER ? cell.number : (double)cell.integer;
}

ptrdiff_t kinematics_read(lua_State *L, int world, const kinematics_column *columns, size_t count, uint64_t *ids,
                          size_t capacity) {
    const KinLuaWorld *owner = lua_checkstack(L, 2) ? kinTestObject(L, world, &kinWorldType) : NULL;
    if (!owner || owner->collected) return KINEMATICS_NOT_A_WORLD;
    if (!columns || count == 0 || count > KINEMATICS_MAX_COLUMNS) return KINEMATICS_BAD_COLUMNS;
    Source sources[KINEMATICS_MAX_COLUMNS];
    for (size_t column = 0; column < count; column++) {
        int error = findSource(&owner->core, &columns[column], capacity, &sources[column]);
        if (error) return error;
    }

    size_t found = 0;
    for (uint32_t row = 0; row < sources[0].store->table.count; row++) {
        KinId id = kinStoreIdAt(sources[0].store, row);
        if (!id || !isInAll(sources, count, id)) continue;
        size_t at = found++;
        if (at >= capacity) continue;
        if (ids) ids[at] = id;
        for (size_t column = 0; column < count; column++) {
            if (sources[column].field >= 0) columns[column].values[at] = valueOf(&sources[column], id);
        }
    }
    return (ptrdiff_t)found;
}

const char *kinematics_error_message(ptrdiff_t error) {
    switch (error) {
    case KINEMATICS_NOT_A_WORLD: return "the value at that stack index is not a world";
    case KINEMATICS_BAD_COLUMNS: return "there must be 1 to 64 columns, each with a component and room for its field";
    case KINEMATICS_NO_SUCH_COMPONENT: return "the world has registered no component or tag of that name";
    case KINEMATICS_NO_SUCH_FIELD: return "the component has no field of that name";
    case KINEMATICS_NOT_NUMERIC: return "only number, integer, boolean and entity fields can be read";
    default: return "no error";
    }
}
