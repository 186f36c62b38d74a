// Copies a body out of its components, and back into them.
#pragma once

#include "motion/body.h"
#include "systems/bodies.h"

// Where an entity is in the stores of a body. Each is a row plus one, or 0, and lasts until something is added or
// removed, which no tick allows.
typedef struct KinBodyRows {
    uint32_t position, shape, velocity, flag;
} KinBodyRows;

// They are the rows of whichever entity has the slot of this id now.
KIN_INLINE KinBodyRows kinBodyRowsOf(const KinKinematics *system, KinId id) {
    uint32_t slot = kinSlotOf(id);
    return (KinBodyRows){kinStoreFindSlot(system->space.position.store, slot),
                         kinStoreFindSlot(system->space.shape, slot), kinStoreFindSlot(system->velocity.store, slot),
                         kinStoreFindSlot(system->grounded, slot)};
}

// The speed that gravity adds to a fall in `dt` seconds. `tuning` is the body's KIN_BODY component, or NULL.
KIN_INLINE double kinPullOf(const KinSettings *settings, const KinCell *tuning, double dt) {
    return (tuning ? settings->gravity * tuning[KIN_GRAVITY_SCALE].number : settings->gravity) * dt;
}

// Copies out an entity whose rows include a position and a shape. One without a velocity is still. Returns its KIN_BODY
// component, or NULL.
KIN_INLINE const KinCell *kinBodyReadRows(const KinKinematics *system, KinId id, KinBodyRows rows, KinBody *body,
                                          int dimensions) {
    const KinSpace *space = &system->space;
    const KinWorld *world = kinWorldOf(system);
    body->id = id;
    const KinCell *position = kinFieldsAt(space->position.store, rows.position);
    kinPlaceRead(space, position, kinFieldsAt(space->shape, rows.shape), dimensions, &body->place);
    kinVectorRead(&space->position, position, dimensions, body->start);
    double velocity[3] = {0};
    if (rows.velocity) {
        kinVectorRead(&system->velocity, kinFieldsAt(system->velocity.store, rows.velocity), dimensions, velocity);
    }
    for (int axis = 0; axis < 3; axis++) body->velocity[axis] = velocity[axis];
    body->pull = body->bounce = 0;
    body->squeezedAxes = 0;
    body->onGround = rows.flag && kinFieldsAt(system->grounded, rows.flag)->bits;
    body->isCapsule = dimensions == 3 && kinStoreGet(world->byKey[KIN_CAPSULE], id);
    body->dropThrough = body->isUpsideDown = false;
    body->wasRising = velocity[KIN_Y] > 0;

    double stepHeight = rows.flag || dimensions == 2 ? system->settings->stepHeight : 0;
    const KinCell *tuning = kinStoreGet(world->byKey[KIN_BODY], id);
    if (tuning) {
        stepHeight *= tuning[KIN_STEP_SCALE].number;
        body->bounce = tuning[KIN_BOUNCE].number;
        body->dropThrough = tuning[KIN_DROP_THROUGH].bits;
        body->isUpsideDown = tuning[KIN_UPSIDE_DOWN].bits;
        if (body->isUpsideDown) body->wasRising = velocity[KIN_Y] < 0;
    }
    body->stepHeight = kinMin(stepHeight, 1e300); // The bound keeps the region round the body finite.
    return tuning;
}

// The same for any id. Returns false unless the entity has a position and a shape.
bool kinBodyRead(const KinKinematics *system, KinId id, KinBody *body);

// Copies out a member of kinBodiesOf, applies `dt` seconds of gravity to the copy, and gives its motion for that time.
// Returns false when the entity is no body.
KIN_INLINE bool kinBodyLoad(const KinKinematics *system, KinId id, KinBodyRows rows, double dt, KinBody *body,
                            double motion[3], int dimensions) {
    if (!rows.position || !rows.shape || !rows.velocity || !kinHasBodyTags(system, kinSlotOf(id), dimensions)) {
        return false;
    }
    const KinCell *tuning = kinBodyReadRows(system, id, rows, body, dimensions);
    double limit = system->settings->terminalVelocity, rise = body->velocity[KIN_Y];
    body->pull = kinPullOf(system->settings, tuning, dt);
    body->velocity[KIN_Y] = body->isUpsideDown ? kinMin(limit, rise + body->pull) : kinMax(-limit, rise - body->pull);
    for (int axis = 0; axis < 3; axis++) motion[axis] = axis < dimensions ? body->velocity[axis] * dt : 0;
    return true;
}

// A row that has not changed is not written, so that indexes and the next snapshot can pass it over.
KIN_INLINE void kinStoreVector(const KinVectorStore *vector, KinId id, uint32_t rowPlusOne, const double values[3],
                               int dimensions) {
    double old[3];
    kinVectorRead(vector, kinFieldsAt(vector->store, rowPlusOne), dimensions, old);
    if (!kinPointsDiffer(old, values, dimensions)) return;
    kinVectorWrite(vector, kinStoreEditRow(vector->store, rowPlusOne - 1, id), dimensions, values);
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
KIN_INLINE void kinStoreContacts(const KinKinematics *system, const KinBody *body, uint32_t flagRow, int dimensions) {
    if (flagRow && kinFieldsAt(system->grounded, flagRow)->bits != body->onGround) {
        kinStoreEditRow(system->grounded, flagRow - 1, body->id)->bits = body->onGround;
    }
    KinStore *contacts = kinWorldOf(system)->byKey[KIN_CONTACTS];
    uint32_t row = contacts ? kinStoreFindSlot(contacts, kinSlotOf(body->id)) : 0;
    if (row) kinWriteContacts(kinStoreEditRow(contacts, row - 1, body->id), body->contacts, body->crushed, dimensions);
}

// Writes those, its position and its velocity.
KIN_INLINE void kinBodyStore(const KinKinematics *system, const KinBody *body, KinBodyRows rows, int dimensions) {
    kinStoreVector(&system->space.position, body->id, rows.position, body->place.at, dimensions);
    kinStoreVector(&system->velocity, body->id, rows.velocity, body->velocity, dimensions);
    kinStoreContacts(system, body, rows.flag, dimensions);
}
