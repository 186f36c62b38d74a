#include "motion/continuous/continuous.h"

#include "motion/continuous/carry.h"
#include "motion/continuous/contact.h"
#include "motion/continuous/depenetrate.h"
#include "motion/continuous/fall.h"
#include "motion/continuous/force.h"
#include "motion/continuous/ground.h"
#include "motion/continuous/top_down.h"
#include "motion/continuous/walk.h"

static bool followsGround(const KinSweep *sweep) {
    return sweep->context->hasSlopes || sweep->body->stepHeight > 0;
}

// The box round all that the body is likely to meet on this move. If it gets further, more is gathered then.
static KinBox regionOfMove(const KinSweep *sweep, const double motion[3]) {
    const KinMoveContext *context = sweep->context;
    static const double none[3] = {0};
    if (kinIsLongDiagonal(&sweep->box, motion, 3) && !context->broadphase) motion = none;
    KinBox region = kinBoxSwept(sweep->box, motion, 3);
    double width = sweep->box.high[KIN_X] - sweep->box.low[KIN_X];
    if (followsGround(sweep)) {
        double across = fabs(motion[KIN_X]) + fabs(motion[KIN_Z]);
        // A very long walk goes a solid at a time, and each of those steps should only have to look at a few.
        if (across > 256 * width && !context->broadphase) {
            region = sweep->box;
            across = 0;
        }
        double climb = context->hasSlopes ? across * kinMin(context->settings->maxGradient, 2) : 0;
        region.low[KIN_Y] -= sweep->body->stepHeight + climb;
        region.high[KIN_Y] += sweep->body->stepHeight + climb;
    }
    // A mover may take the body along. The index finds movers wherever they have been, so there this margin only saves
    // gathering again, and a fast mover far away must not make it large.
    double margin = context->broadphase ? 2 * context->longestShift : kinMin(context->longestShift, width / 4);
    return kinBoxGrown(region, margin, context->dimensions);
}

// Lowers the body onto ground that is at most `maxDrop` below it. `fall` is how far it was to go down.
static bool settle(KinSweep *sweep, double maxDrop, double fall) {
    KinGround ground;
    if (!kinGroundTake(sweep, KIN_STANDING_STILL, maxDrop, &ground)) return false;
    kinSweepTouch(sweep, &ground.obstacle, ground.face, fall);
    return true;
}

// A body that steep faces held up in the last tick is still held in one where it does not move.
static bool isStillWedged(KinSweep *sweep, double distance) {
    if (!sweep->body->onGround || distance != 0 || !sweep->context->hasSlopes) return false;
    KinPlace place = sweep->body->place;
    bool wedged = kinFall(sweep, -1024 * kinTolerance(&sweep->box, KIN_Y), true);
    for (int axis = 0; axis < 3; axis++) kinSweepPlace(sweep, axis, place.at[axis]);
    return wedged;
}

static void moveSideOn(KinSweep *sweep, const double motion[3]) {
    KinBody *body = sweep->body;
    KinGround ground;
    bool rising = body->velocity[KIN_Y] > 0;
    bool stood = sweep->standing = followsGround(sweep) && kinGroundFind(sweep, KIN_STANDING_STILL, 0, &ground);
    for (int axis = KIN_X; axis <= KIN_Z; axis += KIN_Z) {
        if (motion[axis] != 0 && kinWalk(sweep, axis, motion[axis], !rising)) {
            kinBodyStop(body, axis, motion[axis] > 0 ? -1 : 1);
        }
    }

    if (rising) {
        if (kinFall(sweep, motion[KIN_Y], false)) kinBodyStop(body, KIN_Y, -1);
        body->onGround = body->velocity[KIN_Y] == 0 && settle(sweep, 0, 0);
    } else {
        body->onGround = (stood && settle(sweep, sweep->standing ? body->stepHeight : 0, -motion[KIN_Y])) ||
                         kinFall(sweep, motion[KIN_Y], false) || settle(sweep, 0, 0) ||
                         isStillWedged(sweep, motion[KIN_Y]);
        if (body->onGround) kinBodyStop(body, KIN_Y, 1);
    }
    if (!body->onGround) body->contacts[KIN_GROUND].solid = 0;
}

static void holdStill(KinBody *body, unsigned axes, double motion[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1) motion[axis] = body->velocity[axis] = 0;
    }
}

// Gathers the obstacles round a move, and returns whether the body had to be inflated.
KIN_INLINE bool beginSweep(KinSweep *sweep, KinMoveContext *context, KinBody *body, const double motion[3]) {
    bool isThin = kinInflateThinBox(&body->place, context->dimensions);
    *sweep = (KinSweep){.context = context, .body = body, .box = kinPlaceBox(&body->place)};
    KinBox region = regionOfMove(sweep, motion);
    kinSweepGatherRound(sweep, &region);
    return isThin;
}

void kinShoveContinuously(KinMoveContext *context, KinBody *body, KinCause cause, const double *moverShift, int axis,
                          double distance) {
    if (body->squeezedAxes >> axis & 1) return;
    double motion[3] = {0};
    motion[axis] = distance;
    KinSweep sweep;
    beginSweep(&sweep, context, body, motion);
    sweep.squeezed = body->squeezedAxes != 0;
    sweep.moverShift = moverShift;
    kinForce(&sweep, cause, axis, distance);
}

void kinKeepContinuousSupports(KinMoveContext *context, KinBody *body) {
    KinSweep sweep;
    beginSweep(&sweep, context, body, (const double[3]){0});
    KinObstacles *obstacles = context->obstacles;
    uint32_t kept = 0;
    for (uint32_t at = 0; !context->settings->topDown && at < obstacles->count; at++) {
        KinGround ground;
        if (kinGroundOn(&sweep, &obstacles->items[at], KIN_STANDING_STILL, 0, &ground)) {
            obstacles->items[kept++] = obstacles->items[at];
        }
    }
    obstacles->count = kept;
}

void kinMoveContinuously(KinMoveContext *context, KinBody *body, const double wanted[3]) {
    KinSweep sweep;
    bool isThin = beginSweep(&sweep, context, body, wanted);
    double motion[3] = {wanted[KIN_X], wanted[KIN_Y], wanted[KIN_Z]};

    kinFollowMovers(&sweep);
    if (body->squeezedAxes) holdStill(body, body->squeezedAxes, motion);
    if (isThin) kinMakeRoomForInflation(&sweep);
    if (!kinDepenetrate(&sweep)) {
        body->crushed = true;
        holdStill(body, 1u << KIN_X | 1u << KIN_Y | 1u << KIN_Z, motion);
    }

    if (context->settings->topDown) {
        kinTopDownMove(&sweep, motion);
        body->onGround = false;
    } else {
        moveSideOn(&sweep, motion);
    }
    kinCheckSqueeze(&sweep);
}
