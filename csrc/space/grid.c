#include "space/grid.h"

#include <string.h>

typedef struct Cell {
    uint64_t key;
    uint32_t block; // 0 where the table has no cell
} Cell;

struct KinGridLayer {
    int sizeClass[3]; // its boxes are at most 2 to these powers long
    int coarseness;   // how often its cells were doubled
    double cellsPerUnit[3];
    double longest[3];  // of the boxes that it has had since it was last empty,
    KinRoughBox bounds; // and round them
    Cell *table;        // open addressing, at most half full
    uint32_t tableSize, cellCount, boxCount;
    uint32_t changes; // since the cell size was last reviewed
};

struct KinGridItem {
    uint32_t block; // 0 for an item that is not in the grid
    uint16_t lane, layer;
};

// Cell coordinates wrap round in a key. Cells that far apart are merely searched together.
enum { KEY_BITS = 21, KEY_MASK = (1 << KEY_BITS) - 1 };

// The average number of boxes in a cell is kept between these, in layers big enough for it to matter.
enum { SPARSE = 3, CROWDED = 32, MAX_COARSENESS = 40 };

// Shifted to be positive, so that truncating rounds down.
static int64_t cellOf(const KinGridLayer *layer, double coordinate, int axis) {
    const double limit = 0x1p40;
    return (int64_t)(kinMax(kinMin(coordinate * layer->cellsPerUnit[axis], limit), -limit) + limit);
}

static uint64_t keyOf(int64_t x, int64_t y, int64_t z) {
    return (uint64_t)((x & KEY_MASK) | (y & KEY_MASK) << KEY_BITS | (z & KEY_MASK) << (2 * KEY_BITS));
}

static uint64_t keyOfBox(const KinGrid *grid, const KinGridLayer *layer, const KinRoughBox *box) {
    return keyOf(cellOf(layer, box->low[KIN_X], KIN_X), cellOf(layer, box->low[KIN_Y], KIN_Y),
                 grid->dimensions == 3 ? cellOf(layer, box->low[KIN_Z], KIN_Z) : 0);
}

static uint32_t homeOf(const KinGridLayer *layer, uint64_t key) {
    return (uint32_t)(((key * 0x9E3779B97F4A7C15u) >> 32) * layer->tableSize >> 32);
}

// The cell with this key, or the gap where it would go.
KIN_INLINE Cell *findCell(const KinGridLayer *layer, uint64_t key) {
    uint32_t at = homeOf(layer, key);
    while (layer->table[at].block && layer->table[at].key != key) at = (at + 1) & (layer->tableSize - 1);
    return &layer->table[at];
}

static bool growTable(KinGrid *grid, KinGridLayer *layer) {
    uint32_t oldSize = layer->tableSize, size = oldSize ? 2 * oldSize : 4;
    Cell *old = layer->table, *table = kinAllocateZeroed(grid->memory, size * sizeof(Cell));
    if (!table) return false;
    layer->table = table;
    layer->tableSize = size;
    for (uint32_t at = 0; at < oldSize; at++) {
        if (old[at].block) *findCell(layer, old[at].key) = old[at];
    }
    kinFree(grid->memory, old, oldSize * sizeof(Cell));
    return true;
}

// Later cells move up into the gap where their search would otherwise stop at it.
static void deleteCell(KinGridLayer *layer, const Cell *cell) {
    uint32_t mask = layer->tableSize - 1, gap = (uint32_t)(cell - layer->table);
    for (uint32_t at = (gap + 1) & mask; layer->table[at].block; at = (at + 1) & mask) {
        if (((at - homeOf(layer, layer->table[at].key)) & mask) < ((at - gap) & mask)) continue;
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
    Cell *cell = findCell(layer, key);
    if (!cell->block || grid->blocks.items[cell->block].count == KIN_LANES) {
        uint32_t block = createBlock(grid, cell->block);
        if (!block) return false;
        layer->cellCount += !cell->block;
        *cell = (Cell){key, block};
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

// Waits for as many changes as pay for filing every box again.
static bool reviewCellSize(KinGrid *grid, KinGridLayer *layer) {
    if (++layer->changes < CROWDED || layer->changes < layer->boxCount / 2) return true;
    layer->changes = 0;
    while (layer->boxCount > CROWDED * layer->cellCount && layer->coarseness > 0) {
        if (!refile(grid, layer, layer->coarseness - 1)) return false;
    }
    while (layer->boxCount >= CROWDED && layer->boxCount < SPARSE * layer->cellCount &&
           layer->coarseness < MAX_COARSENESS) {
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
    longest += longest & 1;
    for (int axis = 0; axis < 3; axis++) {
        int shorter = axis < grid->dimensions ? (longest - sizeClass[axis]) / 4 : 0;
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
    Cell *cell = findCell(layer, keyOfItem(grid, place));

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

// For each set of lanes, its members and then how many they are.
static const uint32_t laneLists[1 << KIN_LANES][KIN_LANES + 1] = {
    {0, 0, 0, 0, 0}, {0, 0, 0, 0, 1}, {1, 0, 0, 0, 1}, {0, 1, 0, 0, 2}, {2, 0, 0, 0, 1}, {0, 2, 0, 0, 2},
    {1, 2, 0, 0, 2}, {0, 1, 2, 0, 3}, {3, 0, 0, 0, 1}, {0, 3, 0, 0, 2}, {1, 3, 0, 0, 2}, {0, 1, 3, 0, 3},
    {2, 3, 0, 0, 2}, {0, 2, 3, 0, 3}, {1, 2, 3, 0, 3}, {0, 1, 2, 3, 4},
};

// Returns the end of the list. It writes a whole block's worth past that, which spares it a branch.
KIN_INLINE uint32_t *searchCell(const KinGridBlock *blocks, const Cell *cell, const KinRoughBox *box, int dimensions,
                                uint32_t *restrict end) {
    for (uint32_t number = cell->block; number; number = blocks[number].next) {
        const uint32_t *lanes =
            laneLists[kinLanesMeet(&blocks[number].boxes, box, dimensions) & ((1u << blocks[number].count) - 1)];
        for (int at = 0; at < KIN_LANES; at++) end[at] = number * KIN_LANES + lanes[at];
        end += lanes[KIN_LANES];
    }
    return end;
}

KIN_INLINE uint32_t *searchLayer(const KinGridBlock *blocks, const KinGridLayer *layer, KinRoughBox box, int dimensions,
                                 uint32_t *end) {
    for (int axis = 0; axis < dimensions; axis++) {
        if (box.high[axis] < layer->bounds.low[axis] || box.low[axis] > layer->bounds.high[axis]) return end;
    }
    int64_t first[3] = {0}, last[3] = {0};
    double cells = 1;
    for (int axis = 0; axis < dimensions; axis++) {
        first[axis] = cellOf(layer, kinMax(box.low[axis] - layer->longest[axis], layer->bounds.low[axis]), axis);
        last[axis] = cellOf(layer, kinMin(box.high[axis], layer->bounds.high[axis]), axis);
        cells *= (double)(last[axis] - first[axis] + 1);
    }
    if (cells > layer->tableSize || cells > KEY_MASK) {
        for (uint32_t at = 0; at < layer->tableSize; at++)
            end = searchCell(blocks, &layer->table[at], &box, dimensions, end);
        return end;
    }
    for (int64_t y = first[KIN_Y]; y <= last[KIN_Y]; y++) {
        for (int64_t x = first[KIN_X]; x <= last[KIN_X]; x++) {
            for (int64_t z = first[KIN_Z]; z <= last[KIN_Z]; z++) {
                end = searchCell(blocks, findCell(layer, keyOf(x, y, z)), &box, dimensions, end);
            }
        }
    }
    return end;
}

bool kinGridSearch(const KinGrid *grid, const KinBox *box, KinNumbers *places) {
    if (!KIN_RESERVE(grid->memory, *places, (size_t)grid->items.capacity + KIN_LANES)) return false;
    KinRoughBox rough = kinRoughBox(box);
    uint32_t *end = places->items;
    for (uint32_t number = 0; number < grid->layers.count; number++) {
        const KinGridLayer *layer = &grid->layers.items[number];
        if (layer->boxCount == 0) continue;
        end = grid->dimensions == 2 ? searchLayer(grid->blocks.items, layer, rough, 2, end)
                                    : searchLayer(grid->blocks.items, layer, rough, 3, end);
    }
    places->count = (uint32_t)(end - places->items);
    return true;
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
        kinFree(grid->memory, grid->layers.items[number].table, grid->layers.items[number].tableSize * sizeof(Cell));
    }
    KIN_FREE_LIST(grid->memory, grid->layers);
    KIN_FREE_LIST(grid->memory, grid->blocks);
    KIN_FREE_LIST(grid->memory, grid->items);
    grid->firstFreeBlock = 0;
}
