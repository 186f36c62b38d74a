// An obstacle is one convex part of a solid: a box, which a slope may cut down. Most solids have just one. It may also
// be a triangle or a capsule within that box. Those are for space/separation.h: the functions here see only their
// boxes.
//
// A box clears an obstacle when it is outside any one of its faces: the six of its box, and a slanted top and bottom
// where it has a slope. Each face has a gap, which is positive when the box is outside. A gap that is negative by no
// more than the tolerance is still only a touch, so flush faces never catch a box that slides past their seam.
#pragma once

#include "base/memory.h"
#include "space/box.h"
#include "space/components.h"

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

// Which way the face looks along its axis: 1 or -1.
static inline double kinFaceSign(KinFace face) {
    return face % 2 ? 1 : -1;
}

static inline KinFace kinFaceOpposite(KinFace face) {
    return (KinFace)(face ^ 1);
}

// The face of the box that looks this way.
static inline KinFace kinFaceToward(int axis, double sign) {
    return (KinFace)(2 * axis + (sign > 0));
}

typedef struct KinSlant {
    double height;   // at the obstacle's low end
    double gradient; // Rise over run. It is 0 where the face of the box serves instead.
} KinSlant;

typedef struct KinObstacle {
    KinBox box; // tight round what a slope leaves
    KinId id;
    uint64_t rank;     // See KinProxy.
    uint32_t part;     // Tells the obstacles of one entity apart. It is 0 for a solid that has only one.
    uint32_t features; // See KinProxy.
    bool oneWay, sloped, hasMoved;
    bool isFlipped; // It has been mirrored in y, so if it is one-way, it is the bottom that stops a box.
    uint8_t slopeAxis;
    uint8_t cellKind; // It is 0 unless it is a cell of a grid.
    double shift[3];  // How far it has just moved, if `hasMoved` is set.
    union {
        KinSlant slants[2];                 // The bottom and the top, if `sloped` is set.
        const struct KinTriangle *triangle; // of a mesh, which the entity keeps alive
    };
} KinObstacle;

KIN_INLINE bool kinObstacleIsTriangle(const KinObstacle *obstacle) {
    return obstacle->features >> KIN_MESH & 1;
}

KIN_INLINE bool kinObstacleIsCapsule(const KinObstacle *obstacle) {
    return obstacle->features >> KIN_CAPSULE & 1;
}

// Whether it is a box or a slope, which is all that the modes other than slide mode know.
KIN_INLINE bool kinObstacleIsBoxy(const KinObstacle *obstacle) {
    return !(obstacle->features & (1u << KIN_MESH | 1u << KIN_CAPSULE));
}

typedef KIN_LIST(KinObstacle) KinObstacles;

// Makes a plain box. `shift` is NULL unless it has just moved.
KIN_INLINE void kinObstacleInit(KinObstacle *obstacle, const KinBox *box, KinId id, uint64_t rank,
                                const double *shift) {
    obstacle->box = *box;
    obstacle->id = id;
    obstacle->rank = rank;
    obstacle->part = obstacle->features = obstacle->cellKind = 0;
    obstacle->oneWay = obstacle->sloped = obstacle->isFlipped = false;
    obstacle->hasMoved = shift != NULL;
    for (int axis = 0; shift && axis < 3; axis++) obstacle->shift[axis] = shift[axis];
}

// Cuts a plain box down by the fields of a slope component.
void kinObstacleCut(KinObstacle *obstacle, const KinCell *slope, int dimensions);

// Mirrors the obstacle in y, which is exact.
void kinObstacleFlip(KinObstacle *obstacle);

// The obstacle where it was before its shift.
KinObstacle kinObstacleBeforeShift(const KinObstacle *obstacle);

// The face's rise over run, which is 0 unless it is slanted.
KIN_INLINE double kinObstacleGradient(const KinObstacle *obstacle, KinFace face) {
    return kinFaceIsSlanted(face) && obstacle->sloped ? obstacle->slants[face % 2].gradient : 0;
}

KIN_INLINE bool kinObstacleHasFace(const KinObstacle *obstacle, KinFace face) {
    return !kinFaceIsSlanted(face) || kinObstacleGradient(obstacle, face) != 0;
}

// How far the box is outside the face. At a slanted face, that is measured along y.
KIN_INLINE double kinObstacleGap(const KinObstacle *obstacle, KinFace face, const KinBox *box) {
    bool isHigh = face % 2;
    if (!kinFaceIsSlanted(face)) {
        int axis = kinFaceAxis(face);
        return isHigh ? box->low[axis] - obstacle->box.high[axis] : obstacle->box.low[axis] - box->high[axis];
    }
    // The box meets a slant with one corner.
    const KinSlant *slant = &obstacle->slants[isHigh];
    int axis = obstacle->slopeAxis;
    double corner = (slant->gradient > 0) == isHigh ? box->high[axis] : box->low[axis];
    double height = slant->height + slant->gradient * (corner - obstacle->box.low[axis]);
    return isHigh ? box->low[KIN_Y] - height : height - box->high[KIN_Y];
}

// How far below 0 rounding alone can take that gap.
KIN_INLINE double kinObstacleTolerance(const KinObstacle *obstacle, KinFace face, const KinBox *box) {
    double low = box->low[kinFaceAxis(face)], high = box->high[kinFaceAxis(face)];
    double tolerance = face % 2 ? kinSideTolerance(low, high) : kinSideTolerance(high, low);
    if (!kinFaceIsSlanted(face)) return tolerance;

    // Its height at the box is worked out from its far end, and rounded as finely as the numbers are there.
    double gradient = fabs(kinObstacleGradient(obstacle, face));
    double farEnd = fabs(obstacle->slants[face % 2].height) + gradient * fabs(obstacle->box.low[obstacle->slopeAxis]);
    return tolerance + gradient * kinTolerance(box, obstacle->slopeAxis) + 4 * DBL_EPSILON * farEnd;
}

// How much of that gap a motion closes.
KIN_INLINE double kinObstacleClosing(const KinObstacle *obstacle, KinFace face, const double motion[3]) {
    double outward = motion[kinFaceAxis(face)];
    if (kinFaceIsSlanted(face)) outward -= kinObstacleGradient(obstacle, face) * motion[obstacle->slopeAxis];
    return -kinFaceSign(face) * outward;
}

// The face's outward normal, of length 1.
void kinObstacleNormal(const KinObstacle *obstacle, KinFace face, double normal[3]);

// How far along the slope's axis, toward `sign`, a box that rests on a slanted face can follow it.
double kinObstacleRun(const KinObstacle *obstacle, KinFace face, const KinBox *box, double sign);

// It goes by shape alone, so it is for the caller to excuse a one-way obstacle.
bool kinObstacleOverlaps(const KinObstacle *obstacle, const KinBox *box);

// How far a box that overlaps the obstacle must go along one axis, toward `sign`, to be out of it.
double kinObstacleExit(const KinObstacle *obstacle, const KinBox *box, int axis, double sign);
