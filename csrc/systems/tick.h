// One tick of a kinematics system over one world: the movers move, and then each body in turn.
#pragma once

#include "systems/ledgers.h"
#include "systems/surroundings.h"

typedef struct KinTick {
    KinSurroundings surroundings; // Its context has the fault, if there is one.
    KinTrailWriter trails;
    KinLedger *squeezed; // NULL in a world without movers
    KinLedger *touching; // NULL unless the system reports hits
    bool hasCrates;      // Some body is `carries` or `pushable`.
} KinTick;

// Advances the world by `dt` seconds. `tick` need not be initialised. Returns false after a fault. The body at fault,
// all that it would have moved, and later bodies are then as they were.
// A system that reports hits leaves the new ones on top of the workspace's `reportedHits`, for the caller to take off.
bool kinTickRun(KinTick *tick, const KinKinematics *system, double dt);

// Is due after kinTickRun, however that ended: a broadphase may jump out of it.
void kinTickFinish(KinTick *tick);

static inline KinFault kinTickFault(const KinTick *tick) {
    return tick->surroundings.context.fault;
}
