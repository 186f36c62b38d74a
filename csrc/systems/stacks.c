#include "systems/stacks.h"

#include "motion/move.h"
#include "systems/body_fields.h"
#include "systems/shove_log.h"

typedef struct Search {
    KinSurroundings *surroundings;
    uint32_t trailCount;
    uint64_t serial; // Bodies that a search with this number has seen are passed over.
    KinId goal;      // With 0, the search is for any waiting body.
    KinId found;
} Search;

static void visit(Search *search, KinId id) {
    const KinKinematics *system = search->surroundings->system;
    KinShovedBody *record = kinListShoved(system, id, search->trailCount);
    if (record && (search->goal ? id == search->goal : record->isWaiting)) search->found = id;
    if (record && (record->searchedBy == search->serial || record->isMoving)) return;
    if (record && kinKeysAdd(kinMemoryOf(system), &system->workspace->solidRiders, (KinKey){.payload = id})) {
        record->searchedBy = search->serial;
    } else {
        kinMoveFail(&search->surroundings->context, KIN_OUT_OF_MEMORY, 0);
    }
}

// Goes down from the bodies that have been visited, until it finds its goal.
static KinId descend(Search *search) {
    const KinKinematics *system = search->surroundings->system;
    KinMoveContext *context = &search->surroundings->context;
    KinKeys *open = &system->workspace->solidRiders;
    while (open->count > 0 && !search->found && !context->fault) {
        KinBody body;
        if (!kinBodyRead(system, open->items[--open->count].payload, &body) || body.wasRising) continue;
        kinSurroundingsFocusOn(search->surroundings, body.id, (const double[3]){0});
        if (!kinFindSupports(context, &body)) break;
        for (uint32_t at = 0; at < context->obstacles->count && !search->found; at++) {
            KinId support = context->obstacles->items[at].id;
            if (kinIsCarrier(system, support) && kinIsBody(system, support)) visit(search, support);
        }
    }
    return context->fault ? 0 : search->found;
}

// All searches for a waiting body in one move share its first frame's number, and so go down each stack only once.
static Search beginSearch(KinSurroundings *surroundings, KinId goal, uint32_t trailCount) {
    KinWorkspace *workspace = surroundings->system->workspace;
    workspace->solidRiders.count = 0;
    uint64_t serial = goal ? ++workspace->shoved.lastSerial : workspace->pushFrames.items[0].serial;
    return (Search){surroundings, trailCount, serial, goal, 0};
}

bool kinIsStackedOn(KinSurroundings *surroundings, KinId body, KinId carrier, uint32_t trailCount) {
    Search search = beginSearch(surroundings, carrier, trailCount);
    visit(&search, body);
    return descend(&search) != 0;
}

KinId kinWaitingCarrierOf(KinSurroundings *surroundings, KinId body, uint32_t trailCount) {
    Search search = beginSearch(surroundings, 0, trailCount);
    visit(&search, body);
    return descend(&search);
}

KinId kinWaitingCarrierIn(KinSurroundings *surroundings, const KinBox *box, uint32_t trailCount) {
    const KinKinematics *system = surroundings->system;
    KinIndex *bodies = kinIndexOf(&system->space, kinBodiesOf(system));
    if (!bodies || !kinFindOverlapping(bodies, box, NULL, NULL)) {
        kinMoveFail(&surroundings->context, KIN_OUT_OF_MEMORY, 0);
        return 0;
    }
    Search search = beginSearch(surroundings, 0, trailCount);
    for (uint32_t at = 0; at < bodies->found.count && !search.found; at++) {
        KinId id = kinIndexFound(bodies, at)->id;
        if (kinIsSolid(system, id) && kinIsBody(system, id)) visit(&search, id);
    }
    return descend(&search);
}
