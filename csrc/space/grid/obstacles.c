#include "space/grid/obstacles.h"

#include <stdlib.h>

// A full grid takes next to no memory, and yet its obstacles could take more than any machine has.
enum { MAX_OBSTACLES = 1 << 21 };

// Up to these numbers of cells, reading them all is quicker than a walk that leaves some out.
enum { FEW = 512, FEW_ON_PATH = 128 };

// The features of a grid's entity that each of its cells has too.
#define INHERITED (1u << KIN_ONE_WAY | 1u << KIN_SURFACE | 1u << KIN_BODY)

#define NO_RUN UINT32_MAX

// Turns cells into obstacles. The loops keep a local copy, so the compiler knows that no obstacle can overwrite it.
typedef struct Maker {
    KinPlacedGrid placed;
    const KinCellSearch *search;
    KinObstacles *obstacles;
    uint32_t features; // Those that every cell inherits.
    bool isAccepted;   // Whether the filter accepts the entity's own category.
    uint32_t runEnd;   // The column after the last whole cell that this row has given, or NO_RUN.
} Maker;

// The loop over a body's cells is compiled once for each of these.
typedef enum SearchKind { FOR_BOXES_ONLY, AT_REST, WITH_SHIFT_OR_PATH } SearchKind;

static void addFeatures(const KinCellSearch *search, const KinCellKind *kind, KinObstacle *obstacle, int dimensions) {
    obstacle->features |= (uint32_t)kind->isOneWay << KIN_ONE_WAY | (uint32_t)kind->hasSurface << KIN_SURFACE |
                          (uint32_t)kind->hasSlope << kinBuiltInFor(dimensions, KIN_SLOPE);
    obstacle->oneWay = kinHasFeature(obstacle->features, KIN_ONE_WAY);
    if (kind->hasSlope && !search->leavesSlopesUncut) {
        kinObstacleCut(obstacle, kind->slope + (dimensions == 2), dimensions);
    }
}

KIN_INLINE bool counts(const Maker *maker, const KinCellKind *kind) {
    if (!kind->hasCategory) return kind->isSolid & maker->isAccepted;
    return kind->isSolid && kinFilterAccepts(maker->search->filter, kind->category, maker->search->proxy->mask);
}

// For a caller that wants only boxes. In 2D a run of whole cells along a row becomes one.
KIN_INLINE void addWholeCell(Maker *maker, const KinBox *box, uint32_t x, int dimensions) {
    KinObstacle *next = &maker->obstacles->items[maker->obstacles->count];
    if (dimensions == 2 && x == maker->runEnd) {
        next[-1].box.high[KIN_X] = box->high[KIN_X];
    } else {
        next->box = *box;
        next->features = maker->features;
        maker->obstacles->count++;
    }
    maker->runEnd = x + 1;
}

// Room for the obstacle must have been reserved.
KIN_INLINE void addCell(Maker *maker, uint8_t number, uint32_t x, uint32_t y, uint32_t z, int dimensions,
                        SearchKind searchKind) {
    const KinCellSearch *search = maker->search;
    const KinCellKind *kind = kinCellKindOf(maker->placed.kinds, number);
    const double *shift = searchKind == WITH_SHIFT_OR_PATH ? search->shift : NULL;
    KinBox box = kinGridCellBox(&maker->placed, kind, x, y, z, dimensions);
    if (!counts(maker, kind)) return;
    // Every cell of the block meets the search's box or very nearly does, and `wantsOnlyBoxes` accepts either. So a
    // kind that fills its cell needs no test.
    if (searchKind == FOR_BOXES_ONLY && kind == maker->placed.kinds->list) {
        addWholeCell(maker, &box, x, dimensions);
        return;
    }
    KinBox way = shift ? kinBoxSweptBack(box, shift) : box;
    if (!kinBoxMeets(&way, search->box, dimensions)) return;
    if (searchKind == WITH_SHIFT_OR_PATH && search->path && !kinPathMeets(search->path, &box, dimensions)) return;

    KinObstacle *obstacle = &maker->obstacles->items[maker->obstacles->count++];
    kinObstacleInit(obstacle, &box, search->proxy->id, search->rank, shift);
    obstacle->part = kinGridPartOf(maker->placed.grid, x, y, z);
    obstacle->cellKind = number;
    obstacle->features = maker->features;
    if (maker->features || kind != maker->placed.kinds->list) addFeatures(search, kind, obstacle, dimensions);
}

KIN_INLINE bool makeRoom(const Maker *maker, uint64_t more) {
    KinObstacles *obstacles = maker->obstacles;
    return obstacles->count < MAX_OBSTACLES &&
           KIN_RESERVE(maker->placed.grid->cells.memory, *obstacles, obstacles->count + more);
}

// Adds the cells from `left` up to `right`, which lie in one leaf.
KIN_INLINE void addRow(Maker *maker, KinCellNode leaf, uint32_t left, uint32_t right, uint32_t y, uint32_t z,
                       int dimensions, SearchKind searchKind) {
    if (kinLeafRowIsEmpty(leaf, y, z, dimensions)) return;
    for (uint32_t x = left; x < right; x++) {
        uint8_t number = kinLeafGet(leaf, x, y, z, dimensions);
        if (number) addCell(maker, number, x, y, z, dimensions, searchKind);
    }
}

// The block round a body is narrower than a chunk. It is read row by row, and so in order.
KIN_INLINE bool gatherNarrowBlock(Maker maker, const KinBlock *block, int dimensions, SearchKind searchKind) {
    const KinCellTree *tree = &maker.placed.grid->cells;
    uint32_t bits = kinChunkBits(dimensions), left = block->low[KIN_X], right = block->high[KIN_X];
    uint32_t middle = ((left >> bits) + 1) << bits; // where the second chunk begins
    if (middle > right) middle = right;
    if (!makeRoom(&maker, kinBlockVolume(block))) return false;
    for (uint32_t z = block->low[KIN_Z]; z < (dimensions == 2 ? 1 : block->high[KIN_Z]); z++) {
        KinCellNode leaves[2] = {0};
        for (uint32_t y = block->low[KIN_Y]; y < block->high[KIN_Y]; y++) {
            if (y == block->low[KIN_Y] || y % (1u << bits) == 0) {
                leaves[0] = kinLeafAt(tree, left, y, z, dimensions);
                if (middle < right) leaves[1] = kinLeafAt(tree, middle, y, z, dimensions);
            }
            maker.runEnd = NO_RUN;
            addRow(&maker, leaves[0], left, middle, y, z, dimensions, searchKind);
            addRow(&maker, leaves[1], middle, right, y, z, dimensions, searchKind);
        }
    }
    return true;
}

typedef struct Gathering {
    KinCellWalk walk;
    Maker maker;
    bool isDecided;
} Gathering;

static bool endsWithDecisiveCell(const Maker *maker) {
    const KinObstacles *obstacles = maker->obstacles;
    if (!maker->search->decisive || obstacles->count == 0) return false;
    const KinObstacle *last = &obstacles->items[obstacles->count - 1];
    KinBox padded = kinBoxPadded(last->box, maker->placed.dimensions);
    return last->id == maker->search->proxy->id && !last->oneWay &&
           kinBoxContains(maker->search->decisive, &padded, maker->placed.dimensions);
}

KIN_INLINE bool gatherPatch(Gathering *gathering, const KinPatch *patch, int dimensions) {
    Maker maker = gathering->maker;
    if (patch->mask == 0 && !counts(&maker, kinCellKindOf(maker.placed.kinds, patch->cells[0]))) return true;
    KIN_EACH_ROW(patch->block, y, z) {
        if (!makeRoom(&maker, patch->block.high[KIN_X] - patch->block.low[KIN_X])) return false;
        for (uint32_t x = patch->block.low[KIN_X]; x < patch->block.high[KIN_X]; x++) {
            uint8_t number = kinPatchGet(patch, x, y, z);
            if (number) addCell(&maker, number, x, y, z, dimensions, WITH_SHIFT_OR_PATH);
        }
        gathering->isDecided = endsWithDecisiveCell(&gathering->maker);
        if (gathering->isDecided) return false;
    }
    return true;
}

static bool visitPatch(KinCellWalk *walk, const KinPatch *patch) {
    Gathering *gathering = (Gathering *)walk;
    return walk->placed.dimensions == 2 ? gatherPatch(gathering, patch, 2) : gatherPatch(gathering, patch, 3);
}

static int compareParts(const void *a, const void *b) {
    uint32_t first = ((const KinObstacle *)a)->part, second = ((const KinObstacle *)b)->part;
    return (first > second) - (first < second);
}

// A walk skips what is empty or off the path, but gives the cells a chunk at a time.
KIN_NOINLINE static bool gatherByWalk(Maker maker, const KinBlock *block) {
    const KinCellSearch *search = maker.search;
    Gathering gathering = {{.placed = maker.placed, .path = search->path, .visit = visitPatch}, maker, false};
    uint32_t first = maker.obstacles->count;
    if (!kinGridWalk(&gathering.walk, block)) return gathering.isDecided;
    if (search->isUnordered) return true;

    KinObstacle *items = maker.obstacles->items;
    uint32_t sorted = first + 1, end = maker.obstacles->count;
    while (sorted < end && items[sorted - 1].part < items[sorted].part) sorted++;
    if (sorted < end) qsort(items + first, end - first, sizeof *items, compareParts);
    return true;
}

KIN_INLINE bool gather(Maker maker, int dimensions) {
    const KinCellSearch *search = maker.search;
    KinBox region = search->shift ? kinBoxPadded(kinBoxSwept(*search->box, search->shift, 3), 3) : *search->box;
    KinBlock block = kinGridBlockRound(&maker.placed, &region, dimensions);
    uint64_t volume = kinBlockVolume(&block);
    if (volume == 0) return true;
    bool isNarrow = block.high[KIN_X] - block.low[KIN_X] <= 1u << kinChunkBits(dimensions);
    if (!isNarrow || volume > (search->path ? FEW_ON_PATH : FEW)) return gatherByWalk(maker, &block);
    if (search->shift || search->path) return gatherNarrowBlock(maker, &block, dimensions, WITH_SHIFT_OR_PATH);
    if (search->wantsOnlyBoxes) return gatherNarrowBlock(maker, &block, dimensions, FOR_BOXES_ONLY);
    return gatherNarrowBlock(maker, &block, dimensions, AT_REST);
}

bool kinGatherCells(const KinWorld *world, const KinCellSearch *search, KinObstacles *obstacles) {
    const KinProxy *proxy = search->proxy;
    const KinGrid *grid = kinGridOf(world, proxy->id);
    Maker maker = {kinGridPlaced(grid, &proxy->box), search, obstacles, proxy->features & INHERITED, true, NO_RUN};
    // The proxy has passed the filter, but it has the categories of all the kinds as well as the entity's.
    if (grid->kinds->categories) {
        uint32_t category = (uint32_t)kinFilterOf(world->byKey[KIN_FILTER], proxy->id).category;
        maker.isAccepted = kinFilterAccepts(search->filter, category, proxy->mask);
    }
    return grid->kinds->dimensions == 2 ? gather(maker, 2) : gather(maker, 3);
}
