// The kinds of ledger that the built-in systems keep. docs/saves.md describes their rows, since saves store them.
#pragma once

#include "ecs/ledger.h"

typedef enum KinLedgerNumber {
    KIN_TRAILS,   // The bodies that moved in a system's last tick, each with the points that it went from and to.
    KIN_MOVES,    // The same for all the movers of one tag, in order of id.
    KIN_APPLIED,  // The systems that have applied the movers' latest moves to their bodies.
    KIN_SQUEEZED, // A map from each crushed body to one bit for each axis that it is squeezed on.
    KIN_PAIRS,    // A trigger's pairs: two ids, and what is still to be reported of them.
    KIN_TOUCHING, // For a system that reports hits, a map from each body to one bit for each side that met a solid.
    KIN_LEDGER_KINDS,
} KinLedgerNumber;

extern const KinLedgerKind kinLedgerKinds[KIN_LEDGER_KINDS];

// The cells of a trail or a move. Points are in the core's axes.
enum { KIN_TRAIL_ID, KIN_TRAIL_FROM, KIN_TRAIL_TO = 4, KIN_TRAIL_WIDTH = 7 };

KIN_INLINE void kinTrailFill(KinCell *cells, KinId id, const double from[3], const double to[3]) {
    cells[KIN_TRAIL_ID].bits = id;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        cells[KIN_TRAIL_FROM + axis].number = from[axis];
        cells[KIN_TRAIL_TO + axis].number = to[axis];
    }
}

// Writes a ledger of trails or moves afresh, from its first row on.
typedef struct KinTrailWriter {
    KinTable *table;
    uint32_t count; // the rows written so far
} KinTrailWriter;

// The room must have been reserved.
KIN_INLINE void kinTrailAdd(KinTrailWriter *trails, KinId id, const double from[3], const double to[3]) {
    uint32_t row = trails->count++;
    kinTrailFill(row < trails->table->count ? kinTableEdit(trails->table, row) : kinTableAppend(trails->table), id,
                 from, to);
}

// Drops the rows that are left from the last time.
static inline void kinTrailsFinish(const KinTrailWriter *trails) {
    kinTableTruncate(trails->table, trails->count);
}
