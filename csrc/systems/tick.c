#include "systems/tick.h"

#include "motion/move.h"
#include "systems/bodies.h"
#include "systems/coast.h"
#include "systems/movers.h"

static bool prepare(KinTick *tick, const KinKinematics *system, double dt) {
    KinSurroundings *surroundings = &tick->surroundings;
    tick->trails = (KinTrailWriter){0};
    tick->squeezed = NULL;
    if (!kinSurroundingsInit(surroundings, system, dt)) return false;

    KinIndex *index = surroundings->staticIndex;
    KinLedger *trails = kinLedgerOpen(kinWorldOf(system), &kinLedgerKinds[KIN_TRAILS], kinSpaceKey(&system->space),
                                      kinSystemKey(system));
    if (!trails || !kinTableReserve(&trails->table, kinBodiesOf(system)->members + 1) ||
        (index && !(kinIndexCatchUp(index) && kinIndexTick(index)))) {
        return kinMoveFail(&surroundings->context, KIN_OUT_OF_MEMORY, 0);
    }
    if (system->settings->mode != KIN_PUSH_OUT && !kinMoversAdvance(surroundings, &tick->squeezed)) return false;
    tick->trails.table = &trails->table;
    return true;
}

// The map is changed when the tick is finished, for all bodies at once.
static bool rememberSqueeze(KinTick *tick, const KinBody *body) {
    const KinKinematics *system = tick->surroundings.system;
    KinKeys *changes = &system->workspace->squeezeChanges;
    KinTable *table = &tick->squeezed->table;
    return (kinTableReserve(table, (size_t)table->count + changes->count + 1) &&
            kinKeysAdd(kinMemoryOf(system), changes, (KinKey){.first = body->id, .payload = body->squeezedAxes})) ||
           kinMoveFail(&tick->surroundings.context, KIN_OUT_OF_MEMORY, 0);
}

static bool moveBody(KinTick *tick, uint32_t row, bool usesCache) {
    KinSurroundings *surroundings = &tick->surroundings;
    const KinKinematics *system = surroundings->system;
    KinId id = kinStoreIdAt(kinBodiesOf(system), row);
    KinBody body;
    double motion[3];
    if (!kinBodyLoad(system, id, surroundings->context.dt, &body, motion)) return true;
    uint64_t squeezedBefore = kinLedgerLookUp(tick->squeezed, id);
    body.squeezedAxes = squeezedBefore & 7;

    kinSurroundingsFocus(surroundings, id, usesCache ? row : KIN_NO_CACHE, motion);
    if (!kinMoveBody(&surroundings->context, &body, motion)) return false;

    if (body.squeezedAxes != squeezedBefore && !rememberSqueeze(tick, &body)) return false;
    if (kinStorePosition(system, &body)) kinTrailAdd(&tick->trails, id, body.start, body.place.at);
    kinStoreVelocity(system, &body);
    kinStoreContacts(system, &body);
    return true;
}

bool kinTickRun(KinTick *tick, const KinKinematics *system, double dt) {
    if (!prepare(tick, system, dt)) return false;
    KinCoasting coasting;
    kinCoastingInit(&coasting, &tick->surroundings, &tick->trails, tick->squeezed);
    uint32_t rows = kinBodiesOf(system)->table.count;
    for (uint32_t row = kinCoast(&coasting, 0); row < rows; row = kinCoast(&coasting, row + 1)) {
        if (!moveBody(tick, row, !coasting.usuallyCoasts)) return false;
    }
    return !kinTickFault(tick);
}

void kinTickFinish(KinTick *tick) {
    if (tick->trails.table) kinTrailsFinish(&tick->trails);
    if (tick->squeezed) kinLedgerUpdateMap(tick->squeezed, &tick->surroundings.system->workspace->squeezeChanges);
}
