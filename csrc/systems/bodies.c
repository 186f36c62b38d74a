#include "systems/bodies.h"

KIN_INLINE bool load(const KinKinematics *system, KinId id, double dt, KinBody *body, double motion[3],
                     int dimensions) {
    const KinCell *velocity = kinStoreGet(system->velocity.store, id);
    if (!velocity || !kinHasBodyTags(system, kinSlotOf(id), dimensions) ||
        !kinSpacePlace(&system->space, id, dimensions, &body->place)) {
        return false;
    }
    const KinSettings *settings = system->settings;
    const KinCell *flag = kinStoreGet(system->grounded, id);
    const KinCell *tuning = kinStoreGet(kinWorldOf(system)->byKey[KIN_BODY], id);
    double stepHeight = flag ? settings->stepHeight : 0;
    body->id = id;
    for (int axis = 0; axis < 3; axis++) body->start[axis] = body->place.at[axis];
    body->onGround = flag && flag->bits;
    body->squeezedAxes = 0;
    // The bound keeps the region round the body finite.
    body->stepHeight = kinMin(tuning ? stepHeight * tuning[KIN_STEP_SCALE].number : stepHeight, 1e300);
    body->bounce = tuning ? tuning[KIN_BOUNCE].number : 0;
    body->dropThrough = tuning && tuning[KIN_DROP_THROUGH].bits;

    kinVectorRead(&system->velocity, velocity, dimensions, body->velocity);
    body->wasRising = body->velocity[KIN_Y] > 0;
    body->pull = kinPullOf(settings, tuning, dt);
    body->velocity[KIN_Y] = kinMax(-settings->terminalVelocity, body->velocity[KIN_Y] - body->pull);
    for (int axis = 0; axis < 3; axis++) motion[axis] = axis < dimensions ? body->velocity[axis] * dt : 0;
    return true;
}

bool kinBodyLoad(const KinKinematics *system, KinId id, double dt, KinBody *body, double motion[3]) {
    return system->space.dimensions == 2 ? load(system, id, dt, body, motion, 2)
                                         : load(system, id, dt, body, motion, 3);
}

static void storeVector(const KinVectorStore *vector, KinId id, int dimensions, const double values[3]) {
    KinCell *fields = kinStoreEdit(vector->store, id);
    if (dimensions == 2) kinVectorWrite(vector, fields, 2, values);
    else kinVectorWrite(vector, fields, 3, values);
}

bool kinStorePosition(const KinKinematics *system, const KinBody *body) {
    if (!kinPointsDiffer(body->start, body->place.at, 3)) return false;
    storeVector(&system->space.position, body->id, system->space.dimensions, body->place.at);
    return true;
}

void kinStoreVelocity(const KinKinematics *system, const KinBody *body) {
    storeVector(&system->velocity, body->id, system->space.dimensions, body->velocity);
}

void kinStoreContacts(const KinKinematics *system, const KinBody *body) {
    const KinCell *flag = kinStoreGet(system->grounded, body->id);
    if (flag && flag->bits != body->onGround) kinStoreEdit(system->grounded, body->id)->bits = body->onGround;

    KinStore *store = kinWorldOf(system)->byKey[KIN_CONTACTS];
    if (!kinStoreGet(store, body->id)) return;
    KinCell *fields = kinStoreEdit(store, body->id);
    fields[KIN_ON_WALL].bits = body->contacts[KIN_WALL].solid != 0;
    fields[KIN_ON_CEILING].bits = body->contacts[KIN_CEILING].solid != 0;
    fields[KIN_CRUSHED].bits = body->crushed;
    for (int kind = 0; kind < KIN_CONTACT_KINDS; kind++) {
        const KinContact *contact = &body->contacts[kind];
        fields[KIN_CONTACT_IDS + kind].bits = contact->solid;
        for (int axis = 0; axis < 3; axis++) {
            double normal = contact->solid ? kinMirror(contact->normal[axis], axis, system->space.dimensions) : 0;
            fields[KIN_CONTACT_NORMALS + 3 * kind + axis].number = normal;
        }
    }
}
