// A carrier is a mover or a belt, which takes along what stands on it.
#pragma once

#include "motion/context.h"
#include "space/surface.h"

typedef struct KinCarrier {
    double area;          // How much of the feet is on it.
    double moverShift[3]; // How far the solid itself went.
    double shift[3];      // How far its top went, which on a belt is further.
} KinCarrier;

// Whether the obstacle carries. If so, it also gives the obstacle as it was `before` its move, for the caller to test
// whether the body stood on that. `start` is the body's box when the tick began.
static inline bool kinCarrierOf(const KinMoveContext *context, const KinObstacle *obstacle, const KinBox *start,
                                KinCarrier *carrier, KinObstacle *before) {
    double belt[3] = {0};
    if (!kinBeltVelocity(context->solids.space, obstacle, belt) && !obstacle->hasMoved) return false;
    *before = obstacle->hasMoved ? kinObstacleBeforeShift(obstacle) : *obstacle;
    carrier->area = kinBoxSharedArea(&before->box, start, KIN_Y);
    for (int axis = 0; axis < 3; axis++) {
        carrier->moverShift[axis] = obstacle->hasMoved ? obstacle->shift[axis] : 0;
        carrier->shift[axis] = carrier->moverShift[axis] + belt[axis] * context->beltTime;
    }
    return true;
}

// Of two carriers under its feet, a body goes with the one that rises more, or else the one it has more of its feet on.
static inline bool kinCarriesFirst(const KinCarrier *a, const KinCarrier *b, const KinBox *box) {
    if (fabs(a->shift[KIN_Y] - b->shift[KIN_Y]) > kinTolerance(box, KIN_Y)) return a->shift[KIN_Y] > b->shift[KIN_Y];
    double width = box->high[KIN_X] - box->low[KIN_X], depth = box->high[KIN_Z] - box->low[KIN_Z];
    bool isLevel = fabs(a->area - b->area) <= kinTolerance(box, KIN_X) * depth + kinTolerance(box, KIN_Z) * width;
    for (int axis = KIN_X; isLevel && axis <= KIN_Z; axis += KIN_Z) {
        if (fabs(a->shift[axis] - b->shift[axis]) > kinTolerance(box, axis)) return a->shift[axis] > b->shift[axis];
    }
    // What is left to choose between is the same move but for its last bits.
    if (a->area != b->area) return a->area > b->area;
    int axis = KIN_X;
    while (axis < KIN_Z && a->shift[axis] == b->shift[axis]) axis++;
    return a->shift[axis] > b->shift[axis];
}
