#include "lua/prefab.h"

#include <string.h>

#include "lua/fields.h"
#include "space/components.h"

static const KinLuaType prefabType = {"kinematics.Prefab", "a prefab"};

// The cells of its parts follow the parts. It holds a use of each string or value in them, until it is collected.
typedef struct Prefab {
    KinLuaWorld *world; // NULL before it is complete, and after it has been finalized.
    int dimensions;     // 2 or 3, or 0 when none of its parts tells.
    bool hasPosition;
    uint32_t count;
    // The first is the position that a spawn is given. Then come `count` parts, of which its own position is the last.
    KinComponent parts[];
} Prefab;

// 2 or 3 for a built-in component that belongs to one of the two, and otherwise 0.
static int dimensionsOf(const KinSchema *schema) {
    if (schema->key >= KIN_POSITION_3D && schema->key <= KIN_SLOPE_3D) return 3;
    return schema->key >= KIN_POSITION && schema->key <= KIN_SLOPE ? 2 : 0;
}

static bool isPosition(const KinSchema *schema) {
    return schema->key == KIN_POSITION || schema->key == KIN_POSITION_3D;
}

static void countReferences(const Prefab *prefab, void change(KinHeap *, uint64_t)) {
    for (const KinComponent *part = prefab->parts + 1; part <= prefab->parts + prefab->count; part++) {
        const KinSchema *schema = part->store->schema;
        for (uint32_t field = 0; field < schema->fieldCount; field++) {
            if (kinIsReference(schema->fields[field].type)) change(&prefab->world->heap, part->fields[field].bits);
        }
    }
}

static int prefabCollect(lua_State *L) {
    Prefab *prefab = lua_touserdata(L, 1);
    KinCall call = {L, "prefab", prefab->world, 1};
    if (call.world && !call.world->collected) {
        countReferences(prefab, kinReferenceRelease);
        kinDropUnusedValues(&call);
    }
    prefab->world = NULL;
    return 0;
}

// Reads the arguments x, y and perhaps z into `position`, and returns the store that it is for.
static KinStore *checkPosition(const KinCall *call, const Prefab *prefab, KinCell position[3]) {
    static const char *const names[] = {"x", "y", "z"};
    bool hasZ = !lua_isnoneornil(call->L, 4);
    if (hasZ && prefab->dimensions == 2) kinRaise(call, "the prefab is 2D, and takes no z");
    int dimensions = hasZ || prefab->dimensions == 3 ? 3 : 2;
    for (int axis = 0; axis < dimensions; axis++) position[axis].number = kinCheckFinite(call, 2 + axis, names[axis]);
    return kinCheckRegistered(call, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_POSITION)]);
}

static int prefabSpawn(lua_State *L) {
    KinCall call = {.L = L, .name = "prefab:spawn"};
    Prefab *prefab = kinCheckSelf(&call, &prefabType);
    if (!prefab->world) kinRaise(&call, "the prefab has been garbage-collected");
    kinEnterWorld(&call, prefab->world, 1);
    kinCheckUnlocked(&call, "add an entity to");

    const KinComponent *parts = prefab->parts + 1;
    uint32_t count = prefab->count;
    KinCell position[3];
    if (lua_gettop(L) > 1 || (prefab->dimensions && !prefab->hasPosition)) {
        prefab->parts[0] = (KinComponent){checkPosition(&call, prefab, position), position};
        parts = prefab->parts;
        count += !prefab->hasPosition;
    }
    KinProblem problem;
    KinId id = kinEntitySpawnUnchecked(&call.world->core, parts, count, &problem);
    if (!id) kinRaiseProblem(&call, &problem);
    kinPushInteger(L, id);
    kinFinishChange(&call);
    return 1;
}

static bool isEmptyTable(lua_State *L, int index) {
    if (!lua_istable(L, index)) return false;
    lua_pushnil(L);
    if (!lua_next(L, index)) return true;
    lua_pop(L, 2);
    return false;
}

// What must be known of the parts before they are read.
typedef struct Survey {
    size_t parts, cells;
    int dimensions;
} Survey;

// Also takes an empty position out of the table, since each spawn will give one.
static Survey survey(lua_State *L, int parts) {
    Survey found = {0};
    for (lua_pushnil(L); lua_next(L, parts); lua_pop(L, 1)) {
        const KinSchema *schema = kinTestDefinition(L, -2);
        if (!schema) continue;
        found.parts++;
        found.cells += schema->fieldCount;
        if (dimensionsOf(schema) > found.dimensions) found.dimensions = dimensionsOf(schema);
        if (isPosition(schema) && isEmptyTable(L, lua_gettop(L))) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, parts);
        }
    }
    return found;
}

// Copies the parts that kinCheckParts has read, with the position last.
static void copyParts(Prefab *prefab, const KinLuaWorld *world, KinCell *cells) {
    prefab->count = world->parts.count;
    KinComponent *next = prefab->parts + 1, *last = prefab->parts + prefab->count;
    for (uint32_t number = 0; number < world->parts.count; number++) {
        const KinComponent *part = &world->parts.items[number];
        const KinSchema *schema = part->store->schema;
        bool isOwnPosition = isPosition(schema) && dimensionsOf(schema) == prefab->dimensions;
        prefab->hasPosition |= isOwnPosition;
        *(isOwnPosition ? last : next++) = (KinComponent){part->store, cells};
        memcpy(cells, part->fields, schema->fieldCount * sizeof(KinCell));
        cells += schema->fieldCount;
    }
}

int kinLuaWorldNewPrefab(lua_State *L) {
    static const luaL_Reg methods[] = {{"spawn", prefabSpawn}, {NULL, NULL}};
    enum { PARTS = 2 };
    KinCall call = kinWorldMethod(L, "world:newPrefab");
    kinCheckTable(&call, PARTS, "parts");
    kinCheckUnlocked(&call, "make a prefab for");
    // No finalizer can reach this copy, so it keeps its size while the prefab is being made.
    kinMakePlainParts(&call, PARTS);
    Survey found = survey(L, PARTS);
    size_t size = sizeof(Prefab) + (found.parts + 1) * sizeof(KinComponent) + found.cells * sizeof(KinCell);
    Prefab *prefab = kinNewWorldObject(&call, size, &prefabType, methods, prefabCollect);
    int self = lua_gettop(L);
    kinCheckNotCollected(&call, call.world);

    KinLuaWorld *world = call.world;
    kinCheckParts(&call, PARTS);
    KinProblem problem;
    KinDraft entity = {.world = &world->core, .changes = world->parts.items, .changeCount = world->parts.count};
    if (!kinDraftCheck(&entity, &problem)) kinRaiseProblem(&call, &problem);

    prefab->world = world;
    prefab->dimensions = found.dimensions;
    copyParts(prefab, world, (KinCell *)(prefab->parts + found.parts + 1));
    countReferences(prefab, kinReferenceRetain);
    kinFinishChange(&call);
    lua_settop(L, self);
    return 1;
}
