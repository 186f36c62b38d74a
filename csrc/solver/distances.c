#include "solver/distances.h"

#include "systems/controller_schemas.h"

enum { MAX_CELLS = 60000 };

// The cells round the level, whose sides and top are open.
enum { MARGIN = 2 };

// The flags of a cell. The first three say that a solid lies between its centre and the next one along x, y or z.
enum { BARRED = 1, IN_WALL = 8, IN_HAZARD = 16, NEAR_GROUND = 32 };

enum { WALL_COST = 40, HAZARD_COST = 6, HIGH_AIR_COST = 2, HIGH_CLIMB_COST = 12 };

static uint8_t flagsOf(const KinTerrain *terrain, const KinLattice *lattice, uint32_t cell) {
    int dimensions = terrain->task->space.dimensions;
    KinBox box = kinLatticeBoxOf(lattice, cell), centre = kinBoxGrown(box, -lattice->size * 31 / 64, dimensions);
    if (!kinTerrainIsFree(terrain, &terrain->solids, &centre)) return IN_WALL;
    unsigned flags = kinTerrainIsFree(terrain, &terrain->hazards, &box) ? 0 : IN_HAZARD;
    for (int axis = 0; axis < dimensions; axis++) {
        double motion[3] = {0};
        motion[axis] = lattice->size;
        if (kinTerrainCast(terrain, &centre, motion).id) flags |= (unsigned)BARRED << axis;
    }
    return (uint8_t)flags;
}

// How high above its take-off the player can reach. It is infinite unless the stock jump is the only way up.
static double reachOfJump(const KinTask *task) {
    const KinCell *tuning = kinTaskTuning(task);
    if (!tuning || task->gravity <= 0 || kinTaskHasTuning(task, "wallJump")) return INFINITY;
    double speed = tuning[KIN_JUMP_SPEED].number;
    return speed * speed / (2 * task->gravity) + 2 * task->halfSize[KIN_Y];
}

static void markAirAbove(KinDistances *distances, KinBox ground, double rise) {
    double size = distances->lattice.size;
    KinBox air = kinBoxGrown(ground, 1.75 * size, 3);
    air.low[KIN_Y] = ground.low[KIN_Y];
    air.high[KIN_Y] = ground.high[KIN_Y] + kinMax(rise - size / 2, 0);
    KinCellRange range = kinLatticeRange(&distances->lattice, &air);
    for (uint32_t cell; kinLatticeNext(&distances->lattice, &range, &cell);)
        distances->flags.items[cell] |= NEAR_GROUND;
}

void kinDistancesSurvey(KinTask *task, KinDistances *distances, const KinObjects *objects) {
    KinLattice *lattice = &distances->lattice;
    double size = task->tileSize;
    while (!kinLatticeInit(lattice, &task->bounds, task->space.dimensions, size, MARGIN, MAX_CELLS)) size *= 2;
    KIN_SET_COUNT(&task->host, distances->flags, lattice->cells);
    KIN_SET_COUNT(&task->host, distances->values, lattice->cells);

    KinTerrain terrain = kinTerrainOf(task);
    double rise = reachOfJump(task);
    for (uint32_t cell = 0; cell < lattice->cells; cell++) {
        distances->flags.items[cell] = flagsOf(&terrain, lattice, cell) | (rise == INFINITY ? NEAR_GROUND : 0);
    }
    if (rise == INFINITY) return;
    kinTerrainFindFootholds(&terrain, size, &distances->footholds);
    for (uint32_t number = 0; number < distances->footholds.count; number++) {
        markAirAbove(distances, distances->footholds.items[number].box, rise);
    }
    for (uint32_t number = 0; number < objects->moving.count; number++) {
        markAirAbove(distances, objects->moving.items[number].travel, rise);
    }
}

static void offer(KinHost *host, KinDistances *distances, uint32_t cell, float value) {
    if (value >= distances->values.items[cell]) return;
    distances->values.items[cell] = value;
    kinQueuePush(host, &distances->queue, cell, value);
}

// What it costs the player to go from one cell to the next along an axis.
static float costOf(const KinDistances *distances, uint32_t from, uint32_t to, int axis) {
    const uint8_t *flags = distances->flags.items;
    if (flags[from] & IN_WALL || flags[from < to ? from : to] & BARRED << axis) return WALL_COST;
    if (flags[from] & IN_HAZARD) return HAZARD_COST;
    if (flags[to] & NEAR_GROUND) return 1;
    if (axis != KIN_Y) return HIGH_AIR_COST;
    return to > from ? HIGH_CLIMB_COST : 1;
}

// This is Dijkstra's algorithm, outward from the targets.
void kinDistancesMeasure(KinHost *host, KinDistances *distances, const KinBoxes *targets) {
    const KinLattice *lattice = &distances->lattice;
    for (uint32_t cell = 0; cell < lattice->cells; cell++)
        distances->values.items[cell] = targets->count ? INFINITY : 0;
    for (uint32_t number = 0; number < targets->count; number++) {
        KinBox inside = kinBoxInterior(&targets->items[number], 3);
        KinCellRange range = kinLatticeRange(lattice, &inside);
        for (uint32_t cell; kinLatticeNext(lattice, &range, &cell);) offer(host, distances, cell, 0);
    }
    while (distances->queue.count > 0) {
        KinQueueEntry entry = kinQueuePop(&distances->queue);
        uint32_t cell = entry.item;
        float value = distances->values.items[cell];
        for (int axis = 0; axis < 3 && entry.priority == value; axis++) {
            uint32_t at = kinLatticeCoordinate(lattice, cell, axis);
            uint32_t before = cell - lattice->strides[axis], after = cell + lattice->strides[axis];
            if (at > 0) offer(host, distances, before, value + costOf(distances, before, cell, axis));
            if (at + 1 < lattice->counts[axis])
                offer(host, distances, after, value + costOf(distances, after, cell, axis));
        }
    }
}

void kinDistancesFree(KinHost *host, KinDistances *distances) {
    KIN_FREE_LIST(&host->memory, distances->flags);
    KIN_FREE_LIST(&host->memory, distances->values);
    KIN_FREE_LIST(&host->memory, distances->queue);
    KIN_FREE_LIST(&host->memory, distances->footholds);
}
