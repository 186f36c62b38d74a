// The inside of a spatial hash, for spatial_hash.c, which files boxes, and spatial_hash_search.c, which finds them.
#pragma once

#include "space/lanes.h"

// A cell's boxes are a chain of blocks, of which only the first may be partly filled. Block 0 stands for none.
typedef struct KinHashBlock {
    KinLanes boxes;
    uint32_t items[KIN_LANES];
    uint32_t count, next;
    bool isExact[KIN_LANES]; // See kinHashExactBoxAt.
} KinHashBlock;

typedef struct KinHashCell {
    uint64_t key;
    uint32_t block; // 0 where the table has no cell
} KinHashCell;

typedef struct KinHashLayer {
    int sizeClass[3];  // Its boxes are at most 2 to these powers long.
    uint32_t category; // The lowest bit of their collision categories, or 0.
    int coarseness;    // How often its cells were doubled.
    double cellsPerUnit[3];

    // These four sum up all the boxes that the layer has had since it was last empty.
    double longest[3];
    KinFloatBox bounds;
    uint32_t categories, masks;

    KinHashCell *table; // open addressing, at most half full
    uint32_t tableSize, cellCount, boxCount;
    uint64_t keysXored; // The exclusive or of the keys of all its cells. With just one cell, that is its key.
    uint32_t changes;   // since the cell size was last reviewed
} KinHashLayer;

// Cell coordinates wrap round in a key. Cells that far apart are merely searched together.
enum { KIN_KEY_BITS = 21, KIN_KEY_MASK = (1 << KIN_KEY_BITS) - 1 };

// Shifted to be positive, so that truncating rounds down.
static inline int64_t kinCellAlong(const KinHashLayer *layer, double coordinate, int axis) {
    const double limit = 0x1p40;
    return (int64_t)(kinMax(kinMin(coordinate * layer->cellsPerUnit[axis], limit), -limit) + limit);
}

static inline uint64_t kinCellKey(int64_t x, int64_t y, int64_t z) {
    return (uint64_t)((x & KIN_KEY_MASK) | (y & KIN_KEY_MASK) << KIN_KEY_BITS |
                      (z & KIN_KEY_MASK) << (2 * KIN_KEY_BITS));
}

static inline uint32_t kinCellHome(const KinHashLayer *layer, uint64_t key) {
    return (uint32_t)(((key * 0x9E3779B97F4A7C15u) >> 32) * layer->tableSize >> 32);
}

// The cell with this key, or the gap where it would go.
KIN_INLINE KinHashCell *kinCellFind(const KinHashLayer *layer, uint64_t key) {
    uint32_t at = kinCellHome(layer, key);
    while (layer->table[at].block && layer->table[at].key != key) at = (at + 1) & (layer->tableSize - 1);
    return &layer->table[at];
}
