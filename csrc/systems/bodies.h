// Copies a body out of its components, and back into them.
#pragma once

#include "motion/body.h"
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

// The speed that gravity adds to a fall in `dt` seconds. `tuning` is the body's KIN_BODY component, or NULL.
KIN_INLINE double kinPullOf(const KinSettings *settings, const KinCell *tuning, double dt) {
    return (tuning ? settings->gravity * tuning[KIN_GRAVITY_SCALE].number : settings->gravity) * dt;
}

// Copies out any entity that has a position and a shape, and returns false for another. One without a velocity is
// still.
bool kinBodyRead(const KinKinematics *system, KinId id, KinBody *body);

// Copies out a member of kinBodiesOf, applies `dt` seconds of gravity to the copy, and gives its motion for that time.
// Returns false when the entity is no body.
bool kinBodyLoad(const KinKinematics *system, KinId id, double dt, KinBody *body, double motion[3]);

KIN_INLINE bool kinPointsDiffer(const double a[3], const double b[3], int dimensions) {
    double distance = fabs(a[KIN_X] - b[KIN_X]) + fabs(a[KIN_Y] - b[KIN_Y]);
    return (dimensions == 3 ? distance + fabs(a[KIN_Z] - b[KIN_Z]) : distance) > 0;
}

// Writes an entity's position, which is in the core's axes, unless it is there already.
void kinStorePosition(const KinKinematics *system, KinId id, const double at[3]);

// Fills in all the `fields` of a contacts component.
KIN_INLINE void kinWriteContacts(KinCell *fields, const KinContact contacts[KIN_CONTACT_KINDS], bool crushed,
                                 int dimensions) {
    fields[KIN_ON_WALL].bits = contacts[KIN_WALL].solid != 0;
    fields[KIN_ON_CEILING].bits = contacts[KIN_CEILING].solid != 0;
    fields[KIN_CRUSHED].bits = crushed;
    for (int kind = 0; kind < KIN_CONTACT_KINDS; kind++) {
        const KinContact *contact = &contacts[kind];
        fields[KIN_CONTACT_IDS + kind].bits = contact->solid;
        fields[KIN_CONTACT_CELL_KINDS + kind].bits = contact->solid ? contact->cellKind : 0;
        for (int axis = 0; axis < 3; axis++) {
            double normal = contact->solid ? kinMirror(contact->normal[axis], axis, dimensions) : 0;
            fields[KIN_CONTACT_NORMALS + 3 * kind + axis].number = normal;
        }
    }
}

// Writes the body's ground flag and its contacts, where it has them.
void kinStoreContacts(const KinKinematics *system, const KinBody *body);

// Writes those, its position and its velocity.
void kinBodyStore(const KinKinematics *system, const KinBody *body);
