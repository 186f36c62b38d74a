// The ground under a body: where it is, and how it goes on.
#pragma once

#include "motion/sweep.h"

typedef struct KinFooting {
    KinObstacle obstacle;
    KinFace face;
    double drop;     // how far it is below the feet
    double gradient; // its rise for each unit of travel,
    double run;      // and how far it goes on like that
} KinFooting;

// How a body is about to travel: along x or z, or with a `sign` of 0 not at all. Ground that begins exactly where it
// is counts only when it is going there, and ground that ends there only when it is not.
typedef struct KinTravel {
    int axis;
    double sign;
} KinTravel;

#define KIN_STANDING_STILL ((KinTravel){KIN_X, 0})

// Whether a box could stand on this obstacle, at most `maxDrop` below its feet. It leaves `obstacle` unset.
bool kinFootingOn(const KinSweep *sweep, const KinObstacle *obstacle, KinTravel travel, double maxDrop,
                  KinFooting *footing);

// The highest ground among the neighbours.
bool kinFootingFind(KinSweep *sweep, KinTravel travel, double maxDrop, KinFooting *footing);

// The same, and lowers the body onto it.
bool kinFootingTake(KinSweep *sweep, KinTravel travel, double maxDrop, KinFooting *footing);
