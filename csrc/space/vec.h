// Vectors as values, for geometry that does not go one axis at a time.
#pragma once

#include "space/box.h"

typedef struct KinVec {
    double x, y, z;
} KinVec;

#define KIN_ZERO ((KinVec){0, 0, 0})
#define KIN_UP ((KinVec){0, 1, 0})
#define KIN_DOWN ((KinVec){0, -1, 0})

KIN_INLINE KinVec kinVecOf(const double numbers[3]) {
    return (KinVec){numbers[KIN_X], numbers[KIN_Y], numbers[KIN_Z]};
}

KIN_INLINE void kinVecStore(KinVec a, double numbers[3]) {
    numbers[KIN_X] = a.x;
    numbers[KIN_Y] = a.y;
    numbers[KIN_Z] = a.z;
}

KIN_INLINE KinVec kinVecAlong(int axis, double length) {
    return (KinVec){axis == KIN_X ? length : 0, axis == KIN_Y ? length : 0, axis == KIN_Z ? length : 0};
}

KIN_INLINE double kinVecPart(KinVec a, int axis) {
    if (axis == KIN_X) return a.x;
    return axis == KIN_Y ? a.y : a.z;
}

KIN_INLINE KinVec kinAdd(KinVec a, KinVec b) {
    return (KinVec){a.x + b.x, a.y + b.y, a.z + b.z};
}

KIN_INLINE KinVec kinSub(KinVec a, KinVec b) {
    return (KinVec){a.x - b.x, a.y - b.y, a.z - b.z};
}

KIN_INLINE KinVec kinScale(KinVec a, double factor) {
    return (KinVec){a.x * factor, a.y * factor, a.z * factor};
}

KIN_INLINE KinVec kinAddScaled(KinVec a, KinVec b, double factor) {
    return kinAdd(a, kinScale(b, factor));
}

KIN_INLINE KinVec kinAbs(KinVec a) {
    return (KinVec){fabs(a.x), fabs(a.y), fabs(a.z)};
}

KIN_INLINE double kinDot(KinVec a, KinVec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KIN_INLINE KinVec kinCross(KinVec a, KinVec b) {
    return (KinVec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KIN_INLINE double kinLength(KinVec a) {
    return sqrt(kinDot(a, a));
}

// The size of the largest part. Unlike the length, it cannot overflow.
KIN_INLINE double kinLargestPart(KinVec a) {
    return kinMax(kinMax(fabs(a.x), fabs(a.y)), fabs(a.z));
}

// The axis of that part.
KIN_INLINE int kinMainAxis(KinVec a) {
    if (fabs(a.y) == kinLargestPart(a)) return KIN_Y;
    return fabs(a.x) >= fabs(a.z) ? KIN_X : KIN_Z;
}

// A zero vector stays zero. It divides, so that a vector along an axis comes out exact.
KIN_INLINE KinVec kinUnit(KinVec a) {
    double length = kinLength(a);
    return length > 0 ? (KinVec){a.x / length, a.y / length, a.z / length} : KIN_ZERO;
}

KIN_INLINE KinVec kinHorizontal(KinVec a) {
    return (KinVec){a.x, 0, a.z};
}

KIN_INLINE double kinClamp(double value, double low, double high) {
    return kinMin(kinMax(value, low), high);
}
