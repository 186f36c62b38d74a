// Copies a body out of its components, and back into them.
#pragma once

#include "motion/body.h"
#include "systems/kinematics.h"

// Whether the tags let a member of kinBodiesOf be a body.
KIN_INLINE bool kinHasBodyTags(const KinKinematics *system, uint32_t slot, int dimensions) {
    if (dimensions == 2 && system->dynamicTag && !kinStoreFindSlot(system->dynamicTag, slot)) return false;
    return !system->moverTag || !kinStoreFindSlot(system->moverTag, slot);
}

// The speed that gravity adds to a fall in `dt` seconds. `tuning` is the body's KIN_BODY component, or NULL.
KIN_INLINE double kinPullOf(const KinSettings *settings, const KinCell *tuning, double dt) {
    return (tuning ? settings->gravity * tuning[KIN_GRAVITY_SCALE].number : settings->gravity) * dt;
}

// Copies out a member of kinBodiesOf, applies `dt` seconds of gravity to the copy, and gives its motion for that time.
// Returns false when the entity is no body.
bool kinBodyLoad(const KinKinematics *system, KinId id, double dt, KinBody *body, double motion[3]);

KIN_INLINE bool kinPointsDiffer(const double a[3], const double b[3], int dimensions) {
    double distance = fabs(a[KIN_X] - b[KIN_X]) + fabs(a[KIN_Y] - b[KIN_Y]);
    return (dimensions == 3 ? distance + fabs(a[KIN_Z] - b[KIN_Z]) : distance) > 0;
}

// Writes the body's position, and returns whether that has changed.
bool kinStorePosition(const KinKinematics *system, const KinBody *body);

// Writes its velocity, and its ground flag and contacts if it has them.
void kinStoreVelocity(const KinKinematics *system, const KinBody *body);
void kinStoreContacts(const KinKinematics *system, const KinBody *body);
