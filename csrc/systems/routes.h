// Steers a scene's movers along their routes and paths.
//
// It gives each mover the velocity that takes it to its next place, and the kinematics system then moves it. Aiming at
// a place, rather than turning a velocity round, keeps rounding errors from adding up. Every leg and every wait takes a
// whole number of ticks, so the same few states come round for ever.
#pragma once

#include "ecs/world.h"

typedef struct KinRoutes {
    int dimensions;
    double dt; // The seconds in a tick, above 0.
    KinStore *movers, *position, *velocity;
    KinStore *routes, *paths, *waypoints; // Each is NULL when the world has not registered it.
} KinRoutes;

// Finds the stores in a world. Returns false when it lacks the mover tag, the position or the velocity.
bool kinRoutesFind(KinRoutes *routes, const KinWorld *world, int dimensions, double dt);

// Steers every mover for one tick. Returns 0, or the mover at which it stopped because the velocity would not be
// finite.
KinId kinRoutesRun(const KinRoutes *routes);
