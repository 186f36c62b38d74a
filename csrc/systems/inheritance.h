// The controllers' `inheritVelocity`: a body keeps a share of its ground's velocity from leaving it until it lands.
//
// In the air that share is part of the body's velocity. The controller would brake it away, so it is taken out before
// the controller works and put back afterwards.
#pragma once

#include "systems/controller_stores.h"

// The part of the state component that this uses. Velocities are in units a second, along the game's own axes.
typedef struct KinInheritance {
    double velocity[3]; // What the body has inherited. While it stands, this is only the share of a belt's.
    KinId ground;       // What it stood on in the last tick, or 0 while it is in the air.
} KinInheritance;

// One body's tick.
typedef struct KinHeir {
    const KinController *controller;
    const KinCell *contacts; // NULL when it has none.
    double share, dt;
    KinInheritance kept;
} KinHeir;

// False only when kinGroundSurface would find nothing anywhere, so that such a world need not ask.
static inline bool kinHasSurfaces(const KinWorld *world) {
    return kinWorldStoreInUse(world, KIN_SURFACE) || kinWorldStoreInUse(world, KIN_GRID);
}

// The surface that a body with these contacts stands on, or NULL.
const KinCell *kinGroundSurface(const KinWorld *world, const KinCell *contacts);

// Called before the controller. It leaves in `velocity` what is the body's own.
void kinInheritanceTakeOut(KinHeir *heir, bool grounded, double velocity[3]);

// Called after it, with whether the body has just jumped.
void kinInheritancePutBack(KinHeir *heir, bool jumped, double velocity[3]);
