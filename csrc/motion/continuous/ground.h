// The ground under a body: where it is, and how it goes on.
#pragma once

#include "motion/continuous/sweep.h"

typedef struct KinGround {
    KinObstacle obstacle;
    KinFace face;
    double drop;     // How far it is below the feet.
    double gradient; // How much it rises for each unit of travel.
    double run;      // How far it goes on at that gradient.
} KinGround;

// How a body is about to travel: along x or z, or with a `sign` of 0 not at all. Ground that begins exactly where it
// is counts only when it is going there, and ground that ends there only when it is not.
typedef struct KinTravel {
    int axis;
    double sign;
} KinTravel;

#define KIN_STANDING_STILL ((KinTravel){KIN_X, 0})

// Whether the body could stand on this obstacle, at most `maxDrop` below its feet. It fills in all of `ground` but the
// obstacle.
bool kinGroundOn(const KinSweep *sweep, const KinObstacle *obstacle, KinTravel travel, double maxDrop,
                 KinGround *ground);

// Finds the highest ground that is at most `maxDrop` below the feet, and returns whether there is any.
bool kinGroundFind(KinSweep *sweep, KinTravel travel, double maxDrop, KinGround *ground);

// The same, and lowers the body onto it.
bool kinGroundTake(KinSweep *sweep, KinTravel travel, double maxDrop, KinGround *ground);
