#include "motion/carry.h"

#include "motion/fall.h"
#include "motion/footing.h"
#include "motion/top_down.h"
#include "motion/walk.h"

static bool hasMoved(const KinNeighbour *neighbour) {
    const double *shift = neighbour->shift;
    return neighbour->isMover && (shift[KIN_X] != 0 || shift[KIN_Y] != 0 || shift[KIN_Z] != 0);
}

// Brings in every mover that can have been at `from`, or between there and the body.
static void coverMovers(KinSweep *sweep, const KinBox *from) {
    KinBox box = *from;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = kinMin(box.low[axis], sweep->box.low[axis]);
        box.high[axis] = kinMax(box.high[axis], sweep->box.high[axis]);
    }
    box = kinBoxGrown(box, sweep->step->longestShift, sweep->step->space.dimensions);
    kinSweepCover(sweep, &box);
}

// Returns whether the body was stopped short.
static bool force(KinSweep *sweep, const double shift[3], int axis, double distance, bool clings) {
    if (distance == 0) return false;
    sweep->companions = shift;
    bool stopped;
    if (sweep->step->settings->topDown) stopped = kinTopDownPush(sweep, axis, distance);
    else if (axis == KIN_Y) stopped = kinFall(sweep, distance, true);
    else stopped = kinWalk(sweep, axis, distance, clings);
    sweep->companions = NULL;
    return stopped;
}

// Of two movers under its feet, a body goes with the one that rises more, or else the one it has more of its feet on.
static bool carriesFirst(const KinNeighbour *a, const KinNeighbour *b, const KinBox *box) {
    if (fabs(a->shift[KIN_Y] - b->shift[KIN_Y]) > kinTolerance(box, KIN_Y)) return a->shift[KIN_Y] > b->shift[KIN_Y];
    double area = kinBoxSharedArea(&a->shape.box, box, KIN_Y), otherArea = kinBoxSharedArea(&b->shape.box, box, KIN_Y);
    if (area != otherArea) return area > otherArea;
    int axis = KIN_X;
    while (axis < KIN_Z && a->shift[axis] == b->shift[axis]) axis++;
    return a->shift[axis] > b->shift[axis];
}

static void ride(KinSweep *sweep) {
    KinNeighbour carrier = {.isMover = false};
    for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
        if (!hasMoved(kinNeighbourAt(sweep, number))) continue;
        KinNeighbour before = *kinNeighbourAt(sweep, number);
        before.shape = kinObstacleMoved(before.shape, before.shift, -1);
        KinFooting footing;
        if (!kinFootingOn(sweep, &before.shape, KIN_STANDING_STILL, 0, &footing)) continue;
        if (!carrier.isMover || carriesFirst(&before, &carrier, &sweep->box)) carrier = before;
    }
    if (!carrier.isMover) return;

    // Up first and down last, so that a floor that the mover is flush with does not catch the rider.
    const double *shift = carrier.shift;
    force(sweep, shift, KIN_Y, kinMax(shift[KIN_Y], 0), false);
    force(sweep, shift, KIN_X, shift[KIN_X], false);
    force(sweep, shift, KIN_Z, shift[KIN_Z], false);
    force(sweep, shift, KIN_Y, kinMin(shift[KIN_Y], 0), false);
}

typedef struct Push {
    KinNeighbour mover;
    KinFace face;
    KinFace way; // the direction of the push, as the face that looks there
    double touch, distance;
} Push;

// A slanted face lifts a body if the body could stand on it, and shoves it aside if not.
static KinFace wayOf(const KinSweep *sweep, const KinObstacle *obstacle, KinFace face) {
    double gradient = kinObstacleGradient(obstacle, face);
    bool shoves = sweep->step->settings->topDown ? fabs(gradient) > 1 : kinSweepIsSteep(sweep, obstacle, face);
    if (shoves) return kinFaceToward(obstacle->slopeAxis, -gradient * kinFaceSign(face));
    return kinFaceToward(kinFaceAxis(face), kinFaceSign(face));
}

// Seen from the mover, the body travelled from `start` to where it is. If that took it in, it must go back out.
static bool findPush(const KinSweep *sweep, const KinNeighbour *mover, const KinBox *start, Push *push) {
    KinObstacle before = kinObstacleMoved(mover->shape, mover->shift, -1);
    double relative[3];
    for (int axis = 0; axis < 3; axis++) {
        relative[axis] = sweep->body->place.at[axis] - sweep->body->start[axis] - mover->shift[axis];
    }
    KinPassage passage;
    if (!kinObstaclePassage(&before, start, relative, &passage)) return false;
    if (passage.face == KIN_NO_FACE || passage.enter >= 1) return false;

    KinFace way = wayOf(sweep, &before, passage.face);
    double distance = kinObstacleExit(&mover->shape, &sweep->box, kinFaceAxis(way), kinFaceSign(way));
    *push = (Push){*mover, passage.face, way, kinMax(passage.touch, 0), distance};
    return distance > kinTolerance(&sweep->box, kinFaceAxis(way));
}

static bool pushesFirst(const Push *a, const Push *b) {
    if (a->touch != b->touch) return a->touch < b->touch;
    if (a->distance != b->distance) return a->distance > b->distance;
    return a->way != b->way ? a->way < b->way : a->mover.shape.oneWay < b->mover.shape.oneWay;
}

// A press that is fast enough never overlaps the body at the end of a tick, but has crushed it all the same.
static bool wentRightThrough(const KinSweep *sweep, const Push *push) {
    KinBox behind = sweep->box;
    int axis = kinFaceAxis(push->way);
    if (kinFaceSign(push->way) > 0) behind.high[axis] += push->distance;
    else behind.low[axis] -= push->distance;
    const KinBox *mover = &push->mover.shape.box;
    return kinBoxOverlaps(&behind, mover) && !kinBoxOverlaps(&sweep->box, mover);
}

// Returns one bit for each axis on which a push found no room.
static unsigned yieldToPushes(KinSweep *sweep, const KinBox *start) {
    enum { MAX_PUSHES = 16 };
    unsigned blockedWays[2] = {0}, squeezedAxes = 0; // for solid movers, and for one-way ones
    for (int round = 0; round < MAX_PUSHES; round++) {
        coverMovers(sweep, start);
        Push first = {.way = KIN_NO_FACE}, push;
        for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
            const KinNeighbour *mover = kinNeighbourAt(sweep, number);
            if (!hasMoved(mover) || !findPush(sweep, mover, start, &push)) continue;
            if (blockedWays[mover->shape.oneWay] >> push.way & 1) continue;
            if (first.way == KIN_NO_FACE || pushesFirst(&push, &first)) first = push;
        }
        if (first.way == KIN_NO_FACE) return squeezedAxes;

        int axis = kinFaceAxis(first.way);
        KinFooting footing;
        sweep->standing = sweep->body->velocity[KIN_Y] <= 0 && kinFootingFind(sweep, KIN_STANDING_STILL, 0, &footing);
        bool stopped = force(sweep, first.mover.shift, axis, first.distance * kinFaceSign(first.way), true);
        if (first.way != KIN_TOP || sweep->step->settings->topDown)
            kinSweepTouch(sweep, &first.mover.shape, first.face);
        if (!stopped) continue;
        blockedWays[first.mover.shape.oneWay] |= 1u << first.way;
        if (first.mover.shape.oneWay) continue;
        squeezedAxes |= 1u << axis;
        sweep->body->crushed |= wentRightThrough(sweep, &first);
    }
    // Tossed to and fro without end, the body has nowhere to go.
    return (1u << sweep->step->space.dimensions) - 1;
}

static bool isInsideMover(KinSweep *sweep) {
    kinSweepCover(sweep, &sweep->box);
    for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
        const KinNeighbour *neighbour = kinNeighbourAt(sweep, number);
        if (neighbour->isMover && !neighbour->shape.oneWay && kinObstacleOverlaps(&neighbour->shape, &sweep->box)) {
            return true;
        }
    }
    return false;
}

unsigned kinCarry(KinSweep *sweep) {
    const KinCell *remembered = kinLedgerGet(sweep->step->squeezed, sweep->body->id);
    unsigned axes = remembered ? (unsigned)(remembered[1].bits & 7) : 0;
    bool anyMoved = false;
    for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
        anyMoved |= hasMoved(kinNeighbourAt(sweep, number));
    }
    if (anyMoved) {
        KinBox start = sweep->box;
        sweep->squeezed = axes != 0;
        if (!sweep->step->settings->topDown && sweep->body->velocity[KIN_Y] <= 0) ride(sweep);
        axes |= yieldToPushes(sweep, &start);
        sweep->standing = false;
    }
    sweep->squeezed = axes != 0 && isInsideMover(sweep);
    return sweep->squeezed ? axes : 0;
}

void kinCarryFinish(KinSweep *sweep, unsigned squeezedAxes) {
    KinLedger *ledger = sweep->step->squeezed;
    KinId id = sweep->body->id;
    bool squeezed = squeezedAxes != 0 && isInsideMover(sweep);
    sweep->body->crushed |= squeezed;
    if (sweep->step->fault) return;

    uint32_t row = kinLedgerSeek(ledger, id);
    bool listed = kinLedgerGet(ledger, id) != NULL;
    if (!squeezed) {
        if (listed) kinLedgerRemove(ledger, row);
    } else if (listed || kinLedgerInsert(ledger, row)) {
        KinCell *cells = kinTableEdit(&ledger->table, row);
        cells[0].bits = id;
        cells[1].bits = squeezedAxes;
    } else {
        kinStepFail(sweep->step, KIN_OUT_OF_MEMORY, 0);
    }
}
