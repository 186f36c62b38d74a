#include "space/obstacle.h"

void kinObstacleCut(KinObstacle *obstacle, const KinCell *slope, int dimensions) {
    KinBox *box = &obstacle->box;
    int axis = dimensions == 3 ? (int)slope[0].integer : KIN_X;
    const KinCell *cuts = kinSlopeCuts(dimensions, slope);
    double topMin = cuts[KIN_TOP_MIN].number, topMax = cuts[KIN_TOP_MAX].number;
    double bottomMin = cuts[KIN_BOTTOM_MIN].number, bottomMax = cuts[KIN_BOTTOM_MAX].number;
    double length = box->high[axis] - box->low[axis];

    obstacle->slopeAxis = (uint8_t)axis;
    obstacle->slants[0] = (KinSlant){box->low[KIN_Y] + bottomMin, (bottomMax - bottomMin) / length};
    obstacle->slants[1] = (KinSlant){box->high[KIN_Y] - topMin, (topMin - topMax) / length};
    box->low[KIN_Y] += kinMin(bottomMin, bottomMax);
    box->high[KIN_Y] -= kinMin(topMin, topMax);

    // With no length to slope along, only the box is left.
    double steepness = fabs(obstacle->slants[0].gradient) + fabs(obstacle->slants[1].gradient);
    obstacle->sloped = length > kinTolerance(box, axis) && steepness > 0 && steepness < 1e100;
}

void kinObstacleFlip(KinObstacle *obstacle) {
    obstacle->box = kinBoxFlipped(obstacle->box);
    obstacle->isFlipped = !obstacle->isFlipped;
    if (obstacle->hasMoved) obstacle->shift[KIN_Y] = -obstacle->shift[KIN_Y];
    if (!obstacle->sloped) return;
    KinSlant bottom = obstacle->slants[0], top = obstacle->slants[1];
    obstacle->slants[0] = (KinSlant){-top.height, -top.gradient};
    obstacle->slants[1] = (KinSlant){-bottom.height, -bottom.gradient};
}

KinObstacle kinObstacleBeforeShift(const KinObstacle *obstacle) {
    KinObstacle before = *obstacle;
    before.box = kinBoxMoved(obstacle->box, obstacle->shift, -1);
    for (int side = 0; before.sloped && side < 2; side++) before.slants[side].height -= obstacle->shift[KIN_Y];
    return before;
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

double kinObstacleRun(const KinObstacle *obstacle, KinFace face, const KinBox *box, double sign) {
    double outward = kinObstacleGradient(obstacle, face) * sign * kinFaceSign(face);
    if (outward <= 0) return -kinObstacleGap(obstacle, kinFaceToward(obstacle->slopeAxis, sign), box);
    KinFace crest = kinFaceToward(KIN_Y, kinFaceSign(face));
    return (kinObstacleGap(obstacle, face, box) - kinObstacleGap(obstacle, crest, box)) / outward;
}

KIN_INLINE bool isBehind(const KinObstacle *obstacle, KinFace face, const KinBox *box) {
    return !kinObstacleHasFace(obstacle, face) ||
           kinObstacleGap(obstacle, face, box) < -kinObstacleTolerance(obstacle, face, box);
}

bool kinObstacleOverlaps(const KinObstacle *obstacle, const KinBox *box) {
    // No tolerance is negative, so this rules out most neighbours before any has to be worked out.
    if (!kinBoxReaches(&obstacle->box, box, 3)) return false;
#pragma GCC unroll 8
    for (KinFace face = KIN_LEFT; face <= KIN_SLANTED_TOP; face++) {
        if (!isBehind(obstacle, face, box)) return false;
    }
    return true;
}

double kinObstacleExit(const KinObstacle *obstacle, const KinBox *box, int axis, double sign) {
    double motion[3] = {0}, nearest = INFINITY;
    motion[axis] = sign;
    for (KinFace face = KIN_LEFT; face <= KIN_SLANTED_TOP; face++) {
        double closing = kinObstacleHasFace(obstacle, face) ? kinObstacleClosing(obstacle, face, motion) : 0;
        if (closing < 0) nearest = kinMin(nearest, kinObstacleGap(obstacle, face, box) / closing);
    }
    return nearest;
}
