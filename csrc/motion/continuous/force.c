#include "motion/continuous/force.h"

#include "motion/continuous/fall.h"
#include "motion/continuous/ground.h"
#include "motion/continuous/top_down.h"
#include "motion/continuous/walk.h"
#include "space/surface.h"

// The fixed ground under the body that goes on from this point, toward greater x and z, or NULL.
static const KinBox *fixedGroundAt(const KinSweep *sweep, double x, double z) {
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinSweepGathered(sweep, number);
        const KinBox *box = &obstacle->box;
        if (obstacle->hasMoved || !(box->low[KIN_X] <= x && x < box->high[KIN_X])) continue;
        if (!(box->low[KIN_Z] <= z && z < box->high[KIN_Z])) continue;
        KinGround ground;
        double belt[3];
        if (kinGroundOn(sweep, obstacle, KIN_STANDING_STILL, 0, &ground) &&
            !kinBeltVelocity(sweep->context->solids.space, obstacle, belt) &&
            kinRoleOf(sweep, obstacle) != KIN_SOLID_BODY) {
            return box;
        }
    }
    return NULL;
}

// The feet are covered a strip at a time. Each strip runs along z, and is as wide as the narrowest ground in it.
static bool isWhollyOnFixedGround(KinSweep *sweep) {
    kinSweepCover(sweep, &sweep->box);
    KinBox feet = kinBoxInterior(&sweep->box, 3);
    double gapX = kinTolerance(&sweep->box, KIN_X), gapZ = kinTolerance(&sweep->box, KIN_Z);
    double x = feet.low[KIN_X];
    do {
        double z = feet.low[KIN_Z], endOfStrip = INFINITY;
        do {
            const KinBox *ground = fixedGroundAt(sweep, x, z);
            if (!ground) return false;
            endOfStrip = kinMin(endOfStrip, ground->high[KIN_X]);
            z = ground->high[KIN_Z] + gapZ;
        } while (z < feet.high[KIN_Z]);
        x = endOfStrip + gapX;
    } while (x < feet.high[KIN_X]);
    return true;
}

bool kinForce(KinSweep *sweep, KinCause cause, int axis, double distance) {
    if (distance == 0 || (cause == KIN_CARRIED && axis != KIN_Y && isWhollyOnFixedGround(sweep))) return false;
    sweep->cause = cause;
    bool stopped;
    if (sweep->context->settings->topDown) {
        stopped = kinTopDownPush(sweep, axis, distance);
    } else if (axis == KIN_Y) {
        stopped = kinFall(sweep, distance, true);
    } else {
        KinGround ground;
        sweep->standing =
            cause == KIN_PUSHED && !sweep->body->wasRising && kinGroundFind(sweep, KIN_STANDING_STILL, 0, &ground);
        stopped = kinWalk(sweep, axis, distance, cause == KIN_PUSHED);
        sweep->standing = false;
    }
    sweep->cause = KIN_OWN_MOTION;
    return stopped;
}
