// The space that is connected to the start, by flood fill. It errs only one way: it includes every place where the
// player's centre can ever be, as long as no solid without a velocity changes.
#pragma once

#include "solver/lattice.h"
#include "solver/terrain.h"

typedef struct KinFlood {
    KinLattice lattice;
    KIN_LIST(uint8_t) cells; // It is empty when the level is too large to fill, and then all space counts as connected.
    KinUintList stack;
} KinFlood;

void kinFloodFill(const KinTerrain *terrain, KinFlood *flood);

// Whether the player's centre might come into a box.
bool kinFloodMeets(const KinFlood *flood, const KinBox *box);

void kinFloodFree(KinHost *host, KinFlood *flood);
