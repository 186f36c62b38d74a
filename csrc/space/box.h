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

// It contains nothing and meets nothing.
#define KIN_EMPTY_BOX ((KinBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool kinVectorIsZero(const double vector[3]) {
    return (vector[KIN_X] == 0) & (vector[KIN_Y] == 0) & (vector[KIN_Z] == 0);
}

KIN_INLINE bool kinPointsDiffer(const double a[3], const double b[3], int dimensions) {
    double distance = fabs(a[KIN_X] - b[KIN_X]) + fabs(a[KIN_Y] - b[KIN_Y]);
    return (dimensions == 3 ? distance + fabs(a[KIN_Z] - b[KIN_Z]) : distance) > 0;
}

// Copies a box number by number. A plain copy would read two numbers at a time, and that stalls the processor when
// they have just been written singly.
KIN_INLINE KinBox kinBoxOfSides(const double low[3], const double high[3]) {
    return (KinBox){{low[KIN_X], low[KIN_Y], low[KIN_Z]}, {high[KIN_X], high[KIN_Y], high[KIN_Z]}};
}

// The deepest overlap that rounding can explain between these coordinates. The constant part covers the error that a
// body near the origin takes on from a large solid.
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
        bool isVast = KIN_UNLIKELY(tolerance > kinToleranceAt(0, 0x1p24));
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

// The box round all the places that this one passes on a move.
KIN_INLINE KinBox kinBoxSwept(KinBox box, const double motion[3], int dimensions) {
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        box.low[axis] = kinMin(box.low[axis], box.low[axis] + motion[axis]);
        box.high[axis] = kinMax(box.high[axis], box.high[axis] + motion[axis]);
    }
    return kinBoxOfSides(box.low, box.high);
}

// Whether that box would be far larger than what a move along one axis after another passes. In a grid it could hold
// millions of cells.
KIN_INLINE bool kinIsLongDiagonal(const KinBox *box, const double motion[3], int dimensions) {
    double area = fabs(motion[KIN_X] * motion[KIN_Y]), height = box->high[KIN_Y] - box->low[KIN_Y];
    if (dimensions == 3) area += fabs(motion[KIN_Z]) * (fabs(motion[KIN_X]) + fabs(motion[KIN_Y]));
    return KIN_UNLIKELY(area > 256 * height * height);
}

// The box round the move by `shift` that has just brought the box here.
KIN_INLINE KinBox kinBoxSweptBack(KinBox box, const double shift[3]) {
    return kinBoxSwept(box, (const double[3]){-shift[KIN_X], -shift[KIN_Y], -shift[KIN_Z]}, 3);
}

// The box mirrored in y.
static inline KinBox kinBoxFlipped(KinBox box) {
    double low = box.low[KIN_Y];
    box.low[KIN_Y] = -box.high[KIN_Y];
    box.high[KIN_Y] = -low;
    return box;
}

KIN_INLINE KinBox kinBoxUnion(KinBox box, const KinBox *other) {
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = kinMin(box.low[axis], other->low[axis]);
        box.high[axis] = kinMax(box.high[axis], other->high[axis]);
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

// A region that a box will probably stay in for a while, if it moves by `heading` in each of the next `ticks`. It has a
// margin all round, and reaches at most four times the box's size ahead. `reach` scales both, from 0 to 1.
static inline KinBox kinBoxLookingAhead(const KinBox *box, const double heading[3], double ticks, double reach,
                                        int dimensions) {
    KinBox region = *box;
    for (int axis = 0; axis < dimensions; axis++) {
        double size = box->high[axis] - box->low[axis];
        double ahead = kinMax(kinMin(heading[axis] * ticks, 4 * size), -4 * size);
        region.low[axis] -= reach * (size / 4 - kinMin(ahead, 0));
        region.high[axis] += reach * (size / 4 + kinMax(ahead, 0));
    }
    return kinBoxIsFinite(&region, dimensions) ? region : *box;
}

// How much of two boxes lies face to face, seen along an axis.
static inline double kinBoxSharedArea(const KinBox *a, const KinBox *b, int axis) {
    double area = 1;
    for (int other = 0; other < 3; other++) {
        if (other != axis) area *= kinMin(a->high[other], b->high[other]) - kinMax(a->low[other], b->low[other]);
    }
    return area;
}
