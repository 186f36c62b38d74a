// The solids round one body, kept from tick to tick. A body needs several ticks to leave its vicinity, so most ticks
// never search the grid. A vicinity only states a fact about a region, so it is right for whoever asks.
#pragma once

#include "space/index.h"

enum { KIN_VICINITY_BLOCKS = 4, KIN_VICINITY_SOLIDS = KIN_VICINITY_BLOCKS * KIN_LANES };

typedef struct KinVicinity {
    KinBox region;
    uint64_t changeCount; // the index's, when this was last known to be right
    uint32_t count;
    float reach; // how far ahead to look, as a share of the usual; less where solids are dense

    KinLanes boxes[KIN_VICINITY_BLOCKS];  // with their tops rounded up, for the sake of kinBoxOffFloor
    uint32_t solids[KIN_VICINITY_SOLIDS]; // all that meet the region, in the tag's order
} KinVicinity;

// A box in which there is nothing but, perhaps, plain floor at one level. motion/coast.c makes and uses these.
typedef struct KinClearing {
    KinBox room;
    uint64_t changeCount;             // the index's, when this was last known to be right
    double level;                     // the top of the floor, or minus infinity
    double pieceLow[2], pieceHigh[2]; // a piece of that floor with no gap in it, along x and z
    double tileSize;                  // the shorter side of the solids that the piece is made of
    uint32_t lastMiss, misses; // the last tick in which the body did not coast, and how many came right before that
} KinClearing;

// One of each for each row of a system's bodies. The clearings lie apart, since most ticks read nothing else.
typedef struct KinVicinities {
    const KinStore *bodies;
    KIN_LIST(KinVicinity) list;
    KIN_LIST(KinClearing) clearings;
    uint32_t tick;
    struct KinVicinities *next;
} KinVicinities;

// Returns NULL when out of memory.
KinVicinities *kinVicinitiesFor(KinIndex *index, const KinStore *bodies);
void kinVicinitiesFree(KinIndex *index);

typedef enum KinSurvey { KIN_SURVEY_FAILED, KIN_SURVEY_KEPT, KIN_SURVEY_NOT_KEPT } KinSurvey;

// Makes the vicinity hold everything that meets the box. `heading` is how far the body moves in a tick.
// When that is too many, they are in the index's `found`.
KinSurvey kinVicinitySurvey(KinVicinity *vicinity, KinIndex *index, const KinBox *box, const double heading[3]);

KIN_INLINE bool kinVicinityCovers(const KinVicinity *vicinity, const KinIndex *index, const KinBox *box,
                                  int dimensions) {
    return (vicinity->changeCount == index->changeCount) & kinBoxContains(&vicinity->region, box, dimensions);
}

// One bit for each of its solids that meets the box, or nearly does.
KIN_INLINE uint32_t kinVicinityMeeting(const KinVicinity *vicinity, const KinBox *box, int dimensions) {
    KinRoughBox rough = kinRoughProbe(box);
    rough.low[KIN_Y] = kinRoughAbove(box->low[KIN_Y]);
    uint32_t bits = kinLanesMeet(&vicinity->boxes[0], &rough, dimensions) |
                    kinLanesMeet(&vicinity->boxes[1], &rough, dimensions) << KIN_LANES;
    if (vicinity->count > 2 * KIN_LANES) {
        bits |= kinLanesMeet(&vicinity->boxes[2], &rough, dimensions) << (2 * KIN_LANES) |
                kinLanesMeet(&vicinity->boxes[3], &rough, dimensions) << (3 * KIN_LANES);
    }
    return bits & ((1u << vicinity->count) - 1);
}

// Like kinIndexSearch and then kinIndexKeepOverlapping, for a box that is probably near this row's body.
bool kinVicinityFindOverlapping(KinIndex *index, const KinStore *bodies, uint32_t row, const KinBox *box,
                                const double heading[3]);
