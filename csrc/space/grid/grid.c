#include "space/grid/grid.h"

#include "base/digest.h"
#include "space/grid/cell_tree_save.h"

static KinGrid *allocate(KinMemory *memory) {
    KinGrid *grid = kinAllocateZeroed(memory, sizeof *grid);
    if (grid) grid->resource = (KinResource){.type = &kinGridType, .owners = 1};
    return grid;
}

static bool checkSize(int dimensions, const uint32_t size[3], KinProblem *problem) {
    bool fits = dimensions == 3 || size[2] == 1;
    for (int axis = 0; axis < 3; axis++) fits &= size[axis] >= 1 && size[axis] <= KIN_MAX_GRID_SIDE;
    if (fits && (uint64_t)size[0] * size[1] * size[2] <= KIN_MAX_GRID_CELLS) return true;
    return kinRefuse(problem, "a grid has 1 to %d cells along each side, and at most %llu in all, got %u x %u x %u",
                     KIN_MAX_GRID_SIDE, (unsigned long long)KIN_MAX_GRID_CELLS, (unsigned)size[0], (unsigned)size[1],
                     (unsigned)size[2]);
}

KinGrid *kinGridCreate(KinMemory *memory, KinCellKinds *kinds, const uint32_t size[3], KinProblem *problem) {
    KinGrid *grid = checkSize(kinds->dimensions, size, problem) ? allocate(memory) : NULL;
    if (!grid) {
        kinCellKindsRelease(memory, kinds);
        return NULL;
    }
    grid->kinds = kinds;
    grid->cells = kinCellTreeOf(memory, kinds->dimensions, size);
    return grid;
}

KinGrid *kinGridCopy(const KinGrid *grid) {
    KinGrid *copy = allocate(grid->cells.memory);
    if (!copy) return NULL;
    copy->kinds = grid->kinds;
    copy->kinds->owners++;
    copy->cells = kinCellTreeShare(&grid->cells);
    return copy;
}

static void destroy(KinResource *resource) {
    KinGrid *grid = (KinGrid *)resource;
    KinMemory *memory = grid->cells.memory;
    kinCellTreeRelease(&grid->cells);
    kinCellKindsRelease(memory, grid->kinds);
    kinFree(memory, grid, sizeof *grid);
}

uint64_t kinGridDigest(const KinGrid *grid) {
    uint64_t result = grid->kinds->digest;
    for (int axis = 0; axis < 3; axis++) result = kinDigestWord(result, grid->cells.bounds.high[axis]);
    return kinDigestWord(result, kinCellTreeDigest(&grid->cells));
}

static uint64_t digest(KinResource *resource) {
    return kinGridDigest((KinGrid *)resource);
}

static void save(const KinResource *resource, KinWriter *writer) {
    const KinGrid *grid = (const KinGrid *)resource;
    for (int axis = 0; axis < 3; axis++) kinWriteNumber(writer, grid->cells.bounds.high[axis], 4);
    kinCellKindsSave(grid->kinds, writer);
    kinCellTreeSave(&grid->cells, writer);
}

static KinResource *load(KinMemory *memory, KinReader *reader, KinProblem *problem) {
    uint32_t size[3];
    for (int axis = 0; axis < 3; axis++) size[axis] = (uint32_t)kinReadNumber(reader, 4);
    KinCellKinds *kinds = kinCellKindsLoad(memory, reader, problem);
    KinGrid *grid = kinds ? kinGridCreate(memory, kinds, size, problem) : NULL;
    if (!grid) return NULL;
    if (kinCellTreeLoad(&grid->cells, reader)) return &grid->resource;
    destroy(&grid->resource);
    return NULL;
}

const KinResourceType kinGridType = {destroy, digest, save, load};
