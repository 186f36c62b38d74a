// A sweep moves a body in a straight line until it hits an obstacle. All of continuous movement is built from sweeps.
//
// A fault does not stop them. It leaves the body with no obstacles, and the caller then discards the whole move.
#pragma once

#include "motion/context.h"

typedef struct KinSweep {
    KinMoveContext *context;
    KinBody *body;
    KinBox box;     // the body's
    KinBox covered; // The context's obstacles are all that meet or touch this.
    bool standing;  // The body has ground under it, as far as walking has seen.
    bool squeezed;  // A mover that the body is inside is then no obstacle.

    KinCause cause;
    // While a mover moves the body, this is its shift. Movers with the same shift go along, and are not in the way.
    const double *moverShift;
    // While a mover pushes it, this is the body's box as the tick began, and the face of it that looks ahead.
    const KinBox *pushedFrom;
    KinFace pushedWay;
    const double *forcedBy; // How far what moves the body has gone in this tick, or NULL when hits take its own speed.
} KinSweep;

typedef struct KinSweepHit {
    KinObstacle obstacle; // It is a copy, because gathering again replaces the obstacles.
    KinFace face;
} KinSweepHit;

// Gathers the obstacles that meet this box, or touch it but for rounding.
void kinSweepGatherRound(KinSweep *sweep, const KinBox *box);

// The same, unless the obstacles include those already.
static inline void kinSweepCover(KinSweep *sweep, const KinBox *box) {
    if (!kinBoxContains(&sweep->covered, box, 3)) kinSweepGatherRound(sweep, box);
}

static inline uint32_t kinSweepCount(const KinSweep *sweep) {
    return sweep->context->obstacles->count;
}

static inline const KinObstacle *kinSweepGathered(const KinSweep *sweep, uint32_t number) {
    return &sweep->context->obstacles->items[number];
}

// A shift is the difference of two positions, so those of movers with one velocity are only equal but for rounding.
static inline bool kinHasShift(const KinObstacle *obstacle, const double shift[3]) {
    bool equal = obstacle->hasMoved;
    for (int axis = 0; equal && axis < 3; axis++) {
        equal = fabs(obstacle->shift[axis] - shift[axis]) <= kinTolerance(&obstacle->box, axis) / 2;
    }
    return equal;
}

// Whether a mover went from behind the pushed body to beyond it in this tick. It has its own push still to give.
bool kinHasOvertaken(const KinSweep *sweep, const KinObstacle *obstacle);

// The same as kinSweepGathered, but NULL for an obstacle that moves along with the body, or comes from behind it.
static inline const KinObstacle *kinObstacleAt(const KinSweep *sweep, uint32_t number) {
    const KinObstacle *obstacle = kinSweepGathered(sweep, number);
    if (!sweep->moverShift || !obstacle->hasMoved) return obstacle;
    return kinHasShift(obstacle, sweep->moverShift) || kinHasOvertaken(sweep, obstacle) ? NULL : obstacle;
}

static inline KinSolidRole kinRoleOf(const KinSweep *sweep, const KinObstacle *obstacle) {
    return sweep->context->roleOf(sweep->context, obstacle->id);
}

static inline bool kinIsMover(const KinSweep *sweep, const KinObstacle *obstacle) {
    return kinRoleOf(sweep, obstacle) == KIN_MOVER;
}

// Puts the body somewhere on one axis, whatever is in the way.
static inline void kinSweepPlace(KinSweep *sweep, int axis, double at) {
    KinPlace *place = &sweep->body->place;
    place->at[axis] = at;
    sweep->box.low[axis] = at - place->below[axis];
    sweep->box.high[axis] = at + place->above[axis];
}

// Both move the body, and return whether it was stopped short, and then by what. Ending flush against a face is no hit.
bool kinSweepAlong(KinSweep *sweep, int axis, double distance, KinSweepHit *hit);
bool kinSweepBy(KinSweep *sweep, const double motion[3], KinSweepHit *hit);

// How far a box must go along one axis, toward `sign`, to be out of all that it overlaps; 0 when it is free.
// With `pastBoxes`, it must also be clear of the parts that slopes cut away.
double kinSweepExit(KinSweep *sweep, const KinBox *box, int axis, double sign, bool pastBoxes);

// Adds an exit to the distance so far, by enough to change it. Otherwise a search for the way out might never end.
static inline double kinFurtherBy(double distance, double more) {
    return distance + kinMax(more, 4 * DBL_EPSILON * distance);
}

// The body's box, reaching just far enough one way to overlap what it is flush against.
KinBox kinSweepProbe(const KinSweep *sweep, int axis, double sign);

// Whether a face is too steep to stand on.
static inline bool kinSweepIsSteep(const KinSweep *sweep, const KinObstacle *obstacle, KinFace face) {
    return fabs(kinObstacleGradient(obstacle, face)) > sweep->context->settings->maxGradient;
}
