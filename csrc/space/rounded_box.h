// The one shape that stands for both boxes and upright capsules: all points within a radius of a core box. A box has no
// radius, and the core of a capsule is an upright line.
#pragma once

#include "space/vec.h"

typedef struct KinRoundedBox {
    KinVec center;
    KinVec half; // of the core
    double radius;
} KinRoundedBox;

// How a shape lies to a convex solid. All of the solid is behind a plane with this normal, and all of the shape is at
// least `gap` in front of it. The gap is 0 when they touch, and negative when they overlap.
typedef struct KinSeparation {
    double gap;
    KinVec normal; // It has length 1, and points toward the shape.
} KinSeparation;

// The box with this centre and half size, or else the capsule inside it.
KIN_INLINE KinRoundedBox kinRoundedBoxIn(KinVec center, KinVec half, bool isCapsule) {
    if (!isCapsule) return (KinRoundedBox){center, half, 0};
    double radius = kinMin(kinMin(half.x, half.y), half.z);
    return (KinRoundedBox){center, {0, half.y - radius, 0}, radius};
}

KIN_INLINE KinRoundedBox kinRoundedBoxOf(const KinBox *box, bool isCapsule) {
    KinVec low = kinScale(kinVecOf(box->low), 0.5), high = kinScale(kinVecOf(box->high), 0.5);
    return kinRoundedBoxIn(kinAdd(low, high), kinSub(high, low), isCapsule);
}

KIN_INLINE KinBox kinRoundedBoxBounds(const KinRoundedBox *shape) {
    KinVec at = shape->center, half = kinAdd(shape->half, (KinVec){shape->radius, shape->radius, shape->radius});
    return (KinBox){{at.x - half.x, at.y - half.y, at.z - half.z}, {at.x + half.x, at.y + half.y, at.z + half.z}};
}

// How far the shape reaches from its centre in a direction of length 1.
KIN_INLINE double kinRoundedBoxReach(const KinRoundedBox *shape, KinVec direction) {
    return kinDot(shape->half, kinAbs(direction)) + shape->radius;
}

KIN_INLINE KinRoundedBox kinRoundedBoxMoved(KinRoundedBox shape, KinVec motion, double fraction) {
    shape.center = kinAddScaled(shape.center, motion, fraction);
    return shape;
}
