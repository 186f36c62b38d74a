#include "space/grid/entity.h"

#include "space/index.h"

KinId kinGridSpawn(KinWorld *world, KinGrid *grid, const double corner[3], KinProblem *problem) {
    int dimensions = grid->kinds->dimensions;
    KinCell position[3], shape[3], held = kinResourceCell(&grid->resource);
    for (int axis = 0; axis < dimensions; axis++) {
        double length = kinGridLength(grid, axis);
        if (!kinIsFinite(corner[axis] + length)) return kinRefuse(problem, "the grid leads past the largest number");
        position[axis].number = dimensions == 2 ? corner[axis] : corner[axis] + length / 2;
        shape[axis].number = length;
    }
    KinStore *grids = kinWorldOpenStore(world, &kinBuiltIns[KIN_GRID]);
    if (!grids) return kinRefuse(problem, "not enough memory");
    KinComponent components[] = {{world->byKey[kinBuiltInFor(dimensions, KIN_POSITION)], position},
                                 {world->byKey[kinBuiltInFor(dimensions, KIN_SHAPE)], shape},
                                 {grids, &held}};
    return kinEntitySpawn(world, components, 3, problem);
}

// An index would take a write to the entity for a change to all of it. Told just where the edit is, it keeps the caches
// of other places.
static void tellIndexes(const KinWorld *world, KinId id, const KinGrid *grid, const KinBlock *block) {
    for (KinWatcher *watcher = world->watchers; watcher; watcher = watcher->next) {
        KinIndex *index = (KinIndex *)watcher;
        const KinProxy *proxy = kinIndexProxyOf(index, id);
        if (!proxy || proxy->movingNumber || !kinHasFeature(proxy->features, KIN_GRID)) continue;
        KinPlacedGrid placed = kinGridPlaced(grid, &proxy->box);
        KinBox box = kinGridBlockBox(&placed, block);
        kinIndexNoteChange(index, &box);
    }
}

bool kinGridEdit(KinWorld *world, KinId id, const KinCellEdit *edit) {
    KinStore *store = world->byKey[KIN_GRID];
    KinGrid *grid = (KinGrid *)kinResourceIn(kinStoreGet(store, id)[0]);
    uint64_t volume = kinBlockVolume(&edit->block);
    if (volume == 0 || (volume == 1 && !edit->bytes && kinCellTreeGet(&grid->cells, edit->block.low) == edit->kind)) {
        return true;
    }
    if (grid->resource.owners > 1) {
        KinGrid *copy = kinGridCopy(grid);
        if (!copy) return false;
        uint32_t row = kinStoreFindSlot(store, kinSlotOf(id)) - 1;
        kinTableEdit(&store->table, row)[KIN_ROW_FIELDS] = kinResourceCell(&copy->resource);
        kinResourceRelease(&grid->resource);
        grid = copy;
    }
    if (!kinCellTreeEdit(&grid->cells, edit)) return false;
    tellIndexes(world, id, grid, &edit->block);
    return true;
}
