// Sorting without qsort, which may allocate behind the world's back.
#pragma once

#include "base/memory.h"

// Ordered by `first`, then by `second`. `payload` comes along.
typedef struct KinKey {
    uint64_t first, second, payload;
} KinKey;

typedef KIN_LIST(KinKey) KinKeys;

static inline bool kinKeysAdd(KinMemory *memory, KinKeys *keys, KinKey key) {
    if (!KIN_RESERVE(memory, *keys, (size_t)keys->count + 1)) return false;
    // Copying the whole key would read two members at once just after they were written singly, which stalls.
    KinKey *added = &keys->items[keys->count++];
    added->first = key.first;
    added->second = key.second;
    added->payload = key.payload;
    return true;
}

// A key that sorts as the number does, which must not be NaN.
static inline uint64_t kinSortKeyOf(double number) {
    union {
        double number;
        uint64_t bits;
    } value = {number + 0};
    return value.bits >> 63 ? ~value.bits : value.bits | (uint64_t)1 << 63;
}

static inline double kinNumberOfSortKey(uint64_t key) {
    union {
        uint64_t bits;
        double number;
    } value = {key >> 63 ? key & ~((uint64_t)1 << 63) : ~key};
    return value.number;
}

void kinKeysSort(KinKeys *keys);

// In sorted keys. Returns NULL when there is no such key.
KinKey *kinKeysFind(const KinKeys *keys, uint64_t first, uint64_t second);
