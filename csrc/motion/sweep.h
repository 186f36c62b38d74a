// Moves one body among its neighbours until it hits one. All of continuous movement is built from these moves.
//
// A fault does not stop them: it leaves the body with no neighbours, and the step then discards the body's tick.
#pragma once

#include "motion/body.h"

typedef struct KinSweep {
    KinStep *step;
    KinBody *body;
    KinBox box;               // the body's
    KinBox covered;           // the scratch's `neighbours` are all that meet or touch this
    bool standing;            // it has ground under it, as far as walking has seen
    bool squeezed;            // then a mover that it is inside is no obstacle
    const double *companions; // while a mover moves the body: its shift. Movers with the same one go along
} KinSweep;

typedef struct KinHit {
    KinObstacle obstacle; // a copy, since looking further afield replaces the neighbours
    KinFace face;
} KinHit;

// Makes the neighbours all that meet this box, or touch it but for rounding.
void kinSweepGatherRound(KinSweep *sweep, const KinBox *box);

// The same, unless they include those already.
static inline void kinSweepCover(KinSweep *sweep, const KinBox *box) {
    if (!kinBoxContains(&sweep->covered, box, 3)) kinSweepGatherRound(sweep, box);
}

static inline uint32_t kinNeighbourCount(const KinSweep *sweep) {
    return sweep->step->scratch->neighbours.count;
}

static inline const KinNeighbour *kinNeighbourAt(const KinSweep *sweep, uint32_t number) {
    return &sweep->step->scratch->neighbours.items[number];
}

// NULL for a neighbour that moves along with the body.
static inline const KinObstacle *kinObstacleAt(const KinSweep *sweep, uint32_t number) {
    const KinNeighbour *neighbour = kinNeighbourAt(sweep, number);
    const double *shift = sweep->companions;
    bool along = shift && neighbour->isMover && neighbour->shift[KIN_X] == shift[KIN_X] &&
                 neighbour->shift[KIN_Y] == shift[KIN_Y] && neighbour->shift[KIN_Z] == shift[KIN_Z];
    return along ? NULL : &neighbour->shape;
}

// Puts the body somewhere on one axis, whatever is in the way.
static inline void kinSweepPlace(KinSweep *sweep, int axis, double at) {
    KinPlace *place = &sweep->body->place;
    place->at[axis] = at;
    sweep->box.low[axis] = at - place->below[axis];
    sweep->box.high[axis] = at + place->above[axis];
}

// Both return whether the body was stopped short, and then by what. Ending flush against a face is no hit.
bool kinSweepAlong(KinSweep *sweep, int axis, double distance, KinHit *hit);
bool kinSweepBy(KinSweep *sweep, const double motion[3], KinHit *hit);

// How far a box must go along one axis to be out of all that it overlaps there; 0 when it is free.
// With `pastBoxes`, it must also be clear of the parts that slopes cut away.
double kinSweepExit(KinSweep *sweep, const KinBox *box, int axis, double sign, bool pastBoxes);

// Adds an exit to the distance so far, by enough to count. Otherwise a search for the way out might never end.
static inline double kinFurtherBy(double distance, double more) {
    return distance + kinMax(more, 4 * DBL_EPSILON * distance);
}

// The body's box, reaching just far enough one way to overlap what it is flush against.
KinBox kinSweepFeeler(const KinSweep *sweep, int axis, double sign);

static inline bool kinSweepIsSteep(const KinSweep *sweep, const KinObstacle *obstacle, KinFace face) {
    return fabs(kinObstacleGradient(obstacle, face)) > sweep->step->settings->maxGradient;
}

// Notes the contact, as ground, wall or ceiling.
void kinSweepTouch(KinSweep *sweep, const KinObstacle *obstacle, KinFace face);
