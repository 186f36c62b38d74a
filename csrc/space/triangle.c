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

// One bit for each edge that a point is outside of, seen along the normal. Edge 0 leads from corner 0 to corner 1.
KIN_INLINE unsigned edgesFacing(const KinVec corners[3], KinVec normal, KinVec point) {
    KinVec a = kinSub(corners[0], point), b = kinSub(corners[1], point), c = kinSub(corners[2], point);
    return (unsigned)(kinDot(kinCross(kinSub(b, a), a), normal) > 0) |
           (unsigned)(kinDot(kinCross(kinSub(c, b), b), normal) > 0) << 1 |
           (unsigned)(kinDot(kinCross(kinSub(a, c), c), normal) > 0) << 2;
}

// The shortest vector from an edge to a point.
KIN_INLINE KinVec toPoint(KinVec start, KinVec end, KinVec point) {
    KinVec edge = kinSub(end, start), offset = kinSub(point, start);
    return kinAddScaled(offset, edge, -kinClamp(kinDot(offset, edge) / kinMax(kinDot(edge, edge), DBL_MIN), 0, 1));
}

KIN_INLINE KinVec shorter(KinVec a, KinVec b) {
    return kinDot(b, b) < kinDot(a, a) ? b : a;
}

// The shortest vector from an edge to the upright line that reaches `half` above and below the origin.
KIN_INLINE KinVec fromEdge(KinVec start, KinVec end, double half) {
    KinVec edge = kinSub(end, start);
    double across = edge.x * edge.x + edge.z * edge.z;
    double along = across > 0 ? kinClamp(-(start.x * edge.x + start.z * edge.z) / across, 0, 1) : 0;
    KinVec nearest = kinAddScaled(start, edge, along);
    if (fabs(nearest.y) <= half) return kinScale(kinHorizontal(nearest), -1);
    return toPoint(start, end, (KinVec){0, nearest.y > 0 ? half : -half, 0});
}

// The separation of a capsule whose axis is this shortest vector away. An axis that touches has no direction.
KIN_INLINE KinSeparation byOffset(KinVec offset, const KinVec corners[3], const KinRoundedBox *shape,
                                  KinSeparation plane) {
    double distance = kinLength(offset);
    return distance < 1e-9 ? bestAxis(corners, shape, plane)
                           : (KinSeparation){distance - shape->radius, kinUnit(offset)};
}

KinSeparation kinTriangleSeparation(const KinTriangle *triangle, const KinRoundedBox *shape) {
    KinSeparation plane = kinTrianglePlaneSeparation(triangle, shape);
    KinVec corners[3];
    for (int corner = 0; corner < 3; corner++) corners[corner] = kinSub(triangle->corners[corner], shape->center);
    if (shape->radius == 0) return bestAxis(corners, shape, plane);

    double half = shape->half.y;
    if (plane.gap > -shape->radius) {
        // Mostly the end of the axis that is nearer to the plane is the nearest point of all.
        double sign = plane.normal.y > 0 ? -1 : 1;
        KinVec tip = {0, sign * half, 0};
        unsigned edges = edgesFacing(corners, triangle->normal, tip);
        if (!edges) return plane;
        int first = kinLowestBit(edges), last = kinHighestBit(edges);
        KinVec offset = toPoint(corners[first], corners[(first + 1) % 3], tip);
        if (last != first) offset = shorter(offset, toPoint(corners[last], corners[(last + 1) % 3], tip));
        if (offset.y * sign <= 0) return byOffset(offset, corners, shape, plane);
    } else {
        double crossing = plane.normal.y != 0 ? kinDot(plane.normal, corners[0]) / plane.normal.y : 0;
        if (!edgesFacing(corners, triangle->normal, (KinVec){0, crossing, 0})) return bestAxis(corners, shape, plane);
    }
    KinVec offset = shorter(fromEdge(corners[0], corners[1], half), fromEdge(corners[1], corners[2], half));
    return byOffset(shorter(offset, fromEdge(corners[2], corners[0], half)), corners, shape, plane);
}
