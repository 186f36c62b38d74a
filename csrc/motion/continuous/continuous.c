#include "motion/continuous/continuous.h"

#include "motion/continuous/carry.h"
#include "motion/continuous/contact.h"
#include "motion/continuous/depenetrate.h"
#include "motion/continuous/fall.h"
#include "motion/continuous/ground.h"
#include "motion/continuous/top_down.h"
#include "motion/continuous/walk.h"

static bool followsGround(const KinSweep *sweep) {
    return sweep->context->hasSlopes || sweep->body->stepHeight > 0;
}

// The box round all that the body is likely to meet on this move. If it gets further, more is gathered then.
static KinBox regionOfMove(const KinSweep *sweep, const double motion[3]) {
    const KinMoveContext *context = sweep->context;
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

void kinMoveContinuously(KinMoveContext *context, KinBody *body, const double wanted[3]) {
    bool isThin = kinInflateThinBox(&body->place, context->dimensions);
    KinSweep sweep = {.context = context, .body = body, .box = kinPlaceBox(&body->place)};
    KinBox region = regionOfMove(&sweep, wanted);
    kinSweepGatherRound(&sweep, &region);

    kinFollowMovers(&sweep);
    double motion[3] = {wanted[KIN_X], wanted[KIN_Y], wanted[KIN_Z]};
    for (int axis = 0; body->squeezedAxes && axis < context->dimensions; axis++) {
        if (body->squeezedAxes >> axis & 1) motion[axis] = body->velocity[axis] = 0;
    }
    if (isThin) kinMakeRoomForInflation(&sweep);
    kinDepenetrate(&sweep);

    if (context->settings->topDown) {
        kinTopDownMove(&sweep, motion);
        body->onGround = false;
    } else {
        moveSideOn(&sweep, motion);
    }
    kinCheckSqueeze(&sweep);
}
