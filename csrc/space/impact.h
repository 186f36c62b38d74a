// The time of impact of a moving box with an obstacle.
#pragma once

#include "space/obstacle.h"

// Times are fractions of the motion, and may be past its end. There are three for the impact, because a box that is
// within the tolerance of a face, on either side of it, counts as touching.
typedef struct KinImpact {
    KinFace face;    // Where the box comes in, or KIN_NO_FACE when it starts inside.
    double earliest; // When it comes within the tolerance of that face.
    double time;     // When it reaches the face. It is below 0 when rounding has left the box slightly past it.
    double entry;    // When it is in by more than the tolerance.
    double exit;     // When it is out again.
} KinImpact;

// Whether a box that keeps moving ever overlaps the obstacle, and if so when. It enters a one-way obstacle only through
// the top.
bool kinTimeOfImpact(const KinObstacle *obstacle, const KinBox *box, const double motion[3], KinImpact *impact);

// Whether the box comes from outside and touches by the end of its motion.
static inline bool kinImpactArrives(const KinImpact *impact) {
    return impact->face != KIN_NO_FACE && impact->earliest <= 1;
}

// Whether it comes from outside and would be inside by then. A box that ends flush against a face is not stopped.
static inline bool kinImpactStops(const KinImpact *impact) {
    return impact->face != KIN_NO_FACE && impact->entry < 1;
}

// The time, from 0 to 1.
static inline double kinImpactTime(const KinImpact *impact) {
    return kinMin(kinMax(impact->time, 0), 1);
}
