#include "lua/fingerprint.h"

#include "base/digest.h"
#include "lua/fields.h"
#include "lua/state.h"
#include "lua/store.h"
#include "systems/ledgers.h"

enum { WORLD = 1, SNAPSHOT, GRAINS };

typedef struct Fingerprint {
    KinCall call;
    uint64_t sum;
    const KinStore *store; // whose rows are being compared
    bool hasGrains, isLeftOut;
    double grains[KIN_MAX_FIELDS]; // 0 for exact, and infinity to leave out
} Fingerprint;

static void readGrains(Fingerprint *print) {
    lua_State *L = print->call.L;
    kinPushStore(&print->call, print->store);
    lua_rawget(L, GRAINS);
    print->hasGrains = true;
    print->isLeftOut = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
    for (uint32_t field = 0; field < print->store->schema->fieldCount; field++) {
        print->grains[field] = 0;
        if (!lua_istable(L, -1)) continue;
        lua_rawgeti(L, -1, (int)field + 1);
        print->grains[field] = lua_isboolean(L, -1) && !lua_toboolean(L, -1) ? INFINITY : lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

// Each write makes a new reference, so it is the value that counts: an object by its identity.
static uint64_t digestReference(const KinCall *call, KinCell cell) {
    lua_State *L = call->L;
    kinPushField(call, KIN_ANY, cell);
    int type = lua_type(L, -1);
    size_t length;
    if (type == LUA_TSTRING) {
        const char *text = lua_tolstring(L, -1, &length);
        cell.bits = kinDigestBytes(0, text, length);
    } else if (type == LUA_TNUMBER) {
        cell.number = lua_tonumber(L, -1);
    } else {
        cell.bits = (uintptr_t)lua_topointer(L, -1) + (uintptr_t)lua_toboolean(L, -1);
    }
    lua_pop(L, 1);
    return cell.bits;
}

static uint64_t digestRow(const Fingerprint *print, const KinCell *row) {
    if (!row || !row[KIN_ROW_ID].bits) return 0;
    const KinSchema *schema = print->store->schema;
    uint64_t digest = kinDigestWord(print->store->nameDigest, row[KIN_ROW_ID].bits);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        KinCell cell = row[KIN_ROW_FIELDS + field];
        KinType type = schema->fields[field].type;
        double grain = print->grains[field];
        if (grain == INFINITY) continue;
        if (kinIsReference(type)) cell.bits = digestReference(&print->call, cell);
        if (grain > 0 && (type == KIN_NUMBER || type == KIN_INTEGER)) {
            cell.number = floor((type == KIN_NUMBER ? cell.number : (double)cell.integer) / grain) + 0;
        }
        digest = kinDigestWord(digest, cell.bits);
    }
    return digest;
}

static void comparePage(void *context, KinTable *table, uint32_t page, const KinCell *cells) {
    Fingerprint *print = context;
    if (!print->hasGrains) readGrains(print);
    for (uint32_t row = 0; !print->isLeftOut && row < 1u << table->pageShift; row++) {
        const KinCell *now = kinTableRow(table, (page << table->pageShift) + row);
        const KinCell *then = cells ? cells + (size_t)row * table->width : NULL;
        if (then && memcmp(now, then, table->width * sizeof *now) == 0) continue;
        print->sum += digestRow(print, now) - digestRow(print, then);
    }
}

// Trails and moves are left out: they only tell how a state was reached, and would keep equal ones apart.
static uint64_t digestLedger(const KinLedger *ledger) {
    uint8_t kind = ledger->kind->number;
    if (ledger->table.count == 0 || kind == KIN_TRAILS || kind == KIN_MOVES || kind == KIN_APPLIED) return 0;
    return kinDigestBytes(ledger->owner, ledger->table.cells,
                          (size_t)ledger->table.count * ledger->table.width * sizeof(KinCell));
}

int kinLuaFingerprint(lua_State *L) {
    Fingerprint print;
    print.call = kinWorldMethod(L, "fingerprint");
    print.sum = 0;
    const KinSnapshot *snapshot = kinCheckSnapshot(&print.call, SNAPSHOT);
    kinCheckTable(&print.call, GRAINS, "grains");

    // Stores and tables come in the same order, with ledgers among the tables.
    const KinWorld *world = snapshot->world;
    for (uint32_t table = 0, store = 0; store < world->stores.count; table++) {
        if (world->tables.items[table] != &world->stores.items[store]->table) continue;
        print.store = world->stores.items[store++];
        print.hasGrains = false;
        kinImageCompare(world->tables.items[table], kinSnapshotImage(snapshot, table), comparePage, &print);
    }
    for (uint32_t ledger = 0; ledger < world->ledgers.count; ledger++)
        print.sum += digestLedger(world->ledgers.items[ledger]);
    kinPushInteger(L, print.sum & KIN_MAX_ID);
    return 1;
}
