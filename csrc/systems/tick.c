#include "systems/tick.h"

#include "motion/move.h"
#include "systems/body_fields.h"
#include "systems/coast.h"
#include "systems/hit_events.h"
#include "systems/movers.h"
#include "systems/pushing.h"
#include "systems/riders.h"

static bool failForMemory(KinTick *tick) {
    return kinMoveFail(&tick->surroundings.context, KIN_OUT_OF_MEMORY, 0);
}

static KinLedger *openOwnLedger(const KinKinematics *system, KinLedgerNumber kind) {
    return kinLedgerOpen(kinWorldOf(system), &kinLedgerKinds[kind], kinSpaceKey(&system->space), kinSystemKey(system));
}

// One of the system's bodies that is `carries` or `pushable`, or 0.
static KinId findCrate(const KinKinematics *system) {
    const KinStore *tunings = kinWorldStoreInUse(kinWorldOf(system), KIN_BODY);
    for (uint32_t row = 0; tunings && row < tunings->table.count; row++) {
        const KinCell *tuning = kinFieldsAt(tunings, row + 1);
        if (!(tuning[KIN_CARRIES].bits | tuning[KIN_PUSHABLE].bits)) continue;
        if (kinIsBody(system, kinStoreIdAt(tunings, row))) return kinStoreIdAt(tunings, row);
    }
    return 0;
}

static bool prepare(KinTick *tick, const KinKinematics *system, double dt) {
    KinSurroundings *surroundings = &tick->surroundings;
    KinMoveContext *context = &surroundings->context;
    tick->trails = (KinTrailWriter){0};
    tick->squeezed = tick->touching = NULL;
    if (!kinSurroundingsInit(surroundings, system, dt)) return false;
    bool isPushOut = system->settings->mode == KIN_PUSH_OUT;
    KinId crate = findCrate(system);
    if (crate && isPushOut) return kinRefuseCrate(surroundings, crate);

    KinIndex *index = surroundings->staticIndex;
    KinLedger *trails = openOwnLedger(system, KIN_TRAILS);
    if (system->reportsHits) tick->touching = openOwnLedger(system, KIN_TOUCHING);
    if (!trails || !kinTableReserve(&trails->table, kinBodiesOf(system)->members + 1) ||
        (system->reportsHits && !tick->touching) || (index && !(kinIndexCatchUp(index) && kinIndexTick(index)))) {
        return failForMemory(tick);
    }
    if (!isPushOut && !kinMoversAdvance(surroundings, &tick->squeezed)) return false;

    KinWorkspace *workspace = system->workspace;
    workspace->waiting.count = workspace->stacked.count = workspace->touches.count = 0;
    surroundings->squeezed = tick->squeezed;
    tick->trails.table = &trails->table;
    tick->hasCrates = crate != 0;
    context->beltTime = dt;
    // Without crates, only a mover's push can pass from one body to another.
    context->reportedCauses = crate || system->reportsHits ? KIN_ALL_CAUSES : 1u << KIN_PUSHED;
    return true;
}

// The map is changed when the tick is finished, for all bodies at once.
static bool rememberSqueeze(KinTick *tick, const KinBody *body) {
    const KinKinematics *system = tick->surroundings.system;
    KinKeys *changes = &system->workspace->squeezeChanges;
    KinTable *table = &tick->squeezed->table;
    return (kinTableReserve(table, (size_t)table->count + changes->count + 1) &&
            kinKeysAdd(kinMemoryOf(system), changes, (KinKey){.first = body->id, .payload = body->squeezedAxes})) ||
           failForMemory(tick);
}

// A body that is taking its turn.
typedef struct Turn {
    KinBody body;
    KinBodyRows rows;
    double motion[3];
} Turn;

// Returns false when this row holds no body.
KIN_INLINE bool load(KinTick *tick, uint32_t row, bool usesCache, Turn *turn, int dimensions) {
    KinSurroundings *surroundings = &tick->surroundings;
    const KinKinematics *system = surroundings->system;
    KinBody *body = &turn->body;
    KinId id = kinStoreIdAt(kinBodiesOf(system), row);
    turn->rows = kinBodyRowsOf(system, id);
    if (!kinBodyLoad(system, id, turn->rows, surroundings->context.dt, body, turn->motion, dimensions)) return false;
    kinSurroundingsFocus(surroundings, id, usesCache ? row : KIN_NO_CACHE, turn->motion);
    return true;
}

// Tells a loaded body the axes on which a mover had it squeezed, and where it was before others shoved it in this tick.
KIN_INLINE void recallPushes(const KinTick *tick, KinBody *body) {
    body->squeezedAxes = kinSqueezedAxesOf(&tick->surroundings, body->id);
    const KinShovedBody *shoved = kinShovedFind(&tick->surroundings.system->workspace->shoved, body->id);
    for (int axis = 0; shoved && axis < 3; axis++) body->start[axis] = shoved->start[axis];
}

KIN_INLINE void leaveTrail(KinTick *tick, const KinBody *body, int dimensions) {
    if (kinPointsDiffer(body->start, body->place.at, dimensions)) {
        kinTrailAdd(&tick->trails, body->id, body->start, body->place.at);
    }
}

KIN_INLINE bool store(KinTick *tick, const Turn *turn, int dimensions) {
    const KinKinematics *system = tick->surroundings.system;
    const KinBody *body = &turn->body;
    if (body->squeezedAxes != kinLedgerLookUp(tick->squeezed, body->id) && !rememberSqueeze(tick, body)) return false;
    system->workspace->shoved.undo.count = 0;
    kinBodyStore(system, body, turn->rows, dimensions);
    KinShovedBody *shoved = kinShovedFind(&system->workspace->shoved, body->id);
    for (int axis = 0; shoved && axis < 3; axis++) shoved->end[axis] = body->place.at[axis];
    if (!shoved) leaveTrail(tick, body, dimensions);
    if (!system->reportsHits) system->workspace->hits.count = 0;
    return true;
}

// Push-out has no movers, crates or hits, so a body's turn is its own move and nothing else.
KIN_INLINE bool moveAlone(KinTick *tick, uint32_t row, bool usesCache, int dimensions) {
    Turn turn;
    if (!load(tick, row, usesCache, &turn, dimensions)) return true;
    if (!kinMoveBody(&tick->surroundings.context, &turn.body, turn.motion)) return false;
    kinBodyStore(tick->surroundings.system, &turn.body, turn.rows, dimensions);
    leaveTrail(tick, &turn.body, dimensions);
    return true;
}

// Bodies that meet
// --------------------------------------------------------------------------------------------------------
//
// Bodies move in the order of their store, with two exceptions that keep that order out of the result. One that runs
// into a crate, or has to push, waits until the others have moved, and then lets those in its way go first. One that
// stands on a crate is put off further still, and those then move from the lowest up.

static bool putOffUntilTheStacks(KinTick *tick, uint32_t row, KinId id) {
    const KinKinematics *system = tick->surroundings.system;
    KinBody unmoved;
    kinBodyRead(system, id, &unmoved);
    KinBox box = kinPlaceBox(&unmoved.place);
    double height = unmoved.isUpsideDown ? -box.high[KIN_Y] : box.low[KIN_Y];
    return kinKeysAdd(kinMemoryOf(system), &system->workspace->stacked, (KinKey){kinSortKeyOf(height), row, 0}) ||
           failForMemory(tick);
}

static bool putOff(KinTick *tick, uint32_t row, KinId id) {
    const KinKinematics *system = tick->surroundings.system;
    KinShovedBody *record = kinListShoved(system, id, tick->trails.count);
    if (!record || !kinKeysAdd(kinMemoryOf(system), &system->workspace->waiting, (KinKey){.second = row})) {
        return failForMemory(tick);
    }
    record->isWaiting = true;
    return true;
}

typedef enum Meeting { MEETS_NO_BODY, LANDS_ON_CRATE, RUNS_INTO_BODY } Meeting;

static Meeting meetingOf(const KinKinematics *system, const KinBody *body, uint32_t firstHit, bool isInStack) {
    const KinHits *hits = &system->workspace->hits;
    Meeting meeting = MEETS_NO_BODY;
    for (uint32_t at = firstHit; at < hits->count; at++) {
        const KinHit *hit = &hits->items[at];
        // A fall that ends flush with a crate is not blocked, but is a landing all the same.
        bool isUnderFeet = hit->side == (body->isUpsideDown ? KIN_TOP : KIN_BOTTOM) && !system->settings->topDown;
        if (!(hit->blocked > 0 || isUnderFeet) || !kinIsBody(system, hit->solid)) continue;
        bool pushes = kinHitPushes(system, hit);
        if (!pushes && !kinIsCrate(system, hit->solid) && !kinIsCrate(system, body->id)) continue;
        if (pushes || !isUnderFeet) meeting = RUNS_INTO_BODY;
        else if (!isInStack) return LANDS_ON_CRATE;
    }
    return meeting;
}

// Moves a body in its turn, or puts it off.
KIN_INLINE bool takeTurnIn(KinTick *tick, uint32_t row, bool usesCache, bool isInStack, int dimensions) {
    KinSurroundings *surroundings = &tick->surroundings;
    KinMoveContext *context = &surroundings->context;
    Turn turn;
    KinBody *body = &turn.body;
    if (!load(tick, row, usesCache, &turn, dimensions)) return true;
    recallPushes(tick, body);
    double from[3] = {body->place.at[KIN_X], body->place.at[KIN_Y], body->place.at[KIN_Z]};
    uint32_t firstHit = context->hits->count;
    bool standsOnCrate = tick->hasCrates && !isInStack && kinStandsOnCrate(surroundings, body);
    if (!standsOnCrate && !kinMoveBody(context, body, turn.motion)) return false;

    if (tick->hasCrates || context->hits->count > firstHit) {
        Meeting meeting = standsOnCrate ? LANDS_ON_CRATE : meetingOf(surroundings->system, body, firstHit, isInStack);
        if (meeting != MEETS_NO_BODY || kinDisturbsOthers(surroundings, body, from, firstHit)) {
            context->hits->count = firstHit;
            return meeting == LANDS_ON_CRATE ? putOffUntilTheStacks(tick, row, body->id) : putOff(tick, row, body->id);
        }
    }
    return store(tick, &turn, dimensions);
}

static bool takeTurn(KinTick *tick, uint32_t row, bool usesCache, bool isInStack) {
    bool flat = tick->surroundings.context.dimensions == 2;
    return flat ? takeTurnIn(tick, row, usesCache, isInStack, 2) : takeTurnIn(tick, row, usesCache, isInStack, 3);
}

// Goes through the bodies in the order of their store. Each one coasts if it can, and otherwise takes its turn.
KIN_INLINE bool moveInOrderIn(KinTick *tick, bool isPushOut, int dimensions) {
    KinCoasting coasting;
    kinCoastingInit(&coasting, &tick->surroundings, &tick->trails, tick->touching);
    uint32_t rows = kinBodiesOf(tick->surroundings.system)->table.count;
    for (uint32_t row = 0; row < rows; row++) {
        if (coasting.caches) row = kinCoast(&coasting, row);
        if (row >= rows) break;
        bool usesCache = !coasting.usuallyCoasts;
        bool moved = isPushOut ? moveAlone(tick, row, usesCache, dimensions) : takeTurn(tick, row, usesCache, false);
        if (!moved) return false;
    }
    return true;
}

// A turn in push-out is so short that a call for each body would be a noticeable part of it. Passing constants here
// gives push-out a loop of its own in each dimension, with the turn inlined.
static bool moveInOrder(KinTick *tick) {
    const KinMoveContext *context = &tick->surroundings.context;
    if (context->settings->mode != KIN_PUSH_OUT) return moveInOrderIn(tick, false, context->dimensions);
    return context->dimensions == 2 ? moveInOrderIn(tick, true, 2) : moveInOrderIn(tick, true, 3);
}

// Moves the bodies that are waiting. The list doubles as a stack of those that wait for one another.
static bool moveThoseWaiting(KinTick *tick) {
    KinSurroundings *surroundings = &tick->surroundings;
    const KinKinematics *system = surroundings->system;
    KinKeys *waiting = &system->workspace->waiting;
    const KinStore *bodies = kinBodiesOf(system);
    for (uint32_t next = 0, count = waiting->count; next < count || waiting->count > count;) {
        bool isStacked = waiting->count > count;
        KinKey key = isStacked ? waiting->items[--waiting->count] : waiting->items[next++];
        KinShovedBody *record = kinShovedFind(&system->workspace->shoved, kinStoreIdAt(bodies, (uint32_t)key.second));
        if (!isStacked && !record->isWaiting) continue;
        record->isWaiting = false; // So bodies that wait for each other in a circle do not do so for ever.

        Turn turn;
        KinId first;
        if (!load(tick, (uint32_t)key.second, true, &turn, system->space.dimensions)) continue;
        recallPushes(tick, &turn.body);
        if (!kinMoveWithOthers(surroundings, &turn.body, turn.motion, tick->trails.count, &first)) return false;
        if (!first && !store(tick, &turn, system->space.dimensions)) return false;
        if (!first) continue;
        KinKey ahead = {.second = kinStoreFindSlot(bodies, kinSlotOf(first)) - 1};
        if (!kinKeysAdd(kinMemoryOf(system), waiting, key) || !kinKeysAdd(kinMemoryOf(system), waiting, ahead)) {
            return failForMemory(tick);
        }
    }
    waiting->count = 0;
    return true;
}

// Each level of the stacks is finished before the next begins.
static bool moveStacks(KinTick *tick) {
    KinKeys *stacked = &tick->surroundings.system->workspace->stacked;
    kinKeysSort(stacked);
    for (uint32_t first = 0, end; first < stacked->count; first = end) {
        // Heights that differ only by rounding are made equal, so that a level keeps the order of the store.
        KinKey *items = stacked->items;
        double height = kinNumberOfSortKey(items[first].first), top = height + 2 * kinToleranceAt(height, height);
        for (end = first + 1; end < stacked->count && kinNumberOfSortKey(items[end].first) <= top; end++) {
            items[end].first = items[first].first;
        }
        kinKeysSort(&(KinKeys){items + first, end - first, end - first});
        for (uint32_t at = first; at < end; at++) {
            if (!takeTurn(tick, (uint32_t)items[at].second, true, true)) return false;
        }
        if (!moveThoseWaiting(tick)) return false;
    }
    return true;
}

bool kinTickRun(KinTick *tick, const KinKinematics *system, double dt) {
    if (!prepare(tick, system, dt)) return false;
    if (!moveInOrder(tick) || !moveThoseWaiting(tick) || !moveStacks(tick)) return false;
    // In a tick of no length no body moves into a wall, but none has left one either.
    return !tick->touching || kinReportNewHits(system, tick->touching, dt == 0) || failForMemory(tick);
}

void kinTickFinish(KinTick *tick) {
    if (!tick->trails.table) return;
    const KinKinematics *system = tick->surroundings.system;
    kinUndoShoves(system);
    kinMendTrails(&system->workspace->shoved, &tick->trails);
    kinTrailsFinish(&tick->trails);
    if (tick->squeezed) kinLedgerUpdateMap(tick->squeezed, &system->workspace->squeezeChanges);
}
