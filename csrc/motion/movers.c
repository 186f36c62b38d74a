#include "motion/movers.h"

#include "motion/body.h"

static bool readMove(const KinStep *step, KinId id, double from[3], double to[3]) {
    const KinCell *position = kinStoreGet(step->space.position.store, id);
    const KinCell *velocity = kinStoreGet(step->velocity.store, id);
    if (!position || !velocity) return false;
    kinVectorRead(&step->space.position, position, step->space.dimensions, from);
    kinVectorRead(&step->velocity, velocity, step->space.dimensions, to);
    for (int axis = 0; axis < 3; axis++) to[axis] = from[axis] + to[axis] * step->dt;
    return true;
}

static bool move(KinStep *step, KinLedger *carried) {
    KinWorld *world = kinSpaceWorld(&step->space);
    const KinStore *tag = step->moverTag;
    KinKeys *ids = &step->scratch->ids;
    KinLedger *moves = kinLedgerOpen(world, KIN_MOVES, kinSpaceKey(&step->space), tag->nameDigest);
    if (!moves || !kinTableReserve(&moves->table, tag->members) ||
        !KIN_RESERVE(kinWorldMemory(world), *ids, tag->members)) {
        return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    }

    double from[3] = {0}, to[3] = {0};
    ids->count = 0;
    for (uint32_t row = 0; row < tag->table.count; row++) {
        KinId id = kinStoreIdAt(tag, row);
        if (!readMove(step, id, from, to)) continue;
        if (!kinIsFinite(to[KIN_X] * 0 + to[KIN_Y] * 0 + to[KIN_Z])) return kinStepFail(step, KIN_OVERFLOW, id);
        ids->items[ids->count++] = (KinKey){.first = id};
    }
    kinKeysSort(ids);
    for (uint32_t row = 0; row < ids->count; row++) {
        KinId id = ids->items[row].first;
        (void)readMove(step, id, from, to);
        kinVectorWrite(&step->space.position, kinStoreEdit(step->space.position.store, id), step->space.dimensions, to);
        kinTrailWrite(&moves->table, row, id, from, to);
    }
    kinTableTruncate(&moves->table, ids->count);
    kinTableTruncate(&carried->table, 0);
    return true;
}

static bool isMoves(const KinLedger *ledger, const KinStep *step) {
    return ledger->kind == KIN_MOVES && ledger->space == kinSpaceKey(&step->space);
}

static void surveyMoves(KinStep *step) {
    const KinWorld *world = kinSpaceWorld(&step->space);
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        const KinLedger *ledger = world->ledgers.items[number];
        for (uint32_t row = 0; isMoves(ledger, step) && row < ledger->table.count; row++) {
            const KinCell *move = kinTableRow(&ledger->table, row);
            step->hasMovers = true;
            for (int axis = 0; axis < 3; axis++) {
                double shift = fabs(move[KIN_TRAIL_TO + axis].number - move[KIN_TRAIL_FROM + axis].number);
                step->longestShift = kinMax(shift, step->longestShift);
            }
        }
    }
}

// Returns false when the system was already listed.
static bool claimMoves(KinLedger *carried, uint64_t system) {
    for (uint32_t row = 0; row < carried->table.count; row++) {
        if (kinTableRow(&carried->table, row)->bits == system) return false;
    }
    kinTableAppend(&carried->table)->bits = system;
    return true;
}

static bool meetsMover(const KinStep *step, KinId id) {
    const KinWorld *world = kinSpaceWorld(&step->space);
    KinPlace place;
    if (!kinSpacePlace(&step->space, id, step->space.dimensions, &place)) return false;
    KinBox box = kinBoxPadded(kinPlaceBox(&place), step->space.dimensions);
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        const KinLedger *ledger = world->ledgers.items[number];
        for (uint32_t row = 0; isMoves(ledger, step) && row < ledger->table.count; row++) {
            KinId mover = kinTableRow(&ledger->table, row)[KIN_TRAIL_ID].bits;
            if (!kinSpacePlace(&step->space, mover, step->space.dimensions, &place)) continue;
            KinBox other = kinPlaceBox(&place);
            if (kinBoxMeets(&box, &other, 3)) return true;
        }
    }
    return false;
}

// A body's own tick ends its squeeze. This is for those that were destroyed or taken out of play meanwhile.
static void forgetTheFreed(const KinStep *step) {
    KinLedger *squeezed = kinLedgerFind(kinSpaceWorld(&step->space), KIN_SQUEEZED, kinSpaceKey(&step->space), 0);
    for (uint32_t row = squeezed ? squeezed->table.count : 0; row-- > 0;) {
        if (!meetsMover(step, kinTableRow(&squeezed->table, row)->bits)) kinLedgerRemove(squeezed, row);
    }
}

bool kinMoversAdvance(KinStep *step, uint64_t system) {
    KinWorld *world = kinSpaceWorld(&step->space);
    forgetTheFreed(step);
    if (!step->moverTag) surveyMoves(step);
    if (!step->moverTag && !step->hasMovers) return true;

    KinLedger *carried = kinLedgerOpen(world, KIN_CARRIED, kinSpaceKey(&step->space), 0);
    step->squeezed = kinLedgerOpen(world, KIN_SQUEEZED, kinSpaceKey(&step->space), 0);
    if (!carried || !step->squeezed || !kinTableReserve(&carried->table, carried->table.count + 1)) {
        return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    }
    if (step->moverTag) {
        if (!move(step, carried)) return false;
        surveyMoves(step);
    }

    step->moversAreNew = step->hasMovers && claimMoves(carried, system);
    if (!step->moversAreNew) step->longestShift = 0;
    return true;
}

static bool endsAt(const KinCell *move, const double at[3]) {
    const KinCell *to = move + KIN_TRAIL_TO;
    return to[KIN_X].number == at[KIN_X] && to[KIN_Y].number == at[KIN_Y] && to[KIN_Z].number == at[KIN_Z];
}

bool kinMoverShift(const KinStep *step, KinId solid, double shift[3]) {
    const KinWorld *world = kinSpaceWorld(&step->space);
    const KinCell *position = kinStoreGet(step->space.position.store, solid);
    if (!position || !kinStoreGet(step->velocity.store, solid)) return false;
    double at[3];
    kinVectorRead(&step->space.position, position, step->space.dimensions, at);

    // One that the game has put elsewhere since did not travel there. The ledgers' order is no part of the state, so
    // where two of them tell of a move, their owners decide.
    bool isMover = false;
    const KinLedger *teller = NULL;
    shift[KIN_X] = shift[KIN_Y] = shift[KIN_Z] = 0;
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        const KinLedger *ledger = world->ledgers.items[number];
        const KinCell *move = isMoves(ledger, step) ? kinLedgerGet(ledger, solid) : NULL;
        isMover |= move != NULL;
        if (!move || !step->moversAreNew || !endsAt(move, at) || (teller && teller->owner < ledger->owner)) continue;
        teller = ledger;
        for (int axis = 0; axis < 3; axis++) shift[axis] = at[axis] - move[KIN_TRAIL_FROM + axis].number;
    }
    return isMover;
}
