#include "ecs/snapshot.h"

#include "ecs/validate.h"

bool kinSnapshotTake(KinSnapshot *snapshot, KinWorld *world) {
    uint32_t count = world->tables.count;
    KinImage *images = count ? kinAllocateZeroed(kinWorldMemory(world), count * sizeof(KinImage)) : NULL;
    if (count && !images) return false;

    *snapshot = (KinSnapshot){
        .world = world, .images = images, .count = count, .next = world->snapshots, .link = &world->snapshots};
    if (snapshot->next) snapshot->next->link = &snapshot->next;
    world->snapshots = snapshot;

    bool captured =
        kinImageCapture(&world->entities, &snapshot->entities) && kinImageCapture(&world->births, &snapshot->births);
    for (uint32_t table = 0; captured && table < count; table++) {
        captured = kinImageCapture(world->tables.items[table], &images[table]);
    }
    if (!captured) kinSnapshotRelease(snapshot);
    return captured;
}

void kinSnapshotRestore(const KinSnapshot *snapshot) {
    KinWorld *world = snapshot->world;
    kinImageRestore(&world->entities, snapshot->entities);
    kinImageRestore(&world->births, snapshot->births);
    for (uint32_t table = 0; table < world->tables.count; table++) {
        kinImageRestore(world->tables.items[table], kinSnapshotImage(snapshot, table));
    }
    if (kinIsValidationDue(&world->restoresSinceValidation, world->entities.count * world->tables.count)) {
        kinValidateWorld(world);
    }
}

void kinSnapshotRelease(KinSnapshot *snapshot) {
    KinWorld *world = snapshot->world;
    if (!world) return;
    kinImageRelease(&world->entities, snapshot->entities);
    kinImageRelease(&world->births, snapshot->births);
    for (uint32_t table = 0; table < snapshot->count; table++) {
        kinImageRelease(world->tables.items[table], snapshot->images[table]);
    }
    kinFree(kinWorldMemory(world), snapshot->images, snapshot->count * sizeof(KinImage));
    *snapshot->link = snapshot->next;
    if (snapshot->next) snapshot->next->link = snapshot->link;
    *snapshot = (KinSnapshot){0};

    // With no snapshot left, nothing should keep old values alive.
    for (uint32_t table = 0; !world->snapshots && table < world->tables.count; table++) {
        if (world->tables.items[table]->references) kinImageForget(world->tables.items[table]);
    }
}
