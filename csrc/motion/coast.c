#include "motion/coast.h"

#include "motion/body.h"
#include "motion/clearing.h"

// What the loop needs of a store, copied out once: nothing is added or removed during a step.
typedef struct Column {
    const uint32_t *rowOfSlot;
    KinCell *fields;
    size_t width;
} Column;

// All that is the same for every body. A local copy, which the compiler knows that no write to a body can change.
typedef struct Course {
    Column bodies, position, velocity, shape, flag;
    uint8_t positionField[3], velocityField[3];
    double dt, pull, fastestFall;
    bool hasExtras; // some bodies may be left out, or have more to them
    bool canSlide;
} Course;

KIN_INLINE Column columnOf(const KinStore *store, size_t fieldCount) {
    return (Column){store->rowOfSlot.items, store->table.cells + KIN_ROW_FIELDS, KIN_ROW_FIELDS + fieldCount};
}

// Widths and fields are spelt out for 2D, where they are constants.
KIN_INLINE Course courseOf(const KinStep *step, int dimensions) {
    const KinVectorStore *position = &step->space.position, *velocity = &step->velocity;
    bool flat = dimensions == 2;
    Course course = {
        .bodies = columnOf(step->bodies, flat ? 1 : 0),
        .position = columnOf(position->store, flat ? 2 : position->store->schema->fieldCount),
        .velocity = columnOf(velocity->store, flat ? 2 : velocity->store->schema->fieldCount),
        .shape = columnOf(step->space.shape, (size_t)dimensions),
        .flag = columnOf(step->grounded, 1),
        .dt = step->dt,
        .pull = step->settings->gravity * step->dt,
        .fastestFall = -step->settings->terminalVelocity,
        .hasExtras =
            step->tunings || step->contacts || step->moverTag || (flat && step->dynamicTag) || velocity->store->watched,
        .canSlide = !step->screens && !step->settings->topDown,
    };
    for (int axis = 0; axis < dimensions; axis++) {
        course.positionField[axis] = (uint8_t)kinFieldOf(position, axis, dimensions);
        course.velocityField[axis] = (uint8_t)kinFieldOf(velocity, axis, dimensions);
    }
    return course;
}

KIN_INLINE KinCell *fieldsOf(const Column *column, size_t rowPlusOne) {
    return column->fields + (rowPlusOne - 1) * column->width;
}

typedef enum Outcome { COASTED, LEFT_CLEARING, CANNOT_COAST } Outcome;

// A body may start flush against a wall of its clearing, as it does after hitting it, but must end well inside.
KIN_INLINE bool staysInside(const KinBox *room, const KinBox *box, const double motion[3], int dimensions) {
    double atStart = 0, atEnd = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        double behind = box->low[axis] - room->low[axis], ahead = room->high[axis] - box->high[axis];
        double start = kinMin(behind, ahead), end = kinMin(behind + motion[axis], ahead - motion[axis]);
        atStart = axis == 0 ? start : kinMin(atStart, start);
        atEnd = axis == 0 ? end : kinMin(atEnd, end);
    }
    return atStart > -KIN_FLUSH && atEnd > KIN_CLEARANCE;
}

KIN_INLINE Outcome coast(KinStep *step, const Course *course, const KinClearing *clearing, uint32_t row,
                         int dimensions) {
    KinId id = fieldsOf(&course->bodies, row + 1)[KIN_ROW_ID - KIN_ROW_FIELDS].bits;
    uint32_t slot = kinSlotOf(id), positionRow = course->position.rowOfSlot[slot];
    uint32_t velocityRow = course->velocity.rowOfSlot[slot], shapeRow = course->shape.rowOfSlot[slot];
    uint32_t flagRow = dimensions == 2 ? row + 1 : course->flag.rowOfSlot[slot];
    if (KIN_RARELY(!positionRow)) return COASTED;
    if (KIN_RARELY(!velocityRow || !shapeRow)) return COASTED;

    double pull = course->pull;
    bool canSlide = course->canSlide;
    if (course->hasExtras) {
        if (!kinIsBody(step, slot, dimensions)) return COASTED;
        if (kinStoreGet(step->contacts, id) || step->velocity.store->watched) return CANNOT_COAST;
        const KinCell *tuning = kinStoreGet(step->tunings, id);
        pull = kinPullOf(step, tuning);
        canSlide &= !tuning || tuning[KIN_BOUNCE].number == 0;
    }

    KinCell *position = fieldsOf(&course->position, positionRow), *velocity = fieldsOf(&course->velocity, velocityRow);
    const KinCell *shape = fieldsOf(&course->shape, shapeRow);
    KinPlace place = {.at = {0}};
    double motion[3] = {0}, to[3] = {0};
    kinPlaceResize(&place, shape[0].number, shape[1].number, shape[dimensions - 1].number, dimensions);
    double oldFall = kinMirror(velocity[course->velocityField[KIN_Y]].number, KIN_Y, dimensions);
    double fall = kinMax(course->fastestFall, oldFall - pull);
    for (int axis = 0; axis < dimensions; axis++) {
        place.at[axis] = position[course->positionField[axis]].number;
        motion[axis] = (axis == KIN_Y ? fall : velocity[course->velocityField[axis]].number) * course->dt;
    }
    place.at[KIN_Y] = kinMirror(place.at[KIN_Y], KIN_Y, dimensions);
    KinBox box = kinPlaceBox(&place);
    if (KIN_RARELY(!staysInside(&clearing->room, &box, motion, dimensions))) return LEFT_CLEARING;

    for (int axis = 0; axis < dimensions; axis++) to[axis] = place.at[axis] + motion[axis];
    double resting = clearing->level + place.below[KIN_Y], sinking = resting - to[KIN_Y];
    bool onGround = sinking > -KIN_CLEARANCE;
    bool wasOnGround = flagRow ? fieldsOf(&course->flag, flagRow)->bits : onGround;
    if (KIN_RARELY(place.at[KIN_Y] != resting) && place.at[KIN_Y] < resting + KIN_CLEARANCE) return LEFT_CLEARING;
    if (onGround) {
        double depth = sinking + KIN_CLEARANCE;
        if (KIN_RARELY(!(sinking > KIN_CLEARANCE) || 2 * depth > kinMin(shape[0].number, shape[1].number) || !canSlide))
            return CANNOT_COAST;
        if (KIN_RARELY(!kinIsWellUnder(clearing, &box, motion, depth, dimensions))) return LEFT_CLEARING;
        to[KIN_Y] = resting;
        fall = 0;
    } else if (KIN_RARELY(motion[KIN_Y] == 0) && wasOnGround) {
        return CANNOT_COAST; // the rules differ on what becomes of the flag
    }

    if (kinPointsDiffer(place.at, to, dimensions)) {
        kinTrailWrite(&step->trails->table, step->trailCount++, id, place.at, to);
        for (int axis = 0; axis < dimensions; axis++)
            position[course->positionField[axis]].number = kinMirror(to[axis], axis, dimensions);
        kinStoreEditRow(step->space.position.store, positionRow - 1, id);
    }
    velocity[course->velocityField[KIN_Y]].number = kinMirror(fall, KIN_Y, dimensions);
    kinTableEdit(&step->velocity.store->table, velocityRow - 1);
    if (KIN_RARELY(onGround != wasOnGround)) kinStoreEditRow(step->grounded, flagRow - 1, id)->bits = onGround;
    return COASTED;
}

KIN_INLINE uint32_t coastRows(KinStep *step, uint32_t row, int dimensions) {
    const Course course = courseOf(step, dimensions);
    const KinIndex *index = step->index;
    const KinClearing *clearings = step->vicinities->clearings.items;
    for (uint32_t rows = step->bodies->table.count, renewed = UINT32_MAX; row < rows;) {
        bool known = kinIndexIsCurrent(index) && clearings[row].changeCount == index->changeCount;
        Outcome outcome = KIN_RARELY(!known) ? LEFT_CLEARING : coast(step, &course, &clearings[row], row, dimensions);
        if (!KIN_RARELY(outcome != COASTED)) row++;
        else if (outcome == LEFT_CLEARING && renewed != row && kinClearingFind(step, row)) renewed = row;
        else break;
    }
    return row;
}

uint32_t kinCoast(KinStep *step, uint32_t row) {
    if (row >= step->bodies->table.count || step->broadphase || (step->squeezed && step->squeezed->table.count > 0))
        return row;
    return step->space.dimensions == 2 ? coastRows(step, row, 2) : coastRows(step, row, 3);
}
