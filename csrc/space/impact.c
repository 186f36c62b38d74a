#include "space/impact.h"

// Whether the obstacle has no thickness behind this face, which would leave a ray no time inside it.
KIN_INLINE bool isSheet(const KinObstacle *obstacle, KinFace face, double tolerance) {
    if (kinFaceIsSlanted(face)) {
        const KinSlant *slants = obstacle->slants;
        return fabs(slants[1].height - slants[0].height) < 2 * tolerance &&
               fabs(slants[1].gradient - slants[0].gradient) < 1e-9;
    }
    int axis = kinFaceAxis(face);
    return obstacle->box.high[axis] - obstacle->box.low[axis] < 2 * tolerance;
}

// Narrows the impact to the times at which the box is behind this face. Returns false when it never is.
KIN_INLINE bool clipByFace(const KinObstacle *obstacle, KinFace face, const KinBox *box, const double motion[3],
                           KinImpact *impact) {
    if (!kinObstacleHasFace(obstacle, face)) return true;
    double gap = kinObstacleGap(obstacle, face, box), tolerance = kinObstacleTolerance(obstacle, face, box);
    double closing = kinObstacleClosing(obstacle, face, motion);
    if (gap < -tolerance) {
        if (!(closing < 0)) return true;
        double depth = isSheet(obstacle, face, tolerance) ? gap - 2 * tolerance : gap + tolerance;
        impact->exit = kinMin(impact->exit, depth / closing);
        return true;
    }
    if (!(closing > 0)) return false;
    double entry = (gap + tolerance) / closing;
    impact->entry = kinMax(impact->entry, entry);
    if (entry >= impact->time) impact->face = face;
    impact->time = kinMax(impact->time, gap / closing);
    impact->earliest = kinMax(impact->earliest, (gap - tolerance) / closing);
    return true;
}

static bool isSolidSide(const KinObstacle *oneWay, KinFace face) {
    if (oneWay->isFlipped) return face == KIN_BOTTOM || face == KIN_SLANTED_BOTTOM;
    return face == KIN_TOP || face == KIN_SLANTED_TOP;
}

bool kinTimeOfImpact(const KinObstacle *obstacle, const KinBox *box, const double motion[3], KinImpact *result) {
    // At a corner the later face wins. So the foot of a ramp is a slope, and a ledge that is just met is a floor.
    static const KinFace order[] = {KIN_LEFT,   KIN_RIGHT, KIN_BACK,           KIN_FRONT,
                                    KIN_BOTTOM, KIN_TOP,   KIN_SLANTED_BOTTOM, KIN_SLANTED_TOP};
    KinImpact impact = {.face = KIN_NO_FACE, .time = -INFINITY, .exit = INFINITY};
#pragma GCC unroll 8
    for (int turn = 0; turn <= KIN_SLANTED_TOP; turn++) {
        if (!clipByFace(obstacle, order[turn], box, motion, &impact)) return false;
    }
    if (obstacle->oneWay && !isSolidSide(obstacle, impact.face)) return false;
    *result = impact;
    // Far enough away the tolerance is lost in rounding, and the two times of a thin solid become one.
    return impact.entry < impact.exit || (impact.entry == impact.exit && impact.entry == impact.time);
}
