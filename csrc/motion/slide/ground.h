// What a body stands on: a face of at most `maxSlope`, the edge of one, or a wedge of steeper faces.
#pragma once

#include "motion/slide/slider.h"

typedef struct KinFooting {
    KinSlideHit hit; // Its normal is the one that the game is told of.
    KinVec normal;   // of the plane that the body walks along
    double height;   // of the point that it stands on
} KinFooting;

// How far a body may go to find ground.
typedef struct KinGroundReach {
    double drop;        // down
    double slip;        // sideways, along steep faces that are in the way
    double highestEdge; // the greatest y of an edge that may hold it
} KinGroundReach;

static inline double kinFeetOf(const KinRoundedBox *shape) {
    return shape->center.y - shape->half.y - shape->radius;
}

// The footing on a walkable face that the body has just hit.
KinFooting kinFootingOn(const KinSlider *slider, const KinSlideHit *hit);

// Lowers the body onto ground within reach. Returns false, with the body where it was, when there is none.
bool kinSettle(KinSlider *slider, KinGroundReach reach, KinFooting *footing);

// The same for a body that is to stay where it is. An edge only holds one that is already on the ground, as on stairs.
static inline bool kinFindFooting(KinSlider *slider, bool wasOnGround, KinFooting *footing) {
    return kinSettle(slider, (KinGroundReach){.highestEdge = wasOnGround ? INFINITY : -INFINITY}, footing);
}

// Whether a shape rests on this one obstacle.
bool kinRestsOn(const KinSlider *slider, const KinRoundedBox *shape, const KinObstacle *obstacle);
