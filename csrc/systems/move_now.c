#include "systems/move_now.h"

#include "motion/move.h"
#include "systems/body_fields.h"
#include "systems/hit_events.h"
#include "systems/pushing.h"

// Asks the filter, unless it has been asked before. The verdicts up to `known` are sorted.
static bool findVerdict(KinMoveNow *move, KinId solid, uint32_t known, KinVerdictOnSolid *verdict) {
    const KinKinematics *system = move->surroundings.system;
    KinKeys *verdicts = &system->workspace->verdicts;
    const KinKey *earlier = kinKeysFind(&(KinKeys){verdicts->items, known, known}, solid, 0);
    // The parts of one solid come one after another.
    if (!earlier && verdicts->count > known && verdicts->items[verdicts->count - 1].first == solid) {
        earlier = &verdicts->items[verdicts->count - 1];
    }
    *verdict =
        earlier ? (KinVerdictOnSolid)earlier->payload : move->filter(system->game, move->surroundings.body, solid);
    return earlier || kinKeysAdd(kinMemoryOf(system), verdicts, (KinKey){.first = solid, .payload = *verdict});
}

// The sensors up to `known` come from earlier gatherings, which may have found the same obstacle.
static bool addSensor(const KinKinematics *system, const KinObstacle *obstacle, uint32_t known) {
    KinSensors *sensors = &system->workspace->sensors;
    for (uint32_t at = 0; at < known; at++) {
        if (sensors->items[at].shape.id == obstacle->id && sensors->items[at].shape.part == obstacle->part) return true;
    }
    if (!KIN_RESERVE(kinMemoryOf(system), *sensors, sensors->count + 1)) return false;
    KinSensor *sensor = &sensors->items[sensors->count++];
    *sensor = (KinSensor){.shape = *obstacle};
    sensor->shape.oneWay = false;
    return true;
}

static bool screen(KinMoveContext *context) {
    KinMoveNow *move = (KinMoveNow *)context;
    const KinKinematics *system = move->surroundings.system;
    KinObstacles *obstacles = context->obstacles;
    uint32_t kept = 0, knownVerdicts = system->workspace->verdicts.count, knownSensors = context->sensors->count;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        const KinObstacle *obstacle = &obstacles->items[at];
        KinVerdictOnSolid verdict;
        if (!findVerdict(move, obstacle->id, knownVerdicts, &verdict) ||
            (verdict == KIN_IS_CROSSED && !addSensor(system, obstacle, knownSensors))) {
            return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
        }
        if (verdict != KIN_BLOCKS) continue;
        if (kept < at) obstacles->items[kept] = *obstacle;
        kept++;
    }
    obstacles->count = kept;
    kinKeysSort(&system->workspace->verdicts);
    return true;
}

// The ground that the entity only stands on, or walks along, is a contact but no hit.
static bool reportHits(const KinKinematics *system, KinId id) {
    const KinHits *hits = &system->workspace->hits;
    KinHits *reported = &system->workspace->reportedHits;
    uint32_t first = reported->count;
    if (!KIN_RESERVE(kinMemoryOf(system), *reported, (size_t)first + hits->count)) return false;
    for (uint32_t at = 0; at < hits->count; at++) {
        const KinHit *hit = &hits->items[at];
        if (hit->body == id && (hit->crossed || hit->speed > 0)) kinAddDistinctHit(reported, first, hit);
    }
    return true;
}

static bool checkNoCrates(KinSurroundings *surroundings, KinId id) {
    const KinKinematics *system = surroundings->system;
    if (kinIsCrate(system, id)) return kinRefuseCrate(surroundings, id);
    for (uint32_t at = 0; at < system->workspace->hits.count; at++) {
        KinId solid = system->workspace->hits.items[at].solid;
        if (kinIsCrate(system, solid) && kinIsBody(system, solid)) return kinRefuseCrate(surroundings, solid);
    }
    return true;
}

bool kinMoveNow(KinMoveNow *move, const KinKinematics *system, KinId id, const double motion[3],
                KinMoveFilter *filter) {
    // With a time step of one second, the motion serves as the velocity.
    KinSurroundings *surroundings = &move->surroundings;
    KinMoveContext *context = &surroundings->context;
    KinBody unmoved;
    if (!kinSurroundingsInit(surroundings, system, 1)) return false;
    if (!kinBodyRead(system, id, &unmoved)) return kinMoveFail(context, KIN_NOTHING_TO_MOVE, id);
    bool isPushOut = system->settings->mode == KIN_PUSH_OUT;
    if (!isPushOut) {
        surroundings->squeezed =
            kinLedgerFind(kinWorldOf(system), &kinLedgerKinds[KIN_SQUEEZED], kinSpaceKey(&system->space), 0);
    }
    for (int axis = 0; axis < 3; axis++) unmoved.velocity[axis] = motion[axis];
    unmoved.bounce = 0;
    unmoved.squeezedAxes = kinSqueezedAxesOf(surroundings, id);

    move->filter = filter;
    surroundings->screen = filter ? screen : NULL;
    surroundings->screenedBody = id;
    system->workspace->verdicts.count = system->workspace->sensors.count = 0;
    context->reportedCauses = KIN_ALL_CAUSES;
    kinSurroundingsFocusOn(surroundings, id, motion);

    KinBody body = unmoved;
    if (!kinMoveBody(context, &body, motion) || (isPushOut && !checkNoCrates(surroundings, id))) return false;
    if (!isPushOut && kinDisturbsOthers(surroundings, &body, unmoved.place.at, 0)) {
        KinId waitFor;
        body = unmoved;
        context->hits->count = 0;
        if (!kinMoveWithOthers(surroundings, &body, motion, 0, &waitFor)) return false;
    }
    if (!reportHits(system, id)) return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    system->workspace->shoved.undo.count = 0;
    kinStorePosition(system, id, body.place.at);
    kinStoreContacts(system, &body, kinStoreFindSlot(system->grounded, kinSlotOf(id)), system->space.dimensions);
    return true;
}

void kinMoveNowFinish(const KinKinematics *system) {
    kinUndoShoves(system);
}
