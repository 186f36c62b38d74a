#include "base/memory.h"

#include <string.h>

void *kinResize(KinMemory *memory, void *block, size_t oldSize, size_t newSize) {
    if (memory->closed) return NULL;
    memory->allocations++;
    void *resized = memory->reallocate(memory->context, block, oldSize, newSize);
    if (resized) memory->bytes += newSize - oldSize;
    return resized;
}

void *kinAllocateZeroed(KinMemory *memory, size_t size) {
    void *block = kinResize(memory, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void kinFree(KinMemory *memory, void *block, size_t size) {
    if (!block) return;
    memory->reallocate(memory->context, block, size, 0);
    memory->bytes -= size;
}

bool kinGrowList(KinMemory *memory, void *itemsAddress, uint32_t *capacity, size_t needed, size_t itemSize) {
    size_t grown = (size_t)*capacity + *capacity / 2 + 8;
    if (grown < needed) grown = needed;
    if (grown > UINT32_MAX || grown > SIZE_MAX / itemSize) return false;

    // The list's pointer has its own type, so it is copied rather than cast.
    char *items;
    memcpy((void *)&items, itemsAddress, sizeof items);
    items = kinResize(memory, items, *capacity * itemSize, grown * itemSize);
    if (!items) return false;
    memset(items + *capacity * itemSize, 0, (grown - *capacity) * itemSize);
    memcpy(itemsAddress, (void *)&items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}
