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

KIN_INLINE bool kinGroundCacheHolds(const KinGroundCache *cache, const KinBox *box) {
    const double safeMajority = 0.5 + 0x1p-20;
    return cache->patch.low[KIN_X] < box->high[KIN_X] && box->low[KIN_X] < cache->patch.high[KIN_X] &&
           kinBoxSharedArea(&cache->patch, box, KIN_Y) > safeMajority * kinBoxSharedArea(box, box, KIN_Y);
}

// Finds the ground of a box that rests on the floor of its free space. Returns false when out of memory.
bool kinGroundCacheRefresh(KinGroundCache *cache, const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box);
