#include "lua/query.h"

#include <string.h>

#include "lua/fields.h"
#include "lua/tables.h"
#include "lua/view.h"

static const KinLuaType queryType = {"kinematics.Query", "a query"};

enum { MAX_TERMS = 64 };

typedef struct Query {
    KinLuaWorld *world;
    uint32_t wanted, terms; // the stores from `wanted` on are those to be without
    KinStore *stores[];
} Query;

int kinPushOutList(const KinCall *call, int index) {
    if (lua_isnoneornil(call->L, index)) {
        lua_newtable(call->L);
    } else {
        kinCheckOutList(call, index, "out");
        lua_pushvalue(call->L, index);
    }
    return lua_gettop(call->L);
}

static const Query *enterMethod(KinCall *call) {
    const Query *query = kinCheckSelf(call, &queryType);
    kinEnterWorld(call, query->world, 1);
    return query;
}

// Only what the entity had when the world's clock showed `stamp` counts for it.
static bool stillMatches(const Query *query, KinId id, uint64_t stamp) {
    for (uint32_t term = 0; term < query->terms; term++) {
        const KinCell *fields = kinStoreGet(query->stores[term], id);
        if (term < query->wanted ? !fields || kinStampOf(fields) > stamp : fields != NULL) return false;
    }
    return true;
}

// The next match from `row` on in the first store, or 0.
KIN_INLINE KinId nextMatch(const Query *query, uint32_t *row) {
    while (*row < query->stores[0]->table.count) {
        KinId id = kinStoreIdAt(query->stores[0], (*row)++);
        bool found = id != 0;
        for (uint32_t term = 1; found && term < query->terms; term++) {
            found = (kinStoreFindSlot(query->stores[term], kinSlotOf(id)) != 0) == (term < query->wanted);
        }
        if (found) return id;
    }
    return 0;
}

static uint32_t countMatches(const Query *query) {
    uint32_t count = 0;
    for (uint32_t row = 0; nextMatch(query, &row);) count++;
    return count;
}

static int queryCount(lua_State *L) {
    kinPushInteger(L, countMatches(enterMethod(&(KinCall){.L = L, .name = "query:count"})));
    return 1;
}

// A loop lists its entities when it begins, since no stamp would tell that one had a tag to be without at that time.
typedef struct Loop {
    uint64_t stamp;
    uint32_t count, next;
    KinId ids[];
} Loop;

// Its upvalues are the query and the loop.
static int nextEntity(lua_State *L) {
    const Query *query = lua_touserdata(L, lua_upvalueindex(1));
    Loop *loop = lua_touserdata(L, lua_upvalueindex(2));
    KinCall call = {.L = L, .name = "query:each"};
    kinEnterWorld(&call, query->world, lua_upvalueindex(1));
    lua_settop(L, 0);
    luaL_checkstack(L, (int)query->wanted + LUA_MINSTACK, NULL);
    while (loop->next < loop->count) {
        KinId id = loop->ids[loop->next++];
        if (!stillMatches(query, id, loop->stamp)) continue;
        kinPushInteger(L, id);
        for (uint32_t term = 0; term < query->wanted; term++) {
            if (!query->stores[term]->schema->isTag) kinPushView(&call, query->stores[term], id);
        }
        break;
    }
    return lua_gettop(L);
}

static int queryEach(lua_State *L) {
    const Query *query = enterMethod(&(KinCall){.L = L, .name = "query:each"});
    uint32_t room = countMatches(query), row = 0;
    uint64_t stamp = query->world->core.clock;
    lua_settop(L, 1);
    Loop *loop = kinNewBareUserdata(L, sizeof *loop + room * sizeof(KinId));
    *loop = (Loop){.stamp = stamp};
    for (KinId id; loop->count < room && (id = nextMatch(query, &row)) != 0;) loop->ids[loop->count++] = id;
    lua_pushcclosure(L, nextEntity, 2);
    return 1;
}

static KinStore *checkColumn(const KinCall *call, const Query *query, uint32_t *field) {
    const KinSchema *schema = kinCheckDefinition(call, 2, KIN_WANT_COMPONENT, "def");
    *field = kinCheckFieldName(call, schema, 3);
    for (uint32_t term = 0; term < query->wanted; term++) {
        if (query->stores[term]->schema == schema) return query->stores[term];
    }
    kinRaise(call, "the query does not ask for the component \"%s\"", schema->name);
}

// Such a list has no reliable length.
static void trimListWithHoles(lua_State *L, int list, int count) {
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        int64_t key;
        if (!kinToInteger(L, -2, &key) || key <= count) continue;
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, list);
    }
}

// Lists a field of every match, or the ids when `store` is NULL. Returns the list and its length.
static int fillList(const KinCall *call, const Query *query, const KinStore *store, uint32_t field, int argument) {
    lua_State *L = call->L;
    int list = kinPushOutList(call, argument), count = 0;
    KinType type = store ? store->schema->fields[field].type : KIN_ENTITY;
    uint32_t row = 0;
    for (KinId id; (id = nextMatch(query, &row)) != 0;) {
        KinCell cell =
            store ? kinFieldsAt(store, kinStoreFindSlot(store, kinSlotOf(id)))[field] : (KinCell){.bits = id};
        if (type == KIN_NUMBER) lua_pushnumber(L, cell.number);
        else kinPushField(call, type, cell);
        lua_rawseti(L, list, ++count);
    }
    if (store && kinTypeTakesNil(type)) trimListWithHoles(L, list, count);
    else kinTrimList(L, list, (size_t)count);
    kinPushInteger(L, count);
    return 2;
}

static int queryIds(lua_State *L) {
    KinCall call = {.L = L, .name = "query:ids"};
    return fillList(&call, enterMethod(&call), NULL, 0, 2);
}

static int queryReadColumn(lua_State *L) {
    KinCall call = {.L = L, .name = "query:readColumn"};
    const Query *query = enterMethod(&call);
    uint32_t field;
    const KinStore *store = checkColumn(&call, query, &field);
    return fillList(&call, query, store, field, 4);
}

static int queryWriteColumn(lua_State *L) {
    KinCall call = {.L = L, .name = "query:writeColumn"};
    const Query *query = enterMethod(&call);
    KinLuaWorld *world = call.world;
    uint32_t field, row = 0;
    KinStore *store = checkColumn(&call, query, &field);
    kinCheckTable(&call, 4, "values");
    kinMakePlainList(&call, 4, query->stores[0]->members, "values");
    kinCheckNotCollected(&call, world);
    if (!KIN_RESERVE(&world->heap.memory, world->pending, 2 * (size_t)query->stores[0]->members))
        kinRaiseOutOfMemory(&call);

    // The ids and values that change wait side by side until all are checked.
    KinCell *pending = world->pending.items;
    size_t count = 0, changes = 0, length = kinRawLength(L, 4);
    KinType type = store->schema->fields[field].type;
    for (KinId id; (id = nextMatch(query, &row)) != 0; count++) {
        if (count >= length && !kinTypeTakesNil(type)) continue;
        int got = kinRawGetItem(L, 4, (int)count + 1);
        if (type != KIN_NUMBER || got != LUA_TNUMBER ||
            lua_tonumber(L, -1) != kinFieldsAt(store, kinStoreFindSlot(store, kinSlotOf(id)))[field].number) {
            KinCell *change = pending + 2 * changes++;
            change[0].bits = id;
            change[1] = kinCheckField(&call, store->schema, field, -1);
            kinCheckNotMoving(&call, store, id);
            KinProblem problem;
            if (!kinEntityCheckWrite(store, id, field, 1, &change[1], &problem)) kinRaiseProblem(&call, &problem);
        }
        if (count % 8 == 7) lua_settop(L, 4); // popping costs as much as reading, so it is done in bulk
    }
    if (length > count || (length < count && !kinTypeTakesNil(type))) {
        kinRaise(&call, "the query has %d entities, got %d values", (int)count, (int)length);
    }
    for (size_t at = 0; at < changes; at++) kinStoreWrite(store, pending[2 * at].bits, field, 1, &pending[2 * at + 1]);
    kinFinishChange(&call);
    return 0;
}

static int queryWithout(lua_State *L);

static const luaL_Reg queryMethods[] = {
    {"without", queryWithout},
    {"count", queryCount},
    {"each", queryEach},
    {"ids", queryIds},
    {"readColumn", queryReadColumn},
    {"writeColumn", queryWriteColumn},
    {NULL, NULL},
};

// Pushes a query with the terms of `base`, if any, and then those of the arguments.
static Query *newQuery(const KinCall *call, const Query *base) {
    uint32_t inherited = base ? base->terms : 0, added = (uint32_t)lua_gettop(call->L) - 1;
    if (added == 0) kinRaise(call, "at least one definition is needed");
    if (inherited + added > MAX_TERMS) kinRaise(call, "a query has at most %d definitions", MAX_TERMS);
    KinStore *stores[MAX_TERMS];
    for (uint32_t term = 0; term < inherited + added; term++) {
        int argument = (int)(term - inherited) + 2;
        stores[term] =
            term < inherited
                ? base->stores[term]
                : kinCheckRegistered(call, kinCheckDefinition(call, argument, KIN_WANT_EITHER, "each argument"));
    }
    size_t size = (inherited + added) * sizeof(KinStore *);
    Query *query = kinNewWorldObject(call, sizeof *query + size, &queryType, queryMethods, NULL);
    *query = (Query){call->world, base ? base->wanted : added, inherited + added};
    memcpy((void *)query->stores, (void *)stores, size);
    return query;
}

static int queryWithout(lua_State *L) {
    KinCall call = {.L = L, .name = "query:without"};
    newQuery(&call, enterMethod(&call));
    return 1;
}

int kinLuaWorldQuery(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:query");
    newQuery(&call, NULL);
    return 1;
}
