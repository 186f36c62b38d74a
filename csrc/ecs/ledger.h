// What the systems remember from one tick to the next. It lives in the world, so that it is turned back, saved and
// hashed with everything else. A system that reads a ledger must be safe with any contents, since saves come from
// outside.
#pragma once

#include "ecs/table.h"

typedef struct KinWorld KinWorld;

// Saves store these numbers. Points are in the core's axes (see space/space.h).
typedef enum KinLedgerKind {
    KIN_TRAILS,   // bodies that moved in a system's last tick: the id, and the points they went from and to
    KIN_MOVES,    // the same for all the movers of one tag, in order of id
    KIN_CARRIED,  // the systems that have dealt with the movers' last moves: the owners of their trails
    KIN_SQUEEZED, // crushed bodies, in order of id: the id, and one bit for each axis they are squeezed on
    KIN_PAIRS,    // a trigger's pairs: two ids, and what is still to be reported of them
    KIN_LEDGER_KINDS,
} KinLedgerKind;

// The cells of a trail or a move.
enum { KIN_TRAIL_ID, KIN_TRAIL_FROM, KIN_TRAIL_TO = 4, KIN_TRAIL_WIDTH = 7 };

typedef struct KinLedger {
    KinTable table;
    KinLedgerKind kind;
    uint64_t space; // digests of names, which mean the same in every world: of the position component,
    uint64_t owner; // and of the system or tag
} KinLedger;

KinLedger *kinLedgerFind(const KinWorld *world, KinLedgerKind kind, uint64_t space, uint64_t owner);

// Finds the ledger or starts an empty one. Returns NULL when out of memory. It lasts as long as the world.
KinLedger *kinLedgerOpen(KinWorld *world, KinLedgerKind kind, uint64_t space, uint64_t owner);

// In a ledger ordered by its first cell: the first row that is not below `id`.
uint32_t kinLedgerSeek(const KinLedger *ledger, KinId id);

// The same, but the row itself, or NULL when there is none for exactly that id.
const KinCell *kinLedgerGet(const KinLedger *ledger, KinId id);

// Both keep the order of the other rows. The new row is for the caller to fill.
bool kinLedgerInsert(KinLedger *ledger, uint32_t row);
void kinLedgerRemove(KinLedger *ledger, uint32_t row);
