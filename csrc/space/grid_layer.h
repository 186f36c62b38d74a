// One layer of a grid, for grid.c, which files boxes in it, and grid_search.c, which finds them.
#pragma once

#include "space/grid.h"

typedef struct KinGridCell {
    uint64_t key;
    uint32_t block; // 0 where the table has no cell
} KinGridCell;

struct KinGridLayer {
    int sizeClass[3]; // its boxes are at most 2 to these powers long
    int coarseness;   // how often its cells were doubled
    double cellsPerUnit[3];
    double longest[3];  // of the boxes that it has had since it was last empty,
    KinRoughBox bounds; // and round them
    KinGridCell *table; // open addressing, at most half full
    uint32_t tableSize, cellCount, boxCount;
    uint32_t changes; // since the cell size was last reviewed
};

// Cell coordinates wrap round in a key. Cells that far apart are merely searched together.
enum { KIN_KEY_BITS = 21, KIN_KEY_MASK = (1 << KIN_KEY_BITS) - 1 };

// Shifted to be positive, so that truncating rounds down.
static inline int64_t kinCellAlong(const KinGridLayer *layer, double coordinate, int axis) {
    const double limit = 0x1p40;
    return (int64_t)(kinMax(kinMin(coordinate * layer->cellsPerUnit[axis], limit), -limit) + limit);
}

static inline uint64_t kinCellKey(int64_t x, int64_t y, int64_t z) {
    return (uint64_t)((x & KIN_KEY_MASK) | (y & KIN_KEY_MASK) << KIN_KEY_BITS |
                      (z & KIN_KEY_MASK) << (2 * KIN_KEY_BITS));
}

static inline uint32_t kinCellHome(const KinGridLayer *layer, uint64_t key) {
    return (uint32_t)(((key * 0x9E3779B97F4A7C15u) >> 32) * layer->tableSize >> 32);
}

// The cell with this key, or the gap where it would go.
KIN_INLINE KinGridCell *kinCellFind(const KinGridLayer *layer, uint64_t key) {
    uint32_t at = kinCellHome(layer, key);
    while (layer->table[at].block && layer->table[at].key != key) at = (at + 1) & (layer->tableSize - 1);
    return &layer->table[at];
}
