// The allocator that all of a world's memory comes from, and growable lists on top of it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Like realloc, told the old size. A new size of 0 frees, and cannot fail.
typedef void *KinReallocate(void *context, void *block, size_t oldSize, size_t newSize);

typedef struct KinMemory {
    KinReallocate *reallocate;
    void *context;
    size_t bytes; // in use now
    uint64_t allocations;
    bool closed; // refuses to allocate, so that a released world stays empty
} KinMemory;

// Returns NULL on failure, and leaves the old block alone.
void *kinResize(KinMemory *memory, void *block, size_t oldSize, size_t newSize);
void *kinAllocateZeroed(KinMemory *memory, size_t size);
void kinFree(KinMemory *memory, void *block, size_t size);

// A zeroed list is empty. Room that was never used is zero, so a list also serves as a map from small numbers.
#define KIN_LIST(Item) \
    struct { \
        Item *items; \
        uint32_t count, capacity; \
    }

// Makes room for `needed` items in all. On failure, returns false and changes nothing.
#define KIN_RESERVE(memory, list, needed) \
    ((size_t)(needed) <= (list).capacity || \
     kinGrowList(memory, (void *)&(list).items, &(list).capacity, needed, sizeof((list).items[0])))

#define KIN_FREE_LIST(memory, list) \
    (kinFree(memory, (void *)(list).items, (list).capacity * sizeof((list).items[0])), (list).items = NULL, \
     (list).count = (list).capacity = 0)

bool kinGrowList(KinMemory *memory, void *itemsAddress, uint32_t *capacity, size_t needed, size_t itemSize);

typedef KIN_LIST(uint32_t) KinUintList;

// Reads a list as a map from small numbers, where 0 stands for no entry.
static inline uint32_t kinLookUp(const KinUintList *map, uint32_t key) {
    return key < map->capacity ? map->items[key] : 0;
}
