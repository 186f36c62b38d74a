#include "solver/terrain.h"

#include "solver/lattice.h"

enum { MAX_COLUMNS = 1 << 20 };

static KinSolidSet setOf(KinTask *task, KinStore *tag, KinFilter filter) {
    KinSolidSet set = {&task->space, filter, .index = kinIndexOf(&task->space, tag)};
    kinHostCheck(&task->host, set.index != NULL);
    return set;
}

KinTerrain kinTerrainOf(KinTask *task) {
    kinSnapshotRestore(&task->start);
    const KinStore *velocities = task->velocity.store;
    for (uint32_t row = 0; row < velocities->table.count; row++) {
        KinId id = kinStoreIdAt(velocities, row);
        if (!id) continue;
        kinStoreDelete(task->solids, id);
        kinStoreDelete(task->hazards, id);
    }
    KinFilter filter = kinFilterOf(task->filters, task->player);
    return (KinTerrain){task, setOf(task, task->solids, filter), setOf(task, task->hazards, KIN_NO_FILTER)};
}

bool kinTerrainIsFree(const KinTerrain *terrain, const KinSolidSet *set, const KinBox *box) {
    bool fits = true;
    kinHostCheck(&terrain->task->host, kinFits(set, terrain->task->obstacles, box, &fits));
    return fits;
}

KinCastHit kinTerrainCast(const KinTerrain *terrain, const KinBox *box, const double motion[3]) {
    KinCastHit hit;
    kinHostCheck(&terrain->task->host, kinCast(&terrain->solids, terrain->task->obstacles, box, motion, &hit));
    return hit;
}

// Whether there is room just above some corner of a patch. There is none at the seam between two stacked solids.
static bool isUncovered(const KinTerrain *terrain, const KinBox *patch, double nudge) {
    int corners = terrain->task->space.dimensions == 3 ? 4 : 2;
    for (int corner = 0; corner < corners; corner++) {
        double point[3] = {corner & 1 ? patch->high[KIN_X] - nudge : patch->low[KIN_X] + nudge,
                           patch->high[KIN_Y] + nudge,
                           corner & 2 ? patch->high[KIN_Z] - nudge : patch->low[KIN_Z] + nudge};
        KinBox probe = kinBoxOfSides(point, point);
        if (corners == 2) probe.low[KIN_Z] = -1, probe.high[KIN_Z] = 1;
        if (kinTerrainIsFree(terrain, &terrain->solids, &probe) &&
            kinTerrainIsFree(terrain, &terrain->hazards, &probe)) {
            return true;
        }
    }
    return false;
}

// Drops a flat box down a column. It starts again just inside whatever it hits, and so passes through that.
static void searchColumn(const KinTerrain *terrain, KinBox patch, double size, KinFootholds *footholds) {
    KinTask *task = terrain->task;
    double nudge = size / 16, bottom = task->region.low[KIN_Y];
    double height = task->region.high[KIN_Y];
    while (height > bottom && height - nudge < height) {
        patch.low[KIN_Y] = patch.high[KIN_Y] = height;
        KinCastHit hit = kinTerrainCast(terrain, &patch, (double[3]){0, bottom - height, 0});
        if (!hit.id) return;
        height += hit.time * (bottom - height);
        patch.low[KIN_Y] = patch.high[KIN_Y] = height;
        if (isUncovered(terrain, &patch, nudge)) {
            KIN_PUSH(&task->host, *footholds, (KinFoothold){patch, hit.normal[KIN_Y] < 1});
        }
        height -= nudge;
    }
}

bool kinTerrainFindFootholds(const KinTerrain *terrain, double size, KinFootholds *footholds) {
    const KinTask *task = terrain->task;
    KinBox plan = task->bounds;
    plan.high[KIN_Y] = plan.low[KIN_Y];
    KinLattice columns;
    footholds->count = 0;
    if (!kinLatticeInit(&columns, &plan, task->space.dimensions, size, 0, MAX_COLUMNS)) return false;
    for (uint32_t x = 0; x < columns.counts[KIN_X]; x++) {
        for (uint32_t z = 0; z < columns.counts[KIN_Z]; z++) {
            searchColumn(terrain, kinLatticeBoxOf(&columns, x + z * columns.strides[KIN_Z]), size, footholds);
        }
    }
    return true;
}
