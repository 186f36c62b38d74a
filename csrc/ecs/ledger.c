#include "ecs/ledger.h"

#include "ecs/world.h"

static const uint32_t widths[KIN_LEDGER_KINDS] = {
    [KIN_TRAILS] = KIN_TRAIL_WIDTH,
    [KIN_MOVES] = KIN_TRAIL_WIDTH,
    [KIN_CARRIED] = 1,
    [KIN_SQUEEZED] = 2,
    [KIN_PAIRS] = 3,
};

KinLedger *kinLedgerFind(const KinWorld *world, KinLedgerKind kind, uint64_t space, uint64_t owner) {
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        KinLedger *ledger = world->ledgers.items[number];
        if (ledger->owner == owner && ledger->kind == kind && ledger->space == space) return ledger;
    }
    return NULL;
}

KinLedger *kinLedgerOpen(KinWorld *world, KinLedgerKind kind, uint64_t space, uint64_t owner) {
    KinLedger *ledger = kinLedgerFind(world, kind, space, owner);
    if (ledger) return ledger;

    KinMemory *memory = kinWorldMemory(world);
    if (!KIN_RESERVE(memory, world->ledgers, world->ledgers.count + 1) ||
        !KIN_RESERVE(memory, world->tables, world->tables.count + 1)) {
        return NULL;
    }
    ledger = kinAllocateZeroed(memory, sizeof *ledger);
    if (!ledger) return NULL;
    *ledger = (KinLedger){.kind = kind, .space = space, .owner = owner};
    kinTableInit(&ledger->table, world->heap, widths[kind], NULL);
    world->ledgers.items[world->ledgers.count++] = ledger;
    world->tables.items[world->tables.count++] = &ledger->table;
    return ledger;
}

uint32_t kinLedgerSeek(const KinLedger *ledger, KinId id) {
    uint32_t low = 0, high = ledger->table.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (kinTableRow(&ledger->table, middle)->bits < id) low = middle + 1;
        else high = middle;
    }
    return low;
}

const KinCell *kinLedgerGet(const KinLedger *ledger, KinId id) {
    uint32_t row = kinLedgerSeek(ledger, id);
    if (row == ledger->table.count || kinTableRow(&ledger->table, row)->bits != id) return NULL;
    return kinTableRow(&ledger->table, row);
}

bool kinLedgerInsert(KinLedger *ledger, uint32_t row) {
    KinTable *table = &ledger->table;
    if (!kinTableReserve(table, (size_t)table->count + 1)) return false;
    for (uint32_t to = table->count++; to > row; to--) kinTableCopyRow(table, to, to - 1);
    return true;
}

void kinLedgerRemove(KinLedger *ledger, uint32_t row) {
    KinTable *table = &ledger->table;
    for (; row + 1 < table->count; row++) kinTableCopyRow(table, row, row + 1);
    kinTableTruncate(table, table->count - 1);
}
