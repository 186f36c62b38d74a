#include "motion/continuous/ride.h"

#include "motion/continuous/force.h"
#include "motion/continuous/ground.h"
#include "space/surface.h"

typedef struct Carrier {
    double area;          // How much of the feet is on it.
    double moverShift[3]; // How far the solid itself went.
    double shift[3];      // How far its top went, which on a belt is further.
} Carrier;

// Whether the obstacle was under the feet when the tick began, and takes along what stands on it.
static bool findCarrier(const KinSweep *atStart, const KinObstacle *obstacle, Carrier *carrier) {
    double belt[3] = {0};
    if (!kinBeltVelocity(atStart->context->solids.space, obstacle, belt) && !obstacle->hasMoved) return false;
    KinObstacle before = obstacle->hasMoved ? kinObstacleBeforeShift(obstacle) : *obstacle;
    KinGround ground;
    if (!kinGroundOn(atStart, &before, KIN_STANDING_STILL, 0, &ground)) return false;
    carrier->area = kinBoxSharedArea(&before.box, &atStart->box, KIN_Y);
    for (int axis = 0; axis < 3; axis++) {
        carrier->moverShift[axis] = obstacle->hasMoved ? obstacle->shift[axis] : 0;
        carrier->shift[axis] = carrier->moverShift[axis] + belt[axis] * atStart->context->beltTime;
    }
    return true;
}

// Of two carriers under its feet, a body goes with the one that rises more, or else the one it has more of its feet on.
static bool carriesFirst(const Carrier *a, const Carrier *b, const KinBox *box) {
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

void kinRide(KinSweep *sweep, const KinBox *start) {
    KinSweep atStart = {.context = sweep->context, .body = sweep->body, .box = *start};
    Carrier carrier, other;
    bool isCarried = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        if (!findCarrier(&atStart, kinSweepGathered(sweep, number), &other)) continue;
        if (!isCarried || carriesFirst(&other, &carrier, start)) carrier = other;
        isCarried = true;
    }
    if (!isCarried) return;

    KinBody *body = sweep->body;
    double left[3];
    for (int axis = 0; axis < 3; axis++) {
        left[axis] = kinStillToGo(carrier.shift[axis], body->place.at[axis] - body->start[axis]);
        body->moverShift[axis] = carrier.moverShift[axis];
    }
    body->rodeMover = !kinVectorIsZero(carrier.moverShift);
    sweep->moverShift = body->rodeMover ? carrier.moverShift : NULL;
    sweep->forcedBy = carrier.shift;
    // Going up first and down last keeps the rider clear of a floor that the mover is flush with.
    kinForce(sweep, KIN_CARRIED, KIN_Y, kinMax(left[KIN_Y], 0));
    kinForce(sweep, KIN_CARRIED, KIN_X, left[KIN_X]);
    kinForce(sweep, KIN_CARRIED, KIN_Z, left[KIN_Z]);
    kinForce(sweep, KIN_CARRIED, KIN_Y, kinMin(left[KIN_Y], 0));
    sweep->moverShift = sweep->forcedBy = NULL;
}
