#include "motion/continuous/carry.h"

#include "motion/continuous/contact.h"
#include "motion/continuous/force.h"
#include "motion/continuous/ride.h"
#include "space/impact.h"

// Gathers every mover that has been at `start`, or between there and the body.
static void coverMovers(KinSweep *sweep, const KinBox *start) {
    const KinMoveContext *context = sweep->context;
    KinBox box = kinBoxUnion(*start, &sweep->box);
    // A game's broadphase only knows where the movers are now.
    if (context->broadphase) box = kinBoxGrown(box, context->longestShift, context->dimensions);
    kinSweepCover(sweep, &box);
}

typedef struct Push {
    KinObstacle mover;
    KinFace face;
    KinFace way; // The direction of the push, as the face that looks there.
    double time, distance;
} Push;

// Seen from the mover, the body travelled from `start` to where it is. If that took it in, it must go back out.
static bool findPush(const KinSweep *sweep, const KinObstacle *mover, const KinBox *start, Push *push) {
    KinObstacle before = kinObstacleBeforeShift(mover);
    double relative[3];
    for (int axis = 0; axis < 3; axis++) {
        relative[axis] = sweep->body->place.at[axis] - sweep->body->start[axis] - mover->shift[axis];
    }
    KinImpact impact;
    if (!kinTimeOfImpact(&before, start, relative, &impact) || !kinImpactStops(&impact)) return false;

    // A slanted face lifts a body if the body could stand on it, and shoves it aside if not.
    KinFace way = kinFaceOpposite(kinSideThatMeets(sweep, &before, impact.face));
    double distance = kinObstacleExit(mover, &sweep->box, kinFaceAxis(way), kinFaceSign(way));
    *push = (Push){*mover, impact.face, way, kinMax(impact.time, 0), distance};
    return distance > kinTolerance(&sweep->box, kinFaceAxis(way));
}

static bool pushesFirst(const Push *a, const Push *b) {
    if (a->time != b->time) return a->time < b->time;
    if (a->distance != b->distance) return a->distance > b->distance;
    return a->way != b->way ? a->way < b->way : a->mover.oneWay < b->mover.oneWay;
}

// A press that is fast enough never overlaps the body at the end of a tick, but has crushed it all the same.
static bool wentRightThrough(const KinSweep *sweep, const Push *push) {
    KinBox behind = sweep->box;
    int axis = kinFaceAxis(push->way);
    if (kinFaceSign(push->way) > 0) behind.high[axis] += push->distance;
    else behind.low[axis] -= push->distance;
    return kinBoxOverlaps(&behind, &push->mover.box) && !kinBoxOverlaps(&sweep->box, &push->mover.box);
}

// Finds the push that comes first, of those whose way is not yet known to be blocked.
static bool findFirstPush(KinSweep *sweep, const KinBox *start, const unsigned blockedWays[2], Push *first) {
    coverMovers(sweep, start);
    bool found = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *mover = kinSweepGathered(sweep, number);
        Push push;
        if (!mover->hasMoved || !findPush(sweep, mover, start, &push)) continue;
        if (blockedWays[mover->oneWay] >> push.way & 1) continue;
        if (!found || pushesFirst(&push, first)) *first = push;
        found = true;
    }
    return found;
}

// One push can put a body in the way of another mover, or slide it back into the same one. These are the last few.
enum { RECENT_PUSHES = 16 };

typedef struct History {
    struct {
        KinId mover;
        uint32_t part;
        KinFace way;
        double distance;
    } recent[RECENT_PUSHES];
    uint32_t count;
    bool isLong; // There have been so many that the body may be going to and fro.
} History;

// Notes a push, and returns how far to take it, or 0 when the body is getting nowhere.
//
// Between two faces that close like scissors, each push is a fixed share of the one before, and the body only gets out
// in the limit. Once that shows, the push is replaced by the sum of the whole series.
static double planPush(History *history, const Push *push, const KinBox *box) {
    const double slowestShrink = 0.999;
    double ratio = 0;
    for (uint32_t back = 1; history->isLong && ratio == 0 && back <= RECENT_PUSHES && back <= history->count; back++) {
        uint32_t at = (history->count - back) % RECENT_PUSHES;
        bool isSame = history->recent[at].mover == push->mover.id && history->recent[at].part == push->mover.part &&
                      history->recent[at].way == push->way;
        if (isSame) ratio = push->distance / history->recent[at].distance;
    }
    if (ratio > slowestShrink) return 0;
    if (ratio > 0) {
        history->count = 0;
        return kinMax(kinMin(push->distance / (1 - ratio), -kinObstacleGap(&push->mover, push->way, box)),
                      push->distance);
    }
    uint32_t at = history->count++ % RECENT_PUSHES;
    history->recent[at].mover = push->mover.id;
    history->recent[at].part = push->mover.part;
    history->recent[at].way = push->way;
    history->recent[at].distance = push->distance;
    history->isLong |= history->count == RECENT_PUSHES;
    return push->distance;
}

// Returns one bit for each axis on which a push found no room.
static unsigned yieldToPushes(KinSweep *sweep, const KinBox *start) {
    const unsigned allAxes = (1u << sweep->context->dimensions) - 1;
    unsigned blockedWays[2] = {0}, squeezedAxes = 0; // for solid movers, and for one-way ones
    History history;
    history.count = 0;
    history.isLong = false;
    Push push;
    for (uint64_t pushes = 0; findFirstPush(sweep, start, blockedWays, &push); pushes++) {
        // The second test ends a round of pushes that is too long for the history to show.
        double distance = planPush(&history, &push, &sweep->box);
        if (distance == 0 || pushes > (uint64_t)4 * RECENT_PUSHES * kinSweepCount(sweep)) return allAxes;

        int axis = kinFaceAxis(push.way);
        sweep->moverShift = sweep->forcedBy = push.mover.shift;
        sweep->pushedFrom = start;
        sweep->pushedWay = push.way;
        bool stopped = kinForce(sweep, KIN_PUSHED, axis, distance * kinFaceSign(push.way));
        sweep->pushedFrom = NULL;
        sweep->moverShift = sweep->forcedBy = NULL;
        // A mover that lifts the body becomes its ground only if the body stays on it.
        if (push.way != KIN_TOP || sweep->context->settings->topDown) kinSweepTouch(sweep, &push.mover, push.face, 0);
        else kinSweepReport(sweep, &push.mover, push.face, KIN_BOTTOM, 0);
        if (!stopped) continue;
        blockedWays[push.mover.oneWay] |= 1u << push.way;
        if (push.mover.oneWay) continue;
        squeezedAxes |= 1u << axis;
        sweep->body->crushed |= wentRightThrough(sweep, &push);
    }
    return squeezedAxes;
}

static bool isInsideMover(KinSweep *sweep) {
    kinSweepCover(sweep, &sweep->box);
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinSweepGathered(sweep, number);
        if (!obstacle->oneWay && kinObstacleOverlaps(obstacle, &sweep->box) && kinIsMover(sweep, obstacle)) return true;
    }
    return false;
}

static bool isNearMoverOrBelt(const KinSweep *sweep) {
    bool isNear = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinSweepGathered(sweep, number);
        isNear |= obstacle->hasMoved | kinHasFeature(obstacle->features, KIN_SURFACE);
    }
    return isNear;
}

void kinFollowMovers(KinSweep *sweep) {
    KinBody *body = sweep->body;
    KinBox start = kinPlaceBoxAt(&body->place, body->start);
    if (!kinBoxContains(&sweep->covered, &start, 3)) coverMovers(sweep, &start);
    if (isNearMoverOrBelt(sweep)) {
        sweep->squeezed = body->squeezedAxes != 0;
        if (!sweep->context->settings->topDown && !body->wasRising) kinRide(sweep, &start);
        body->squeezedAxes |= yieldToPushes(sweep, &start);
    }
    sweep->squeezed = body->squeezedAxes != 0 && isInsideMover(sweep);
    if (!sweep->squeezed) body->squeezedAxes = 0;
}

void kinCheckSqueeze(KinSweep *sweep) {
    if (sweep->body->squeezedAxes == 0) return;
    if (isInsideMover(sweep)) sweep->body->crushed = true;
    else sweep->body->squeezedAxes = 0;
}
