#include "systems/movers.h"

#include "systems/ledgers.h"

static bool readMove(const KinKinematics *system, KinId id, double dt, double from[3], double to[3]) {
    const KinCell *position = kinStoreGet(system->space.position.store, id);
    const KinCell *velocity = kinStoreGet(system->velocity.store, id);
    if (!position || !velocity) return false;
    kinVectorRead(&system->space.position, position, system->space.dimensions, from);
    kinVectorRead(&system->velocity, velocity, system->space.dimensions, to);
    for (int axis = 0; axis < 3; axis++) to[axis] = from[axis] + to[axis] * dt;
    return true;
}

static KinLedger *openLedger(const KinKinematics *system, KinLedgerNumber kind, uint64_t owner) {
    return kinLedgerOpen(kinWorldOf(system), &kinLedgerKinds[kind], kinSpaceKey(&system->space), owner);
}

static KinLedgerRange allMoves(const KinKinematics *system) {
    return kinLedgersOf(kinWorldOf(system), &kinLedgerKinds[KIN_MOVES], kinSpaceKey(&system->space));
}

static bool moveAll(const KinKinematics *system, KinMoveContext *context) {
    const KinStore *tag = system->moverTag;
    KinKeys *ids = &system->workspace->movers;
    KinLedger *ledger = openLedger(system, KIN_MOVES, tag->nameDigest);
    if (!ledger || !kinTableReserve(&ledger->table, tag->members) ||
        !KIN_RESERVE(kinMemoryOf(system), *ids, tag->members)) {
        return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }

    double from[3] = {0}, to[3] = {0};
    ids->count = 0;
    for (uint32_t row = 0; row < tag->table.count; row++) {
        KinId id = kinStoreIdAt(tag, row);
        if (!readMove(system, id, context->dt, from, to)) continue;
        if (!kinIsFinite(to[KIN_X] * 0 + to[KIN_Y] * 0 + to[KIN_Z])) return kinMoveFail(context, KIN_OVERFLOW, id);
        ids->items[ids->count++] = (KinKey){.first = id};
    }
    kinKeysSort(ids);

    const KinVectorStore *position = &system->space.position;
    KinTrailWriter moves = {&ledger->table, 0};
    for (uint32_t at = 0; at < ids->count; at++) {
        KinId id = ids->items[at].first;
        (void)readMove(system, id, context->dt, from, to);
        kinVectorWrite(position, kinStoreEdit(position->store, id), system->space.dimensions, to);
        kinTrailAdd(&moves, id, from, to);
    }
    kinTrailsFinish(&moves);
    return true;
}

static bool areThereMovers(const KinKinematics *system) {
    KinLedgerRange moves = allMoves(system);
    for (uint32_t at = 0; at < moves.count; at++) {
        if (moves.items[at]->table.count > 0) return true;
    }
    return false;
}

// Lists the system among those that have applied the latest moves. Returns false when it already was.
static bool claimMoves(KinLedger *applied, uint64_t system) {
    for (uint32_t row = 0; row < applied->table.count; row++) {
        if (kinTableRow(&applied->table, row)->bits == system) return false;
    }
    kinTableAppend(&applied->table)->bits = system;
    return true;
}

// A mover that the game has put somewhere else since its move did not travel there. `move` may be NULL.
static bool isStillAtEndOf(const KinKinematics *system, const KinCell *move) {
    const KinCell *position = move ? kinStoreGet(system->space.position.store, move[KIN_TRAIL_ID].bits) : NULL;
    if (!position || !kinStoreGet(system->velocity.store, move[KIN_TRAIL_ID].bits)) return false;
    double at[3];
    kinVectorRead(&system->space.position, position, system->space.dimensions, at);
    const KinCell *to = move + KIN_TRAIL_TO;
    return to[KIN_X].number == at[KIN_X] && to[KIN_Y].number == at[KIN_Y] && to[KIN_Z].number == at[KIN_Z];
}

// A mover can be in several mover tags. Then the first ledger that has its move counts.
static bool isInEarlierLedger(const KinKinematics *system, KinLedgerRange moves, uint32_t ledger, KinId id) {
    for (uint32_t earlier = 0; earlier < ledger; earlier++) {
        if (isStillAtEndOf(system, kinLedgerGet(moves.items[earlier], id))) return true;
    }
    return false;
}

static bool listDisplacements(const KinKinematics *system, KinMoveContext *context) {
    KinDisplacements *displacements = &system->workspace->displacements;
    KinLedgerRange moves = allMoves(system);
    displacements->list.count = 0;
    for (uint32_t ledger = 0; ledger < moves.count; ledger++) {
        const KinTable *table = &moves.items[ledger]->table;
        for (uint32_t row = 0; row < table->count; row++) {
            const KinCell *move = kinTableRow(table, row);
            KinId id = move[KIN_TRAIL_ID].bits;
            double shift[3];
            for (int axis = 0; axis < 3; axis++) {
                shift[axis] = move[KIN_TRAIL_TO + axis].number - move[KIN_TRAIL_FROM + axis].number;
                context->longestShift = kinMax(fabs(shift[axis]), context->longestShift);
            }
            if (kinVectorIsZero(shift) || !isStillAtEndOf(system, move)) continue;
            if (isInEarlierLedger(system, moves, ledger, id)) continue;
            if (!kinDisplacementsAdd(kinMemoryOf(system), displacements, id, shift)) return false;
        }
    }
    context->solids.displacements = displacements;
    return true;
}

// With a broadphase there is no need for this, because it is asked about a box that has room for the longest move.
static bool tellIndex(const KinKinematics *system, KinIndex *index) {
    const KinDisplacements *displacements = &system->workspace->displacements;
    bool told = kinIndexCatchUp(index);
    for (uint32_t at = 0; told && at < displacements->list.count; at++) {
        told = kinIndexCoverMove(index, displacements->list.items[at].id, displacements->list.items[at].shift);
    }
    return told;
}

static bool isMoverAt(const KinKinematics *system, KinId mover, const KinBox *box) {
    KinPlace place;
    if (!kinSpacePlace(&system->space, mover, system->space.dimensions, &place)) return false;
    KinBox moverBox = kinPlaceBox(&place);
    return kinBoxMeets(box, &moverBox, 3);
}

// A body that is still crushed is inside a solid mover, which the index finds at once.
static bool findsMoverAt(const KinKinematics *system, const KinBox *box) {
    KinIndex *index = system->staticTag ? kinIndexOf(&system->space, system->staticTag) : NULL;
    if (!index || !kinFindOverlapping(index, box, NULL, NULL)) return false;
    for (uint32_t at = 0; at < index->found.count; at++) {
        if (kinHasMoverRole(system, kinIndexFound(index, at)->id)) return true;
    }
    return false;
}

static bool touchesMover(const KinKinematics *system, KinId id) {
    KinPlace place;
    if (!kinSpacePlace(&system->space, id, system->space.dimensions, &place)) return false;
    KinBox box = kinBoxPadded(kinPlaceBox(&place), system->space.dimensions);
    if (findsMoverAt(system, &box)) return true;
    KinLedgerRange moves = allMoves(system);
    for (uint32_t ledger = 0; ledger < moves.count; ledger++) {
        const KinTable *table = &moves.items[ledger]->table;
        for (uint32_t row = 0; row < table->count; row++) {
            if (isMoverAt(system, kinTableRow(table, row)[KIN_TRAIL_ID].bits, &box)) return true;
        }
    }
    return false;
}

// A body's own move ends its squeeze. This is for those that were destroyed or taken out of play meanwhile.
static void forgetFreedBodies(const KinKinematics *system) {
    KinLedger *squeezed =
        kinLedgerFind(kinWorldOf(system), &kinLedgerKinds[KIN_SQUEEZED], kinSpaceKey(&system->space), 0);
    if (!squeezed) return;
    KinTable *table = &squeezed->table;
    uint32_t kept = 0;
    for (uint32_t row = 0; row < table->count; row++) {
        if (touchesMover(system, kinTableRow(table, row)->bits)) kinTableCopyRow(table, kept++, row);
    }
    kinTableTruncate(table, kept);
}

bool kinMoversAdvance(KinSurroundings *surroundings, KinLedger **squeezed) {
    const KinKinematics *system = surroundings->system;
    KinMoveContext *context = &surroundings->context;
    forgetFreedBodies(system);
    *squeezed = NULL;
    if (!system->moverTag && !areThereMovers(system)) return true;

    KinLedger *applied = openLedger(system, KIN_APPLIED, 0);
    *squeezed = openLedger(system, KIN_SQUEEZED, 0);
    if (!applied || !*squeezed || !kinTableReserve(&applied->table, applied->table.count + 1)) {
        return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }
    if (system->moverTag) {
        if (!moveAll(system, context)) return false;
        kinTableTruncate(&applied->table, 0);
    }
    if (!areThereMovers(system) || !claimMoves(applied, kinSystemKey(system))) return true;
    bool listed =
        listDisplacements(system, context) && (system->broadphase || tellIndex(system, surroundings->staticIndex));
    return listed || kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
}
