#include "space/grid/placed.h"

uint8_t kinKindOfPart(const KinWorld *world, KinId solid, uint32_t part, int dimensions) {
    const KinGrid *grid = kinGridIn(world, solid, dimensions);
    if (!grid) return 0;
    uint32_t cell[3];
    kinGridCellOf(grid, part, cell);
    return kinCellTreeGet(&grid->cells, cell);
}

bool kinHasSlopedGrid(const KinWorld *world, int dimensions) {
    const KinStore *grids = kinWorldStoreInUse(world, KIN_GRID);
    for (uint32_t row = 0; grids && row < grids->table.count; row++) {
        const KinGrid *grid = kinGridIn(world, kinStoreIdAt(grids, row), dimensions);
        if (grid && grid->kinds->hasSlopes) return true;
    }
    return false;
}

KinBox kinGridBlockBox(const KinPlacedGrid *placed, const KinBlock *block) {
    const KinCellKind *whole = &placed->kinds->list[0];
    const uint32_t *low = block->low, *high = block->high;
    KinBox first = kinGridCellBox(placed, whole, low[0], low[1], low[2], placed->dimensions);
    KinBox last = kinGridCellBox(placed, whole, high[0] - 1, high[1] - 1, high[2] - 1, placed->dimensions);
    return kinBoxUnion(first, &last);
}

bool kinPathMeets(const KinPath *path, const KinBox *box, int dimensions) {
    double enters = 0, leaves = 1;
    for (int axis = 0; axis < dimensions; axis++) {
        double least = box->low[axis] - path->box.high[axis], most = box->high[axis] - path->box.low[axis];
        double motion = path->motion[axis];
        if (motion == 0 && (least > 0 || most < 0)) return false;
        if (motion == 0) continue;
        enters = kinMax((motion > 0 ? least : most) / motion, enters);
        leaves = kinMin((motion > 0 ? most : least) / motion, leaves);
    }
    return enters <= leaves;
}

static bool isOnPath(const KinCellVisitor *visitor, const KinBlock *block) {
    const KinCellWalk *walk = (const KinCellWalk *)visitor;
    KinBox box = kinGridBlockBox(&walk->placed, block);
    return kinPathMeets(walk->path, &box, walk->placed.dimensions);
}

// A large patch is halved until its pieces are small, and those that the path misses are dropped.
static bool visitPatch(KinCellVisitor *visitor, const KinPatch *patch) {
    enum { SMALL = 32 };
    KinCellWalk *walk = (KinCellWalk *)visitor;
    if (!walk->path || kinBlockVolume(&patch->block) <= SMALL) return walk->visit(walk, patch);

    const uint32_t *low = patch->block.low, *high = patch->block.high;
    int longest = KIN_X;
    for (int axis = KIN_Y; axis <= KIN_Z; axis++) {
        if (high[axis] - low[axis] > high[longest] - low[longest]) longest = axis;
    }
    KinPatch halves[2] = {*patch, *patch};
    halves[0].block.high[longest] = halves[1].block.low[longest] = (low[longest] + high[longest]) / 2;
    for (int half = 0; half < 2; half++) {
        if (isOnPath(visitor, &halves[half].block) && !visitPatch(visitor, &halves[half])) return false;
    }
    return true;
}

bool kinGridWalk(KinCellWalk *walk, const KinBlock *block) {
    walk->visitor = (KinCellVisitor){visitPatch, walk->path ? isOnPath : NULL};
    return kinCellTreeVisit(&walk->placed.grid->cells, block, &walk->visitor);
}
