// A surface makes a solid a conveyor belt, or changes the grip on it.
#pragma once

#include "space/obstacle.h"
#include "space/proxy.h"

// The fields of KIN_SURFACE for one part of a solid, or NULL when it has none.
static inline const KinCell *kinSurfaceOf(const KinWorld *world, KinId solid, uint32_t part) {
    (void)part;
    return kinStoreGet(world->byKey[KIN_SURFACE], solid);
}

// Whether the obstacle is a belt that runs. If so, it gives the belt's velocity in units a second.
static inline bool kinBeltVelocity(const KinSpace *space, const KinObstacle *obstacle, double velocity[3]) {
    if (!kinHasFeature(obstacle->features, KIN_SURFACE)) return false;
    const KinCell *surface = kinSurfaceOf(kinSpaceWorld(space), obstacle->id, obstacle->part);
    velocity[KIN_X] = surface ? surface[KIN_SURFACE_VX].number : 0;
    velocity[KIN_Y] = 0;
    velocity[KIN_Z] = surface && space->dimensions == 3 ? surface[KIN_SURFACE_VZ].number : 0;
    return !kinVectorIsZero(velocity);
}
