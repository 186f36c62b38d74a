#include "lua/hits.h"

#include "lua/tables.h"

enum { BODY, SOLID, ID, TIME, EXIT, SPEED, CROSSED, NX, CX = NX + 3, KEY_COUNT = CX + 3 };
_Static_assert((int)KEY_COUNT == (int)KIN_HIT_KEY_COUNT, "hits.h must have the number of keys");

void kinPushHitKeys(lua_State *L) {
    static const char *const names[KEY_COUNT] = {"body", "solid", "id", "t",  "tExit", "speed", "crossed",
                                                 "nx",   "ny",    "nz", "cx", "cy",    "cz"};
    luaL_checkstack(L, KEY_COUNT + LUA_MINSTACK, NULL);
    for (int key = 0; key < KEY_COUNT; key++) lua_pushstring(L, names[key]);
}

static void pushNewTable(lua_State *L) {
    enum { USUAL_FIELDS = 8 };
    lua_createtable(L, 0, USUAL_FIELDS);
}

// These fill in the table on top of the stack. They write raw, since a game may have given it a metatable.

KIN_INLINE void pushKey(lua_State *L, KinHitStyle style, int key) {
    lua_pushvalue(L, lua_upvalueindex(style.keys + key));
}

KIN_INLINE void setNumber(lua_State *L, KinHitStyle style, int key, double number) {
    pushKey(L, style, key);
    lua_pushnumber(L, number);
    lua_rawset(L, -3);
}

KIN_INLINE void setEntity(lua_State *L, KinHitStyle style, int key, KinId id) {
    pushKey(L, style, key);
    kinPushEntity(L, id, style.handles);
    lua_rawset(L, -3);
}

// Returns whether the field was there. Looking first is quicker than storing nil at a key that is missing.
KIN_INLINE bool clear(lua_State *L, KinHitStyle style, int key) {
    pushKey(L, style, key);
    bool wasThere = kinRawGet(L, -2) != LUA_TNIL;
    lua_pop(L, 1);
    if (!wasThere) return false;
    pushKey(L, style, key);
    lua_pushnil(L);
    lua_rawset(L, -3);
    return true;
}

KIN_INLINE void setNormal(lua_State *L, KinHitStyle style, const double normal[3]) {
    for (int axis = 0; axis < 3; axis++)
        setNumber(L, style, NX + axis, kinMirror(normal[axis], axis, style.dimensions));
}

// A table that is reused may still have the cell of an earlier hit, even one in another world.
KIN_INLINE void setCell(const KinCall *call, KinHitStyle style, KinId solid, uint32_t part, bool isReused) {
    lua_State *L = call->L;
    const KinGrid *grid = kinGridIn(&call->world->core, solid, style.dimensions);
    uint32_t cell[3] = {0};
    if (grid) kinGridCellOf(grid, part, cell);
    int axis = 0;
    for (; grid && axis < 3 && axis < style.dimensions; axis++) {
        pushKey(L, style, CX + axis);
        kinPushInteger(L, cell[axis]);
        lua_rawset(L, -3);
    }
    while (isReused && axis < 3 && clear(L, style, CX + axis)) axis++;
}

KIN_INLINE void fillHit(const KinCall *call, KinHitStyle style, const KinHit *hit, bool isReused) {
    setCell(call, style, hit->solid, hit->part, isReused);
    setEntity(call->L, style, BODY, hit->body);
    setEntity(call->L, style, SOLID, hit->solid);
    setNormal(call->L, style, hit->normal);
}

// A world that is finalized on the way loses its stacks, and so has no more hits.
static void dropFrom(uint32_t *count, uint32_t first) {
    if (*count > first) *count = first;
}

static bool isStillThere(const KinWorld *world, const KinHit *hit, int dimensions) {
    if (!kinEntityIsAlive(world, hit->body) || !kinEntityIsAlive(world, hit->solid)) return false;
    return !kinGridIn(world, hit->solid, dimensions) || kinKindOfPart(world, hit->solid, hit->part, dimensions) != 0;
}

void kinDeliverHits(const KinCall *call, uint32_t first, KinHitStyle style, int handler, int ctx, int table) {
    lua_State *L = call->L;
    KinHits *hits = &call->world->workspace.reportedHits;
    int messageHandler = kinPushMessageHandler(L);
    bool raised = false;
    for (uint32_t at = first, end = hits->count; !raised && at < end && at < hits->count; at++) {
        KinHit hit = hits->items[at];
        if (!isStillThere(&call->world->core, &hit, style.dimensions)) continue;
        lua_pushvalue(L, handler);
        lua_pushvalue(L, ctx);
        lua_pushvalue(L, table);
        fillHit(call, style, &hit, true);
        setNumber(L, style, SPEED, hit.speed);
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

// Pushes a spare table, or else a new one.
static void pushSpare(lua_State *L, int spares) {
    int spare = (int)kinRawLength(L, spares);
    if (spare == 0) {
        pushNewTable(L);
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
        if (spare <= MOST_SPARES && pushItemIfPlain(L, list, item)) lua_rawseti(L, spares, spare);
        lua_pushnil(L);
        lua_rawseti(L, list, item);
    }
}

void kinPushHitList(const KinCall *call, uint32_t first, KinHitStyle style, int out, int spares) {
    lua_State *L = call->L;
    KinHits *hits = &call->world->workspace.reportedHits;
    uint32_t end = hits->count;
    if (out) lua_pushvalue(L, out);
    else lua_createtable(L, (int)(end - first), 0);
    int list = out ? out : lua_gettop(L), count = 0;
    for (uint32_t at = first; at < end && at < hits->count; at++) {
        KinHit hit = hits->items[at];
        if (!out) pushNewTable(L);
        else if (!pushItemIfPlain(L, list, count + 1)) pushSpare(L, spares);
        fillHit(call, style, &hit, out != 0);
        if (hit.crossed) {
            pushKey(L, style, CROSSED);
            lua_pushboolean(L, true);
            lua_rawset(L, -3);
        } else if (out) {
            clear(L, style, CROSSED);
        }
        lua_rawseti(L, list, ++count);
    }
    dropFrom(&hits->count, first);
    if (out) trimToSpares(L, list, count, spares);
}

void kinPushCastHitList(const KinCall *call, uint32_t first, KinHitStyle style) {
    lua_State *L = call->L;
    KinCastHits *hits = &call->world->workspace.castHits;
    uint32_t end = hits->count;
    lua_createtable(L, (int)(end - first), 0);
    for (uint32_t at = first; at < end && at < hits->count; at++) {
        KinCastHit hit = hits->items[at];
        pushNewTable(L);
        setCell(call, style, hit.id, hit.part, false);
        setEntity(L, style, ID, hit.id);
        setNumber(L, style, TIME, hit.time);
        setNumber(L, style, EXIT, hit.exit);
        setNormal(L, style, hit.normal);
        lua_rawseti(L, -2, (int)(at - first) + 1);
    }
    dropFrom(&hits->count, first);
}
