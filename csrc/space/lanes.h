// Four boxes side by side in single precision, tested against a fifth at once.
//
// Rounding to float keeps the order of numbers, so boxes that meet as doubles still meet here. These tests only ever
// narrow a search down: no result depends on them, nor on which of the versions below is compiled.
#pragma once

#include <stdint.h>

#include "space/box.h"

// MSVC has SSE2 on x64, and by default on x86, but does not say so as other compilers do.
#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define KIN_HAS_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

enum { KIN_LANES = 4 };

typedef struct KinFloatBox {
    float low[3], high[3];
} KinFloatBox;

typedef struct KinLanes {
    float low[3][KIN_LANES], high[3][KIN_LANES];
} KinLanes;

static inline float kinToFloat(double value) {
    return (float)kinMax(kinMin(value, FLT_MAX), -FLT_MAX);
}

// Past the largest float, these become infinite. They compare rightly with each other, but cannot be filed in a spatial
// hash.
KIN_INLINE KinFloatBox kinFloatProbe(const KinBox *box) {
    KinFloatBox rounded;
    for (int axis = 0; axis < 3; axis++) {
        rounded.low[axis] = (float)box->low[axis];
        rounded.high[axis] = (float)box->high[axis];
    }
    return rounded;
}

// Rounding up keeps the order too, and unlike rounding to nearest it tells a float from what is just above it.
static inline float kinFloatAbove(double value) {
    const uint64_t dropped = ((uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG)) - 1;
    union {
        double value;
        uint64_t bits;
    } number = {value};
    number.bits = (number.bits + (number.bits >> 63 ? 0 : dropped)) & ~dropped;
    return (float)number.value;
}

KIN_INLINE KinFloatBox kinFloatBox(const KinBox *box) {
    KinFloatBox rounded;
    for (int axis = 0; axis < 3; axis++) {
        rounded.low[axis] = kinToFloat(box->low[axis]);
        rounded.high[axis] = kinToFloat(box->high[axis]);
    }
    return rounded;
}

static inline void kinLanesSet(KinLanes *lanes, uint32_t lane, const KinFloatBox *box) {
    for (int axis = 0; axis < 3; axis++) {
        lanes->low[axis][lane] = box->low[axis];
        lanes->high[axis][lane] = box->high[axis];
    }
}

static inline KinFloatBox kinLanesGet(const KinLanes *lanes, uint32_t lane) {
    KinFloatBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = lanes->low[axis][lane];
        box.high[axis] = lanes->high[axis][lane];
    }
    return box;
}

// One bit for each lane that meets the box.
KIN_INLINE uint32_t kinLanesMeet(const KinLanes *lanes, const KinFloatBox *box, int dimensions) {
#if defined(KIN_HAS_SSE2)
    __m128 apart = _mm_setzero_ps();
    for (int axis = 0; axis < dimensions; axis++) {
        apart = _mm_or_ps(apart, _mm_cmpgt_ps(_mm_loadu_ps(lanes->low[axis]), _mm_set1_ps(box->high[axis])));
        apart = _mm_or_ps(apart, _mm_cmplt_ps(_mm_loadu_ps(lanes->high[axis]), _mm_set1_ps(box->low[axis])));
    }
    return (uint32_t)_mm_movemask_ps(apart) ^ 15;
#elif defined(__aarch64__)
    uint32x4_t bits = {1, 2, 4, 8};
    for (int axis = 0; axis < dimensions; axis++) {
        bits = vandq_u32(bits, vcleq_f32(vld1q_f32(lanes->low[axis]), vdupq_n_f32(box->high[axis])));
        bits = vandq_u32(bits, vcgeq_f32(vld1q_f32(lanes->high[axis]), vdupq_n_f32(box->low[axis])));
    }
    return vaddvq_u32(bits);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < KIN_LANES; lane++) {
        uint32_t meets = 1;
        for (int axis = 0; axis < dimensions; axis++) {
            meets &= (lanes->low[axis][lane] <= box->high[axis]) & (lanes->high[axis][lane] >= box->low[axis]);
        }
        bits |= meets << lane;
    }
    return bits;
#endif
}
