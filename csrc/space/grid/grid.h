// A grid is a box that is divided into cells, each of some kind. This is the data, which an entity holds as a resource.
// An edit changes it in place if the entity is its only owner, and otherwise makes a version that shares all the chunks
// that it leaves alone.
#pragma once

#include "ecs/resource.h"
#include "space/grid/cell_tree.h"
#include "space/grid/kinds.h"

// Every cell's number then fits in an obstacle's `part`.
enum { KIN_MAX_GRID_SIDE = 1 << 20 };
#define KIN_MAX_GRID_CELLS ((uint64_t)1 << 32)

typedef struct KinGrid {
    KinResource resource;
    KinCellKinds *kinds;
    KinCellTree cells;
} KinGrid;

extern const KinResourceType kinGridType;

// Makes an empty grid with one owner and `size` cells along each axis, and takes over the caller's hold on the kinds.
// Returns NULL with the problem filled in, or left as it was when out of memory.
KinGrid *kinGridCreate(KinMemory *memory, KinCellKinds *kinds, const uint32_t size[3], KinProblem *problem);

// A new grid with the same cells and one owner, or NULL when out of memory.
KinGrid *kinGridCopy(const KinGrid *grid);

// A digest of its size, its kinds and its cells.
uint64_t kinGridDigest(const KinGrid *grid);

// The length of the whole grid along an axis, in units.
static inline double kinGridLength(const KinGrid *grid, int axis) {
    return grid->cells.bounds.high[axis] * grid->kinds->cellSize[axis];
}

// Cells are numbered with x running fastest, then y, then z.
static inline uint32_t kinGridPartOf(const KinGrid *grid, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t *size = grid->cells.bounds.high;
    return x + size[0] * (y + size[1] * z);
}

static inline void kinGridCellOf(const KinGrid *grid, uint32_t part, uint32_t cell[3]) {
    const uint32_t *size = grid->cells.bounds.high;
    uint32_t row = part / size[0];
    cell[0] = part % size[0];
    cell[1] = row < size[1] ? row : row % size[1];
    cell[2] = row < size[1] ? 0 : row / size[1];
}
