// Boxes, and the one rule for telling overlapping from touching.
//
// The core has three axes with y up. A 2D world is mirrored onto them, exactly, and given a depth of its own
// (see space/space.h), so that geometry is written once.
#pragma once

#include <math.h>

#include "base/compiler.h"

enum { KIN_X, KIN_Y, KIN_Z };

typedef struct KinBox {
    double low[3], high[3];
} KinBox;

// A box that was just worked out is handed on through this. Copied whole, it would be read two numbers at a time
// right after they were written singly, which stalls the processor.
KIN_INLINE KinBox kinBoxOfSides(const double low[3], const double high[3]) {
    return (KinBox){{low[KIN_X], low[KIN_Y], low[KIN_Z]}, {high[KIN_X], high[KIN_Y], high[KIN_Z]}};
}

// The deepest overlap that rounding can explain. The absolute part is for errors handed on by some larger solid.
static inline double kinToleranceAt(double low, double high) {
    return 1e-9 + 4 * DBL_EPSILON * kinMin(kinMax(-low, high), DBL_MAX);
}

static inline double kinTolerance(const KinBox *box, int axis) {
    return kinToleranceAt(box->low[axis], box->high[axis]);
}

// The same for one side. A region that reaches to 1e300 is still exact on the side that is near the origin.
static inline double kinSideTolerance(double side, double opposite) {
    double magnitude = kinMax(fabs(side), kinMin(fabs(opposite), 0x1p24));
    return kinToleranceAt(magnitude, magnitude);
}

// The box less its tolerance. Whatever reaches into this really overlaps the box.
KIN_INLINE KinBox kinBoxInterior(const KinBox *box, int dimensions) {
    KinBox interior = kinBoxOfSides(box->low, box->high);
    for (int axis = 0; axis < dimensions; axis++) {
        double low = box->low[axis], high = box->high[axis], tolerance = kinToleranceAt(low, high);
        bool isVast = KIN_RARELY(tolerance > kinToleranceAt(0, 0x1p24));
        interior.low[axis] += isVast ? kinSideTolerance(low, high) : tolerance;
        interior.high[axis] -= isVast ? kinSideTolerance(high, low) : tolerance;
    }
    return kinBoxOfSides(interior.low, interior.high);
}

// Whatever overlaps the box meets this, and the floor that it rests on does not.
KIN_INLINE KinBox kinBoxOffFloor(KinBox box) {
    box.low[KIN_Y] = kinMin(box.low[KIN_Y] + kinToleranceAt(0, 0), box.high[KIN_Y]);
    return kinBoxOfSides(box.low, box.high);
}

// These three are written without branches: which way each comparison goes is hard to predict.
KIN_INLINE bool kinBoxReaches(const KinBox *box, const KinBox *interior, int dimensions) {
    bool reaches = true;
    for (int axis = 0; axis < dimensions; axis++) {
        reaches &= (box->low[axis] < interior->high[axis]) & (box->high[axis] > interior->low[axis]);
    }
    return reaches;
}

// Overlapping or touching.
KIN_INLINE bool kinBoxMeets(const KinBox *a, const KinBox *b, int dimensions) {
    bool meets = true;
    for (int axis = 0; axis < dimensions; axis++) {
        meets &= (a->low[axis] <= b->high[axis]) & (a->high[axis] >= b->low[axis]);
    }
    return meets;
}

KIN_INLINE bool kinBoxContains(const KinBox *outer, const KinBox *inner, int dimensions) {
    bool contains = true;
    for (int axis = 0; axis < dimensions; axis++) {
        contains &= (outer->low[axis] <= inner->low[axis]) & (outer->high[axis] >= inner->high[axis]);
    }
    return contains;
}

static inline bool kinBoxOverlaps(const KinBox *box, const KinBox *other) {
    KinBox interior = kinBoxInterior(box, 3);
    return kinBoxReaches(other, &interior, 3);
}

KIN_INLINE KinBox kinBoxGrown(KinBox box, double margin, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) {
        box.low[axis] -= margin;
        box.high[axis] += margin;
    }
    return kinBoxOfSides(box.low, box.high);
}

// Grown by enough to meet everything that touches the box but for rounding.
KIN_INLINE KinBox kinBoxPadded(KinBox box, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) {
        double padding = 4 * kinTolerance(&box, axis);
        box.low[axis] -= padding;
        box.high[axis] += padding;
    }
    return kinBoxOfSides(box.low, box.high);
}

static inline KinBox kinBoxMoved(KinBox box, const double motion[3], double fraction) {
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] += motion[axis] * fraction;
        box.high[axis] += motion[axis] * fraction;
    }
    return kinBoxOfSides(box.low, box.high);
}

// Round all the places that the box passes.
KIN_INLINE KinBox kinBoxSwept(KinBox box, const double motion[3], int dimensions) {
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        box.low[axis] = kinMin(box.low[axis], box.low[axis] + motion[axis]);
        box.high[axis] = kinMax(box.high[axis], box.high[axis] + motion[axis]);
    }
    return kinBoxOfSides(box.low, box.high);
}

KIN_INLINE bool kinBoxIsFinite(const KinBox *box, int dimensions) {
    double zero = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        zero += (box->low[axis] - box->low[axis]) + (box->high[axis] - box->high[axis]);
    }
    return zero == 0;
}

// How much of two boxes lies face to face, seen along an axis.
static inline double kinBoxSharedArea(const KinBox *a, const KinBox *b, int axis) {
    double area = 1;
    for (int other = 0; other < 3; other++) {
        if (other != axis) area *= kinMin(a->high[other], b->high[other]) - kinMax(a->low[other], b->low[other]);
    }
    return area;
}
