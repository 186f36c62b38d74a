// One tick of a kinematics system over one world: the movers move, and then each body in turn.
#pragma once

#include "systems/ledgers.h"
#include "systems/surroundings.h"

typedef struct KinTick {
    KinSurroundings surroundings; // Its context has the fault, if there is one.
    KinTrailWriter trails;
    KinLedger *squeezed; // NULL in a world without movers
} KinTick;

// Advances the world by `dt` seconds. `tick` need not be initialised. Returns false after a fault. The body at fault
// and later ones are then as they were.
bool kinTickRun(KinTick *tick, const KinKinematics *system, double dt);

// Is due after kinTickRun, however that ended: a broadphase may jump out of it.
void kinTickFinish(KinTick *tick);

static inline KinFault kinTickFault(const KinTick *tick) {
    return tick->surroundings.context.fault;
}
