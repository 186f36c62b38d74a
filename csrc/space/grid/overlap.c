#include "space/grid/overlap.h"

typedef struct Looking {
    KinCellWalk walk;
    KinCellTest *test;
    const void *context;
} Looking;

static bool hasNone(KinCellWalk *walk, const KinPatch *patch) {
    const Looking *looking = (Looking *)walk;
    const KinPlacedGrid *placed = &walk->placed;
    KIN_EACH_ROW(patch->block, y, z) {
        for (uint32_t x = patch->block.low[KIN_X]; x < patch->block.high[KIN_X]; x++) {
            uint8_t kind = kinPatchGet(patch, x, y, z);
            if (kind == 0) continue;
            KinBox box = kinGridCellBox(placed, kinCellKindOf(placed->kinds, kind), x, y, z, placed->dimensions);
            if (looking->test(looking->context, &box)) return false;
        }
    }
    return true;
}

bool kinGridHasCell(const KinGrid *grid, const KinBox *box, const KinPath *path, KinCellTest *test,
                    const void *context) {
    KinPlacedGrid placed = kinGridPlaced(grid, box);
    KinBox region = kinBoxSwept(path->box, path->motion, placed.dimensions);
    KinBlock block = kinGridBlockRound(&placed, &region, placed.dimensions);
    KinCellWalk walk = {.placed = placed, .path = kinVectorIsZero(path->motion) ? NULL : path, .visit = hasNone};
    return !kinGridWalk(&(Looking){walk, test, context}.walk, &block);
}

static bool reaches(const void *interior, const KinBox *cell) {
    return kinBoxReaches(cell, interior, 3);
}

bool kinGridOverlaps(const KinGrid *grid, const KinBox *box, const KinBox *other) {
    KinBox interior = kinBoxInterior(other, grid->kinds->dimensions);
    return kinGridHasCell(grid, box, &(KinPath){.box = *other}, reaches, &interior);
}
