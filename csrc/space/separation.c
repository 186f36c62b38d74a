#include "space/separation.h"

#include "space/triangle.h"

// Triangles -----------------------------------------------------------------------------------------------------------

KIN_INLINE KinVec mirrored(const KinObstacle *obstacle, KinVec vector) {
    return (KinVec){vector.x, obstacle->isFlipped ? -vector.y : vector.y, vector.z};
}

// The shape as the obstacle's triangle sees it.
KIN_INLINE KinRoundedBox besideTriangle(const KinObstacle *obstacle, KinRoundedBox shape) {
    KinVec origin = kinVecOf(obstacle->box.low);
    if (obstacle->isFlipped) origin.y = obstacle->box.high[KIN_Y];
    shape.center = mirrored(obstacle, kinSub(shape.center, origin));
    return shape;
}

// The plane of a triangle rules out most moves cheaply.
KIN_INLINE KinSeparation fromPlane(const KinObstacle *obstacle, const KinRoundedBox *shape) {
    KinRoundedBox local = besideTriangle(obstacle, *shape);
    KinSeparation plane = kinTrianglePlaneSeparation(obstacle->triangle, &local);
    return (KinSeparation){plane.gap, mirrored(obstacle, plane.normal)};
}

// Boxes, slopes and capsules ------------------------------------------------------------------------------------------

// The face that the box is furthest outside of. At a corner the top wins, so a ledge that is just met is a floor.
static KinSeparation bestFace(const KinObstacle *obstacle, const KinBox *box) {
    KinSeparation best = {-INFINITY, KIN_UP};
    for (KinFace face = KIN_LEFT; face <= KIN_FRONT; face++) {
        double gap = kinObstacleGap(obstacle, face, box);
        if (gap > best.gap || (gap == best.gap && face == KIN_TOP)) {
            best = (KinSeparation){gap, kinVecAlong(kinFaceAxis(face), kinFaceSign(face))};
        }
    }
    for (KinFace face = KIN_SLANTED_BOTTOM; obstacle->sloped && face <= KIN_SLANTED_TOP; face++) {
        if (!kinObstacleHasFace(obstacle, face)) continue;
        double normal[3];
        kinObstacleNormal(obstacle, face, normal);
        double gap = kinObstacleGap(obstacle, face, box) * fabs(normal[KIN_Y]);
        if (gap >= best.gap) best = (KinSeparation){gap, kinVecOf(normal)};
    }
    return best;
}

// The shortest vector from one box to another.
static KinVec betweenBoxes(const KinBox *from, const KinBox *to) {
    double offset[3];
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = kinMax(to->low[axis] - from->high[axis], 0) + kinMin(to->high[axis] - from->low[axis], 0);
    }
    return kinVecOf(offset);
}

// The shortest vector from a slope to an upright line. Sweeping the slope along the line leaves it a trapezoid, only
// taller, and the line's middle is then measured against that.
static KinVec fromSlope(const KinObstacle *slope, const KinRoundedBox *shape, const KinBox *line) {
    int axis = slope->slopeAxis;
    double length = slope->box.high[axis] - slope->box.low[axis];
    double run = line->low[axis] - slope->box.low[axis], nearestRun = kinClamp(run, 0, length);
    KinVec across = kinHorizontal(betweenBoxes(&slope->box, line));
    for (int side = 0; side < 2; side++) {
        double sign = side ? 1 : -1, gradient = slope->slants[side].gradient;
        double rise = shape->center.y - sign * shape->half.y - slope->slants[side].height;
        if ((rise - gradient * nearestRun) * sign <= 0) continue;
        double along = kinClamp((run + rise * gradient) / (1 + gradient * gradient), 0, length);
        KinVec offset = kinAddScaled(across, kinVecAlong(axis, 1), nearestRun - along);
        return (KinVec){offset.x, rise - gradient * along, offset.z};
    }
    return across;
}

static KinBox coreOf(KinRoundedBox shape) {
    shape.radius = 0;
    return kinRoundedBoxBounds(&shape);
}

// `offset` leads from the obstacle to the box, which are the cores of two shapes whose radii add up to `radius`.
static KinSeparation betweenCores(const KinObstacle *obstacle, const KinBox *box, KinVec offset, double radius) {
    double distance = kinLength(offset);
    KinSeparation cores = distance > 1e-9 ? (KinSeparation){distance, kinUnit(offset)} : bestFace(obstacle, box);
    cores.gap -= radius;
    return cores;
}

KinSeparation kinSeparationOf(const KinObstacle *obstacle, const KinRoundedBox *shape) {
    if (kinObstacleIsTriangle(obstacle)) {
        KinRoundedBox local = besideTriangle(obstacle, *shape);
        KinSeparation separation = kinTriangleSeparation(obstacle->triangle, &local);
        return (KinSeparation){separation.gap, mirrored(obstacle, separation.normal)};
    }
    KinBox core = coreOf(*shape);
    if (kinObstacleIsCapsule(obstacle)) {
        KinRoundedBox capsule = kinRoundedBoxOf(&obstacle->box, true);
        KinObstacle line = {.box = coreOf(capsule)};
        return betweenCores(&line, &core, betweenBoxes(&line.box, &core), shape->radius + capsule.radius);
    }
    if (shape->radius == 0) return bestFace(obstacle, &core);
    KinVec offset = obstacle->sloped ? fromSlope(obstacle, shape, &core) : betweenBoxes(&obstacle->box, &core);
    return betweenCores(obstacle, &core, offset, shape->radius);
}

bool kinPenetrates(const KinObstacle *obstacle, const KinRoundedBox *shape, double depth) {
    if (kinObstacleIsTriangle(obstacle) && fromPlane(obstacle, shape).gap >= -depth) return false;
    return kinSeparationOf(obstacle, shape).gap < -depth;
}

KinVec kinTopNormalOf(const KinObstacle *obstacle) {
    if (kinObstacleIsCapsule(obstacle)) return KIN_ZERO;
    if (kinObstacleIsTriangle(obstacle)) {
        KinVec normal = mirrored(obstacle, obstacle->triangle->normal);
        return kinScale(normal, normal.y < 0 ? -1 : 1);
    }
    double normal[3];
    kinObstacleNormal(obstacle, kinObstacleHasFace(obstacle, KIN_SLANTED_TOP) ? KIN_SLANTED_TOP : KIN_TOP, normal);
    return kinVecOf(normal);
}

static bool isParallel(KinVec a, KinVec b) {
    return kinLargestPart(kinCross(a, b)) < 1e-11;
}

bool kinIsFaceNormal(const KinObstacle *obstacle, KinVec normal) {
    if (kinObstacleIsCapsule(obstacle)) return false;
    if (kinObstacleIsTriangle(obstacle)) return isParallel(normal, kinTopNormalOf(obstacle));
    double slanted[3];
    kinObstacleNormal(obstacle, normal.y > 0 ? KIN_SLANTED_TOP : KIN_SLANTED_BOTTOM, slanted);
    return isParallel(normal, kinVecOf(slanted)) || isParallel(normal, kinVecAlong(kinMainAxis(normal), 1));
}

// Moves ---------------------------------------------------------------------------------------------------------------

// Whether what is left of a move, after `time`, takes a shape through a plane that it is `gap` in front of then. A
// motion along the plane closes the gap by a little through rounding alone.
KIN_INLINE bool goesThrough(double gap, double closing, double time, double depth, double latest) {
    return (closing > depth / 64) & (gap - closing * (1 - time) < -depth) & (gap - closing * (latest - time) < 0);
}

// This is conservative advancement. The obstacle is wholly behind each plane, so it is safe to go as far as the plane
// and look again. A flat face takes one round, and a curve a few.
bool kinFindTouch(const KinObstacle *obstacle, const KinRoundedBox *shape, KinVec motion, double depth, double latest,
                  KinTouch *touch) {
    enum { MAX_ROUNDS = 48 };
    double time = 0;
    if (kinObstacleIsTriangle(obstacle)) {
        KinSeparation plane = fromPlane(obstacle, shape);
        double closing = -kinDot(plane.normal, motion);
        if (plane.gap >= -depth) {
            if (!goesThrough(plane.gap, closing, 0, depth, latest)) return false;
            time = (plane.gap + depth) / closing;
        }
    }
    for (int round = 0;; round++) {
        KinRoundedBox moved = kinRoundedBoxMoved(*shape, motion, time);
        KinSeparation plane = kinSeparationOf(obstacle, &moved);
        double closing = -kinDot(plane.normal, motion);
        if (!goesThrough(plane.gap, closing, time, depth, latest)) return false;
        if (plane.gap <= -0.75 * depth || round == MAX_ROUNDS) {
            *touch = (KinTouch){plane.normal, time, plane.gap + closing * time, closing};
            return true;
        }
        time += (plane.gap + depth) / closing;
    }
}

// It goes past the obstacle's box, and comes back until it touches.
double kinTimeToLeave(const KinObstacle *obstacle, const KinRoundedBox *shape, KinVec motion, double depth) {
    KinBox box = kinRoundedBoxBounds(shape);
    double past = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double speed = kinVecPart(motion, axis);
        if (speed != 0) past = kinMin(past, -kinObstacleGap(obstacle, kinFaceToward(axis, speed), &box) / fabs(speed));
    }
    if (!(past > 0 && kinIsFinite(past))) return 0;
    KinRoundedBox beyond = kinRoundedBoxMoved(*shape, motion, past);
    KinTouch touch;
    if (!kinFindTouch(obstacle, &beyond, kinScale(motion, -past), depth, 1, &touch)) return 0;
    return past * (1 - kinMax(touch.gap, 0) / touch.closing);
}
