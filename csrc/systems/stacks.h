// Looks down through stacks of carriers, to tell whose move will take a body along.
//
// These are for use in the middle of kinMoveWithOthers, and `trailCount` is its argument. They leave the context
// focused on some other body, and give 0 or false after a fault.
#pragma once

#include "systems/bodies.h"
#include "systems/surroundings.h"

static inline bool kinIsSolid(const KinKinematics *system, KinId id) {
    return !system->staticTag || kinStoreGet(system->staticTag, id);
}

static inline bool kinIsCarrier(const KinKinematics *system, KinId id) {
    return kinHasBodyFlag(system, id, KIN_CARRIES) && kinIsSolid(system, id);
}

// Whether the body stands on the carrier, with any number of other carriers in between.
bool kinIsStackedOn(KinSurroundings *surroundings, KinId body, KinId carrier, uint32_t trailCount);

// The body itself if it is waiting, or else a waiting carrier at any depth under it, or 0.
KinId kinWaitingCarrierOf(KinSurroundings *surroundings, KinId body, uint32_t trailCount);

// The same for the first solid body in a box that has one.
KinId kinWaitingCarrierIn(KinSurroundings *surroundings, const KinBox *box, uint32_t trailCount);
