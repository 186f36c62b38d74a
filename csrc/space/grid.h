// Finds the numbered boxes near a box, whatever their sizes and wherever they are.
//
// Boxes of about the same size and proportions share a layer. A layer is a hash table of cells, and each box is filed
// in just one, by its low corner, so that moving it is cheap. A layer picks its own cell size to keep a few boxes in
// each cell. A search that spans more cells than the table has reads the table instead.
#pragma once

#include "base/memory.h"
#include "space/lanes.h"

typedef struct KinGridLayer KinGridLayer;
typedef struct KinGridBlock KinGridBlock;
typedef struct KinGridItem KinGridItem;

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
bool kinGridPut(KinGrid *grid, uint32_t item, const KinBox *box);
void kinGridRemove(KinGrid *grid, uint32_t item);

// Lists every item that meets the box, once each and in no order, and perhaps some that nearly do.
bool kinGridSearch(const KinGrid *grid, const KinBox *box, KinNumbers *found);

// The shortest side of any cell, or infinity in an empty grid.
double kinGridFinestCell(const KinGrid *grid);
