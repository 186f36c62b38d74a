#include "space/grid/obstacles.h"

#include <stdlib.h>

// A full grid takes next to no memory, and yet its obstacles could take more than any machine has.
enum { MAX_OBSTACLES = 1 << 21 };

typedef struct Gathering {
    KinCellWalk walk;
    const KinCellSearch *search;
    KinObstacles *obstacles;
    KinMemory *memory;
    uint32_t features; // Those of the grid's entity, which each cell has too.
    bool isAccepted;   // Whether the filter accepts the entity's own category.
    bool isOutOfOrder;
    uint32_t lastPart;
} Gathering;

static void addFeatures(const Gathering *gathering, const KinCellKind *kind, KinObstacle *obstacle) {
    int dimensions = gathering->walk.placed.dimensions;
    obstacle->features = gathering->features | (uint32_t)kind->isOneWay << KIN_ONE_WAY |
                         (uint32_t)kind->hasSurface << KIN_SURFACE |
                         (uint32_t)kind->hasSlope << kinBuiltInFor(dimensions, KIN_SLOPE);
    obstacle->oneWay = kinHasFeature(obstacle->features, KIN_ONE_WAY);
    if (kind->hasSlope && !gathering->search->leavesSlopesUncut) {
        kinObstacleCut(obstacle, kind->slope + (dimensions == 2), dimensions);
    }
}

KIN_INLINE bool counts(const Gathering *gathering, const KinCellKind *kind) {
    if (!kind->hasCategory) return kind->isSolid & gathering->isAccepted;
    return kind->isSolid && kinFilterAccepts(gathering->search->filter, kind->category, gathering->search->proxy->mask);
}

KIN_INLINE bool isInSearch(const KinCellSearch *search, const KinBox *box, int dimensions) {
    KinBox way = search->shift ? kinBoxSweptBack(*box, search->shift) : *box;
    return kinBoxMeets(&way, search->box, dimensions) && (!search->path || kinPathMeets(search->path, box, dimensions));
}

KIN_INLINE bool gatherPatch(Gathering *gathering, const KinPatch *patch, int dimensions) {
    const KinCellSearch *search = gathering->search;
    const KinPlacedGrid *placed = &gathering->walk.placed;
    KinObstacles *obstacles = gathering->obstacles;
    if (patch->mask == 0 && !counts(gathering, kinCellKindOf(placed->kinds, patch->cells[0]))) return true;

    KIN_EACH_ROW(patch->block, y, z) {
        for (uint32_t x = patch->block.low[KIN_X]; x < patch->block.high[KIN_X]; x++) {
            uint8_t number = kinPatchGet(patch, x, y, z);
            if (number == 0) continue;
            const KinCellKind *kind = kinCellKindOf(placed->kinds, number);
            KinBox box = kinGridCellBox(placed, kind, x, y, z, dimensions);
            if (!counts(gathering, kind) || !isInSearch(search, &box, dimensions)) continue;
            if (obstacles->count >= MAX_OBSTACLES ||
                !KIN_RESERVE(gathering->memory, *obstacles, obstacles->count + 1)) {
                return false;
            }
            KinObstacle *obstacle = &obstacles->items[obstacles->count++];
            kinObstacleInit(obstacle, &box, search->proxy->id, search->rank, search->shift);
            obstacle->part = kinGridPartOf(placed->grid, x, y, z);
            if (gathering->features || kind != placed->kinds->list) addFeatures(gathering, kind, obstacle);
            gathering->isOutOfOrder |= obstacle->part < gathering->lastPart;
            gathering->lastPart = obstacle->part;
        }
    }
    return true;
}

static bool gatherPatch2D(KinCellWalk *walk, const KinPatch *patch) {
    return gatherPatch((Gathering *)walk, patch, 2);
}

static bool gatherPatch3D(KinCellWalk *walk, const KinPatch *patch) {
    return gatherPatch((Gathering *)walk, patch, 3);
}

static int compareParts(const void *a, const void *b) {
    uint32_t first = ((const KinObstacle *)a)->part, second = ((const KinObstacle *)b)->part;
    return (first > second) - (first < second);
}

// Cells come a chunk at a time, so they are out of order where a box spans chunks. Mostly there are only a few.
static void sortByPart(KinObstacle *items, uint32_t count) {
    enum { FEW = 48 };
    if (count > FEW) qsort(items, count, sizeof *items, compareParts);
    for (uint32_t sorted = 1; sorted < count; sorted++) {
        if (items[sorted - 1].part < items[sorted].part) continue;
        KinObstacle held = items[sorted];
        uint32_t at = sorted;
        for (; at > 0 && items[at - 1].part > held.part; at--) items[at] = items[at - 1];
        items[at] = held;
    }
}

bool kinGatherCells(const KinWorld *world, const KinCellSearch *search, KinObstacles *obstacles) {
    const KinProxy *proxy = search->proxy;
    const KinGrid *grid = kinGridOf(world, proxy->id);
    bool isFlat = grid->kinds->dimensions == 2;
    // The proxy has the categories of all the kinds as well as the entity's.
    uint32_t category = (uint32_t)kinFilterOf(world->byKey[KIN_FILTER], proxy->id).category;
    Gathering gathering = {
        .walk = {.placed = kinGridPlaced(grid, &proxy->box),
                 .path = search->path,
                 .visit = isFlat ? gatherPatch2D : gatherPatch3D},
        .search = search,
        .obstacles = obstacles,
        .memory = kinWorldMemory(world),
        .features = proxy->features & ~(1u << KIN_GRID),
        .isAccepted = kinFilterAccepts(search->filter, category, proxy->mask),
    };
    KinBox region = search->shift ? kinBoxPadded(kinBoxSwept(*search->box, search->shift, 3), 3) : *search->box;
    const KinPlacedGrid *placed = &gathering.walk.placed;
    KinBlock block = isFlat ? kinGridBlockRound(placed, &region, 2) : kinGridBlockRound(placed, &region, 3);
    uint32_t first = obstacles->count;
    if (!kinGridWalk(&gathering.walk, &block)) return false;
    if (gathering.isOutOfOrder && !search->isUnordered) sortByPart(obstacles->items + first, obstacles->count - first);
    return true;
}
