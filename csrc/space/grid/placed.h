// A grid at the place where its entity is: which cells are where, in the core's axes.
#pragma once

#include "ecs/world.h"
#include "space/box.h"
#include "space/components.h"
#include "space/grid/grid.h"

// The entity's grid, or NULL. It lasts until the world is next changed.
static inline const KinGrid *kinGridOf(const KinWorld *world, KinId id) {
    const KinCell *fields = kinStoreGet(world->byKey[KIN_GRID], id);
    return fields ? (const KinGrid *)kinResourceIn(fields[0]) : NULL;
}

// The same, but NULL for a grid of the other number of dimensions. In such a space its entity is a plain box.
static inline const KinGrid *kinGridIn(const KinWorld *world, KinId id, int dimensions) {
    const KinGrid *grid = kinGridOf(world, id);
    return grid && grid->kinds->dimensions == dimensions ? grid : NULL;
}

// The kind of the cell that is this part of a solid, or 0 when the solid is no grid.
uint8_t kinKindOfPart(const KinWorld *world, KinId solid, uint32_t part, int dimensions);

// What a kind of cell is in this solid's grid. Returns NULL for 0, and when the solid is no grid.
static inline const KinCellKind *kinDescribeKind(const KinWorld *world, KinId solid, uint8_t kind) {
    const KinGrid *grid = kind ? kinGridOf(world, solid) : NULL;
    return grid ? kinCellKindOf(grid->kinds, kind) : NULL;
}

// Whether some grid has a kind that is a slope.
bool kinHasSlopedGrid(const KinWorld *world, int dimensions);

typedef struct KinPlacedGrid {
    const KinGrid *grid;
    const KinCellKinds *kinds;
    int dimensions;
    double origin[3]; // The outer corner of cell 0. In 2D that is at the top, and rows count downward from it.
} KinPlacedGrid;

// `box` is the entity's.
KIN_INLINE KinPlacedGrid kinGridPlaced(const KinGrid *grid, const KinBox *box) {
    int dimensions = grid->kinds->dimensions;
    double y = dimensions == 2 ? box->high[KIN_Y] : box->low[KIN_Y];
    return (KinPlacedGrid){grid, grid->kinds, dimensions, {box->low[KIN_X], y, box->low[KIN_Z]}};
}

// The box of a cell of this kind. It is rounded as that of a 2D solid spawned there would be.
KIN_INLINE KinBox kinGridCellBox(const KinPlacedGrid *placed, const KinCellKind *kind, uint32_t x, uint32_t y,
                                 uint32_t z, int dimensions) {
    const double *origin = placed->origin, *cellSize = placed->kinds->cellSize;
    double left = origin[KIN_X] + x * cellSize[KIN_X] + kind->offset[KIN_X], right = left + kind->size[KIN_X];
    if (dimensions == 2) {
        double top = origin[KIN_Y] - y * cellSize[KIN_Y] - kind->offset[KIN_Y];
        return (KinBox){{left, top - kind->size[KIN_Y], -1}, {right, top, 1}};
    }
    double bottom = origin[KIN_Y] + y * cellSize[KIN_Y] + kind->offset[KIN_Y];
    double back = origin[KIN_Z] + z * cellSize[KIN_Z] + kind->offset[KIN_Z];
    return (KinBox){{left, bottom, back}, {right, bottom + kind->size[KIN_Y], back + kind->size[KIN_Z]}};
}

// A box round all the cells of a block that is not empty.
KinBox kinGridBlockBox(const KinPlacedGrid *placed, const KinBlock *block);

// A block, perhaps empty, with all the cells that meet the box, and perhaps some that only nearly do.
KIN_INLINE KinBlock kinGridBlockRound(const KinPlacedGrid *placed, const KinBox *box, int dimensions) {
    KinBlock block = {.high[KIN_Z] = 1};
    for (int axis = 0; axis < dimensions; axis++) {
        double origin = placed->origin[axis], count = placed->grid->cells.bounds.high[axis];
        bool isDownward = dimensions == 2 && axis == KIN_Y;
        double from = isDownward ? origin - box->high[axis] : box->low[axis] - origin;
        double to = isDownward ? origin - box->low[axis] : box->high[axis] - origin;
        double perUnit = placed->kinds->perUnit[axis], slack = 1e-8 + 8 * DBL_EPSILON * fabs(origin) * perUnit;
        double low = kinMin(kinMax(from * perUnit - slack, 0), count);
        block.low[axis] = (uint32_t)low;
        block.high[axis] = (uint32_t)kinMin(kinMax(to * perUnit + slack + 1, low), count);
    }
    return block;
}

// The way of a box that moves in a straight line.
typedef struct KinPath {
    KinBox box;
    double motion[3];
} KinPath;

typedef struct KinCellWalk KinCellWalk;

// It is the first member of whatever `visit` needs. The caller fills in the members after `visitor`.
struct KinCellWalk {
    KinCellVisitor visitor;
    KinPlacedGrid placed;
    const KinPath *path; // If this is not NULL, the walk leaves out most of the cells that are not along it.
    bool (*visit)(KinCellWalk *walk, const KinPatch *patch); // Returns false to stop.
};

// Visits patches with all the cells of a block that are not empty. Returns false if it was stopped.
bool kinGridWalk(KinCellWalk *walk, const KinBlock *block);

// Whether the path's box touches this one somewhere on its way.
bool kinPathMeets(const KinPath *path, const KinBox *box, int dimensions);
