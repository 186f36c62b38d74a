// Spawning the entity of a grid, and editing its cells.
#pragma once

#include "ecs/write.h"
#include "space/grid/placed.h"

// Creates an entity that has this grid, and the built-in position and shape of its box. `corner` is the outer corner of
// cell 0, in the game's axes. The world must have those two stores. Returns the id, or 0 on refusing.
KinId kinGridSpawn(KinWorld *world, KinGrid *grid, const double corner[3], KinProblem *problem);

// Edits the grid that this entity has. Returns false, having changed nothing, when out of memory.
bool kinGridEdit(KinWorld *world, KinId id, const KinCellEdit *edit);
