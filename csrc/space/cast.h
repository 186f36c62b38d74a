// Questions about the true shapes of solids: what a moving box meets, and whether a box is free.
//
// Each takes a set of solids that has an index, and a list to use as working memory. A box of no size is a ray or a
// point. All return false when out of memory.
#pragma once

#include "space/gather.h"

typedef struct KinCastHit {
    KinId id; // 0 for none
    uint32_t part;
    uint64_t rank;
    double time; // The fraction of the motion, from 0 to 1, at which the box touches the solid.
    double exit; // The fraction at which it is out of the solid again, or 1.
    double normal[3];
} KinCastHit;

typedef KIN_LIST(KinCastHit) KinCastHits;

// Finds the first solid that the box meets on a straight move. Solids that it starts inside are passed over. Of those
// that it meets at the same time, the one with the lowest rank is given.
bool kinCast(const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box, const double motion[3],
             KinCastHit *hit);

// Appends to `hits` every obstacle on such a move, in the order met. Those that the box starts inside come first, with
// a time of 0 and no normal. `order` is working memory.
bool kinCastAll(const KinSolidSet *solids, KinObstacles *scratch, KinKeys *order, const KinBox *box,
                const double motion[3], KinCastHits *hits);

// Tells whether the box is inside no solid.
bool kinFits(const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box, bool *fits);
