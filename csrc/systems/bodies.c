#include "systems/bodies.h"

bool kinIsBody(const KinKinematics *system, KinId id) {
    return kinStoreGet(kinBodiesOf(system), id) && kinHasBodyTags(system, kinSlotOf(id), system->space.dimensions) &&
           kinStoreGet(system->velocity.store, id) && kinStoreGet(system->space.position.store, id) &&
           kinStoreGet(system->space.shape, id);
}

// `velocity` and `tuning` are the entity's components, or NULL.
KIN_INLINE bool read(const KinKinematics *system, KinId id, const KinCell *velocity, const KinCell *tuning,
                     KinBody *body, int dimensions) {
    if (!kinSpacePlace(&system->space, id, dimensions, &body->place)) return false;
    const KinCell *flag = kinStoreGet(system->grounded, id);
    double stepHeight = flag || dimensions == 2 ? system->settings->stepHeight : 0;
    body->id = id;
    for (int axis = 0; axis < 3; axis++) {
        body->start[axis] = body->place.at[axis];
        body->velocity[axis] = 0;
    }
    if (velocity) kinVectorRead(&system->velocity, velocity, dimensions, body->velocity);
    body->pull = 0;
    body->onGround = flag && flag->bits;
    body->squeezedAxes = 0;
    // The bound keeps the region round the body finite.
    body->stepHeight = kinMin(tuning ? stepHeight * tuning[KIN_STEP_SCALE].number : stepHeight, 1e300);
    body->bounce = tuning ? tuning[KIN_BOUNCE].number : 0;
    body->isCapsule = dimensions == 3 && kinStoreGet(kinWorldOf(system)->byKey[KIN_CAPSULE], id);
    body->dropThrough = tuning && tuning[KIN_DROP_THROUGH].bits;
    body->isUpsideDown = tuning && tuning[KIN_UPSIDE_DOWN].bits;
    body->wasRising = body->isUpsideDown ? body->velocity[KIN_Y] < 0 : body->velocity[KIN_Y] > 0;
    return true;
}

bool kinBodyRead(const KinKinematics *system, KinId id, KinBody *body) {
    const KinCell *velocity = kinStoreGet(system->velocity.store, id);
    const KinCell *tuning = kinStoreGet(kinWorldOf(system)->byKey[KIN_BODY], id);
    return system->space.dimensions == 2 ? read(system, id, velocity, tuning, body, 2)
                                         : read(system, id, velocity, tuning, body, 3);
}

KIN_INLINE bool load(const KinKinematics *system, KinId id, double dt, KinBody *body, double motion[3],
                     int dimensions) {
    const KinCell *velocity = kinStoreGet(system->velocity.store, id);
    const KinCell *tuning = kinStoreGet(kinWorldOf(system)->byKey[KIN_BODY], id);
    if (!velocity || !kinHasBodyTags(system, kinSlotOf(id), dimensions) ||
        !read(system, id, velocity, tuning, body, dimensions)) {
        return false;
    }
    double limit = system->settings->terminalVelocity, rise = body->velocity[KIN_Y];
    body->pull = kinPullOf(system->settings, tuning, dt);
    body->velocity[KIN_Y] = body->isUpsideDown ? kinMin(limit, rise + body->pull) : kinMax(-limit, rise - body->pull);
    for (int axis = 0; axis < 3; axis++) motion[axis] = axis < dimensions ? body->velocity[axis] * dt : 0;
    return true;
}

bool kinBodyLoad(const KinKinematics *system, KinId id, double dt, KinBody *body, double motion[3]) {
    return system->space.dimensions == 2 ? load(system, id, dt, body, motion, 2)
                                         : load(system, id, dt, body, motion, 3);
}

// A row that has not changed is not written, so that indexes and the next snapshot can pass it over.
KIN_INLINE void storeVector(const KinVectorStore *vector, KinId id, const double values[3], int dimensions) {
    double old[3];
    uint32_t row = vector->store->rowOfSlot.items[kinSlotOf(id)];
    kinVectorRead(vector, kinFieldsAt(vector->store, row), dimensions, old);
    if (!kinPointsDiffer(old, values, dimensions)) return;
    kinVectorWrite(vector, kinStoreEditRow(vector->store, row - 1, id), dimensions, values);
}

void kinStorePosition(const KinKinematics *system, KinId id, const double at[3]) {
    if (system->space.dimensions == 2) storeVector(&system->space.position, id, at, 2);
    else storeVector(&system->space.position, id, at, 3);
}

KIN_INLINE void storeContacts(const KinKinematics *system, const KinBody *body, int dimensions) {
    const KinCell *flag = kinStoreGet(system->grounded, body->id);
    if (flag && flag->bits != body->onGround) kinStoreEdit(system->grounded, body->id)->bits = body->onGround;

    KinStore *contacts = kinWorldOf(system)->byKey[KIN_CONTACTS];
    if (!kinStoreGet(contacts, body->id)) return;
    kinWriteContacts(kinStoreEdit(contacts, body->id), body->contacts, body->crushed, dimensions);
}

void kinStoreContacts(const KinKinematics *system, const KinBody *body) {
    storeContacts(system, body, system->space.dimensions);
}

KIN_INLINE void store(const KinKinematics *system, const KinBody *body, int dimensions) {
    storeVector(&system->space.position, body->id, body->place.at, dimensions);
    storeVector(&system->velocity, body->id, body->velocity, dimensions);
    storeContacts(system, body, dimensions);
}

void kinBodyStore(const KinKinematics *system, const KinBody *body) {
    if (system->space.dimensions == 2) store(system, body, 2);
    else store(system, body, 3);
}
