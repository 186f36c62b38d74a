// The way of a box or a capsule through one obstacle, where either of the two is more than a box or a slope.
#pragma once

#include "space/separation.h"

// Times are fractions of the motion, from 0 to 1.
typedef struct KinPassage {
    double time, exit;
    KinVec normal; // It is zero for a shape that starts inside.
} KinPassage;

// Whether the shape is inside the obstacle at the start, or comes from outside and touches it by the end of its motion.
// A shape of no size is a ray, which no seam between triangles lets through. It starts inside a triangle that it lies
// on.
bool kinPassageOf(const KinObstacle *obstacle, KinRoundedBox shape, KinVec motion, KinPassage *passage);

// Whether the shape is inside the obstacle by more than rounding.
bool kinShapeOverlaps(const KinObstacle *obstacle, KinRoundedBox shape);
