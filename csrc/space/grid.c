#include "space/grid_layer.h"

#include <string.h>

struct KinGridItem {
    uint32_t block; // 0 for an item that is not in the grid
    uint16_t lane, layer;
};

// Crowding is kept between these, in layers big enough for it to matter.
enum { SPARSE = 3, CROWDED = 32, MAX_COARSENESS = 40 };

static uint64_t keyOfBox(const KinGrid *grid, const KinGridLayer *layer, const KinRoughBox *box) {
    return kinCellKey(kinCellAlong(layer, box->low[KIN_X], KIN_X), kinCellAlong(layer, box->low[KIN_Y], KIN_Y),
                      grid->dimensions == 3 ? kinCellAlong(layer, box->low[KIN_Z], KIN_Z) : 0);
}

static bool growTable(KinGrid *grid, KinGridLayer *layer) {
    uint32_t oldSize = layer->tableSize, size = oldSize ? 2 * oldSize : 4;
    KinGridCell *old = layer->table, *table = kinAllocateZeroed(grid->memory, size * sizeof(KinGridCell));
    if (!table) return false;
    layer->table = table;
    layer->tableSize = size;
    for (uint32_t at = 0; at < oldSize; at++) {
        if (old[at].block) *kinCellFind(layer, old[at].key) = old[at];
    }
    kinFree(grid->memory, old, oldSize * sizeof(KinGridCell));
    return true;
}

// Later cells move up into the gap where their search would otherwise stop at it.
static void deleteCell(KinGridLayer *layer, const KinGridCell *cell) {
    uint32_t mask = layer->tableSize - 1, gap = (uint32_t)(cell - layer->table);
    for (uint32_t at = (gap + 1) & mask; layer->table[at].block; at = (at + 1) & mask) {
        if (((at - kinCellHome(layer, layer->table[at].key)) & mask) < ((at - gap) & mask)) continue;
        layer->table[gap] = layer->table[at];
        gap = at;
    }
    layer->table[gap].block = 0;
    layer->cellCount--;
}

static uint32_t createBlock(KinGrid *grid, uint32_t next) {
    uint32_t block = grid->firstFreeBlock;
    if (block) {
        grid->firstFreeBlock = grid->blocks.items[block].next;
    } else {
        block = grid->blocks.count ? grid->blocks.count : 1;
        if (!KIN_RESERVE(grid->memory, grid->blocks, block + 1)) return 0;
        grid->blocks.count = block + 1;
    }
    grid->blocks.items[block].count = 0;
    grid->blocks.items[block].next = next;
    return block;
}

static void freeBlock(KinGrid *grid, uint32_t block) {
    grid->blocks.items[block].next = grid->firstFreeBlock;
    grid->firstFreeBlock = block;
}

// The contents of one lane.
typedef struct Entry {
    KinRoughBox box;
    uint32_t item;
    bool mark;
} Entry;

static Entry entryOf(const KinGridBlock *block, uint32_t lane) {
    return (Entry){kinLanesGet(&block->boxes, lane), block->items[lane], block->marks[lane]};
}

static void fillLane(KinGrid *grid, KinGridItem place, const Entry *entry) {
    KinGridBlock *block = &grid->blocks.items[place.block];
    kinLanesSet(&block->boxes, place.lane, &entry->box);
    block->items[place.lane] = entry->item;
    block->marks[place.lane] = entry->mark;
    grid->items.items[entry->item] = place;
}

static bool file(KinGrid *grid, KinGridLayer *layer, const Entry *entry) {
    if (2 * (layer->cellCount + 1) > layer->tableSize && !growTable(grid, layer)) return false;
    uint64_t key = keyOfBox(grid, layer, &entry->box);
    KinGridCell *cell = kinCellFind(layer, key);
    if (!cell->block || grid->blocks.items[cell->block].count == KIN_LANES) {
        uint32_t block = createBlock(grid, cell->block);
        if (!block) return false;
        layer->cellCount += !cell->block;
        *cell = (KinGridCell){key, block};
    }
    uint32_t lane = grid->blocks.items[cell->block].count++;
    fillLane(grid, (KinGridItem){cell->block, (uint16_t)lane, (uint16_t)(layer - grid->layers.items)}, entry);
    return true;
}

static void setCoarseness(KinGridLayer *layer, int coarseness) {
    layer->coarseness = coarseness;
    for (int axis = 0; axis < 3; axis++) layer->cellsPerUnit[axis] = ldexp(0.5, -layer->sizeClass[axis] - coarseness);
}

static bool refile(KinGrid *grid, KinGridLayer *layer, int coarseness) {
    uint32_t all = 0;
    for (uint32_t at = 0; at < layer->tableSize; at++) {
        while (layer->table[at].block) {
            uint32_t block = layer->table[at].block;
            layer->table[at].block = grid->blocks.items[block].next;
            grid->blocks.items[block].next = all;
            all = block;
        }
    }
    layer->cellCount = 0;
    setCoarseness(layer, coarseness);
    while (all) {
        KinGridBlock block = grid->blocks.items[all];
        freeBlock(grid, all);
        all = block.next;
        for (uint32_t lane = 0; lane < block.count; lane++) {
            Entry entry = entryOf(&block, lane);
            if (!file(grid, layer, &entry)) return false;
        }
    }
    return true;
}

// How many boxes the average box finds in its cell. The average cell would hide a dense level among scattered boxes.
static double crowdingOf(const KinGrid *grid, const KinGridLayer *layer) {
    double sum = 0;
    for (uint32_t at = 0; at < layer->tableSize; at++) {
        double count = 0;
        for (uint32_t block = layer->table[at].block; block; block = grid->blocks.items[block].next)
            count += grid->blocks.items[block].count;
        sum += count * count;
    }
    return sum / layer->boxCount;
}

// Waits for as many changes as pay for filing every box again.
static bool reviewCellSize(KinGrid *grid, KinGridLayer *layer) {
    if (++layer->changes < CROWDED || layer->changes < layer->boxCount / 2 || layer->changes < layer->tableSize / 8)
        return true;
    layer->changes = 0;
    while (layer->coarseness > 0 && crowdingOf(grid, layer) > CROWDED) {
        if (!refile(grid, layer, layer->coarseness - 1)) return false;
    }
    while (layer->boxCount >= CROWDED && layer->coarseness < MAX_COARSENESS && crowdingOf(grid, layer) < SPARSE) {
        if (!refile(grid, layer, layer->coarseness + 1)) return false;
    }
    return true;
}

// Classes are a factor of 4 apart, and a side gets its own only when it is 16 times shorter than the longest.
// That keeps the layers few, and still keeps long floors apart from tall walls.
static void classify(const KinGrid *grid, const KinBox *box, int sizeClass[3]) {
    int longest = -64;
    for (int axis = 0; axis < grid->dimensions; axis++) {
        double size = kinMax(kinMin(box->high[axis] - box->low[axis], 0x1p100), 0x1p-20);
        (void)frexp(size * (1 - 0x1p-10), &sizeClass[axis]); // a little less, or rounding would split 16 from 16
        if (sizeClass[axis] > longest) longest = sizeClass[axis];
    }
    // A point fits any cell, and the finest would wrap so often that all points had one key.
    bool isPoint = longest == -20;
    longest = isPoint ? 0 : longest + (longest & 1);
    for (int axis = 0; axis < 3; axis++) {
        int shorter = axis < grid->dimensions && !isPoint ? (longest - sizeClass[axis]) / 4 : 0;
        sizeClass[axis] = longest - 4 * (shorter < 2 ? shorter : 2);
    }
}

static KinGridLayer *layerFor(KinGrid *grid, const KinBox *box) {
    int sizeClass[3];
    classify(grid, box, sizeClass);
    for (uint32_t number = 0; number < grid->layers.count; number++) {
        KinGridLayer *layer = &grid->layers.items[number];
        if (memcmp(layer->sizeClass, sizeClass, sizeof sizeClass) == 0) return layer;
    }
    if (!KIN_RESERVE(grid->memory, grid->layers, grid->layers.count + 1)) return NULL;
    KinGridLayer *layer = &grid->layers.items[grid->layers.count++];
    memcpy(layer->sizeClass, sizeClass, sizeof sizeClass);
    setCoarseness(layer, 0);
    return layer;
}

static void include(KinGridLayer *layer, const KinRoughBox *box) {
    if (layer->boxCount == 0) {
        layer->bounds = *box;
        memset(layer->longest, 0, sizeof layer->longest);
    }
    for (int axis = 0; axis < 3; axis++) {
        // A little more, so that no rounding in a search can leave this box out.
        double size = ((double)box->high[axis] - box->low[axis]) * (1 + 0x1p-30);
        layer->longest[axis] = kinMax(layer->longest[axis], size);
        if (box->low[axis] < layer->bounds.low[axis]) layer->bounds.low[axis] = box->low[axis];
        if (box->high[axis] > layer->bounds.high[axis]) layer->bounds.high[axis] = box->high[axis];
    }
}

static uint64_t keyOfItem(const KinGrid *grid, KinGridItem place) {
    KinRoughBox box = kinLanesGet(&grid->blocks.items[place.block].boxes, place.lane);
    return keyOfBox(grid, &grid->layers.items[place.layer], &box);
}

bool kinGridPut(KinGrid *grid, uint32_t item, const KinBox *box, bool mark) {
    KinGridLayer *layer = layerFor(grid, box);
    if (!layer || !KIN_RESERVE(grid->memory, grid->items, item + 1)) return false;
    Entry entry = {kinRoughBox(box), item, mark};
    KinGridItem place = grid->items.items[item];
    if (place.block && &grid->layers.items[place.layer] == layer &&
        keyOfItem(grid, place) == keyOfBox(grid, layer, &entry.box)) {
        include(layer, &entry.box);
        fillLane(grid, place, &entry);
        return true;
    }
    if (place.block) kinGridRemove(grid, item);
    include(layer, &entry.box);
    layer->boxCount++;
    return file(grid, layer, &entry) && reviewCellSize(grid, layer);
}

void kinGridRemove(KinGrid *grid, uint32_t item) {
    KinGridItem place = grid->items.items[item];
    KinGridLayer *layer = &grid->layers.items[place.layer];
    KinGridCell *cell = kinCellFind(layer, keyOfItem(grid, place));

    // The cell's newest box takes its lane.
    KinGridBlock *first = &grid->blocks.items[cell->block];
    Entry newest = entryOf(first, --first->count);
    fillLane(grid, place, &newest);
    grid->items.items[item].block = 0;
    layer->boxCount--;
    if (first->count > 0) return;

    uint32_t next = first->next;
    freeBlock(grid, cell->block);
    cell->block = next;
    if (!next) deleteCell(layer, cell);
}

double kinGridFinestCell(const KinGrid *grid) {
    double finest = INFINITY;
    for (uint32_t number = 0; number < grid->layers.count; number++) {
        const KinGridLayer *layer = &grid->layers.items[number];
        for (int axis = 0; layer->boxCount > 0 && axis < grid->dimensions; axis++) {
            finest = kinMin(finest, 1 / layer->cellsPerUnit[axis]);
        }
    }
    return finest;
}

void kinGridClear(KinGrid *grid) {
    for (uint32_t number = 0; number < grid->layers.count; number++) {
        kinFree(grid->memory, grid->layers.items[number].table,
                grid->layers.items[number].tableSize * sizeof(KinGridCell));
    }
    KIN_FREE_LIST(grid->memory, grid->layers);
    KIN_FREE_LIST(grid->memory, grid->blocks);
    KIN_FREE_LIST(grid->memory, grid->items);
    grid->firstFreeBlock = 0;
}
