// How far each place is from the goal, going through the level. This only orders the search and never rules a place
// out: a wall is dear and not closed, since it may be a door, and so is air that no jump seems to reach.
#pragma once

#include "solver/lattice.h"
#include "solver/objects.h"
#include "solver/queue.h"
#include "solver/terrain.h"

typedef struct KinDistances {
    KinLattice lattice; // Its cells are a tile wide, unless the level is very large.
    KIN_LIST(uint8_t) flags;
    KIN_LIST(float) values; // By cell. Crossing an easy cell costs 1.
    KinQueue queue;
    KinFootholds footholds;
} KinDistances;

// Learns the level's shape. The world must be restored afterwards.
void kinDistancesSurvey(KinTask *task, KinDistances *distances, const KinObjects *objects);

// Sets `values` to the cost of the cheapest way to any of the boxes, or to 0 when there is no box.
void kinDistancesMeasure(KinHost *host, KinDistances *distances, const KinBoxes *targets);

void kinDistancesFree(KinHost *host, KinDistances *distances);
