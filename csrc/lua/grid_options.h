// The options of world:spawnGrid, and a kind of cell as scripts write it.
#pragma once

#include "lua/world.h"
#include "space/grid/grid.h"

typedef struct KinGridOptions {
    int dimensions;
    double corner[3], cellSize[3];
    uint32_t size[3];
    KinCellKind kinds[KIN_CELL_KINDS];
} KinGridOptions;

// Pushes a userdata with what the table at `index` says. It can run any script.
const KinGridOptions *kinCheckGridOptions(const KinCall *call, int index);

// Pushes the table that describes this kind in full.
void kinPushCellKind(const KinCall *call, const KinCellKind *kind, int dimensions);
