// A body during its tick. It is a copy: the world sees nothing until the tick has gone through, and then all of it.
#pragma once

#include "motion/step.h"

// In the order of the contacts component.
typedef enum KinSide { KIN_GROUND, KIN_WALL, KIN_CEILING, KIN_SIDES } KinSide;

typedef struct KinBody {
    KinId id;
    uint32_t row;                               // among the step's bodies
    uint32_t positionRow, velocityRow, flagRow; // each plus one; a 3D body may have no flag
    KinPlace place;
    double start[3], velocity[3];
    double pull; // see kinPullOf
    double stepHeight, bounce;
    bool onGround, dropThrough, crushed;
    KinId touched[KIN_SIDES];
    double normals[KIN_SIDES][3]; // where something was touched
} KinBody;

// Whether the tags let an entity that has all of a body's components be one.
KIN_INLINE bool kinIsBody(const KinStep *step, uint32_t slot, int dimensions) {
    if (dimensions == 2 && step->dynamicTag && !kinStoreFindSlot(step->dynamicTag, slot)) return false;
    return !step->moverTag || !kinStoreFindSlot(step->moverTag, slot);
}

// The speed that gravity adds in this tick. `tuning` may be NULL.
KIN_INLINE double kinPullOf(const KinStep *step, const KinCell *tuning) {
    double gravity = step->settings->gravity;
    return (tuning ? gravity * tuning[KIN_GRAVITY_SCALE].number : gravity) * step->dt;
}

// Returns false when this row of the step's bodies is not one to move.
KIN_INLINE bool kinBodyLoad(const KinStep *step, uint32_t row, int dimensions, KinBody *body) {
    KinId id = kinStoreIdAt(step->bodies, row);
    uint32_t slot = kinSlotOf(id), shapeRow = kinStoreFindSlot(step->space.shape, slot);
    body->id = id;
    body->row = row;
    body->positionRow = kinStoreFindSlot(step->space.position.store, slot);
    body->velocityRow = kinStoreFindSlot(step->velocity.store, slot);
    body->flagRow = dimensions == 2 ? row + 1 : kinStoreFindSlot(step->grounded, slot);
    if (!body->positionRow || !body->velocityRow || !shapeRow || !kinIsBody(step, slot, dimensions)) return false;

    kinPlaceRead(&step->space, kinFieldsAt(step->space.position.store, body->positionRow),
                 kinFieldsAt(step->space.shape, shapeRow), dimensions, &body->place);
    kinVectorRead(&step->velocity, kinFieldsAt(step->velocity.store, body->velocityRow), dimensions, body->velocity);
    for (int axis = 0; axis < 3; axis++) body->start[axis] = body->place.at[axis];
    for (int side = 0; side < KIN_SIDES; side++) body->touched[side] = 0;
    body->onGround = body->flagRow && kinFieldsAt(step->grounded, body->flagRow)->bits;
    body->crushed = false;

    const KinCell *tuning = kinStoreGet(step->tunings, id);
    double stepHeight = body->flagRow ? step->settings->stepHeight : 0;
    body->pull = kinPullOf(step, tuning);
    // Bounded, so that the region round the body can be written down.
    body->stepHeight = kinMin(tuning ? stepHeight * tuning[KIN_STEP_SCALE].number : stepHeight, 1e300);
    body->bounce = tuning ? tuning[KIN_BOUNCE].number : 0;
    body->dropThrough = tuning && tuning[KIN_DROP_THROUGH].bits;
    return true;
}

// Applies gravity and gives the tick's motion.
KIN_INLINE void kinBodyAccelerate(const KinStep *step, KinBody *body, int dimensions, double motion[3]) {
    body->velocity[KIN_Y] = kinMax(-step->settings->terminalVelocity, body->velocity[KIN_Y] - body->pull);
    for (int axis = 0; axis < 3; axis++) motion[axis] = axis < dimensions ? body->velocity[axis] * step->dt : 0;
}

// Returns false, after a fault, when this motion leads past the largest number.
KIN_INLINE bool kinBodyCheckRange(KinStep *step, const KinBody *body, int dimensions, const double motion[3]) {
    double zero = 0;
    for (int axis = 0; axis < dimensions; axis++) zero += (body->place.at[axis] + motion[axis]) * 0;
    return zero == 0 || kinStepFail(step, KIN_OVERFLOW, body->id);
}

// Takes away the speed on one axis, after a hit on a face that looks toward `sign`.
KIN_INLINE void kinBodyStop(KinBody *body, int axis, double sign) {
    double *speed = &body->velocity[axis];
    if (body->bounce == 0) {
        *speed = 0;
    } else if (*speed * sign < 0) {
        *speed *= -body->bounce;
        // A rebound that the next tick's gravity would undo never leaves the surface, and would never die down.
        if (axis == KIN_Y && *speed * sign <= body->pull * sign) *speed = 0;
    }
}

KIN_INLINE KinSide kinSideOf(int axis, double sign) {
    if (axis != KIN_Y) return KIN_WALL;
    return sign > 0 ? KIN_GROUND : KIN_CEILING;
}

// Notes a contact with a face that looks toward `sign`.
KIN_INLINE void kinBodyTouch(KinBody *body, KinSide side, KinId solid, int axis, double sign) {
    body->touched[side] = solid;
    for (int other = 0; other < 3; other++) body->normals[side][other] = other == axis ? sign : 0;
}

// Puts the body flush against a face of a box.
KIN_INLINE void kinBodyPlaceAgainst(KinBody *body, const KinBox *box, int axis, double sign) {
    KinPlace *place = &body->place;
    place->at[axis] = sign > 0 ? box->high[axis] + place->below[axis] : box->low[axis] - place->above[axis];
}

// Of two solids that do the same to a box, its contact is the one that it has more of its face against, or else the
// one with the lower id.
static inline bool kinIsBetterContact(const KinBox *box, int axis, const KinBox *solid, KinId id, const KinBox *other,
                                      KinId otherId) {
    double area = kinBoxSharedArea(solid, box, axis), otherArea = kinBoxSharedArea(other, box, axis);
    return area != otherArea ? area > otherArea : id < otherId;
}

void kinBodyStoreContacts(const KinStep *step, const KinBody *body);

KIN_INLINE void kinTrailFill(KinCell *cells, KinId id, const double from[3], const double to[3]) {
    cells[KIN_TRAIL_ID].bits = id;
    for (int axis = 0; axis < 3; axis++) {
        cells[KIN_TRAIL_FROM + axis].number = from[axis];
        cells[KIN_TRAIL_TO + axis].number = to[axis];
    }
}

KIN_INLINE void kinTrailWrite(KinTable *table, uint32_t row, KinId id, const double from[3], const double to[3]) {
    kinTrailFill(row < table->count ? kinTableEdit(table, row) : kinTableAppend(table), id, from, to);
}

KIN_INLINE bool kinPointsDiffer(const double a[3], const double b[3], int dimensions) {
    double distance = fabs(a[KIN_X] - b[KIN_X]) + fabs(a[KIN_Y] - b[KIN_Y]);
    return (dimensions == 3 ? distance + fabs(a[KIN_Z] - b[KIN_Z]) : distance) > 0;
}

KIN_INLINE bool kinBodyStore(KinStep *step, const KinBody *body, int dimensions) {
    double zero = 0;
    for (int axis = 0; axis < dimensions; axis++) zero += body->place.at[axis] * 0 + body->velocity[axis] * 0;
    if (KIN_RARELY(zero != 0)) return kinStepFail(step, KIN_OVERFLOW, body->id);

    if (kinPointsDiffer(body->start, body->place.at, dimensions)) {
        const KinVectorStore *position = &step->space.position;
        kinVectorWrite(position, kinStoreEditRow(position->store, body->positionRow - 1, body->id), dimensions,
                       body->place.at);
        kinTrailWrite(&step->trails->table, step->trailCount++, body->id, body->start, body->place.at);
    }
    KinCell *velocity = kinStoreEditRow(step->velocity.store, body->velocityRow - 1, body->id);
    kinVectorWrite(&step->velocity, velocity, dimensions, body->velocity);
    if (body->flagRow) kinStoreEditRow(step->grounded, body->flagRow - 1, body->id)->bits = body->onGround;
    if (step->contacts) kinBodyStoreContacts(step, body);
    return true;
}
