// Finds the numbered boxes near a box, whatever their sizes and wherever they are.
//
// Boxes of about the same size and proportions share a layer. A layer is a hash table of cells, and each box is filed
// in just one, by its low corner, so that moving it is cheap. A layer picks its own cell size to keep a few boxes in
// each cell. A search that spans more cells than the table has reads the table instead.
#pragma once

#include "base/memory.h"
#include "space/lanes.h"

typedef struct KinGridLayer KinGridLayer;
typedef struct KinGridItem KinGridItem;

// A cell's boxes are a chain of blocks, of which only the first may be partly filled. Block 0 is none.
typedef struct KinGridBlock {
    KinLanes boxes;
    uint32_t items[KIN_LANES];
    uint32_t count, next;
    bool marks[2 * KIN_LANES]; // the caller's; twice as many as needed, to make a block 128 bytes
} KinGridBlock;

// Zeroed but for the first two members, a grid is empty.
typedef struct KinGrid {
    KinMemory *memory;
    int dimensions;
    KIN_LIST(KinGridLayer) layers;
    KIN_LIST(KinGridBlock) blocks;
    KIN_LIST(KinGridItem) items;
    uint32_t firstFreeBlock;
} KinGrid;

// Empties the grid and frees its memory.
void kinGridClear(KinGrid *grid);

// Adds an item or moves it. After running out of memory, the grid is only good for clearing.
bool kinGridPut(KinGrid *grid, uint32_t item, const KinBox *box, bool mark);
void kinGridRemove(KinGrid *grid, uint32_t item);

// Lists the places of all items that meet the box, once each and in no order, and perhaps of some that nearly do.
// A place lasts until the grid changes.
bool kinGridSearch(const KinGrid *grid, const KinBox *box, KinNumbers *places);

static inline const KinGridBlock *kinGridBlockAt(const KinGrid *grid, uint32_t place) {
    return &grid->blocks.items[place / KIN_LANES];
}

static inline uint32_t kinGridItemAt(const KinGrid *grid, uint32_t place) {
    return kinGridBlockAt(grid, place)->items[place % KIN_LANES];
}

// The shortest side of any cell, or infinity in an empty grid.
double kinGridFinestCell(const KinGrid *grid);
