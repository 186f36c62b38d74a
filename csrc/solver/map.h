// A hash table from 64-bit digests to numbers. A key that is absent has the value 0. Zeroed, it is empty.
#pragma once

#include "base/digest.h"
#include "solver/host.h"

typedef struct KinMapEntry {
    uint64_t key;
    uint32_t value;
} KinMapEntry;

typedef struct KinMap {
    KinMapEntry *entries;
    size_t count, capacity; // The capacity is 0 or a power of two.
} KinMap;

// The value of a key, for writing. The pointer lasts until another key is added.
uint32_t *kinMapAt(KinHost *host, KinMap *map, uint64_t key);

uint32_t kinMapGet(const KinMap *map, uint64_t key);

// Adds a key to a map that is used as a set, and returns whether it was new.
static inline bool kinMapAdd(KinHost *host, KinMap *map, uint64_t key) {
    uint32_t *value = kinMapAt(host, map, key);
    bool isNew = *value == 0;
    *value = 1;
    return isNew;
}

// Leaves it empty.
void kinMapFree(KinHost *host, KinMap *map);
