// How the systems that steer (controllers and routes) hand their result to the kinematics system.
#pragma once

#include "ecs/store.h"

// Writes a member's velocity, in units a second along the game's own axes. `current` is its row's fields.
// An equal velocity is not written, so that the next snapshot need not copy the row.
// Returns false, and writes nothing, when a component of it is not finite.
KIN_INLINE bool kinSetVelocity(KinStore *store, KinId id, const KinCell *current, const double velocity[3],
                               int dimensions) {
    bool differs = false;
    for (int axis = 0; axis < dimensions; axis++) differs |= velocity[axis] != current[axis].number;
    if (!differs) return true;
    for (int axis = 0; axis < dimensions; axis++) {
        if (KIN_UNLIKELY(!kinIsFinite(velocity[axis]))) return false;
    }
    KinCell *fields = kinStoreEdit(store, id);
    // Adding zero turns a negative zero into zero, as every write from Lua does.
    for (int axis = 0; axis < dimensions; axis++) fields[axis].number = velocity[axis] + 0;
    return true;
}
