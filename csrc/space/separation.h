// How a box or a capsule lies to any obstacle, and when a straight move brings them together. It is for three
// dimensions. Boxes that only meet boxes and slopes have a quicker way, in space/impact.h.
#pragma once

#include "space/obstacle.h"
#include "space/rounded_box.h"

KinSeparation kinSeparationOf(const KinObstacle *obstacle, const KinRoundedBox *shape);

// Whether the shape is more than `depth` inside the obstacle.
bool kinPenetrates(const KinObstacle *obstacle, const KinRoundedBox *shape, double depth);

// The normal of the obstacle's top face. It is zero for a capsule, which has none.
KinVec kinTopNormalOf(const KinObstacle *obstacle);

// Whether a normal of a separation is that of one of the obstacle's flat faces, and not of an edge, a corner or a
// curve.
bool kinIsFaceNormal(const KinObstacle *obstacle, KinVec normal);

// Where a moving shape meets an obstacle, as the plane that lies between them there.
typedef struct KinTouch {
    KinVec normal;
    double time;    // The fraction of the motion at which the shape is just inside.
    double gap;     // How far in front of the plane the shape starts.
    double closing; // How much of that gap the whole motion would close. It is above 0.
} KinTouch;

// Whether a move takes the shape `depth` into the obstacle, or any deeper if it already is that far in. The depth is a
// tolerance, and must be above 0. A shape that slides along one surface is never that far inside another that lies
// flush with it, which is why nothing catches on a seam, whether or not the two sides know of each other.
// Where it is still apart from the obstacle at the fraction `latest` of the motion, the search may give up.
bool kinFindTouch(const KinObstacle *obstacle, const KinRoundedBox *shape, KinVec motion, double depth, double latest,
                  KinTouch *touch);

// How many times `motion` the shape must go to leave the obstacle for good, or 0 if it never is `depth` inside.
double kinTimeToLeave(const KinObstacle *obstacle, const KinRoundedBox *shape, KinVec motion, double depth);
