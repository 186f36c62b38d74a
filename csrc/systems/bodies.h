// Which entities are the bodies of a system, and which of those are crates.
#pragma once

#include "systems/kinematics.h"

// Whether the tags let a member of kinBodiesOf be a body.
KIN_INLINE bool kinHasBodyTags(const KinKinematics *system, uint32_t slot, int dimensions) {
    if (dimensions == 2 && system->dynamicTag && !kinStoreFindSlot(system->dynamicTag, slot)) return false;
    return !system->moverTag || !kinStoreFindSlot(system->moverTag, slot);
}

// Whether the entity is one of the system's bodies.
bool kinIsBody(const KinKinematics *system, KinId id);

// Whether the entity has this boolean field of KIN_BODY set.
static inline bool kinHasBodyFlag(const KinKinematics *system, KinId id, int field) {
    const KinCell *tuning = kinStoreGet(kinWorldOf(system)->byKey[KIN_BODY], id);
    return tuning && tuning[field].bits;
}

// Whether the entity is `carries` or `pushable`, which ties its moves to those of other bodies.
static inline bool kinIsCrate(const KinKinematics *system, KinId id) {
    const KinCell *tuning = kinStoreGet(kinWorldOf(system)->byKey[KIN_BODY], id);
    return tuning && (tuning[KIN_CARRIES].bits | tuning[KIN_PUSHABLE].bits);
}
