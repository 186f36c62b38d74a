// A body's free-space cache: a box round it that holds no fixed solid but, perhaps, a level floor. See coast.h.
#pragma once

#include "space/gather.h"

// Free space reaches at most this far from the origin. There the clearance, which a coasting body keeps from everything
// but the floor, is still many times the tolerance, and solids that count as flush are still well within it.
#define KIN_FREE_SPACE_LIMIT 0x1p24
#define KIN_CLEARANCE 0x1p-20
#define KIN_FLUSH 1e-10

// Zeroed, it has no room.
typedef struct KinFreeSpace {
    KinBox room;
    uint64_t version; // The index's version when this was last known to be right.
    KinId body;       // The space is free for this body, while it has this filter.
    uint32_t category, mask;

    double level;                     // The top of the floor, or minus infinity.
    double pieceLow[2], pieceHigh[2]; // A piece of that floor that has no gap, along x and z.
    double tileSize;                  // The shorter side of the solids that the piece is made of.

    uint32_t lastMiss; // The last tick in which the body did not coast.
    uint16_t misses;   // How many such ticks came right before that one.
    uint16_t walls;    // One bit, 1 << face, for each side of the room at which a solid was in the body's way.
} KinFreeSpace;

// Finds the free space round the next move of a body, whose solids are in an index. `box` is the body's, and
// `isAirborne` says to look further up and down. Returns false, and leaves the old room, when there is none or no
// memory.
bool kinFreeSpaceFind(KinFreeSpace *space, const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box,
                      const double motion[3], bool isAirborne);

// Marks each space as up to date unless a solid has changed near it. That is much quicker than each body finding it out
// in its turn. The index must be up to date.
void kinFreeSpacesRenew(KinFreeSpace *spaces, uint32_t count, const KinIndex *index);
