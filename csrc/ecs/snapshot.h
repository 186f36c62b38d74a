// A world at one time: an image of each of its tables.
#pragma once

#include "ecs/image.h"
#include "ecs/world.h"

// Zeroed, a snapshot holds nothing. The caller provides the room, and keeps it in place until it is released.
struct KinSnapshot {
    KinWorld *world;
    KinImage entities, births;
    KinImage *images; // of the tables that the world had then
    uint32_t count;
    KinSnapshot *next, **link; // the world's list, so that releasing it releases its snapshots too
};

bool kinSnapshotTake(KinSnapshot *snapshot, KinWorld *world);

// Needs no memory, and so cannot fail.
void kinSnapshotRestore(const KinSnapshot *snapshot);

void kinSnapshotRelease(KinSnapshot *snapshot);

// A table that came after the snapshot was empty then.
static inline KinImage kinSnapshotImage(const KinSnapshot *snapshot, uint32_t table) {
    return table < snapshot->count ? snapshot->images[table] : (KinImage){0};
}
