#include "motion/continuous/carry.h"

#include "motion/continuous/contact.h"
#include "motion/continuous/fall.h"
#include "motion/continuous/ground.h"
#include "motion/continuous/top_down.h"
#include "motion/continuous/walk.h"
#include "space/impact.h"

// Gathers every mover that has been at `start`, or between there and the body.
static void coverMovers(KinSweep *sweep, const KinBox *start) {
    const KinMoveContext *context = sweep->context;
    KinBox box = kinBoxUnion(*start, &sweep->box);
    // A game's broadphase only knows where the movers are now.
    if (context->broadphase) box = kinBoxGrown(box, context->longestShift, context->dimensions);
    kinSweepCover(sweep, &box);
}

// Moves the body along one axis on behalf of a mover with this shift. Returns whether it was stopped short.
static bool force(KinSweep *sweep, KinCause cause, const double shift[3], int axis, double distance) {
    if (distance == 0) return false;
    sweep->cause = cause;
    sweep->moverShift = shift;
    bool stopped;
    if (sweep->context->settings->topDown) stopped = kinTopDownPush(sweep, axis, distance);
    else if (axis == KIN_Y) stopped = kinFall(sweep, distance, true);
    else stopped = kinWalk(sweep, axis, distance, cause == KIN_PUSHED);
    sweep->cause = KIN_OWN_MOTION;
    sweep->moverShift = NULL;
    return stopped;
}

// Of two movers under its feet, a body goes with the one that rises more, or else the one it has more of its feet on.
static bool carriesFirst(const KinObstacle *a, const KinObstacle *b, const KinBox *box) {
    if (fabs(a->shift[KIN_Y] - b->shift[KIN_Y]) > kinTolerance(box, KIN_Y)) return a->shift[KIN_Y] > b->shift[KIN_Y];
    double area = kinBoxSharedArea(&a->box, box, KIN_Y), otherArea = kinBoxSharedArea(&b->box, box, KIN_Y);
    if (area != otherArea) return area > otherArea;
    int axis = KIN_X;
    while (axis < KIN_Z && a->shift[axis] == b->shift[axis]) axis++;
    return a->shift[axis] > b->shift[axis];
}

static void ride(KinSweep *sweep) {
    KinObstacle carrier;
    bool isCarried = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        if (!kinSweepGathered(sweep, number)->hasMoved) continue;
        KinObstacle before = kinObstacleBeforeShift(kinSweepGathered(sweep, number));
        KinGround ground;
        if (!kinGroundOn(sweep, &before, KIN_STANDING_STILL, 0, &ground)) continue;
        if (!isCarried || carriesFirst(&before, &carrier, &sweep->box)) carrier = before;
        isCarried = true;
    }
    if (!isCarried) return;

    // Going up first and down last keeps the rider clear of a floor that the mover is flush with.
    const double *shift = carrier.shift;
    force(sweep, KIN_CARRIED, shift, KIN_Y, kinMax(shift[KIN_Y], 0));
    force(sweep, KIN_CARRIED, shift, KIN_X, shift[KIN_X]);
    force(sweep, KIN_CARRIED, shift, KIN_Z, shift[KIN_Z]);
    force(sweep, KIN_CARRIED, shift, KIN_Y, kinMin(shift[KIN_Y], 0));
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

// Returns one bit for each axis on which a push found no room.
static unsigned yieldToPushes(KinSweep *sweep, const KinBox *start) {
    enum { MAX_PUSHES = 16 };
    unsigned blockedWays[2] = {0}, squeezedAxes = 0; // for solid movers, and for one-way ones
    for (int round = 0; round < MAX_PUSHES; round++) {
        coverMovers(sweep, start);
        Push first, push;
        first.way = KIN_NO_FACE;
        for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
            const KinObstacle *mover = kinSweepGathered(sweep, number);
            if (!mover->hasMoved || !findPush(sweep, mover, start, &push)) continue;
            if (blockedWays[mover->oneWay] >> push.way & 1) continue;
            if (first.way == KIN_NO_FACE || pushesFirst(&push, &first)) first = push;
        }
        if (first.way == KIN_NO_FACE) return squeezedAxes;

        int axis = kinFaceAxis(first.way);
        KinGround ground;
        sweep->standing = !sweep->body->wasRising && kinGroundFind(sweep, KIN_STANDING_STILL, 0, &ground);
        bool stopped = force(sweep, KIN_PUSHED, first.mover.shift, axis, first.distance * kinFaceSign(first.way));
        if (first.way != KIN_TOP || sweep->context->settings->topDown)
            kinSweepTouch(sweep, &first.mover, first.face, 0);
        if (!stopped) continue;
        blockedWays[first.mover.oneWay] |= 1u << first.way;
        if (first.mover.oneWay) continue;
        squeezedAxes |= 1u << axis;
        sweep->body->crushed |= wentRightThrough(sweep, &first);
    }
    // A body that is tossed to and fro without end has nowhere to go.
    return (1u << sweep->context->dimensions) - 1;
}

static bool isInsideMover(KinSweep *sweep) {
    kinSweepCover(sweep, &sweep->box);
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinSweepGathered(sweep, number);
        if (!obstacle->oneWay && kinObstacleOverlaps(obstacle, &sweep->box) && kinIsMover(sweep, obstacle)) return true;
    }
    return false;
}

void kinFollowMovers(KinSweep *sweep) {
    KinBody *body = sweep->body;
    bool anyMoved = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        anyMoved |= kinSweepGathered(sweep, number)->hasMoved;
    }
    if (anyMoved) {
        KinBox start = sweep->box;
        sweep->squeezed = body->squeezedAxes != 0;
        if (!sweep->context->settings->topDown && !body->wasRising) ride(sweep);
        body->squeezedAxes |= yieldToPushes(sweep, &start);
        sweep->standing = false;
    }
    sweep->squeezed = body->squeezedAxes != 0 && isInsideMover(sweep);
    if (!sweep->squeezed) body->squeezedAxes = 0;
}

void kinCheckSqueeze(KinSweep *sweep) {
    if (sweep->body->squeezedAxes == 0) return;
    if (isInsideMover(sweep)) sweep->body->crushed = true;
    else sweep->body->squeezedAxes = 0;
}
