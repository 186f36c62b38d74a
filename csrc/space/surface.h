// A surface makes a solid a conveyor belt, or changes the grip on it.
#pragma once

#include "space/grid/placed.h"
#include "space/obstacle.h"
#include "space/proxy.h"

// The fields of KIN_SURFACE for a solid, or NULL when it has none. `cellKind` is that of the cell in question if the
// solid is a grid, as contacts give it. A kind that has no surface of its own has the entity's.
static inline const KinCell *kinSurfaceOf(const KinWorld *world, KinId solid, uint8_t cellKind) {
    const KinCellKind *kind = kinDescribeKind(world, solid, cellKind);
    return kind && kind->hasSurface ? kind->surface : kinStoreGet(world->byKey[KIN_SURFACE], solid);
}

// Whether the obstacle is a belt that runs. If so, it gives the belt's velocity in units a second.
static inline bool kinBeltVelocity(const KinSpace *space, const KinObstacle *obstacle, double velocity[3]) {
    if (!kinHasFeature(obstacle->features, KIN_SURFACE)) return false;
    const KinCell *surface = kinSurfaceOf(kinSpaceWorld(space), obstacle->id, obstacle->cellKind);
    velocity[KIN_X] = surface ? surface[KIN_SURFACE_VX].number : 0;
    velocity[KIN_Y] = 0;
    velocity[KIN_Z] = surface && space->dimensions == 3 ? surface[KIN_SURFACE_VZ].number : 0;
    return !kinVectorIsZero(velocity);
}
