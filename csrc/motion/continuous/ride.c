#include "motion/continuous/ride.h"

#include "motion/carrier.h"
#include "motion/continuous/force.h"
#include "motion/continuous/ground.h"

// Whether the obstacle was under the feet when the tick began, and takes along what stands on it.
static bool findCarrier(const KinSweep *atStart, const KinObstacle *obstacle, KinCarrier *carrier) {
    KinObstacle before;
    KinGround ground;
    return kinCarrierOf(atStart->context, obstacle, &atStart->box, carrier, &before) &&
           kinGroundOn(atStart, &before, KIN_STANDING_STILL, 0, &ground);
}

void kinRide(KinSweep *sweep, const KinBox *start) {
    KinSweep atStart = {.context = sweep->context, .body = sweep->body, .box = *start};
    KinCarrier carrier, other;
    bool isCarried = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        if (!findCarrier(&atStart, kinSweepGathered(sweep, number), &other)) continue;
        if (!isCarried || kinCarriesFirst(&other, &carrier, start)) carrier = other;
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
