// What the solver needs from the program that runs it: memory, and a way to play the game.
//
// Unlike the rest of the core, the solver does not report failure by return values. A game's own systems may raise an
// error in any tick, which jumps out of the search, so the search owns all its memory at every moment anyway. Running
// out of memory takes the same way out. After either, the solver may only be freed.
#pragma once

#include "base/memory.h"
#include "systems/rules.h"

// What a field holds, whatever its type.
typedef struct KinFieldValue {
    uint64_t digest; // Equal data has equal digests, and nil, false and 0 all differ.
    double number;
    bool isNumber, isTable;
} KinFieldValue;

typedef struct KinHost {
    KinMemory memory;
    void *context;
    KinVerdict (*step)(void *context, uint32_t action);               // Plays one tick.
    bool (*isGoal)(void *context);                                    // NULL unless the goal is a predicate.
    KinFieldValue (*readReference)(void *context, KinCell reference); // For fields that hold the host's values.
    void (*outOfMemory)(void *context);                               // It must not return.
} KinHost;

_Noreturn void kinHostFail(const KinHost *host);

// Does not return unless something that allocates has succeeded.
static inline void kinHostCheck(const KinHost *host, bool hasSucceeded) {
    if (KIN_UNLIKELY(!hasSucceeded)) kinHostFail(host);
}

// Appends to a KIN_LIST. The item must not refer to the list.
#define KIN_PUSH(host, list, ...) \
    (kinHostCheck(host, KIN_RESERVE(&(host)->memory, list, (size_t)(list).count + 1)), \
     (void)((list).items[(list).count++] = (__VA_ARGS__)))

// Sets the length of a KIN_LIST. Items that it never had before are zero.
#define KIN_SET_COUNT(host, list, wanted) \
    (kinHostCheck(host, KIN_RESERVE(&(host)->memory, list, wanted)), (void)((list).count = (uint32_t)(wanted)))
