// How a world differs from one of its snapshots. It costs only as much as the difference.
#pragma once

#include "ecs/snapshot.h"

typedef struct KinChangeVisitor {
    void *context;

    // Whether to go through a store that may have changed. `store` is its place in the world's list.
    bool (*wants)(void *context, uint32_t store);

    // Told of each row that differs, as it was and as it is. Either is NULL where there is no member. Removing members
    // moves others to earlier rows, so the two need not be of one entity.
    void (*visit)(void *context, uint32_t store, const KinCell *then, const KinCell *now);
} KinChangeVisitor;

void kinVisitChanges(const KinSnapshot *snapshot, const KinChangeVisitor *visitor);
