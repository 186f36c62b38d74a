#include "space/triangle.h"

bool kinTriangleFinish(KinTriangle *triangle) {
    const KinVec *corners = triangle->corners;
    KinVec base = KIN_ZERO, rise = KIN_ZERO;
    for (int corner = 0; corner < 3; corner++) {
        KinVec edge = kinSub(corners[(corner + 1) % 3], corners[corner]);
        if (kinDot(edge, edge) <= kinDot(base, base)) continue;
        base = edge;
        rise = kinSub(corners[(corner + 2) % 3], corners[corner]);
    }
    // The cross product of a sliver's edges is mostly rounding error. That of its base and its height is accurate.
    KinVec along = kinUnit(base);
    rise = kinAddScaled(rise, along, -kinDot(rise, along));
    triangle->normal = kinUnit(kinCross(along, kinUnit(rise)));
    return kinLength(rise) > 1e-12 * kinLength(base) && kinLength(base) > 1e-100;
}

// Below, the corners are measured from the shape's centre.

// Replaces `best` if the two are further apart along this axis, which may have any length.
KIN_INLINE void tryAxis(KinVec axis, const KinVec corners[3], const KinRoundedBox *shape, KinSeparation *best) {
    double squared = kinDot(axis, axis);
    if (squared < 1e-200) return;
    double a = kinDot(axis, corners[0]), b = kinDot(axis, corners[1]), c = kinDot(axis, corners[2]);
    double inFront = -kinMax(kinMax(a, b), c), behind = kinMin(kinMin(a, b), c);
    double gap = (kinMax(inFront, behind) - kinDot(shape->half, kinAbs(axis))) / sqrt(squared) - shape->radius;
    // An axis that is no better but for rounding must not take the place of the face's own.
    if (gap > best->gap + 1e-11) *best = (KinSeparation){gap, kinScale(kinUnit(axis), inFront >= behind ? 1 : -1)};
}

// The separating axis test. Away from the triangle its gap may be less than the true distance.
static KinSeparation bestAxis(const KinVec corners[3], const KinRoundedBox *shape, KinSeparation best) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        tryAxis(kinVecAlong(axis, 1), corners, shape, &best);
        for (int corner = 0; corner < 3; corner++) {
            KinVec edge = kinSub(corners[(corner + 1) % 3], corners[corner]);
            tryAxis(kinCross(kinVecAlong(axis, 1), edge), corners, shape, &best);
        }
    }
    return best;
}

// Whether the point at this height on the shape's axis is straight in front of the triangle, or behind it.
static bool isOverFace(const KinVec corners[3], KinVec normal, double height) {
    KinVec point = {0, height, 0};
    KinVec a = kinSub(corners[0], point), b = kinSub(corners[1], point), c = kinSub(corners[2], point);
    return kinDot(kinCross(kinSub(b, a), a), normal) <= 0 && kinDot(kinCross(kinSub(c, b), b), normal) <= 0 &&
           kinDot(kinCross(kinSub(a, c), c), normal) <= 0;
}

// The shortest vector from an edge to the upright line that reaches `half` above and below the origin.
KIN_INLINE KinVec fromEdge(KinVec start, KinVec end, double half) {
    KinVec edge = kinSub(end, start);
    double across = edge.x * edge.x + edge.z * edge.z;
    double along = across > 0 ? kinClamp(-(start.x * edge.x + start.z * edge.z) / across, 0, 1) : 0;
    KinVec nearest = kinAddScaled(start, edge, along);
    if (fabs(nearest.y) <= half) return kinScale(kinHorizontal(nearest), -1);

    KinVec tip = {0, nearest.y > 0 ? half : -half, 0};
    along = kinClamp(kinDot(kinSub(tip, start), edge) / kinMax(kinDot(edge, edge), DBL_MIN), 0, 1);
    return kinSub(tip, kinAddScaled(start, edge, along));
}

KinSeparation kinTriangleSeparation(const KinTriangle *triangle, const KinRoundedBox *shape) {
    KinSeparation plane = kinTrianglePlaneSeparation(triangle, shape);
    KinVec corners[3];
    for (int corner = 0; corner < 3; corner++) corners[corner] = kinSub(triangle->corners[corner], shape->center);
    if (shape->radius == 0) return bestAxis(corners, shape, plane);

    double half = shape->half.y;
    if (plane.gap > -shape->radius) {
        if (isOverFace(corners, triangle->normal, plane.normal.y > 0 ? -half : half)) return plane;
    } else {
        double crossing = plane.normal.y != 0 ? kinDot(plane.normal, corners[0]) / plane.normal.y : 0;
        if (isOverFace(corners, triangle->normal, crossing)) return bestAxis(corners, shape, plane);
    }

    KinVec shortest = fromEdge(corners[2], corners[0], half);
    for (int corner = 0; corner < 2; corner++) {
        KinVec offset = fromEdge(corners[corner], corners[corner + 1], half);
        if (kinDot(offset, offset) < kinDot(shortest, shortest)) shortest = offset;
    }
    double distance = kinLength(shortest);
    if (distance < 1e-9) return bestAxis(corners, shape, plane);
    return (KinSeparation){distance - shape->radius, kinUnit(shortest)};
}
