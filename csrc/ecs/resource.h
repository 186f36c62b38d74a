// A resource is data that is too large for a row, and that a field holds by reference. It counts its owners: rows,
// snapshots, and whatever else keeps it. One that has several owners never changes, so rows, snapshots and even worlds
// share it freely. The ECS knows no more of it than its type tells.
#pragma once

#include "base/bytes.h"
#include "ecs/schema.h"

typedef struct KinResource KinResource;

struct KinResourceType {
    // Frees a resource whose last owner has gone.
    void (*destroy)(KinResource *resource);

    // A digest of the contents that is the same on every platform. It is asked for often, and may be cached.
    uint64_t (*digest)(KinResource *resource);

    void (*save)(const KinResource *resource, KinWriter *writer);

    // Reads what `save` wrote, from bytes that anyone may have made. Returns a resource with one owner, or else NULL
    // with the problem filled in, or left empty when out of memory.
    KinResource *(*load)(KinMemory *memory, KinReader *reader, KinProblem *problem);
};

// It is the first member of the data.
struct KinResource {
    const KinResourceType *type;
    uint64_t owners;
    uint32_t placeInSave; // A place in a saver's list, which only counts if that entry is this resource.
};

static inline KinResource *kinResourceIn(KinCell cell) {
    return (KinResource *)(uintptr_t)cell.bits; // NOLINT(performance-no-int-to-ptr)
}

static inline KinCell kinResourceCell(KinResource *resource) {
    return (KinCell){.bits = (uintptr_t)resource};
}

// Both ignore NULL.
static inline void kinResourceRetain(KinResource *resource) {
    if (resource) resource->owners++;
}

static inline void kinResourceRelease(KinResource *resource) {
    if (resource && --resource->owners == 0) resource->type->destroy(resource);
}
