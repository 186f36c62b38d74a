#include "systems/surroundings.h"

#include "systems/bodies.h"
#include "systems/ledgers.h"

// While no member of an index moves, any change to them shows in its version.
static bool isAsBefore(const KinSurroundings *surroundings, const KinStore *tag, KinFilter filter) {
    const KinSolidSet *solids = &surroundings->context.solids;
    return tag == surroundings->askedTag && kinIndexIsCurrent(solids->index) &&
           solids->index->version == surroundings->askedVersion && kinFiltersAreEqual(filter, solids->filter);
}

// Narrows the solids down to the tag that the broadphase gave, or without one to the list in the workspace.
KIN_NOINLINE static bool takeAnswer(KinSurroundings *surroundings, KinStore *tag, KinFilter filter) {
    const KinKinematics *system = surroundings->system;
    KinSolidSet *solids = &surroundings->context.solids;
    solids->filter = filter;
    surroundings->askedTag = NULL;
    if (!tag) {
        // An index that is up to date has exactly the solids with the static tag, and is quicker to read than the
        // stores.
        bool usesIndex = surroundings->staticIndex && kinIndexIsCurrent(surroundings->staticIndex);
        solids->list = &system->workspace->answer;
        solids->index = usesIndex ? surroundings->staticIndex : NULL;
        solids->requiredTag = usesIndex ? NULL : system->staticTag;
        return true;
    }
    if (!solids->index || solids->index->watcher.tag != tag) solids->index = kinIndexOf(&system->space, tag);
    if (!solids->index) return kinMoveFail(&surroundings->context, KIN_OUT_OF_MEMORY, 0);
    solids->list = NULL;
    solids->requiredTag = tag == system->staticTag ? NULL : system->staticTag;
    solids->cache = kinSurroundingsCache(surroundings, solids->index);
    if (!solids->requiredTag && solids->index->moving.count == 0) surroundings->askedTag = tag;
    surroundings->askedVersion = solids->index->version;
    return true;
}

static bool askBroadphase(KinMoveContext *context, const KinPlace *place) {
    KinSurroundings *surroundings = (KinSurroundings *)context;
    const KinKinematics *system = surroundings->system;
    KinKeys *answer = &system->workspace->answer;
    answer->count = 0;
    KinStore *tag = system->broadphase(system->game, surroundings->body, place, answer);
    KinFilter filter = kinFilterOf(kinWorldOf(system)->byKey[KIN_FILTER], surroundings->body);
    context->hasSameSolids = tag && isAsBefore(surroundings, tag, filter);
    return context->hasSameSolids || takeAnswer(surroundings, tag, filter);
}

bool kinHasMoverRole(const KinKinematics *system, KinId id) {
    KinLedgerRange moves = kinLedgersOf(kinWorldOf(system), &kinLedgerKinds[KIN_MOVES], kinSpaceKey(&system->space));
    for (uint32_t at = 0; at < moves.count; at++) {
        if (kinLedgerGet(moves.items[at], id)) return kinStoreGet(system->velocity.store, id) != NULL;
    }
    return false;
}

static KinSolidRole roleOf(const KinMoveContext *context, KinId solid) {
    const KinKinematics *system = ((const KinSurroundings *)context)->system;
    if (kinHasMoverRole(system, solid)) return KIN_MOVER;
    // A body of another system runs into this one's bodies all the same.
    bool isBody = kinIsBody(system, solid) ||
                  (kinStoreGet(system->velocity.store, solid) && kinStoreGet(system->grounded, solid));
    return isBody ? KIN_SOLID_BODY : KIN_FIXED_SOLID;
}

static bool needsBoxes(const KinKinematics *system) {
    const KinWorld *world = kinWorldOf(system);
    return system->space.dimensions == 3 && system->settings->mode != KIN_SLIDE &&
           (kinWorldStoreInUse(world, KIN_MESH) || kinWorldStoreInUse(world, KIN_CAPSULE));
}

bool kinSurroundingsInit(KinSurroundings *surroundings, const KinKinematics *system, double dt) {
    int dimensions = system->space.dimensions;
    *surroundings = (KinSurroundings){
        .context =
            {
                .settings = system->settings,
                .dimensions = dimensions,
                .dt = dt,
                .solids = {.space = &system->space, .leavesSlopesUncut = system->settings->mode == KIN_PUSH_OUT},
                .hasSlopes = kinWorldStoreInUse(kinWorldOf(system), kinBuiltInFor(dimensions, KIN_SLOPE)) != NULL ||
                             kinHasSlopedGrid(kinWorldOf(system), dimensions),
                .needsBoxes = needsBoxes(system),
                .broadphase = system->broadphase ? askBroadphase : NULL,
                .roleOf = roleOf,
                .obstacles = &system->workspace->obstacles,
                .hits = &system->workspace->hits,
            },
        .system = system,
        .row = KIN_NO_CACHE,
    };
    KinMoveContext *context = &surroundings->context;
    context->hits->count = system->workspace->shoved.list.count = 0;
    if (!kinSettingsAreValid(system->settings) || !(dt >= 0 && kinIsFinite(dt))) {
        return kinMoveFail(context, KIN_BAD_SETTINGS, 0);
    }
    if (system->broadphase) {
        surroundings->staticIndex = system->staticTag ? kinIndexFind(&system->space, system->staticTag) : NULL;
        return true;
    }
    surroundings->staticIndex = context->solids.index = kinIndexOf(&system->space, system->staticTag);
    return surroundings->staticIndex || kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
}

void kinSurroundingsFocusOn(KinSurroundings *surroundings, KinId body, const double heading[3]) {
    uint32_t row = kinStoreFindSlot(kinBodiesOf(surroundings->system), kinSlotOf(body));
    kinSurroundingsFocus(surroundings, body, row ? row - 1 : KIN_NO_ROW, heading);
}

void kinSurroundingsFocus(KinSurroundings *surroundings, KinId body, uint32_t row, const double heading[3]) {
    KinSolidSet *solids = &surroundings->context.solids;
    surroundings->body = solids->ignored = body;
    surroundings->row = row;
    if (surroundings->screen) {
        bool isScreened = body == surroundings->screenedBody;
        surroundings->context.screen = isScreened ? surroundings->screen : NULL;
        surroundings->context.sensors = isScreened ? &surroundings->system->workspace->sensors : NULL;
    }
    for (int axis = 0; axis < 3; axis++) solids->heading[axis] = heading[axis];
    solids->cache = solids->index && !solids->list ? kinSurroundingsCache(surroundings, solids->index) : NULL;
    const KinBodyCaches *caches = surroundings->caches;
    const KinNeighbourCache *cache = row < KIN_NO_ROW && caches ? &caches->neighbours.items[row] : solids->cache;
    if (caches && cache) {
        // Entities mostly move in the order of their caches, so this one was asked for during the last one's turn.
        kinNeighboursPrefetch(cache + 1);
        kinNeighboursPrefetchProxies(cache, caches->index);
    }
    if (surroundings->system->broadphase) return;
    solids->filter = kinFilterOf(kinWorldOf(surroundings->system)->byKey[KIN_FILTER], body);
}
