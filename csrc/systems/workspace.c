#include "systems/workspace.h"

void kinWorkspaceFree(KinWorkspace *workspace, KinMemory *memory) {
    KIN_FREE_LIST(memory, workspace->obstacles);
    KIN_FREE_LIST(memory, workspace->castObstacles);
    KIN_FREE_LIST(memory, workspace->hits);
    KIN_FREE_LIST(memory, workspace->displacements.list);
    KIN_FREE_LIST(memory, workspace->displacements.placeOfSlot);
    KIN_FREE_LIST(memory, workspace->sensors);
    KIN_FREE_LIST(memory, workspace->reportedHits);
    KIN_FREE_LIST(memory, workspace->castHits);
    KIN_FREE_LIST(memory, workspace->shoved.list);
    KIN_FREE_LIST(memory, workspace->shoved.placeOfSlot);
    KIN_FREE_LIST(memory, workspace->shoved.undo);
    KIN_FREE_LIST(memory, workspace->pushFrames);
    KinKeys *keys[] = {
        &workspace->answer,     &workspace->movers,      &workspace->squeezeChanges, &workspace->foundPairs,
        &workspace->knownPairs, &workspace->verdicts,    &workspace->castOrder,      &workspace->ignored,
        &workspace->riders,     &workspace->solidRiders, &workspace->waiting,        &workspace->stacked,
        &workspace->touches,
    };
    for (size_t at = 0; at < sizeof keys / sizeof keys[0]; at++) KIN_FREE_LIST(memory, *keys[at]);
    while (workspace->caches) {
        KinBodyCaches *caches = workspace->caches;
        workspace->caches = caches->next;
        KIN_FREE_LIST(memory, caches->neighbours);
        KIN_FREE_LIST(memory, caches->freeSpaces);
        KIN_FREE_LIST(memory, caches->grounds);
        KIN_FREE_LIST(memory, caches->nonBodies);
        KIN_FREE_LIST(memory, caches->nonBodyOfSlot);
        kinFree(memory, caches, sizeof *caches);
    }
}

KinBodyCaches *kinCachesFor(KinWorkspace *workspace, const KinIndex *index, const KinStore *bodies) {
    KinMemory *memory = kinIndexMemory(index);
    KinBodyCaches *caches = workspace->caches;
    while (caches && (caches->index != index || caches->bodies != bodies)) caches = caches->next;
    if (!caches) {
        caches = kinAllocateZeroed(memory, sizeof *caches);
        if (!caches) return NULL;
        *caches = (KinBodyCaches){.index = index, .bodies = bodies, .next = workspace->caches};
        workspace->caches = caches;
    }
    return KIN_RESERVE(memory, caches->neighbours, bodies->table.count + 1) ? caches : NULL;
}

KinNeighbourCache *kinNonBodyCache(KinBodyCaches *caches, KinId id) {
    KinMemory *memory = kinIndexMemory(caches->index);
    uint32_t slot = kinSlotOf(id);
    if (!kinLookUp(&caches->nonBodyOfSlot, slot)) {
        // As for the bodies, there is room for one cache too many, which a move may prefetch.
        if (!KIN_RESERVE(memory, caches->nonBodyOfSlot, slot + 1) ||
            !KIN_RESERVE(memory, caches->nonBodies, caches->nonBodies.count + 2)) {
            return NULL;
        }
        caches->nonBodyOfSlot.items[slot] = ++caches->nonBodies.count;
    }
    return &caches->nonBodies.items[caches->nonBodyOfSlot.items[slot] - 1];
}
