#include "space/passage.h"

#include "space/triangle.h"

static double toleranceBetween(const KinObstacle *obstacle, const KinRoundedBox *shape) {
    double furthest = kinMax(kinLargestPart(kinVecOf(obstacle->box.low)), kinLargestPart(kinVecOf(obstacle->box.high)));
    return kinToleranceAt(0, furthest + kinLargestPart(shape->center) + kinLargestPart(shape->half));
}

bool kinShapeOverlaps(const KinObstacle *obstacle, KinRoundedBox shape) {
    return kinPenetrates(obstacle, &shape, toleranceBetween(obstacle, &shape));
}

// A shape without thickness is never inside a triangle, so it is given a little.
static KinRoundedBox thickened(KinRoundedBox shape, double least) {
    if (shape.radius >= least) return shape;
    shape.half = (KinVec){kinMax(shape.half.x, least), kinMax(shape.half.y, least), kinMax(shape.half.z, least)};
    shape.radius = 0;
    return shape;
}

// A ray that meets a triangle at its very edge has met its face all the same. One that lies in its plane has not.
static bool faceTheRay(const KinObstacle *triangle, KinVec origin, KinVec motion, KinTouch *touch) {
    KinVec normal = kinTopNormalOf(triangle),
           corner = kinAdd(kinVecOf(triangle->box.low), triangle->triangle->corners[0]);
    touch->normal = kinScale(normal, kinDot(normal, motion) > 0 ? -1 : 1);
    touch->closing = -kinDot(touch->normal, motion);
    touch->gap = kinDot(touch->normal, kinSub(origin, corner));
    return touch->closing > 1e-12 * kinLargestPart(motion);
}

bool kinPassageOf(const KinObstacle *obstacle, KinRoundedBox shape, KinVec motion, KinPassage *passage) {
    double tolerance = toleranceBetween(obstacle, &shape), length = kinLargestPart(motion);
    bool isTriangle = kinObstacleIsTriangle(obstacle), isRay = kinLargestPart(shape.half) + shape.radius == 0;
    KinRoundedBox thick = isTriangle ? thickened(shape, 2 * tolerance) : shape;
    *passage = (KinPassage){0};
    if (!kinPenetrates(obstacle, &thick, tolerance)) {
        // Going a little further also finds what the shape only just reaches.
        double overshoot = length > 0 ? 1 + kinMin(1024 * tolerance / length, 1e6) : 1;
        KinTouch touch;
        if (!kinFindTouch(obstacle, &thick, kinScale(motion, overshoot), tolerance, 1, &touch)) return false;
        touch.closing /= overshoot;
        if (isTriangle && isRay && !faceTheRay(obstacle, shape.center, motion, &touch)) return false;
        if (touch.gap > touch.closing + tolerance) return false;
        *passage = (KinPassage){.time = kinClamp(touch.gap / touch.closing, 0, 1), .normal = touch.normal};
    }
    double exit = length > 0 ? kinTimeToLeave(obstacle, &thick, motion, tolerance) : 1;
    passage->exit = isTriangle && isRay ? passage->time : kinClamp(exit, passage->time, 1);
    return !obstacle->oneWay || passage->normal.y > 0;
}
