#include "ecs/ledger.h"

#include <string.h>

#include "ecs/world.h"

static bool precedes(const KinLedger *ledger, const KinLedgerKind *kind, uint64_t space, uint64_t owner) {
    if (ledger->kind != kind) return ledger->kind->number < kind->number;
    return ledger->space != space ? ledger->space < space : ledger->owner < owner;
}

// Where this ledger is in the world's list, or would be.
static uint32_t placeOf(const KinWorld *world, const KinLedgerKind *kind, uint64_t space, uint64_t owner) {
    uint32_t low = 0, high = world->ledgers.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (precedes(world->ledgers.items[middle], kind, space, owner)) low = middle + 1;
        else high = middle;
    }
    return low;
}

static bool isAt(const KinWorld *world, uint32_t place, const KinLedgerKind *kind, uint64_t space) {
    if (place == world->ledgers.count) return false;
    return world->ledgers.items[place]->kind == kind && world->ledgers.items[place]->space == space;
}

KinLedger *kinLedgerFind(const KinWorld *world, const KinLedgerKind *kind, uint64_t space, uint64_t owner) {
    uint32_t place = placeOf(world, kind, space, owner);
    bool exists = isAt(world, place, kind, space) && world->ledgers.items[place]->owner == owner;
    return exists ? world->ledgers.items[place] : NULL;
}

KinLedgerRange kinLedgersOf(const KinWorld *world, const KinLedgerKind *kind, uint64_t space) {
    uint32_t first = placeOf(world, kind, space, 0), count = 0;
    while (isAt(world, first + count, kind, space)) count++;
    return (KinLedgerRange){count ? world->ledgers.items + first : NULL, count};
}

KinLedger *kinLedgerOpen(KinWorld *world, const KinLedgerKind *kind, uint64_t space, uint64_t owner) {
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
    kinTableInit(&ledger->table, world->heap, (uint32_t)strlen(kind->cells), NULL);

    uint32_t place = placeOf(world, kind, space, owner);
    KinLedger **ledgers = world->ledgers.items;
    memmove((void *)(ledgers + place + 1), (void *)(ledgers + place), (world->ledgers.count++ - place) * sizeof ledger);
    ledgers[place] = ledger;
    world->tables.items[world->tables.count++] = &ledger->table;
    return ledger;
}

// The first row whose id is not below this one.
static uint32_t seek(const KinTable *table, KinId id) {
    uint32_t low = 0, high = table->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (kinTableRow(table, middle)->bits < id) low = middle + 1;
        else high = middle;
    }
    return low;
}

const KinCell *kinLedgerGet(const KinLedger *ledger, KinId id) {
    if (!ledger) return NULL;
    uint32_t row = seek(&ledger->table, id);
    if (row == ledger->table.count || kinTableRow(&ledger->table, row)->bits != id) return NULL;
    return kinTableRow(&ledger->table, row);
}

void kinLedgerUpdateMap(KinLedger *map, KinKeys *changes) {
    if (changes->count == 0) return;
    KinTable *table = &map->table;
    KIN_ASSERT(table->width == 2 && table->count + changes->count <= table->capacity);
    kinKeysSort(changes);

    // The two lists are merged from their ends into the spare room, and the result is then moved down to close the gap.
    uint32_t row = table->count, end = table->count + changes->count, merged = end;
    table->count = end;
    for (KinId last = 0; changes->count > 0;) {
        KinKey change = changes->items[--changes->count];
        if (change.first == last) continue;
        last = change.first;
        while (row > 0 && kinTableRow(table, row - 1)->bits > last) kinTableCopyRow(table, --merged, --row);
        if (row > 0 && kinTableRow(table, row - 1)->bits == last) row--;
        if (change.payload == 0) continue;
        KinCell *cells = kinTableEdit(table, --merged);
        cells[0].bits = last;
        cells[1].bits = change.payload;
    }
    while (merged < end) kinTableCopyRow(table, row++, merged++);
    kinTableTruncate(table, row);
}
