// Questions about the true shapes in an index: what a moving box meets first, and whether a box is free.
#pragma once

#include "space/index.h"
#include "space/obstacle.h"

// Which solids count.
typedef struct KinCastFilter {
    KinId ignore;
    uint64_t mask;
} KinCastFilter;

typedef struct KinCastHit {
    KinId id; // 0 for none
    double time, normal[3];
} KinCastHit;

// Solids that the box starts inside are passed over. Of those met at the same time, the tag's first is given.
// Both return false when out of memory.
bool kinCast(KinIndex *index, const KinBox *box, const double motion[3], KinCastFilter filter, KinCastHit *hit);
bool kinFits(KinIndex *index, const KinBox *box, KinCastFilter filter, bool *fits);
