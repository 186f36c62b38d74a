#include "systems/coast.h"

#include "systems/body_fields.h"
#include "systems/hit_events.h"

// The built-in components and tags that coasting gives the right result for, and how many fields of KIN_BODY.
#define KNOWN_KEYS \
    (1u << KIN_POSITION | 1u << KIN_VELOCITY | 1u << KIN_SHAPE | 1u << KIN_GROUNDED | 1u << KIN_SLOPE | \
     1u << KIN_POSITION_3D | 1u << KIN_VELOCITY_3D | 1u << KIN_SHAPE_3D | 1u << KIN_GROUNDED_3D | 1u << KIN_SLOPE_3D | \
     1u << KIN_BODY | 1u << KIN_FILTER | 1u << KIN_CONTACTS | 1u << KIN_ONE_WAY | 1u << KIN_GRID | 1u << KIN_SURFACE)
enum { KNOWN_BODY_FIELDS = KIN_DROP_THROUGH + 1 };

// The one test of whether a body may coast, as far as that does not depend on where it is. With an id of 0, it tells
// whether any body of this tick may. `tuning` is the body's KIN_BODY component, or NULL.
KIN_INLINE bool mayCoast(const KinCoasting *coasting, KinId id, const KinCell *tuning) {
    const KinKinematics *system = coasting->surroundings->system;
    if (id == 0) {
        KinMode mode = system->settings->mode;
        // The full rules raise for a mesh or a capsule that a body only comes near.
        return (mode == KIN_PUSH_OUT || mode == KIN_CONTINUOUS) && !system->broadphase &&
               !coasting->surroundings->context.needsBoxes && !system->workspace->forbidsCoasting;
    }
    for (uint32_t keys = coasting->unknownKeys; keys; keys &= keys - 1) {
        if (kinStoreGet(kinWorldOf(system)->byKey[kinLowestBit(keys)], id)) return false;
    }
    for (int field = KNOWN_BODY_FIELDS; tuning && field < KIN_BODY_FIELDS; field++) {
        if (tuning[field].bits != kinBuiltIns[KIN_BODY].fields[field].fallback.bits) return false;
    }
    // Which solid is the ground in push-out depends on the order of the pushes, and its full rules are quick enough.
    if (system->settings->mode == KIN_PUSH_OUT && kinStoreGet(coasting->contacts, id)) return false;
    return !kinLedgerLookUp(coasting->squeezed, id);
}

// What the loop needs of a store. It can be copied out once, because nothing is added or removed during a tick.
typedef struct Column {
    const uint32_t *rowOfSlot;
    KinCell *fields;
    size_t width;
} Column;

// All that is the same for every body. It is a local copy, so the compiler knows that no write to a body can change it.
typedef struct Loop {
    Column bodies, position, velocity, shape, flag;
    uint8_t positionField[3], velocityField[3];
    double dt, pull, fastestFall;
    bool canSlide, isPushOut, tracksEdits;
    const KinSlotNote *notes;
    KinCell *nextTrail;
    uint64_t version; // The index's, or a number that no free space has when the index cannot catch up.
} Loop;

static uint64_t versionOf(KinIndex *index) {
    return kinIndexCatchUp(index) ? index->version : UINT64_MAX;
}

KIN_INLINE Column columnOf(const KinStore *store, size_t fieldCount) {
    return (Column){store->rowOfSlot.items, store->table.cells + KIN_ROW_FIELDS, KIN_ROW_FIELDS + fieldCount};
}

// The widths and fields are written out for 2D, where they are constants.
KIN_INLINE Loop loopOf(const KinCoasting *coasting, int dimensions) {
    const KinKinematics *system = coasting->surroundings->system;
    const KinVectorStore *position = &system->space.position, *velocity = &system->velocity;
    double dt = coasting->surroundings->context.dt;
    bool flat = dimensions == 2;
    Loop loop = {
        .bodies = columnOf(kinBodiesOf(system), flat ? 1 : 0),
        .position = columnOf(position->store, flat ? 2 : position->store->schema->fieldCount),
        .velocity = columnOf(velocity->store, flat ? 2 : velocity->store->schema->fieldCount),
        .shape = columnOf(system->space.shape, (size_t)dimensions),
        .flag = columnOf(system->grounded, 1),
        .dt = dt,
        .pull = kinPullOf(system->settings, NULL, dt),
        .fastestFall = -system->settings->terminalVelocity,
        .canSlide = !system->settings->topDown,
        .isPushOut = system->settings->mode == KIN_PUSH_OUT,
        .tracksEdits = kinTableTracksEdits(&position->store->table) || kinTableTracksEdits(&velocity->store->table),
        .notes = position->store->notes->items,
        .nextTrail = coasting->trails->table->cells + (size_t)coasting->trails->count * KIN_TRAIL_WIDTH,
        .version = versionOf(coasting->surroundings->staticIndex),
    };
    for (int axis = 0; axis < dimensions; axis++) {
        loop.positionField[axis] = (uint8_t)kinFieldOf(position, axis, dimensions);
        loop.velocityField[axis] = (uint8_t)kinFieldOf(velocity, axis, dimensions);
    }
    return loop;
}

KIN_INLINE KinCell *fieldsOf(const Column *column, size_t rowPlusOne) {
    return column->fields + (rowPlusOne - 1) * column->width;
}

typedef enum Outcome { COASTED, LEFT_FREE_SPACE, CANNOT_COAST } Outcome;

// A body may start flush against a wall of its free space, as it does after hitting it, but must end well inside.
// It may not start flush with the bottom: the solid there could be a belt or a crate, which would carry it.
// A body that has next to no size needs the full rules, which inflate it.
KIN_INLINE bool staysInside(const KinBox *room, const KinBox *box, const double motion[3], double smallestSide,
                            int dimensions) {
    const double allowance = KIN_CLEARANCE + KIN_FLUSH;
    double least = smallestSide;
    for (int axis = 0; axis < dimensions; axis++) {
        double spare = kinMin(box->low[axis] - room->low[axis] + kinMin(motion[axis], axis == KIN_Y ? 0 : allowance),
                              room->high[axis] - box->high[axis] - kinMax(motion[axis], -allowance));
        least = kinMin(least, spare);
    }
    return least > KIN_CLEARANCE;
}

// How much of the box is over the piece of floor, on the axis where that is least, before or after the move.
KIN_INLINE double footholdOf(const KinFreeSpace *space, const KinBox *box, const double motion[3], int dimensions) {
    double least = space->tileSize;
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        double overlap =
            kinMin(box->high[axis] - space->pieceLow[axis / 2], space->pieceHigh[axis / 2] - box->low[axis]);
        least = kinMin(least, overlap - fabs(motion[axis]));
    }
    return least;
}

// What coasting knows of a body. Its own fields are read and written in place.
typedef struct Coaster {
    KinId id;
    uint32_t row;
    uint32_t positionRow, velocityRow, flagRow, contactsRow; // Each is the row plus one, or 0.
    KinCell *position, *velocity;
    KinPlace place;
    double smallestSide;
    double fall, motion[3], to[3];
    bool canSlide, reportsHits;
} Coaster;

KIN_INLINE void accelerate(const Loop *loop, const KinCell *shape, double pull, Coaster *body, int dimensions) {
    body->position = fieldsOf(&loop->position, body->positionRow);
    body->velocity = fieldsOf(&loop->velocity, body->velocityRow);
    double width = shape[0].number, height = shape[1].number, depth = shape[dimensions - 1].number;
    kinPlaceResize(&body->place, width, height, depth, dimensions);
    body->place.at[KIN_Z] = body->to[KIN_Z] = 0;
    body->smallestSide = kinMin(kinMin(width, depth), height);

    double fall = kinMirror(body->velocity[loop->velocityField[KIN_Y]].number, KIN_Y, dimensions);
    body->fall = kinMax(loop->fastestFall, fall - pull);
    for (int axis = 0; axis < dimensions; axis++) {
        double at = body->position[loop->positionField[axis]].number;
        double speed = axis == KIN_Y ? body->fall : body->velocity[loop->velocityField[axis]].number;
        body->place.at[axis] = axis == KIN_Y ? kinMirror(at, axis, dimensions) : at;
        body->motion[axis] = speed * loop->dt;
        body->to[axis] = body->place.at[axis] + body->motion[axis];
    }
}

KIN_NOINLINE static bool findGround(KinSurroundings *surroundings, KinGroundCache *ground, KinId id, const KinBox *box,
                                    const double motion[3]) {
    kinSurroundingsFocus(surroundings, id, KIN_NO_CACHE, motion);
    KinSolidSet fixed = surroundings->context.solids;
    fixed.isUnordered = fixed.leavesOutMoving = true;
    return kinGroundCacheRefresh(ground, &fixed, surroundings->context.obstacles, box);
}

// Writes the contacts that continuous mode gives a body that ends on the floor or in the air.
// Returns false when out of memory.
KIN_INLINE bool storeContacts(const KinCoasting *coasting, const Coaster *body, bool onGround, int dimensions) {
    KinContact contacts[KIN_CONTACT_KINDS] = {[KIN_GROUND].normal[KIN_Y] = 1};
    if (onGround) {
        KinBox box = kinPlaceBoxAt(&body->place, body->to);
        KinGroundCache *ground = &coasting->caches->grounds.items[body->row];
        if (KIN_UNLIKELY(!kinGroundCacheHolds(ground, &box, dimensions))) {
            // Handing on copies lets the body itself stay in registers.
            KinBox copy = kinBoxOfSides(box.low, box.high);
            double motion[3] = {body->motion[KIN_X], 0, dimensions == 3 ? body->motion[KIN_Z] : 0};
            if (!findGround(coasting->surroundings, ground, body->id, &copy, motion)) return false;
        }
        contacts[KIN_GROUND].solid = ground->solid;
        contacts[KIN_GROUND].cellKind = ground->cellKind;
    }
    kinWriteContacts(kinStoreEditRow(coasting->contacts, body->contactsRow - 1, body->id), contacts, false, dimensions);
    return true;
}

// Continuous mode puts a body on a floor that it comes within rounding of. Push-out leaves it where it is, unless it
// overlaps. That is no rare case: a jump with round numbers comes down by the same steps that it went up.
// No margin is needed here, as `feet` is rounded as in kinPlaceBox, and kinBoxInterior never takes off less than this.
KIN_INLINE bool isSurelyLeftAlone(const Loop *loop, const KinFreeSpace *space, double feet) {
    return loop->isPushOut && space->level <= feet + kinToleranceAt(0, 0);
}

// Decides between flying and sliding. For a body that coasts, it also writes the ground flag and the contacts.
KIN_INLINE Outcome meetFloor(const KinCoasting *coasting, const Loop *loop, const KinFreeSpace *space,
                             const KinBox *box, Coaster *body, int dimensions) {
    double resting = space->level + body->place.below[KIN_Y], height = body->place.at[KIN_Y] - resting;
    bool isOffByRounding = kinMin(fabs(height), KIN_CLEARANCE - height) > 0; // It is not 0, but below the clearance.
    if (KIN_UNLIKELY(isOffByRounding) && !isSurelyLeftAlone(loop, space, box->low[KIN_Y])) return LEFT_FREE_SPACE;

    double sinking = resting - body->to[KIN_Y];
    bool onGround = sinking > KIN_CLEARANCE;
    uint64_t wasOnGround = body->flagRow ? fieldsOf(&loop->flag, body->flagRow)->bits : onGround;
    if (onGround) {
        // Push-out in 3D leaves by the shallowest side, so the body must be further over one tile than it sinks in.
        double depth = 2 * (sinking + KIN_CLEARANCE), needed = dimensions == 3 ? depth : 2 * KIN_CLEARANCE;
        if (KIN_UNLIKELY(depth > body->smallestSide || !body->canSlide)) return CANNOT_COAST;
        if (KIN_UNLIKELY(!(footholdOf(space, box, body->motion, dimensions) > needed))) return LEFT_FREE_SPACE;
        // A landing is a hit, which only the full rules report.
        if (body->reportsHits && !kinFeetWereTouching(coasting->touching, body->id)) return CANNOT_COAST;
        body->to[KIN_Y] = resting;
        body->fall = 0;
    } else {
        // The modes differ on what becomes of the flag of a body that hovers.
        if (KIN_UNLIKELY(wasOnGround) && body->motion[KIN_Y] == 0) return CANNOT_COAST;
        double feet = body->to[KIN_Y] - body->place.below[KIN_Y];
        if (KIN_UNLIKELY(sinking > -KIN_CLEARANCE) && !isSurelyLeftAlone(loop, space, feet)) return CANNOT_COAST;
    }
    if (onGround && body->reportsHits && !kinKeepFeetTouching(coasting->surroundings->system, body->id))
        return CANNOT_COAST;
    if (body->contactsRow && !storeContacts(coasting, body, onGround, dimensions)) return CANNOT_COAST;
    if (KIN_UNLIKELY(wasOnGround != onGround)) {
        kinStoreEditRow(coasting->surroundings->system->grounded, body->flagRow - 1, body->id)->bits = onGround;
    }
    return COASTED;
}

KIN_INLINE void arrive(const KinCoasting *coasting, Loop *loop, const Coaster *body, int dimensions) {
    bool moved = kinPointsDiffer(body->place.at, body->to, dimensions);
    if (moved) {
        kinTrailFill(loop->nextTrail, body->id, body->place.at, body->to);
        loop->nextTrail += KIN_TRAIL_WIDTH;
        for (int axis = 0; axis < dimensions; axis++) {
            body->position[loop->positionField[axis]].number = kinMirror(body->to[axis], axis, dimensions);
        }
    }
    body->velocity[loop->velocityField[KIN_Y]].number = kinMirror(body->fall, KIN_Y, dimensions);

    // Snapshots and indexes are told after the fact, and only if there are any that care.
    if (loop->tracksEdits | loop->notes[kinSlotOf(body->id)].mayBeWatched) {
        const KinKinematics *system = coasting->surroundings->system;
        if (moved) kinStoreEditRow(system->space.position.store, body->positionRow - 1, body->id);
        kinStoreEditRow(system->velocity.store, body->velocityRow - 1, body->id);
        loop->version = versionOf(coasting->surroundings->staticIndex);
    }
}

// A row that holds no body counts as having coasted. Without `hasExtras`, the world has nothing but plain bodies and
// fixed solids, so every body may coast.
KIN_INLINE Outcome coast(const KinCoasting *coasting, Loop *loop, const KinFreeSpace *space, uint32_t row,
                         int dimensions, bool hasExtras) {
    KinId id = fieldsOf(&loop->bodies, row + 1)[KIN_ROW_ID - KIN_ROW_FIELDS].bits;
    uint32_t slot = kinSlotOf(id), shapeRow = loop->shape.rowOfSlot[slot];
    Coaster body; // Zeroing it would cost a tenth of the loop.
    body.id = id;
    body.row = row;
    body.positionRow = loop->position.rowOfSlot[slot];
    body.velocityRow = loop->velocity.rowOfSlot[slot];
    body.flagRow = dimensions == 2 ? row + 1 : loop->flag.rowOfSlot[slot];
    body.canSlide = loop->canSlide;
    body.contactsRow = 0;
    body.reportsHits = hasExtras && coasting->touching;
    if (KIN_UNLIKELY(!body.positionRow || !body.velocityRow || !shapeRow)) return COASTED;

    const KinKinematics *system = coasting->surroundings->system;
    double pull = loop->pull;
    KinFilter filter = {0};
    if (hasExtras) {
        if (!kinHasBodyTags(system, slot, dimensions)) return COASTED;
        const KinCell *tuning = kinStoreGet(coasting->tunings, id);
        if (tuning) pull = kinPullOf(system->settings, tuning, loop->dt);
        if (!mayCoast(coasting, id, tuning) || !kinIsFinite(pull)) return CANNOT_COAST;
        body.canSlide &= !tuning || tuning[KIN_BOUNCE].number == 0;
        if (coasting->contacts) body.contactsRow = kinStoreFindSlot(coasting->contacts, slot);
        filter = kinFilterOf(coasting->filters, id);
        if (KIN_UNLIKELY(filter.category != space->category || filter.mask != space->mask)) return LEFT_FREE_SPACE;
    }
    if (KIN_UNLIKELY((space->version != loop->version) | (space->body != id))) return LEFT_FREE_SPACE;

    accelerate(loop, fieldsOf(&loop->shape, shapeRow), pull, &body, dimensions);
    KinBox box = kinPlaceBox(&body.place);
    if (KIN_UNLIKELY(!staysInside(&space->room, &box, body.motion, body.smallestSide, dimensions))) {
        return LEFT_FREE_SPACE;
    }
    // No free space knows of the solids that move.
    KinSolidSet *solids = &coasting->surroundings->context.solids;
    if (hasExtras && solids->index->moving.count > 0) {
        KinBox path = kinBoxGrown(kinBoxSwept(box, body.motion, dimensions), KIN_CLEARANCE, dimensions);
        if (kinBoxMeets(&solids->index->movingBounds, &path, dimensions)) {
            solids->ignored = id;
            solids->filter = filter;
            if (!kinIsClearOfMoving(solids, &path)) return CANNOT_COAST;
        }
    }
    Outcome outcome = meetFloor(coasting, loop, space, &box, &body, dimensions);
    if (outcome == COASTED) arrive(coasting, loop, &body, dimensions);
    return outcome;
}

// Goes on until a body does not coast, and says why. Searching is left to the caller, which keeps this loop tight.
KIN_INLINE Outcome coastRows(const KinCoasting *coasting, uint32_t *next, int dimensions, bool hasExtras) {
    Loop loop = loopOf(coasting, dimensions);
    const KinFreeSpace *spaces = coasting->caches->freeSpaces.items;
    Outcome outcome = COASTED;
    uint32_t row = *next;
    for (uint32_t rows = coasting->caches->bodies->table.count; row < rows; row++) {
        outcome = coast(coasting, &loop, &spaces[row], row, dimensions, hasExtras);
        if (KIN_UNLIKELY(outcome != COASTED)) break;
    }
    KinTrailWriter *trails = coasting->trails;
    uint32_t trailCount = (uint32_t)((loop.nextTrail - trails->table->cells) / KIN_TRAIL_WIDTH);
    kinTableEdited(trails->table, trails->count, trailCount);
    trails->count = trailCount;
    *next = row;
    return outcome;
}

// Each of the four loops is compiled for its own case. A solid that starts to move changes the index's version, which
// ends a loop that has no extras.
KIN_NOINLINE static Outcome coastOn(const KinCoasting *coasting, uint32_t *next) {
    KinIndex *index = coasting->surroundings->staticIndex;
    bool flat = index->space.dimensions == 2;
    if (coasting->hasExtras || !kinIndexCatchUp(index) || index->moving.count > 0) {
        return flat ? coastRows(coasting, next, 2, true) : coastRows(coasting, next, 3, true);
    }
    return flat ? coastRows(coasting, next, 2, false) : coastRows(coasting, next, 3, false);
}

KIN_INLINE bool findFreeSpace(const KinCoasting *coasting, uint32_t row, int dimensions) {
    KinSurroundings *surroundings = coasting->surroundings;
    const KinKinematics *system = surroundings->system;
    KinMoveContext *context = &surroundings->context;
    KinId id = kinStoreIdAt(coasting->caches->bodies, row);
    KinBody body;
    double motion[3];
    if (!kinBodyLoad(system, id, kinBodyRowsOf(system, id), context->dt, &body, motion, dimensions)) return false;
    kinSurroundingsFocus(surroundings, body.id, KIN_NO_CACHE, motion);
    KinBox box = kinPlaceBox(&body.place);
    if (coasting->hasGrounds) coasting->caches->grounds.items[row].patch = KIN_EMPTY_BOX;
    return kinFreeSpaceFind(&coasting->caches->freeSpaces.items[row], &context->solids, context->obstacles, &box,
                            motion, !body.onGround || motion[KIN_Y] > 0);
}

// A body on a slope or against a wall misses tick after tick, and should not pay for a vain search in each.
static bool isWorthSearching(const KinFreeSpace *space, uint32_t tick) {
    enum { PATIENCE = 2, RETRY = 8 };
    return space->lastMiss + 1 != tick || space->misses < PATIENCE || space->misses % RETRY == 0;
}

uint32_t kinCoast(KinCoasting *coasting, uint32_t row) {
    uint32_t rows = coasting->caches->bodies->table.count, tick = coasting->caches->ticks;
    for (uint32_t searched = UINT32_MAX; row < rows; searched = row) {
        // Entering the loop has a cost, which a run of bodies that never coast should not pay one by one.
        bool isWorthTrying = isWorthSearching(&coasting->caches->freeSpaces.items[row], tick);
        Outcome outcome = isWorthTrying ? coastOn(coasting, &row) : CANNOT_COAST;
        if (outcome == COASTED) break;

        KinFreeSpace *space = &coasting->caches->freeSpaces.items[row];
        bool maySearch = outcome == LEFT_FREE_SPACE && searched != row && isWorthSearching(space, tick);
        bool flat = coasting->surroundings->context.dimensions == 2;
        if (maySearch && (flat ? findFreeSpace(coasting, row, 2) : findFreeSpace(coasting, row, 3))) continue;
        space->misses = (uint16_t)(space->lastMiss + 1 == tick ? space->misses + 1 : 0);
        space->lastMiss = tick;
        coasting->usuallyCoasts = space->misses < 2;
        break;
    }
    return row;
}

// Lets the loop look any entity up in a body's stores without checking its slot, or that their arrays exist.
static bool coverAllSlots(const KinKinematics *system) {
    KinStore *stores[] = {system->space.position.store, system->space.shape, system->velocity.store, system->grounded};
    for (size_t number = 0; number < sizeof stores / sizeof stores[0]; number++) {
        if (!KIN_RESERVE(kinMemoryOf(system), stores[number]->rowOfSlot, kinWorldOf(system)->entities.count) ||
            !kinTableReserve(&stores[number]->table, 1)) {
            return false;
        }
    }
    return true;
}

// Any change to the index makes every free space out of date. A game that digs or builds makes a few in most ticks, far
// from most bodies, so the spaces that they missed are marked as current again in one pass.
static void renewFreeSpaces(KinBodyCaches *caches, KinIndex *index) {
    if (!kinIndexCatchUp(index)) return;
    uint64_t changes = index->version - caches->renewedAt;
    caches->renewedAt = index->version;
    if (changes == 0 || changes > KIN_RECENT_CHANGES) return;
    kinFreeSpacesRenew(caches->freeSpaces.items, caches->bodies->table.count, index);
}

// Without the memory for coasting, the tick goes on by the full rules.
void kinCoastingInit(KinCoasting *coasting, KinSurroundings *surroundings, KinTrailWriter *trails,
                     const KinLedger *touching) {
    *coasting = (KinCoasting){.surroundings = surroundings, .trails = trails, .touching = touching};
    const KinKinematics *system = surroundings->system;
    if (!mayCoast(coasting, 0, NULL) || !coverAllSlots(system)) return;
    KinBodyCaches *caches = kinCachesFor(system->workspace, surroundings->staticIndex, kinBodiesOf(system));
    if (!caches || !KIN_RESERVE(kinMemoryOf(system), caches->freeSpaces, caches->bodies->table.count + 1)) return;
    const KinWorld *world = kinWorldOf(system);
    coasting->tunings = kinWorldStoreInUse(world, KIN_BODY);
    coasting->filters = kinWorldStoreInUse(world, KIN_FILTER);
    coasting->contacts = kinWorldStoreInUse(world, KIN_CONTACTS) ? world->byKey[KIN_CONTACTS] : NULL;
    const KinLedger *squeezed = surroundings->squeezed;
    coasting->squeezed = squeezed && squeezed->table.count > 0 ? squeezed : NULL;
    coasting->hasGrounds = caches->grounds.items || coasting->contacts;
    if (coasting->hasGrounds && !KIN_RESERVE(kinMemoryOf(system), caches->grounds, caches->bodies->table.count)) return;
    caches->ticks++;
    coasting->caches = caches;
    renewFreeSpaces(caches, surroundings->staticIndex);

    for (uint32_t key = KIN_CUSTOM + 1; key < KIN_BUILT_IN_COUNT; key++) {
        if (!(KNOWN_KEYS >> key & 1) && kinWorldStoreInUse(world, key)) coasting->unknownKeys |= 1u << key;
    }
    // A free space may date from when filters were in use, so they count from the time that they are registered.
    coasting->hasExtras = coasting->unknownKeys || coasting->tunings || coasting->contacts ||
                          world->byKey[KIN_FILTER] || squeezed || touching ||
                          (system->space.dimensions == 2 && system->dynamicTag);
}
