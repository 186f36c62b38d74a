#include "motion/continuous.h"

#include "motion/carry.h"
#include "motion/fall.h"
#include "motion/footing.h"
#include "motion/top_down.h"
#include "motion/walk.h"

// A body with no width would only touch the solids on either side of a seam, and fall through it. So it gets a little
// on each side, or on top, which leaves its feet exact. Returns whether it needed any.
static bool giveSubstance(KinPlace *place, int dimensions) {
    bool given = false;
    for (int axis = 0; axis < dimensions; axis++) {
        double least = 3 * kinToleranceAt(place->at[axis], place->at[axis]);
        if (place->below[axis] + place->above[axis] >= least) continue;
        place->below[axis] += axis == KIN_Y ? 0 : least / 2;
        place->above[axis] += axis == KIN_Y ? least : least / 2;
        given = true;
    }
    return given;
}

// Backs such a body off each face that only its substance is in. In a corner, no single move would clear them all.
static void makeRoomForSubstance(KinSweep *sweep) {
    for (KinFace way = KIN_LEFT; way <= KIN_FRONT; way++) {
        int axis = kinFaceAxis(way);
        double most = 4 * kinTolerance(&sweep->box, axis), furthest = 0;
        for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
            const KinObstacle *obstacle = kinObstacleAt(sweep, number);
            if (obstacle->oneWay || !kinObstacleOverlaps(obstacle, &sweep->box)) continue;
            if (sweep->squeezed && kinNeighbourAt(sweep, number)->isMover) continue;
            double exit = kinObstacleExit(obstacle, &sweep->box, axis, kinFaceSign(way));
            if (exit <= most) furthest = kinMax(furthest, exit);
        }
        kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + furthest * kinFaceSign(way));
    }
}

// Always tries next the way that is shortest so far, so that a long way out through a mountain is never explored.
static void escape(KinSweep *sweep) {
    static const KinFace ways[] = {KIN_TOP, KIN_BOTTOM, KIN_LEFT, KIN_RIGHT, KIN_BACK, KIN_FRONT};
    double distances[6] = {0};
    for (int best = 0; !sweep->step->fault;) {
        int axis = kinFaceAxis(ways[best]);
        double sign = kinFaceSign(ways[best]), motion[3] = {0};
        motion[axis] = sign * distances[best];
        KinBox box = kinBoxMoved(sweep->box, motion, 1);
        double more = kinSweepExit(sweep, &box, axis, sign, false);
        if (more == 0) {
            kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + motion[axis]);
            return;
        }
        distances[best] = kinFurtherBy(distances[best], more);
        best = 0;
        for (int way = 1; way < 2 * sweep->step->space.dimensions; way++) {
            if (distances[way] < distances[best] - kinTolerance(&sweep->box, kinFaceAxis(ways[way]))) best = way;
        }
    }
}

static bool followsGround(const KinSweep *sweep) {
    return sweep->step->features.slopes || sweep->body->stepHeight > 0;
}

// Round all that the body is likely to meet in this tick. Should it get further, more is gathered then.
static KinBox regionOfTick(const KinSweep *sweep, const double motion[3]) {
    const KinStep *step = sweep->step;
    int dimensions = step->space.dimensions;
    KinBox region = kinBoxSwept(sweep->box, motion, dimensions);
    if (followsGround(sweep)) {
        double across = fabs(motion[KIN_X]) + fabs(motion[KIN_Z]);
        // A very long walk goes a solid at a time, and each of those steps should only have to look at a few.
        if (across > 256 * (sweep->box.high[KIN_X] - sweep->box.low[KIN_X]) && !step->broadphase) {
            region = sweep->box;
            across = 0;
        }
        double climb = step->features.slopes ? across * kinMin(step->settings->maxGradient, 2) : 0;
        region.low[KIN_Y] -= sweep->body->stepHeight + climb;
        region.high[KIN_Y] += sweep->body->stepHeight + climb;
    }
    return kinBoxGrown(region, 2 * step->longestShift, dimensions);
}

static bool settle(KinSweep *sweep, double maxDrop) {
    KinFooting footing;
    if (!kinFootingTake(sweep, KIN_STANDING_STILL, maxDrop, &footing)) return false;
    kinSweepTouch(sweep, &footing.obstacle, footing.face);
    return true;
}

// A body that steep faces held up in the last tick is still held in one where it does not move.
static bool isStillWedged(KinSweep *sweep, double distance) {
    if (!sweep->body->onGround || distance != 0 || !sweep->step->features.slopes) return false;
    KinPlace place = sweep->body->place;
    bool wedged = kinFall(sweep, -1024 * kinTolerance(&sweep->box, KIN_Y), true);
    for (int axis = 0; axis < 3; axis++) kinSweepPlace(sweep, axis, place.at[axis]);
    return wedged;
}

static void moveSideOn(KinSweep *sweep, const double motion[3]) {
    KinBody *body = sweep->body;
    KinFooting footing;
    bool rising = body->velocity[KIN_Y] > 0;
    bool stood = sweep->standing = followsGround(sweep) && kinFootingFind(sweep, KIN_STANDING_STILL, 0, &footing);
    for (int axis = KIN_X; axis <= KIN_Z; axis += KIN_Z) {
        if (motion[axis] != 0 && kinWalk(sweep, axis, motion[axis], !rising)) {
            kinBodyStop(body, axis, motion[axis] > 0 ? -1 : 1);
        }
    }

    if (rising) {
        if (kinFall(sweep, motion[KIN_Y], false)) kinBodyStop(body, KIN_Y, -1);
        body->onGround = body->velocity[KIN_Y] == 0 && settle(sweep, 0);
    } else {
        body->onGround = (stood && settle(sweep, sweep->standing ? body->stepHeight : 0)) ||
                         kinFall(sweep, motion[KIN_Y], false) || settle(sweep, 0) ||
                         isStillWedged(sweep, motion[KIN_Y]);
        if (body->onGround) kinBodyStop(body, KIN_Y, 1);
    }
    if (!body->onGround) body->touched[KIN_GROUND] = 0;
}

static bool moveBody(KinStep *step, KinBody *body, int dimensions) {
    double motion[3], speedBefore = body->velocity[KIN_Y];
    kinBodyAccelerate(step, body, dimensions, motion);
    if (!kinBodyCheckRange(step, body, dimensions, motion)) return false;
    bool isThin = giveSubstance(&body->place, dimensions);
    KinSweep sweep = {.step = step, .body = body, .box = kinPlaceBox(&body->place)};
    KinBox region = regionOfTick(&sweep, motion);
    kinSweepGatherRound(&sweep, &region);

    unsigned squeezedAxes = 0;
    if (step->hasMovers) {
        // Whether it rides goes by how it moved before this tick's gravity.
        double speed = body->velocity[KIN_Y];
        body->velocity[KIN_Y] = speedBefore;
        squeezedAxes = kinCarry(&sweep);
        body->velocity[KIN_Y] = speed;
        for (int axis = 0; axis < dimensions; axis++) {
            if (squeezedAxes >> axis & 1) motion[axis] = body->velocity[axis] = 0;
        }
    }
    if (isThin) makeRoomForSubstance(&sweep);
    escape(&sweep);
    if (step->settings->topDown) {
        kinTopDownMove(&sweep, motion);
        body->onGround = false;
    } else {
        moveSideOn(&sweep, motion);
    }
    if (step->squeezed) kinCarryFinish(&sweep, squeezedAxes);
    return !step->fault;
}

bool kinContinuous(KinStep *step, uint32_t row) {
    int dimensions = step->space.dimensions;
    KinBody body;
    return !kinBodyLoad(step, row, dimensions, &body) ||
           (moveBody(step, &body, dimensions) && kinBodyStore(step, &body, dimensions));
}
