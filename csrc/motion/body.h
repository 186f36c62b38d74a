// A body during its tick. It is a copy: the world sees nothing until the tick has gone through, and then all of it.
#pragma once

#include "motion/step.h"

// In the order of the contacts component.
typedef enum KinSide { KIN_GROUND, KIN_WALL, KIN_CEILING, KIN_SIDES } KinSide;

typedef struct KinBody {
    KinId id;
    uint32_t row;
    KinPlace place;
    double start[3], velocity[3];
    double pull; // the speed that gravity adds in this tick
    double stepHeight, bounce;
    bool hasFlag, onGround, dropThrough, crushed;
    KinId touched[KIN_SIDES];
    double normals[KIN_SIDES][3]; // where something was touched
} KinBody;

// Returns false when this row of the step's bodies is not one to move.
KIN_INLINE bool kinBodyLoad(const KinStep *step, uint32_t row, int dimensions, KinBody *body) {
    const KinCell *cells = kinTableRow(&step->bodies->table, row);
    KinId id = cells[KIN_ROW_ID].bits;
    const KinCell *velocity = kinStoreGet(step->velocity.store, id);
    if (!velocity || !kinSpacePlace(&step->space, id, dimensions, &body->place)) return false;
    if (dimensions == 2 && step->dynamicTag && !kinStoreGet(step->dynamicTag, id)) return false;

    body->id = id;
    body->row = row;
    kinVectorRead(&step->velocity, velocity, dimensions, body->velocity);
    for (int axis = 0; axis < 3; axis++) body->start[axis] = body->place.at[axis];
    for (int side = 0; side < KIN_SIDES; side++) body->touched[side] = 0;

    const KinCell *flag = dimensions == 2 ? cells + KIN_ROW_FIELDS : kinStoreGet(step->grounded, id);
    body->hasFlag = flag != NULL;
    body->onGround = flag && flag->bits;
    body->crushed = false;

    const KinCell *tuning = kinStoreGet(step->tunings, id);
    double gravity = step->settings->gravity, stepHeight = flag ? step->settings->stepHeight : 0;
    body->pull = (tuning ? gravity * tuning[KIN_GRAVITY_SCALE].number : gravity) * step->dt;
    body->stepHeight = tuning ? stepHeight * tuning[KIN_STEP_SCALE].number : stepHeight;
    body->bounce = tuning ? tuning[KIN_BOUNCE].number : 0;
    body->dropThrough = tuning && tuning[KIN_DROP_THROUGH].bits;
    return true;
}

// Applies gravity and gives the tick's motion. Returns false, after a fault, when that leads past the largest number.
KIN_INLINE bool kinBodyAccelerate(KinStep *step, KinBody *body, int dimensions, double motion[3]) {
    body->velocity[KIN_Y] = kinMax(-step->settings->terminalVelocity, body->velocity[KIN_Y] - body->pull);
    double zero = 0;
    motion[KIN_Z] = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        motion[axis] = body->velocity[axis] * step->dt;
        zero += (body->place.at[axis] + motion[axis]) * 0;
    }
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

void kinBodyStoreContacts(const KinStep *step, const KinBody *body);

KIN_INLINE void kinTrailWrite(KinTable *table, uint32_t row, KinId id, const double from[3], const double to[3]) {
    KinCell *cells = row < table->count ? kinTableEdit(table, row) : kinTableAppend(table);
    cells[KIN_TRAIL_ID].bits = id;
    for (int axis = 0; axis < 3; axis++) {
        cells[KIN_TRAIL_FROM + axis].number = from[axis];
        cells[KIN_TRAIL_TO + axis].number = to[axis];
    }
}

KIN_INLINE bool kinBodyStore(KinStep *step, const KinBody *body, int dimensions) {
    const double *at = body->place.at;
    double zero = 0;
    bool moved = false;
    for (int axis = 0; axis < dimensions; axis++) {
        zero += at[axis] * 0;
        moved |= at[axis] != body->start[axis];
    }
    if (KIN_RARELY(zero != 0)) return kinStepFail(step, KIN_OVERFLOW, body->id);

    if (moved) {
        kinVectorWrite(&step->space.position, body->id, dimensions, at);
        kinTrailWrite(&step->trails->table, step->trailCount++, body->id, body->start, at);
    }
    kinVectorWrite(&step->velocity, body->id, dimensions, body->velocity);
    if (body->hasFlag) kinStoreEdit(step->grounded, body->id)->bits = body->onGround;
    if (step->contacts) kinBodyStoreContacts(step, body);
    return true;
}
