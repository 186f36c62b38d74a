// Keeps track of the bodies that others have moved in a tick, so that a move can be taken back, and each leaves one
// trail.
#pragma once

#include "systems/ledgers.h"
#include "systems/surroundings.h"

// Puts back the bodies of a move that has not been kept, because of a fault or because a callback jumped out.
void kinUndoShoves(const KinKinematics *system);

// Finds a body in the workspace's `shoved`, or lists it where it now is. Returns NULL when out of memory.
KinShovedBody *kinListShoved(const KinKinematics *system, KinId id, uint32_t trailCount);

// Gives each listed body one trail, for all of its moves in the tick.
void kinMendTrails(KinShovedBodies *shoved, KinTrailWriter *trails);
