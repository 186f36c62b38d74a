// Moves one entity outside the tick, by a system's rules but without gravity.
#pragma once

#include "systems/surroundings.h"

typedef enum KinVerdictOnSolid { KIN_BLOCKS, KIN_IS_IGNORED, KIN_IS_CROSSED } KinVerdictOnSolid;

// A game's say on what one solid is to the entity. It is asked once about each, under the rules of a broadphase.
typedef KinVerdictOnSolid KinMoveFilter(void *game, KinId entity, KinId solid);

typedef struct KinMoveNow {
    KinSurroundings surroundings; // It comes first, so that the context's screen can find the rest.
    KinMoveFilter *filter;
} KinMoveNow;

// Moves an entity that has a position and a shape by `motion`, in the core's axes. It pushes and carries as a body
// would. Its velocity is left alone, and its ground flag and contacts are written if it has them. `filter` may be NULL,
// and `move` need not be initialised.
//
// Its hits are left on top of the workspace's `reportedHits`, in the order met, for the caller to take off. Returns
// false after a fault, and nothing has then changed once kinMoveNowFinish has been called.
bool kinMoveNow(KinMoveNow *move, const KinKinematics *system, KinId id, const double motion[3], KinMoveFilter *filter);

// Is due after kinMoveNow, however that ended: a callback may jump out of it.
void kinMoveNowFinish(const KinKinematics *system);
