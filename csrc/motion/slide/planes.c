#include "motion/slide/planes.h"

void kinPlanesAdd(KinPlanes *planes, KinVec normal) {
    for (int at = 0; at < planes->count; at++) {
        if (kinLargestPart(kinSub(planes->normals[at], normal)) == 0) return;
    }
    if (planes->count == KIN_MAX_PLANES) {
        for (int at = 1; at < KIN_MAX_PLANES; at++) planes->normals[at - 1] = planes->normals[at];
        planes->count--;
    }
    planes->normals[planes->count++] = normal;
}

static bool allows(const KinPlanes *planes, KinVec vector, double rounding) {
    for (int at = 0; at < planes->count; at++) {
        if (kinDot(planes->normals[at], vector) < -rounding) return false;
    }
    return true;
}

// The answer lies along no plane, along one, or along the crease of two, or else is zero. Trying each gives it exactly,
// where clipping by one plane after another would swing to and fro in a corner.
KinVec kinPlanesClip(const KinPlanes *planes, KinVec wanted) {
    if (allows(planes, wanted, 0)) return wanted;
    double rounding = 1e-14 * kinLargestPart(wanted);
    for (int at = 0; at < planes->count; at++) {
        double into = -kinDot(planes->normals[at], wanted);
        KinVec along = kinAddScaled(wanted, planes->normals[at], into);
        if (into > 0 && allows(planes, along, rounding)) return along;
    }
    KinVec best = KIN_ZERO;
    double longest = 0;
    for (int at = 0; at < planes->count; at++) {
        for (int other = 0; other < at; other++) {
            // The difference of two normals that are nearly the same is exact, which keeps their crease accurate.
            KinVec normal = planes->normals[at],
                   crease = kinUnit(kinCross(normal, kinSub(planes->normals[other], normal)));
            double length = kinDot(crease, wanted);
            if (fabs(length) <= longest || !allows(planes, kinScale(crease, length), rounding)) continue;
            best = kinScale(crease, length);
            longest = fabs(length);
        }
    }
    return best;
}
