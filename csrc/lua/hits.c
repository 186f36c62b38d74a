#include "lua/hits.h"

enum { HIT_FIELDS = 8 };

// Each of these sets a field of the table that is on top of the stack. A game may have given it a metatable.
KIN_INLINE void setNumber(lua_State *L, const char *name, double number) {
    lua_pushstring(L, name);
    lua_pushnumber(L, number);
    lua_rawset(L, -3);
}

KIN_INLINE void setId(lua_State *L, const char *name, KinId id) {
    lua_pushstring(L, name);
    kinPushInteger(L, id);
    lua_rawset(L, -3);
}

KIN_INLINE void setNormal(lua_State *L, const double normal[3], int dimensions) {
    setNumber(L, "nx", kinMirror(normal[KIN_X], KIN_X, dimensions));
    setNumber(L, "ny", kinMirror(normal[KIN_Y], KIN_Y, dimensions));
    setNumber(L, "nz", kinMirror(normal[KIN_Z], KIN_Z, dimensions));
}

// A table that is reused may still have the cell of an earlier hit, even one in another world.
static void setCell(const KinCall *call, KinId solid, uint32_t part, int dimensions, bool isReused) {
    static const char *const names[] = {"cx", "cy", "cz"};
    lua_State *L = call->L;
    const KinGrid *grid = kinGridIn(&call->world->core, solid, dimensions);
    int axes = grid ? dimensions : 0;
    uint32_t cell[3] = {0};
    if (grid) kinGridCellOf(grid, part, cell);
    if (!grid && isReused) {
        lua_pushstring(L, names[KIN_X]);
        isReused = kinRawGet(L, -2) != LUA_TNIL;
        lua_pop(L, 1);
    }
    for (int axis = 0; axis < 3 && (axis < axes || isReused); axis++) {
        lua_pushstring(L, names[axis]);
        if (axis < axes) kinPushInteger(L, cell[axis]);
        else lua_pushnil(L);
        lua_rawset(L, -3);
    }
}

static void fillHit(const KinCall *call, const KinHit *hit, int dimensions, bool isReused) {
    setCell(call, hit->solid, hit->part, dimensions, isReused);
    setId(call->L, "body", hit->body);
    setId(call->L, "solid", hit->solid);
    setNormal(call->L, hit->normal, dimensions);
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
    bool raised = false;
    for (uint32_t at = first, end = hits->count; !raised && at < end && at < hits->count; at++) {
        KinHit hit = hits->items[at];
        if (!isStillThere(&call->world->core, &hit, dimensions)) continue;
        lua_pushvalue(L, handler);
        lua_pushvalue(L, ctx);
        lua_pushvalue(L, table);
        fillHit(call, &hit, dimensions, true);
        setNumber(L, "speed", hit.speed);
        raised = !kinProtectedCall(L, 2, 0);
    }
    dropFrom(&hits->count, first);
    if (raised) lua_error(L);
}

// Pushes the table for one item of a list that is being reused: its own, a spare one, or else a new one.
static void pushReusedItem(lua_State *L, int list, int item, int spares) {
    if (kinRawGetItem(L, list, item) == LUA_TTABLE) return;
    lua_pop(L, 1);
    int spare = (int)kinRawLength(L, spares);
    if (spare == 0) {
        lua_createtable(L, 0, HIT_FIELDS);
        return;
    }
    lua_rawgeti(L, spares, spare);
    lua_pushnil(L);
    lua_rawseti(L, spares, spare);
}

static void trimToSpares(lua_State *L, int list, int count, int spares) {
    for (int item = (int)kinRawLength(L, list); item > count; item--) {
        // Only as many are kept as one move is likely to need, in case a game hands in list after list.
        enum { MOST_SPARES = 256 };
        int spare = (int)kinRawLength(L, spares) + 1;
        if (kinRawGetItem(L, list, item) == LUA_TTABLE && spare <= MOST_SPARES) lua_rawseti(L, spares, spare);
        else lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, list, item);
    }
}

void kinPushHitList(const KinCall *call, uint32_t first, int dimensions, int out, int spares) {
    lua_State *L = call->L;
    KinHits *hits = &call->world->workspace.reportedHits;
    uint32_t end = hits->count;
    if (out) lua_pushvalue(L, out);
    else lua_createtable(L, (int)(end - first), 0);
    int list = lua_gettop(L), count = 0;
    for (uint32_t at = first; at < end && at < hits->count; at++) {
        KinHit hit = hits->items[at];
        if (out) pushReusedItem(L, list, count + 1, spares);
        else lua_createtable(L, 0, HIT_FIELDS);
        fillHit(call, &hit, dimensions, out != 0);
        if (out || hit.crossed) {
            lua_pushliteral(L, "crossed");
            if (hit.crossed) lua_pushboolean(L, true);
            else lua_pushnil(L);
            lua_rawset(L, -3);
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
        lua_createtable(L, 0, HIT_FIELDS);
        setCell(call, hit.id, hit.part, dimensions, false);
        setId(L, "id", hit.id);
        setNumber(L, "t", hit.time);
        setNumber(L, "tExit", hit.exit);
        setNormal(L, hit.normal, dimensions);
        lua_rawseti(L, -2, (int)(at - first) + 1);
    }
    dropFrom(&hits->count, first);
}
