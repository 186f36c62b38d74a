#include "motion/coast.h"

#include "motion/candidates.h"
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
    bool canSlide;
    bool tracksEdits;
    const KinSlotNote *notes;
    KinCell *nextTrail;
    uint64_t changeCount; // the index's, or a number that no clearing has while the index is behind
} Course;

static uint64_t changeCountOf(const KinIndex *index) {
    return kinIndexIsCurrent(index) ? index->changeCount : UINT64_MAX;
}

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
        .pull = kinPullOf(step, NULL),
        .fastestFall = -step->settings->terminalVelocity,
        .canSlide = !step->screens && !step->settings->topDown,
        .tracksEdits = kinTableTracksEdits(&position->store->table) || kinTableTracksEdits(&velocity->store->table),
        .notes = position->store->notes->items,
        .nextTrail = step->trails->table.cells + (size_t)step->trailCount * KIN_TRAIL_WIDTH,
        .changeCount = changeCountOf(step->index),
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
// One that has next to no size is for the full rules, which give it some.
KIN_INLINE bool staysInside(const KinBox *room, const KinBox *box, const double motion[3], double smallestSide,
                            int dimensions) {
    const double allowance = KIN_CLEARANCE + KIN_FLUSH;
    double least = smallestSide;
    for (int axis = 0; axis < dimensions; axis++) {
        double spare = kinMin(box->low[axis] - room->low[axis] + kinMin(motion[axis], allowance),
                              room->high[axis] - box->high[axis] - kinMax(motion[axis], -allowance));
        least = kinMin(least, spare);
    }
    return least > KIN_CLEARANCE;
}

// How much of the box is over the clearing's piece of floor, on the axis where that is least, before or after the move.
KIN_INLINE double footholdOf(const KinClearing *clearing, const KinBox *box, const double motion[3], int dimensions) {
    double least = clearing->tileSize;
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        double overlap =
            kinMin(box->high[axis] - clearing->pieceLow[axis / 2], clearing->pieceHigh[axis / 2] - box->low[axis]);
        least = kinMin(least, overlap - fabs(motion[axis]));
    }
    return least;
}

// What coasting knows of a body. Its own fields are read and written in place.
typedef struct Coaster {
    KinId id;
    uint32_t row;
    uint32_t positionRow, velocityRow, flagRow; // each plus one
    KinCell *position, *velocity;
    KinPlace place;
    double smallestSide;
    double fall, motion[3], to[3];
    bool canSlide, hasContacts;
} Coaster;

KIN_INLINE void accelerate(const Course *course, const KinCell *shape, double pull, Coaster *body, int dimensions) {
    body->position = fieldsOf(&course->position, body->positionRow);
    body->velocity = fieldsOf(&course->velocity, body->velocityRow);
    double width = shape[0].number, height = shape[1].number, depth = shape[dimensions - 1].number;
    kinPlaceResize(&body->place, width, height, depth, dimensions);
    body->place.at[KIN_Z] = body->to[KIN_Z] = 0;
    body->smallestSide = kinMin(kinMin(width, depth), height);

    double fall = kinMirror(body->velocity[course->velocityField[KIN_Y]].number, KIN_Y, dimensions);
    body->fall = kinMax(course->fastestFall, fall - pull);
    for (int axis = 0; axis < dimensions; axis++) {
        double at = body->position[course->positionField[axis]].number;
        double speed = axis == KIN_Y ? body->fall : body->velocity[course->velocityField[axis]].number;
        body->place.at[axis] = axis == KIN_Y ? kinMirror(at, axis, dimensions) : at;
        body->motion[axis] = speed * course->dt;
        body->to[axis] = body->place.at[axis] + body->motion[axis];
    }
}

// Continuous movement's contacts for a body that ends here, on the floor or off it. Returns false after a fault.
KIN_INLINE bool reportContacts(KinStep *step, KinBody *body, bool onGround, int dimensions) {
    body->crushed = false;
    for (int side = 0; side < KIN_SIDES; side++) body->touched[side] = 0;
    if (onGround) {
        KinBox box = kinPlaceBox(&body->place), soles = box;
        soles.low[KIN_Y] -= KIN_CLEARANCE / 2;
        if (!kinCandidatesMeeting(step, body, &soles, dimensions)) return false;
        soles = kinBoxInterior(&soles, dimensions);
        const KinSolid *ground = NULL;
        for (uint32_t number = 0; number < step->scratch->candidates.count; number++) {
            const KinSolid *solid = step->scratch->candidates.items[number];
            if (!kinBoxReaches(&solid->box, &soles, dimensions)) continue;
            if (!ground || kinIsBetterContact(&box, KIN_Y, &solid->box, solid->id, &ground->box, ground->id))
                ground = solid;
        }
        kinBodyTouch(body, KIN_GROUND, ground ? ground->id : 0, KIN_Y, 1);
    }
    kinBodyStoreContacts(step, body);
    return true;
}

KIN_INLINE bool settleContacts(KinStep *step, const Course *course, const Coaster *coaster, bool onGround,
                               int dimensions) {
    if (!coaster->hasContacts) return true;
    KinBody body;
    body.id = coaster->id;
    body.row = coaster->row;
    for (int axis = 0; axis < 3; axis++) {
        body.place.at[axis] = coaster->to[axis];
        body.place.below[axis] = coaster->place.below[axis];
        body.place.above[axis] = coaster->place.above[axis];
    }
    for (int axis = 0; axis < dimensions; axis++) {
        body.velocity[axis] = axis == KIN_Y ? coaster->fall : coaster->velocity[course->velocityField[axis]].number;
    }
    return reportContacts(step, &body, onGround, dimensions);
}

// Continuous movement puts a body on a floor that it comes within rounding of. Push-out leaves it where it is, unless
// it overlaps. That is no rare case: a jump with round numbers comes down by the same steps that it went up.
// No margin is needed here, as `feet` is rounded as in kinPlaceBox, and kinBoxInterior never takes off less than this.
KIN_INLINE bool isSurelyLeftAlone(const KinStep *step, const KinClearing *clearing, double feet) {
    return !step->settings->continuous && clearing->level <= feet + kinToleranceAt(0, 0);
}

// Decides between flying and sliding. For a body that coasts, it also settles the ground flag and the contacts.
KIN_INLINE Outcome meetFloor(KinStep *step, const Course *course, const KinClearing *clearing, const KinBox *box,
                             Coaster *body, int dimensions) {
    double resting = clearing->level + body->place.below[KIN_Y], height = body->place.at[KIN_Y] - resting;
    bool isOffByRounding = kinMin(fabs(height), KIN_CLEARANCE - height) > 0; // not 0, and below the clearance
    if (KIN_RARELY(isOffByRounding) && !isSurelyLeftAlone(step, clearing, box->low[KIN_Y])) return LEFT_CLEARING;

    double sinking = resting - body->to[KIN_Y];
    bool onGround = sinking > KIN_CLEARANCE;
    uint64_t wasOnGround = body->flagRow ? fieldsOf(&course->flag, body->flagRow)->bits : onGround;
    if (onGround) {
        // Push-out in 3D leaves by the shallowest side, so the body must be further over one tile than it sinks in.
        double depth = 2 * (sinking + KIN_CLEARANCE), needed = dimensions == 3 ? depth : 2 * KIN_CLEARANCE;
        if (KIN_RARELY(depth > body->smallestSide || !body->canSlide)) return CANNOT_COAST;
        if (KIN_RARELY(!(footholdOf(clearing, box, body->motion, dimensions) > needed))) return LEFT_CLEARING;
        body->to[KIN_Y] = resting;
        body->fall = 0;
    } else {
        // The rules differ on what becomes of the flag.
        if (KIN_RARELY(wasOnGround) && body->motion[KIN_Y] == 0) return CANNOT_COAST;
        double feet = body->to[KIN_Y] - body->place.below[KIN_Y];
        if (KIN_RARELY(sinking > -KIN_CLEARANCE) && !isSurelyLeftAlone(step, clearing, feet)) return CANNOT_COAST;
    }
    if (!settleContacts(step, course, body, onGround, dimensions)) return CANNOT_COAST;
    if (KIN_RARELY(wasOnGround != onGround))
        kinStoreEditRow(step->grounded, body->flagRow - 1, body->id)->bits = onGround;
    return COASTED;
}

KIN_INLINE void arrive(KinStep *step, Course *course, const Coaster *body, int dimensions) {
    bool moved = kinPointsDiffer(body->place.at, body->to, dimensions);
    if (moved) {
        kinTrailFill(course->nextTrail, body->id, body->place.at, body->to);
        course->nextTrail += KIN_TRAIL_WIDTH;
        for (int axis = 0; axis < dimensions; axis++) {
            body->position[course->positionField[axis]].number = kinMirror(body->to[axis], axis, dimensions);
        }
    }
    body->velocity[course->velocityField[KIN_Y]].number = kinMirror(body->fall, KIN_Y, dimensions);

    // Snapshots and indexes are told after the fact, and only if there are any that care.
    if (course->tracksEdits | course->notes[kinSlotOf(body->id)].mayBeWatched) {
        if (moved) kinStoreEditRow(step->space.position.store, body->positionRow - 1, body->id);
        kinStoreEditRow(step->velocity.store, body->velocityRow - 1, body->id);
        course->changeCount = changeCountOf(step->index);
    }
}

// Which solid is the ground in push-out depends on the order of each push, and those rules are quick enough.
KIN_INLINE bool needsPushOutContacts(const KinStep *step, KinId id) {
    return !step->settings->continuous && kinStoreGet(step->contacts, id);
}

// A row that holds no body counts as having coasted.
KIN_INLINE Outcome coast(KinStep *step, Course *course, const KinClearing *clearing, uint32_t row, int dimensions,
                         bool hasExtras) {
    KinId id = fieldsOf(&course->bodies, row + 1)[KIN_ROW_ID - KIN_ROW_FIELDS].bits;
    uint32_t slot = kinSlotOf(id), shapeRow = course->shape.rowOfSlot[slot];
    Coaster body; // not zeroed, which would cost a tenth of the loop
    body.id = id;
    body.row = row;
    body.positionRow = course->position.rowOfSlot[slot];
    body.velocityRow = course->velocity.rowOfSlot[slot];
    body.flagRow = dimensions == 2 ? row + 1 : course->flag.rowOfSlot[slot];
    body.canSlide = course->canSlide;
    body.hasContacts = false;
    if (KIN_RARELY(!body.positionRow || !body.velocityRow || !shapeRow)) return COASTED;

    double pull = course->pull;
    if (hasExtras) {
        if (!kinIsBody(step, slot, dimensions)) return COASTED;
        const KinCell *tuning = kinStoreGet(step->tunings, id);
        pull = kinPullOf(step, tuning);
        body.canSlide &= !tuning || tuning[KIN_BOUNCE].number == 0;
        body.hasContacts = kinStoreGet(step->contacts, id) != NULL;
        if (needsPushOutContacts(step, id) || !kinIsFinite(pull)) return CANNOT_COAST;
        if (step->squeezed && step->squeezed->table.count > 0 && kinLedgerGet(step->squeezed, id)) return CANNOT_COAST;
    }
    if (KIN_RARELY(clearing->changeCount != course->changeCount)) return LEFT_CLEARING;

    accelerate(course, fieldsOf(&course->shape, shapeRow), pull, &body, dimensions);
    KinBox box = kinPlaceBox(&body.place);
    if (KIN_RARELY(!staysInside(&clearing->room, &box, body.motion, body.smallestSide, dimensions)))
        return LEFT_CLEARING;
    Outcome outcome = meetFloor(step, course, clearing, &box, &body, dimensions);
    if (outcome == COASTED) arrive(step, course, &body, dimensions);
    return outcome;
}

// Goes on until a body does not coast, and says why. Searching is left to the caller, which keeps this loop tight.
KIN_INLINE Outcome coastRows(KinStep *step, uint32_t *next, int dimensions, bool hasExtras) {
    Course course = courseOf(step, dimensions);
    const KinClearing *clearings = step->vicinities->clearings.items;
    Outcome outcome = COASTED;
    uint32_t row = *next;
    for (uint32_t rows = step->bodies->table.count; row < rows; row++) {
        outcome = coast(step, &course, &clearings[row], row, dimensions, hasExtras);
        if (KIN_RARELY(outcome != COASTED)) break;
    }
    KinTable *trails = &step->trails->table;
    uint32_t trailCount = (uint32_t)((course.nextTrail - trails->cells) / KIN_TRAIL_WIDTH);
    kinTableEdited(trails, step->trailCount, trailCount);
    step->trailCount = trailCount;
    *next = row;
    return outcome;
}

// With extras, some bodies may be left out or have more to them. Each of the four loops is compiled for its own case.
KIN_APART static Outcome coastOn(KinStep *step, uint32_t *next) {
    bool flat = step->space.dimensions == 2;
    if (step->tunings || step->contacts || step->squeezed || (flat && step->dynamicTag)) {
        return flat ? coastRows(step, next, 2, true) : coastRows(step, next, 3, true);
    }
    return flat ? coastRows(step, next, 2, false) : coastRows(step, next, 3, false);
}

// A body on a slope or against a wall misses tick after tick, and should not pay for a vain search in each.
static bool isWorthSearching(const KinClearing *clearing, uint32_t tick) {
    enum { PATIENCE = 2, RETRY = 8 };
    return clearing->lastMiss + 1 != tick || clearing->misses < PATIENCE || clearing->misses % RETRY == 0;
}

uint32_t kinCoast(KinStep *step, uint32_t row) {
    step->isOneOff = false;
    if (step->broadphase) return row;
    uint32_t rows = step->bodies->table.count, tick = step->vicinities->tick;
    for (uint32_t renewed = UINT32_MAX; row < rows; renewed = row) {
        if (needsPushOutContacts(step, kinStoreIdAt(step->bodies, row))) break;
        Outcome outcome = coastOn(step, &row);
        if (outcome == COASTED) break;

        KinClearing *clearing = &step->vicinities->clearings.items[row];
        if (outcome == LEFT_CLEARING && renewed != row && isWorthSearching(clearing, tick) &&
            kinClearingFind(step, row))
            continue;
        clearing->misses = clearing->lastMiss + 1 == tick ? clearing->misses + 1 : 0;
        clearing->lastMiss = tick;
        step->isOneOff = clearing->misses < 2;
        break;
    }
    return row;
}
