// A ground cache tells which piece of a level floor a coasting body stands on, without a search in each tick. The
// ground is the piece that has the most of the body's feet, so one that has over half of them to itself needs no
// comparing.
#pragma once

#include "motion/body.h"
#include "space/gather.h"

// Zeroed, it holds nothing. It is right for as long as the body's free space is.
typedef struct KinGroundCache {
    KinBox patch; // Seen from above, this is a part of the ground that no other solid shares.
    KinId solid;
    uint8_t cellKind;
} KinGroundCache;

KIN_INLINE bool kinGroundCacheHolds(const KinGroundCache *cache, const KinBox *box, int dimensions) {
    const double safeMajority = 0.5 + 0x1p-20;
    double shared = 1, whole = safeMajority;
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        double low = kinMax(cache->patch.low[axis], box->low[axis]);
        shared *= kinMax(kinMin(cache->patch.high[axis], box->high[axis]) - low, 0);
        whole *= box->high[axis] - box->low[axis];
    }
    return shared > whole;
}

// Finds the ground of a box that rests on the floor of its free space. Returns false when out of memory.
bool kinGroundCacheRefresh(KinGroundCache *cache, const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box);
