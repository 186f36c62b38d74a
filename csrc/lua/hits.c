#include "lua/hits.h"

#include "lua/tables.h"

enum { HIT_FIELDS = 8 };

// The table on top of the stack, which is being filled in.
typedef struct HitTable {
    lua_State *L;
    bool isReused;
    bool hasMetatable; // A game may have given it one, which must not see the writes.
} HitTable;

static HitTable pushNewTable(lua_State *L) {
    lua_createtable(L, 0, HIT_FIELDS);
    return (HitTable){.L = L};
}

static HitTable reuseTable(lua_State *L) {
    return (HitTable){L, true, kinHasMetatable(L, -1)};
}

// Pops the value.
KIN_INLINE void setField(HitTable table, const char *name) {
    if (KIN_UNLIKELY(table.hasMetatable)) {
        lua_pushstring(table.L, name);
        lua_insert(table.L, -2);
        lua_rawset(table.L, -3);
    } else {
        lua_setfield(table.L, -2, name);
    }
}

KIN_INLINE void setNumber(HitTable table, const char *name, double number) {
    lua_pushnumber(table.L, number);
    setField(table, name);
}

KIN_INLINE void setEntity(HitTable table, const char *name, KinId id, int handles) {
    kinPushEntity(table.L, id, handles);
    setField(table, name);
}

KIN_INLINE void setNormal(HitTable table, const double normal[3], int dimensions) {
    setNumber(table, "nx", kinMirror(normal[KIN_X], KIN_X, dimensions));
    setNumber(table, "ny", kinMirror(normal[KIN_Y], KIN_Y, dimensions));
    setNumber(table, "nz", kinMirror(normal[KIN_Z], KIN_Z, dimensions));
}

// A table that is reused may still have the cell of an earlier hit, even one in another world.
static void setCell(const KinCall *call, HitTable table, KinId solid, uint32_t part, int dimensions) {
    static const char *const names[] = {"cx", "cy", "cz"};
    lua_State *L = table.L;
    const KinGrid *grid = kinGridIn(&call->world->core, solid, dimensions);
    int axes = grid ? dimensions : 0;
    uint32_t cell[3] = {0};
    if (grid) kinGridCellOf(grid, part, cell);
    bool mayHaveCell = table.isReused;
    if (!grid && mayHaveCell) {
        lua_pushstring(L, names[KIN_X]);
        mayHaveCell = kinRawGet(L, -2) != LUA_TNIL;
        lua_pop(L, 1);
    }
    for (int axis = 0; axis < 3 && (axis < axes || mayHaveCell); axis++) {
        if (axis < axes) kinPushInteger(L, cell[axis]);
        else lua_pushnil(L);
        setField(table, names[axis]);
    }
}

static void fillHit(const KinCall *call, HitTable table, const KinHit *hit, int dimensions, int handles) {
    setCell(call, table, hit->solid, hit->part, dimensions);
    setEntity(table, "body", hit->body, handles);
    setEntity(table, "solid", hit->solid, handles);
    setNormal(table, hit->normal, dimensions);
}

// A world that is finalized on the way loses its stacks, and so has no more hits.
static void dropFrom(uint32_t *count, uint32_t first) {
    if (*count > first) *count = first;
}

static bool isStillThere(const KinWorld *world, const KinHit *hit, int dimensions) {
    if (!kinEntityIsAlive(world, hit->body) || !kinEntityIsAlive(world, hit->solid)) return false;
    return !kinGridIn(world, hit->solid, dimensions) || kinKindOfPart(world, hit->solid, hit->part, dimensions) != 0;
}

void kinDeliverHits(const KinCall *call, uint32_t first, int dimensions, int handler, int ctx, int table) {
    lua_State *L = call->L;
    KinHits *hits = &call->world->workspace.reportedHits;
    int messageHandler = kinPushMessageHandler(L);
    bool raised = false;
    for (uint32_t at = first, end = hits->count; !raised && at < end && at < hits->count; at++) {
        KinHit hit = hits->items[at];
        if (!isStillThere(&call->world->core, &hit, dimensions)) continue;
        lua_pushvalue(L, handler);
        lua_pushvalue(L, ctx);
        lua_pushvalue(L, table);
        HitTable reused = reuseTable(L);
        fillHit(call, reused, &hit, dimensions, 0);
        setNumber(reused, "speed", hit.speed);
        raised = lua_pcall(L, 2, 0, messageHandler) != 0;
    }
    dropFrom(&hits->count, first);
    if (raised) lua_error(L);
}

// Pushes an item of a list if it may become a hit. A table with a metatable may not: it is an object, such as a handle
// that a query left there.
static bool pushItemIfPlain(lua_State *L, int list, int item) {
    if (kinRawGetItem(L, list, item) == LUA_TTABLE && !kinHasMetatable(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

// Pushes the table for one item of a list that is being reused: its own, a spare one, or else a new one.
static HitTable pushReusedItem(lua_State *L, int list, int item, int spares) {
    if (pushItemIfPlain(L, list, item)) return (HitTable){.L = L, .isReused = true};
    int spare = (int)kinRawLength(L, spares);
    if (spare == 0) return pushNewTable(L);
    lua_rawgeti(L, spares, spare);
    lua_pushnil(L);
    lua_rawseti(L, spares, spare);
    return reuseTable(L);
}

static void trimToSpares(lua_State *L, int list, int count, int spares) {
    for (int item = (int)kinRawLength(L, list); item > count; item--) {
        // Only as many are kept as one move is likely to need, in case a game hands in list after list.
        enum { MOST_SPARES = 256 };
        int spare = (int)kinRawLength(L, spares) + 1;
        if (spare <= MOST_SPARES && pushItemIfPlain(L, list, item)) lua_rawseti(L, spares, spare);
        lua_pushnil(L);
        lua_rawseti(L, list, item);
    }
}

void kinPushHitList(const KinCall *call, uint32_t first, int dimensions, int handles, int out, int spares) {
    lua_State *L = call->L;
    KinHits *hits = &call->world->workspace.reportedHits;
    uint32_t end = hits->count;
    if (out) lua_pushvalue(L, out);
    else lua_createtable(L, (int)(end - first), 0);
    int list = lua_gettop(L), count = 0;
    for (uint32_t at = first; at < end && at < hits->count; at++) {
        KinHit hit = hits->items[at];
        HitTable table = out ? pushReusedItem(L, list, count + 1, spares) : pushNewTable(L);
        fillHit(call, table, &hit, dimensions, handles);
        if (table.isReused || hit.crossed) {
            if (hit.crossed) lua_pushboolean(L, true);
            else lua_pushnil(L);
            setField(table, "crossed");
        }
        lua_rawseti(L, list, ++count);
    }
    dropFrom(&hits->count, first);
    if (out) trimToSpares(L, list, count, spares);
}

void kinPushCastHitList(const KinCall *call, uint32_t first, int dimensions) {
    lua_State *L = call->L;
    KinCastHits *hits = &call->world->workspace.castHits;
    uint32_t end = hits->count;
    lua_createtable(L, (int)(end - first), 0);
    for (uint32_t at = first; at < end && at < hits->count; at++) {
        KinCastHit hit = hits->items[at];
        HitTable table = pushNewTable(L);
        setCell(call, table, hit.id, hit.part, dimensions);
        setEntity(table, "id", hit.id, 0);
        setNumber(table, "t", hit.time);
        setNumber(table, "tExit", hit.exit);
        setNormal(table, hit.normal, dimensions);
        lua_rawseti(L, -2, (int)(at - first) + 1);
    }
    dropFrom(&hits->count, first);
}
