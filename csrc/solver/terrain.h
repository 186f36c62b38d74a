// The parts of a level that stay where they are. All questions go to the index, which knows the solids' true shapes.
#pragma once

#include "solver/task.h"
#include "space/cast.h"

typedef KIN_LIST(KinBox) KinBoxes;

typedef struct KinTerrain {
    KinTask *task;
    KinSolidSet solids, hazards; // The solids are those that stop the player.
} KinTerrain;

// Puts the world back to its start, less the solids and hazards that have a velocity. The terrain lasts until the
// world is restored, which must be done before the next tick.
KinTerrain kinTerrainOf(KinTask *task);

// Whether a box overlaps nothing in one of the terrain's sets. A one-way solid never counts.
bool kinTerrainIsFree(const KinTerrain *terrain, const KinSolidSet *set, const KinBox *box);

// The first solid that a moving box meets.
KinCastHit kinTerrainCast(const KinTerrain *terrain, const KinBox *box, const double motion[3]);

// A patch of a surface that faces up and is not covered by a solid or a hazard.
typedef struct KinFoothold {
    KinBox box; // It has no height, and lies at the patch's highest point.
    bool isSloped;
} KinFoothold;

typedef KIN_LIST(KinFoothold) KinFootholds;

// Replaces `footholds` by those of the whole level, in patches `size` wide and in ascending order of x. Returns false,
// and finds none, when the level is too large for patches of that size.
bool kinTerrainFindFootholds(const KinTerrain *terrain, double size, KinFootholds *footholds);
