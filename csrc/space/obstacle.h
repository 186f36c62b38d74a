// A solid's true shape, and what a moving box does to it.
//
// A box clears an obstacle when it is outside any one of its faces: the six of its box, and a slanted top and bottom
// where it has a slope. Each face has a gap, which is positive when the box is outside. A gap that is negative by no
// more than the tolerance is still only a touch, so flush faces never catch a box that slides past their seam.
#pragma once

#include "space/space.h"

// Even faces are on the low side, odd ones on the high side.
typedef enum KinFace {
    KIN_NO_FACE = -1,
    KIN_LEFT,
    KIN_RIGHT,
    KIN_BOTTOM,
    KIN_TOP,
    KIN_BACK,
    KIN_FRONT,
    KIN_SLANTED_BOTTOM,
    KIN_SLANTED_TOP,
} KinFace;

static inline bool kinFaceIsSlanted(KinFace face) {
    return face >= KIN_SLANTED_BOTTOM;
}

static inline int kinFaceAxis(KinFace face) {
    return kinFaceIsSlanted(face) ? KIN_Y : (int)face / 2;
}

// Which way the face looks along its axis.
static inline double kinFaceSign(KinFace face) {
    return face % 2 ? 1 : -1;
}

// The face of the box that looks this way.
static inline KinFace kinFaceToward(int axis, double sign) {
    return (KinFace)(2 * axis + (sign > 0));
}

typedef struct KinSlant {
    double height;   // at the obstacle's low end
    double gradient; // 0 where the face of the box serves
} KinSlant;

typedef struct KinObstacle {
    KinBox box; // tight round what a slope leaves
    KinId id;
    bool oneWay, sloped;
    int slopeAxis;
    KinSlant slants[2]; // bottom and top, when sloped
} KinObstacle;

// The stores that give solids their shapes and say what they stop, each NULL while nobody uses it.
typedef struct KinFeatures {
    const KinStore *slopes, *oneWays, *filters;
    int dimensions;
} KinFeatures;

KinFeatures kinFeaturesOf(const KinSpace *space);

typedef struct KinFilter {
    uint64_t category, mask;
} KinFilter;

static inline KinFilter kinFilterOf(const KinFeatures *features, KinId id) {
    const KinCell *fields = kinStoreGet(features->filters, id);
    return fields ? (KinFilter){fields[KIN_CATEGORY].bits, fields[KIN_MASK].bits} : (KinFilter){1, UINT32_MAX};
}

void kinObstacleCut(KinObstacle *obstacle, const KinCell *slope, int dimensions);

static inline void kinObstacleInit(KinObstacle *obstacle, const KinFeatures *features, KinId id, const KinBox *box) {
    obstacle->box = *box;
    obstacle->id = id;
    obstacle->oneWay = kinStoreGet(features->oneWays, id) != NULL;
    obstacle->sloped = false;
    const KinCell *slope = kinStoreGet(features->slopes, id);
    if (slope) kinObstacleCut(obstacle, slope, features->dimensions);
}

KinObstacle kinObstacleMoved(KinObstacle obstacle, const double motion[3], double fraction);

// 0 for a face that is not slanted.
static inline double kinObstacleGradient(const KinObstacle *obstacle, KinFace face) {
    return kinFaceIsSlanted(face) && obstacle->sloped ? obstacle->slants[face % 2].gradient : 0;
}

// The gap at a slanted face is measured upright.
double kinObstacleGap(const KinObstacle *obstacle, KinFace face, const KinBox *box);
double kinObstacleTolerance(const KinObstacle *obstacle, KinFace face, const KinBox *box);
void kinObstacleNormal(const KinObstacle *obstacle, KinFace face, double normal[3]);

// How much of the gap a motion closes.
double kinObstacleClosing(const KinObstacle *obstacle, KinFace face, const double motion[3]);

// How far along the slope's axis a box that rests on a slanted face can follow it.
double kinObstacleRun(const KinObstacle *obstacle, KinFace face, const KinBox *box, double sign);

// By shape alone: it is for the caller to excuse a one-way obstacle.
bool kinObstacleOverlaps(const KinObstacle *obstacle, const KinBox *box);

// How far a box that overlaps the obstacle must go along one axis to be out of it.
double kinObstacleExit(const KinObstacle *obstacle, const KinBox *box, int axis, double sign);

// Times are fractions of the motion, and may be past its end.
typedef struct KinPassage {
    KinFace face; // where the box comes in, or KIN_NO_FACE when it starts inside
    double touch; // when it reaches that face: below 0 when rounding has it there already
    double close; // when it comes within the tolerance
    double enter; // when it is in by more than the tolerance
    double leave;
} KinPassage;

// Whether a box that keeps moving ever overlaps the obstacle. It only enters a one-way obstacle through the top.
bool kinObstaclePassage(const KinObstacle *obstacle, const KinBox *box, const double motion[3], KinPassage *passage);

// Whether the box comes from outside and touches by the end of its motion.
static inline bool kinPassageArrives(const KinPassage *passage) {
    return passage->face != KIN_NO_FACE && passage->close <= 1;
}

static inline double kinPassageTime(const KinPassage *passage) {
    return kinMin(kinMax(passage->touch, 0), 1);
}
