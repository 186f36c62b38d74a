#include "solver/flood.h"

enum { MAX_CELLS = 1 << 20 };
enum { UNSEEN, CLOSED, FLOODED };

// Solids may reach beyond the level's bounds, and a way may lead round them, so the outermost cells are always open.
static bool isOnRim(const KinLattice *lattice, uint32_t cell, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) {
        uint32_t at = kinLatticeCoordinate(lattice, cell, axis);
        if (at == 0 || at + 1 == lattice->counts[axis]) return true;
    }
    return false;
}

static void enter(const KinTerrain *terrain, KinFlood *flood, uint32_t cell) {
    if (flood->cells.items[cell] != UNSEEN) return;
    KinBox box = kinLatticeBoxOf(&flood->lattice, cell);
    bool isOpen = isOnRim(&flood->lattice, cell, terrain->task->space.dimensions) ||
                  kinTerrainIsFree(terrain, &terrain->solids, &box);
    flood->cells.items[cell] = isOpen ? FLOODED : CLOSED;
    if (isOpen) KIN_PUSH(&terrain->task->host, flood->stack, cell);
}

// A cell's diagonal is shorter than the radius of the largest ball in the player, be that a box or a capsule. So with
// its centre anywhere in a cell the player covers all of that cell, and no way leads through a cell that a solid is in.
void kinFloodFill(const KinTerrain *terrain, KinFlood *flood) {
    KinTask *task = terrain->task;
    KinLattice *lattice = &flood->lattice;
    int dimensions = task->space.dimensions;
    double radius = INFINITY;
    for (int axis = 0; axis < dimensions; axis++) radius = kinMin(radius, task->halfSize[axis]);
    kinFloodFree(&task->host, flood);

    // A player that starts inside a solid is put out of it on some side.
    KinPlayer player;
    if (!kinTaskReadPlayer(task, &player) || !kinTerrainIsFree(terrain, &terrain->solids, &player.box)) return;
    if (!kinLatticeInit(lattice, &task->bounds, dimensions, 0.99 * radius / sqrt(dimensions), 1, MAX_CELLS)) return;

    KIN_SET_COUNT(&task->host, flood->cells, lattice->cells);
    enter(terrain, flood, kinLatticeCellAt(lattice, player.centre));
    while (flood->stack.count > 0) {
        uint32_t cell = flood->stack.items[--flood->stack.count];
        for (int axis = 0; axis < dimensions; axis++) {
            uint32_t at = kinLatticeCoordinate(lattice, cell, axis);
            if (at > 0) enter(terrain, flood, cell - lattice->strides[axis]);
            if (at + 1 < lattice->counts[axis]) enter(terrain, flood, cell + lattice->strides[axis]);
        }
    }
}

bool kinFloodMeets(const KinFlood *flood, const KinBox *box) {
    if (flood->cells.count == 0) return true;
    KinCellRange range = kinLatticeRange(&flood->lattice, box);
    for (uint32_t cell; kinLatticeNext(&flood->lattice, &range, &cell);) {
        if (flood->cells.items[cell] == FLOODED) return true;
    }
    return false;
}

void kinFloodFree(KinHost *host, KinFlood *flood) {
    KIN_FREE_LIST(&host->memory, flood->cells);
    KIN_FREE_LIST(&host->memory, flood->stack);
}
