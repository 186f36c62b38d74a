#include "space/grid/merge.h"

#include "space/box.h"

enum { LARGEST_CHUNK = 512 };

typedef struct Merging {
    KinCellVisitor visitor;
    const KinCellKinds *kinds;
    KinMergedVisitor *visit;
    void *context;
} Merging;

// Whether two cells of this kind, side by side on this axis, have the shape of one.
static bool joins(const KinCellKinds *kinds, uint8_t number, int axis) {
    const KinCellKind *kind = kinCellKindOf(kinds, number);
    if (kind->size[axis] != kinds->cellSize[axis]) return false;
    return axis == KIN_Y ? !kind->isOneWay && !kind->hasSlope : !kind->hasSlope || kind->slope[0].integer != axis;
}

static bool mergeOneKind(const Merging *merging, const KinBlock *whole, uint8_t kind) {
    uint32_t step[3];
    for (int axis = 0; axis < 3; axis++) {
        step[axis] = joins(merging->kinds, kind, axis) ? whole->high[axis] - whole->low[axis] : 1;
    }
    for (uint32_t z = whole->low[KIN_Z]; z < whole->high[KIN_Z]; z += step[KIN_Z]) {
        for (uint32_t y = whole->low[KIN_Y]; y < whole->high[KIN_Y]; y += step[KIN_Y]) {
            for (uint32_t x = whole->low[KIN_X]; x < whole->high[KIN_X]; x += step[KIN_X]) {
                KinBlock block = {{x, y, z}, {x + step[KIN_X], y + step[KIN_Y], z + step[KIN_Z]}};
                if (!merging->visit(merging->context, &block, kind)) return false;
            }
        }
    }
    return true;
}

// The cells of a chunk that no box has yet. Those that one has are 0.
typedef struct Remainder {
    KinPatch patch;
    uint8_t cells[LARGEST_CHUNK];
} Remainder;

// Takes the cells of a block if they are all like this kind.
static bool take(const Merging *merging, Remainder *remainder, const KinBlock *block, uint8_t kind) {
    const uint8_t *placeOf = merging->kinds->placeOf;
    KIN_EACH_ROW(*block, y, z) {
        for (uint32_t x = block->low[KIN_X]; x < block->high[KIN_X]; x++) {
            uint8_t other = kinPatchGet(&remainder->patch, x, y, z);
            if (other == 0 || placeOf[other] != placeOf[kind]) return false;
        }
    }
    KIN_EACH_ROW(*block, y, z) {
        uint32_t x = block->low[KIN_X];
        memset(remainder->cells + kinPlaceInNode(remainder->patch.bits, x, y, z), 0, block->high[KIN_X] - x);
    }
    return true;
}

// Takes a block of one cell, and then layer after layer beside it, along each axis in turn.
static KinBlock grow(const Merging *merging, Remainder *remainder, KinBlock block, uint8_t kind) {
    take(merging, remainder, &block, kind);
    for (int axis = 0; axis < 3; axis++) {
        while (block.high[axis] < remainder->patch.block.high[axis] && joins(merging->kinds, kind, axis)) {
            KinBlock layer = block;
            layer.low[axis] = layer.high[axis]++;
            if (!take(merging, remainder, &layer, kind)) break;
            block.high[axis]++;
        }
    }
    return block;
}

static bool mergePatch(KinCellVisitor *visitor, const KinPatch *patch) {
    const Merging *merging = (Merging *)visitor;
    if (patch->mask == 0) return mergeOneKind(merging, &patch->block, patch->cells[0]);
    Remainder remainder = {.patch = *patch};
    memcpy(remainder.cells, patch->cells, (size_t)1 << (patch->bits * (uint32_t)merging->kinds->dimensions));
    remainder.patch.cells = remainder.cells;
    KIN_EACH_ROW(patch->block, y, z) {
        for (uint32_t x = patch->block.low[KIN_X]; x < patch->block.high[KIN_X]; x++) {
            uint8_t kind = kinPatchGet(&remainder.patch, x, y, z);
            if (kind == 0) continue;
            KinBlock block = grow(merging, &remainder, (KinBlock){{x, y, z}, {x + 1, y + 1, z + 1}}, kind);
            if (!merging->visit(merging->context, &block, kind)) return false;
        }
    }
    return true;
}

bool kinGridMerge(const KinGrid *grid, const KinBlock *block, KinMergedVisitor *visit, void *context) {
    return kinCellTreeVisit(&grid->cells, block, &(Merging){{mergePatch, NULL}, grid->kinds, visit, context}.visitor);
}
