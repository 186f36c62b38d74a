#include "space/obstacle.h"

KinFeatures kinFeaturesOf(const KinSpace *space) {
    const KinWorld *world = kinSpaceWorld(space);
    return (KinFeatures){
        .slopes = kinWorldFeature(world, kinRoleIn(space->dimensions, KIN_SLOPE)),
        .oneWays = kinWorldFeature(world, KIN_ONE_WAY),
        .filters = kinWorldFeature(world, KIN_FILTER),
        .dimensions = space->dimensions,
    };
}

void kinObstacleCut(KinObstacle *obstacle, const KinCell *slope, int dimensions) {
    KinBox *box = &obstacle->box;
    int axis = dimensions == 3 ? (int)slope[0].integer : KIN_X;
    const KinCell *cuts = kinSlopeCuts(dimensions, slope);
    double topMin = cuts[KIN_TOP_MIN].number, topMax = cuts[KIN_TOP_MAX].number;
    double bottomMin = cuts[KIN_BOTTOM_MIN].number, bottomMax = cuts[KIN_BOTTOM_MAX].number;
    double length = box->high[axis] - box->low[axis];

    obstacle->slopeAxis = axis;
    obstacle->slants[0] = (KinSlant){box->low[KIN_Y] + bottomMin, (bottomMax - bottomMin) / length};
    obstacle->slants[1] = (KinSlant){box->high[KIN_Y] - topMin, (topMin - topMax) / length};
    box->low[KIN_Y] += kinMin(bottomMin, bottomMax);
    box->high[KIN_Y] -= kinMin(topMin, topMax);

    // With no length to slope along, only the box is left.
    double steepness = fabs(obstacle->slants[0].gradient) + fabs(obstacle->slants[1].gradient);
    obstacle->sloped = length > kinTolerance(box, axis) && steepness > 0 && steepness < 1e100;
}

KinObstacle kinObstacleMoved(KinObstacle obstacle, const double motion[3], double fraction) {
    obstacle.box = kinBoxMoved(obstacle.box, motion, fraction);
    for (int side = 0; obstacle.sloped && side < 2; side++) obstacle.slants[side].height += motion[KIN_Y] * fraction;
    return obstacle;
}

static KinFace lastFace(const KinObstacle *obstacle) {
    return obstacle->sloped ? KIN_SLANTED_TOP : KIN_FRONT;
}

static bool hasFace(const KinObstacle *obstacle, KinFace face) {
    return !kinFaceIsSlanted(face) || kinObstacleGradient(obstacle, face) != 0;
}

double kinObstacleGap(const KinObstacle *obstacle, KinFace face, const KinBox *box) {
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

double kinObstacleTolerance(const KinObstacle *obstacle, KinFace face, const KinBox *box) {
    double low = box->low[kinFaceAxis(face)], high = box->high[kinFaceAxis(face)];
    double tolerance = face % 2 ? kinSideTolerance(low, high) : kinSideTolerance(high, low);
    if (!kinFaceIsSlanted(face)) return tolerance;

    // Its height at the box is worked out from its far end, and rounded as finely as the numbers are there.
    double gradient = fabs(kinObstacleGradient(obstacle, face));
    double farEnd = fabs(obstacle->slants[face % 2].height) + gradient * fabs(obstacle->box.low[obstacle->slopeAxis]);
    return tolerance + gradient * kinTolerance(box, obstacle->slopeAxis) + 4 * DBL_EPSILON * farEnd;
}

void kinObstacleNormal(const KinObstacle *obstacle, KinFace face, double normal[3]) {
    normal[KIN_X] = normal[KIN_Y] = normal[KIN_Z] = 0;
    normal[kinFaceAxis(face)] = kinFaceSign(face);
    if (!kinFaceIsSlanted(face)) return;
    // IEEE 754 fixes the square root to the last bit, unlike the rest of the maths library.
    double gradient = kinObstacleGradient(obstacle, face);
    normal[KIN_Y] /= sqrt(1 + gradient * gradient);
    normal[obstacle->slopeAxis] = -gradient * normal[KIN_Y];
}

double kinObstacleClosing(const KinObstacle *obstacle, KinFace face, const double motion[3]) {
    double outward = motion[kinFaceAxis(face)];
    if (kinFaceIsSlanted(face)) outward -= kinObstacleGradient(obstacle, face) * motion[obstacle->slopeAxis];
    return -kinFaceSign(face) * outward;
}

double kinObstacleRun(const KinObstacle *obstacle, KinFace face, const KinBox *box, double sign) {
    double outward = kinObstacleGradient(obstacle, face) * sign * kinFaceSign(face);
    if (outward <= 0) return -kinObstacleGap(obstacle, kinFaceToward(obstacle->slopeAxis, sign), box);
    KinFace crest = kinFaceToward(KIN_Y, kinFaceSign(face));
    return (kinObstacleGap(obstacle, face, box) - kinObstacleGap(obstacle, crest, box)) / outward;
}

bool kinObstacleOverlaps(const KinObstacle *obstacle, const KinBox *box) {
    for (KinFace face = KIN_LEFT; face <= lastFace(obstacle); face++) {
        if (!hasFace(obstacle, face)) continue;
        if (!(kinObstacleGap(obstacle, face, box) < -kinObstacleTolerance(obstacle, face, box))) return false;
    }
    return true;
}

double kinObstacleExit(const KinObstacle *obstacle, const KinBox *box, int axis, double sign) {
    double motion[3] = {0}, nearest = INFINITY;
    motion[axis] = sign;
    for (KinFace face = KIN_LEFT; face <= lastFace(obstacle); face++) {
        double closing = hasFace(obstacle, face) ? kinObstacleClosing(obstacle, face, motion) : 0;
        if (closing < 0) nearest = kinMin(nearest, kinObstacleGap(obstacle, face, box) / closing);
    }
    return nearest;
}

// A solid with no thickness would leave a ray no time inside it.
static bool isSheet(const KinObstacle *obstacle, KinFace face, double tolerance) {
    if (kinFaceIsSlanted(face)) {
        const KinSlant *slants = obstacle->slants;
        return fabs(slants[1].height - slants[0].height) < 2 * tolerance &&
               fabs(slants[1].gradient - slants[0].gradient) < 1e-9;
    }
    int axis = kinFaceAxis(face);
    return obstacle->box.high[axis] - obstacle->box.low[axis] < 2 * tolerance;
}

bool kinObstaclePassage(const KinObstacle *obstacle, const KinBox *box, const double motion[3], KinPassage *passage) {
    // At a corner the later face wins. So the foot of a ramp is a slope, and a ledge that is just met is a floor.
    static const KinFace order[] = {KIN_LEFT,   KIN_RIGHT, KIN_BACK,           KIN_FRONT,
                                    KIN_BOTTOM, KIN_TOP,   KIN_SLANTED_BOTTOM, KIN_SLANTED_TOP};
    *passage = (KinPassage){.face = KIN_NO_FACE, .touch = -INFINITY, .enter = 0, .leave = INFINITY};
#pragma GCC unroll 8
    for (int turn = 0; turn <= KIN_SLANTED_TOP; turn++) {
        KinFace face = order[turn];
        if (!hasFace(obstacle, face)) continue;
        double gap = kinObstacleGap(obstacle, face, box), tolerance = kinObstacleTolerance(obstacle, face, box);
        double closing = kinObstacleClosing(obstacle, face, motion);
        if (gap < -tolerance) {
            if (!(closing < 0)) continue;
            double depth = isSheet(obstacle, face, tolerance) ? gap - 2 * tolerance : gap + tolerance;
            passage->leave = kinMin(passage->leave, depth / closing);
            continue;
        }
        if (!(closing > 0)) return false;
        double enter = (gap + tolerance) / closing;
        passage->enter = kinMax(passage->enter, enter);
        if (enter >= passage->touch) passage->face = face;
        passage->touch = kinMax(passage->touch, gap / closing);
        passage->close = kinMax(passage->close, (gap - tolerance) / closing);
    }
    if (obstacle->oneWay && passage->face != KIN_TOP && passage->face != KIN_SLANTED_TOP) return false;
    // Far enough away the tolerance is lost in rounding, and the two times of a thin solid become one.
    return passage->enter < passage->leave || (passage->enter == passage->leave && passage->enter == passage->touch);
}
