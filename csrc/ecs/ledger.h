// A ledger is a table in which a system remembers something from one tick to the next. It lives in the world, so that
// it is restored, saved and hashed with everything else. Saves come from outside, so a system must be safe with any
// rows that its kind of ledger allows.
#pragma once

#include "base/sort.h"
#include "ecs/table.h"

typedef struct KinWorld KinWorld;

typedef struct KinLedgerKind {
    uint8_t number; // Saves store it.
    // One letter for each cell of a row: 'i' for an integer from 0 to KIN_MAX_ID, 'n' for a finite number, and 'b' for
    // any 64 bits.
    const char *cells;
} KinLedgerKind;

// A world has at most one ledger for each kind, space and owner. The last two are digests of names, which mean the same
// in every world.
typedef struct KinLedger {
    KinTable table;
    const KinLedgerKind *kind;
    uint64_t space, owner;
} KinLedger;

// Returns NULL when the world has no such ledger.
KinLedger *kinLedgerFind(const KinWorld *world, const KinLedgerKind *kind, uint64_t space, uint64_t owner);

// Finds the ledger or starts an empty one. Returns NULL when out of memory. It lasts as long as the world.
KinLedger *kinLedgerOpen(KinWorld *world, const KinLedgerKind *kind, uint64_t space, uint64_t owner);

// The ledgers of one kind and space, in order of owner. The range lasts until a ledger is opened.
typedef struct KinLedgerRange {
    KinLedger *const *items;
    uint32_t count;
} KinLedgerRange;

KinLedgerRange kinLedgersOf(const KinWorld *world, const KinLedgerKind *kind, uint64_t space);

// In a ledger that is ordered by its first cell, returns the row for this id, or NULL. The ledger may be NULL.
const KinCell *kinLedgerGet(const KinLedger *ledger, KinId id);

// A map is a ledger of two cells, an id and a value that is not 0, in order of id. Changes to it are collected as keys,
// with the id in `first` and the new value, or 0 for none, in `payload`. They are then applied in one pass.
//
// Room for the rows must have been reserved: the map's and the changes' together. Of two changes to one id, the one
// with the greater `second` holds. The list of changes is left empty.
void kinLedgerUpdateMap(KinLedger *map, KinKeys *changes);

// The value for this id in a map, or 0. The map may be NULL.
static inline uint64_t kinLedgerLookUp(const KinLedger *map, KinId id) {
    const KinCell *row = map && map->table.count > 0 ? kinLedgerGet(map, id) : NULL;
    return row ? row[1].bits : 0;
}
