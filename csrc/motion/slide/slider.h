// A body on its way through slide mode, and the cast from which all of that mode is built: go in a straight line until
// something is in the way.
#pragma once

#include "motion/context.h"
#include "motion/slide/planes.h"
#include "space/separation.h"

// A cast stops this far short of any surface but the face of a box. So surfaces count as flush that differ by less, as
// they do after an editor has rounded their vertices.
#define KIN_SKIN 0.0005

// Moves and heights that differ by no more than this count as the same.
#define KIN_SLACK (1.5 * KIN_SKIN)

// How far below itself a body looks for what holds it up. A skin away from a steep face is a long way down to it.
#define KIN_GROUND_PROBE 0.0625

// A plane that one obstacle is wholly behind. The separation is that of the body with its centre at `center`.
typedef struct KinKnownPlane {
    KinSeparation separation;
    KinVec center;
} KinKnownPlane;

enum { KIN_KNOWN_PLANES = 32 };

typedef struct KinSlider {
    KinMoveContext *context;
    KinBody *body;       // Its place is only brought up to date by kinSliderCommit.
    KinRoundedBox shape; // where the body is now
    double width;        // its least size across
    double tolerance;    // How far inside a solid rounding may leave it.
    double levelness;    // The least y in the normal of ground.
    KinBox covered;      // The context's obstacles are all that meet this.

    // The velocity that the body began with, or that of whatever is moving it. `cause` tells which.
    KinVec velocity;
    KinCause cause;
    const double *forcingShift; // How far the mover that is pushing or carrying the body has gone, or NULL.

    bool passesOverlaps;      // Solids that the body is inside are not in its way.
    bool passesMovers;        // Nor are those that have just moved: all of them,
    const double *moverShift; // or if this is not NULL, those that moved by it.

    // A move makes several casts near one place. What the first learns of the obstacles rules most of them out of the
    // rest.
    KinKnownPlane *knownPlanes; // for the first few obstacles
    uint32_t knownBits;         // One bit for each of those that is filled in.
} KinSlider;

typedef struct KinSlideHit {
    KinObstacle obstacle;
    KinVec normal;
    double fraction; // The share of the motion that was done.
    double gap;      // How far from the surface the body has stopped.
} KinSlideHit;

// Gathers the obstacles round a move by `motion`. `room` is working memory for as long as the slider is used.
void kinSliderBegin(KinSlider *slider, KinKnownPlane room[KIN_KNOWN_PLANES], KinMoveContext *context, KinBody *body,
                    KinVec motion);

// Whether the body surely stays out of the obstacle with this number, on a move from `center`.
KIN_INLINE bool kinSliderStaysClear(KinSlider *slider, uint32_t number, KinVec center, KinVec motion) {
    if (number >= KIN_KNOWN_PLANES) return false;
    KinKnownPlane *plane = &slider->knownPlanes[number];
    if (!(slider->knownBits >> number & 1)) {
        plane->separation = kinSeparationOf(&slider->context->obstacles->items[number], &slider->shape);
        plane->center = slider->shape.center;
        slider->knownBits |= 1u << number;
    }
    KinVec normal = plane->separation.normal;
    return plane->separation.gap + kinDot(normal, kinSub(center, plane->center)) + kinMin(kinDot(normal, motion), 0) >
           0;
}

// Gives the body its new place. It is due at each corner of the body's path, and at its end.
void kinSliderCommit(KinSlider *slider);

// Makes sure that the context's obstacles include all that meet the box. Pointers to them do not outlast it.
void kinSliderCover(KinSlider *slider, const KinBox *box);

// Moves the body by `motion`, or up to the first solid that it would go into. Returns whether there was one.
bool kinSliderCast(KinSlider *slider, KinVec motion, KinSlideHit *hit);

// kinFindTouch, but a one-way obstacle is only touched by a shape that comes down onto it.
bool kinSliderTouches(const KinSlider *slider, const KinObstacle *obstacle, const KinRoundedBox *shape, KinVec motion,
                      KinTouch *touch);

// Whether the obstacle is in the body's way at all: see `passesOverlaps` and `passesMovers`.
bool kinSliderHeeds(const KinSlider *slider, const KinObstacle *obstacle);

// Whether the shape is further inside the obstacle than any cast would leave it.
static inline bool kinSliderIsInside(const KinSlider *slider, const KinObstacle *obstacle, const KinRoundedBox *shape) {
    return kinPenetrates(obstacle, shape, 1.5 * slider->tolerance);
}

// The gap that a body keeps from a surface. Boxes lie exactly flush, and a body fits exactly between them.
static inline double kinSkinOf(const KinObstacle *obstacle, KinVec normal) {
    bool isBox = !kinObstacleIsTriangle(obstacle) && !kinObstacleIsCapsule(obstacle);
    return isBox && kinLargestPart(normal) == 1 ? 0 : KIN_SKIN;
}

static inline bool kinIsWalkable(const KinSlider *slider, KinVec normal) {
    return normal.y >= slider->levelness;
}

static inline bool kinIsCeiling(const KinSlider *slider, KinVec normal) {
    return -normal.y >= slider->levelness;
}

// Whether the planes leave a body that goes straight up or down only a way that is as level as ground. One plane of
// ground does that, and so do steep ones that form a wedge.
static inline bool kinPlanesHold(const KinSlider *slider, const KinPlanes *planes, KinVec way) {
    KinVec left = kinPlanesClip(planes, way);
    return kinDot(left, left) <= 1 - slider->levelness * slider->levelness;
}

// The steepest ground's rise over run.
static inline double kinSteepestGradient(const KinSlider *slider) {
    return kinMin(slider->context->settings->maxGradient, 100);
}

// The motion along a plane of ground that has this horizontal part.
static inline KinVec kinAlongGround(KinVec motion, KinVec normal) {
    return (KinVec){motion.x, -(motion.x * normal.x + motion.z * normal.z) / normal.y, motion.z};
}

static inline bool kinSliderHasLeft(const KinSlider *slider, KinVec place) {
    return kinLargestPart(kinSub(slider->shape.center, place)) > 2 * KIN_SLACK;
}
