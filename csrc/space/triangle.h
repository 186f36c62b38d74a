// A triangle, and how far a shape is from it. Both of its sides are solid.
#pragma once

#include "space/rounded_box.h"

// The corners are measured from the lowest corner of the triangle's box, so an obstacle moves it by moving that box.
typedef struct KinTriangle {
    KinVec corners[3];
    KinVec normal; // It has length 1, and sees the corners run anticlockwise.
} KinTriangle;

// Finds the normal of a triangle whose corners are filled in. Returns false when it has no area, rounding aside.
bool kinTriangleFinish(KinTriangle *triangle);

// The shape's centre is measured from the same point as the corners.
KinSeparation kinTriangleSeparation(const KinTriangle *triangle, const KinRoundedBox *shape);

// The same for the triangle's whole plane, which is cheaper and never further away.
KIN_INLINE KinSeparation kinTrianglePlaneSeparation(const KinTriangle *triangle, const KinRoundedBox *shape) {
    double height = kinDot(triangle->normal, kinSub(shape->center, triangle->corners[0]));
    bool isInFront = height != 0 ? height > 0 : triangle->normal.y >= 0;
    return (KinSeparation){fabs(height) - kinRoundedBoxReach(shape, triangle->normal),
                           kinScale(triangle->normal, isInFront ? 1 : -1)};
}
