// Assertions of the core's own invariants. They catch mistakes in this library, never bad input, which gets an error.
#pragma once

// CMake defines KINEMATICS_ASSERTIONS in Debug builds. NDEBUG is not used, because a host that links the library
// often leaves it undefined in a build that it ships.
#ifdef KINEMATICS_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>

#define KIN_VALIDATES 1
#define KIN_ASSERT(condition) \
    ((condition) ? (void)0 : ((void)fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define KIN_VALIDATES 0
#define KIN_ASSERT(condition) ((void)sizeof((condition) ? 1 : 0))
#endif

#include <stdbool.h>
#include <stdint.h>

// Whether to run a validator that reads `size` items, after one more change. `changes` counts them since it last ran.
// Small structures are validated after every change, and large ones seldom enough that a change still takes constant
// time on average.
static inline bool kinIsValidationDue(uint32_t *changes, uint32_t size) {
    enum { ITEMS_PER_CHANGE = 16 };
    if (!KIN_VALIDATES || ++*changes < size / ITEMS_PER_CHANGE) return false;
    *changes = 0;
    return true;
}
