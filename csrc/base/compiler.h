// What the core asks of the compiler, and the arithmetic that must give the same bits everywhere.
#pragma once

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2)
#error "kinematics needs plain IEEE doubles: build without -ffast-math, and with SSE2 on 32-bit x86"
#endif

// To MinGW's gcc, `printf` means Microsoft's old one, though it gives C11 code a standard one.
#if defined(__MINGW32__) && !defined(__clang__)
#define KIN_PRINTF_KIND gnu_printf
#else
#define KIN_PRINTF_KIND printf
#endif

#ifdef __GNUC__
// For the few functions on a tick's path that must be specialised by a constant argument, such as the axis.
#define KIN_INLINE static inline __attribute__((always_inline))
#define KIN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define KIN_NOINLINE __attribute__((noinline))
#define KIN_PREFETCH(address) __builtin_prefetch(address)
#define KIN_PRINTF(formatArgument) __attribute__((format(KIN_PRINTF_KIND, formatArgument, (formatArgument) + 1)))
#else
#ifdef _MSC_VER
#define KIN_INLINE static __forceinline
#define KIN_NOINLINE __declspec(noinline)
#else
#define KIN_INLINE static inline
#define KIN_NOINLINE
#endif
#define KIN_UNLIKELY(condition) (condition)
#define KIN_PREFETCH(address) ((void)(address))
#define KIN_PRINTF(formatArgument)
#endif

// How many bytes one KIN_PREFETCH is taken to bring in.
enum { KIN_CACHE_LINE = 64 };

// The numbers of the lowest and the highest bit that are set. There must be one.
static inline int kinLowestBit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int bit = 0;
    while (!(bits >> bit & 1)) bit++;
    return bit;
#endif
}

static inline int kinHighestBit(unsigned bits) {
#ifdef __GNUC__
    return 31 - __builtin_clz(bits);
#else
    int bit = 31;
    while (!(bits >> bit & 1)) bit--;
    return bit;
#endif
}

// One instruction each, where fmin and fmax are library calls that may disagree about zeros.
static inline double kinMin(double a, double b) {
    return a < b ? a : b;
}

static inline double kinMax(double a, double b) {
    return a > b ? a : b;
}

static inline bool kinIsFinite(double value) {
    return value - value == 0;
}
