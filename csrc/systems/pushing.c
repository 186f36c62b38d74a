#include "systems/pushing.h"

#include "systems/bodies.h"
#include "systems/riders.h"

// One call of kinMoveWithOthers.
typedef struct Job {
    KinSurroundings *surroundings;
    const KinKinematics *system;
    KinWorkspace *workspace;
    uint32_t trailCount;
    KinId waitFor;

    // The first frame's body: as it came, with its motion, and after its last try.
    KinBody unmoved, moved;
    const double *motion;
    uint32_t firstOfLastTry, endOfLastTry; // in the context's hits
    KinHit lastPush; // Its last hit on a body that it pushed by its own motion. `solid` is 0 for none.

    // For each axis: how much shorter its own pushes are to be, and the least by which any body that they reached fell
    // short.
    double cutBack[3], leastShortfall[3];
} Job;

static KinMoveContext *contextOf(const Job *job) {
    return &job->surroundings->context;
}

static KinShovedBody *recordOf(const Job *job, KinId id) {
    return kinShovedFind(&job->workspace->shoved, id);
}

static bool isFirst(const Job *job, const KinPushFrame *frame) {
    return frame == job->workspace->pushFrames.items;
}

static bool isSolid(const KinKinematics *system, KinId id) {
    return !system->staticTag || kinStoreGet(system->staticTag, id);
}

// Distances up to this are rounding, and not worth a shove.
static bool isNegligible(double distance, double coordinate) {
    return fabs(distance) <= kinToleranceAt(coordinate, coordinate) / 2;
}

static bool givesWay(const KinKinematics *system, const KinHit *hit, bool anyBody) {
    if (!(hit->blocked > 0) || !kinIsBody(system, hit->solid)) return false;
    bool isLevel = kinFaceAxis(hit->side) != KIN_Y || system->settings->topDown;
    return anyBody || (isLevel && kinHasBodyFlag(system, hit->solid, KIN_PUSHABLE));
}

bool kinHitPushes(const KinKinematics *system, const KinHit *hit) {
    return hit->cause != KIN_CARRIED && givesWay(system, hit, hit->cause == KIN_PUSHED);
}

static bool isCarrier(const KinKinematics *system, KinId id) {
    return kinHasBodyFlag(system, id, KIN_CARRIES) && isSolid(system, id);
}

// A carrier that stays where it is may have been held there by its own riders.
static bool mayMoveRiders(const KinHits *hits, uint32_t firstHit, const KinBody *moved, const double from[3]) {
    KinFace feet = moved->isUpsideDown ? KIN_TOP : KIN_BOTTOM;
    bool isStopped = false;
    for (uint32_t at = firstHit; at < hits->count; at++) isStopped |= hits->items[at].side != feet;
    return isStopped || kinPointsDiffer(from, moved->place.at, 3);
}

bool kinDisturbsOthers(const KinSurroundings *surroundings, const KinBody *moved, const double from[3],
                       uint32_t firstHit) {
    const KinHits *hits = surroundings->context.hits;
    for (uint32_t at = firstHit; at < hits->count; at++) {
        if (kinHitPushes(surroundings->system, &hits->items[at])) return true;
    }
    return isCarrier(surroundings->system, moved->id) && mayMoveRiders(hits, firstHit, moved, from);
}

// The list of bodies
// ----------------------------------------------------------------------------------------------------

KinShovedBody *kinListShoved(const KinKinematics *system, KinId id, uint32_t trailCount) {
    KinShovedBodies *shoved = &system->workspace->shoved;
    KinShovedBody *record = kinShovedFind(shoved, id);
    if (record) return record;
    if (!KIN_RESERVE(kinMemoryOf(system), shoved->list, shoved->list.count + 1) ||
        !KIN_RESERVE(kinMemoryOf(system), shoved->placeOfSlot, kinSlotOf(id) + 1)) {
        return NULL;
    }
    shoved->placeOfSlot.items[kinSlotOf(id)] = shoved->list.count;
    record = &shoved->list.items[shoved->list.count++];
    *record = (KinShovedBody){.id = id, .trailsBefore = trailCount};
    const KinVectorStore *position = &system->space.position;
    kinVectorRead(position, kinStoreGet(position->store, id), system->space.dimensions, record->start);
    for (int axis = 0; axis < 3; axis++) record->end[axis] = record->start[axis];
    return record;
}

bool kinRefuseCrate(KinSurroundings *surroundings, KinId crate) {
    bool carries = kinHasBodyFlag(surroundings->system, crate, KIN_CARRIES);
    return kinMoveFail(&surroundings->context, carries ? KIN_CARRIES_IN_PUSH_OUT : KIN_PUSHABLE_IN_PUSH_OUT, crate);
}

void kinUndoShoves(const KinKinematics *system) {
    KinShovedBodies *shoved = &system->workspace->shoved;
    while (shoved->undo.count > 0) {
        const KinUndo *undo = &shoved->undo.items[--shoved->undo.count];
        KinShovedBody *record = &shoved->list.items[undo->body];
        kinStorePosition(system, record->id, undo->at);
        record->blockedWays = 0;
        for (int axis = 0; axis < 3; axis++) {
            record->end[axis] = undo->at[axis];
            record->received[axis] = undo->received[axis];
        }
    }
    KinPushFrames *frames = &system->workspace->pushFrames;
    while (frames->count > 0) kinShovedFind(shoved, frames->items[--frames->count].id)->isMoving = false;
    system->workspace->riders.count = 0;
}

void kinMendTrails(KinShovedBodies *shoved, KinTrailWriter *trails) {
    for (uint32_t row = 0; shoved->list.count > 0 && row < trails->count; row++) {
        const KinCell *trail = kinTableRow(trails->table, row);
        KinShovedBody *record = kinShovedFind(shoved, trail[KIN_TRAIL_ID].bits);
        if (!record) continue;
        // A trail from before the body was listed has the right start. One from after that was written by coasting, and
        // has the right end unless the body was shoved again.
        KinCell *cells = kinTableEdit(trails->table, row);
        bool isEarlier = row < record->trailsBefore;
        for (int axis = 0; axis < 3; axis++) {
            if (!isEarlier) cells[KIN_TRAIL_FROM + axis].number = record->start[axis];
            if (isEarlier || record->lastMovedAt > row) cells[KIN_TRAIL_TO + axis].number = record->end[axis];
        }
        record->hasTrail = true;
    }
    for (uint32_t at = 0; at < shoved->list.count; at++) {
        const KinShovedBody *record = &shoved->list.items[at];
        if (!record->hasTrail && kinPointsDiffer(record->start, record->end, 3)) {
            kinTrailAdd(trails, record->id, record->start, record->end);
        }
    }
}

// Frames
// ----------------------------------------------------------------------------------------------------------------

// Starts the move of a body, unless it is moving already. It may move the frames, so the caller's own is stale
// afterwards.
static bool beginFrame(Job *job, KinId id, KinShove shove, bool pushesAnyBody) {
    KinPushFrames *frames = &job->workspace->pushFrames;
    KinShovedBody *record = kinListShoved(job->system, id, job->trailCount);
    if (!record || !KIN_RESERVE(kinMemoryOf(job->system), *frames, frames->count + 1)) {
        return kinMoveFail(contextOf(job), KIN_OUT_OF_MEMORY, 0);
    }
    if (record->isMoving) return false;
    record->isMoving = true;
    frames->items[frames->count++] = (KinPushFrame){.id = id,
                                                    .serial = ++job->workspace->shoved.lastSerial,
                                                    .shove = shove,
                                                    .pushesAnyBody = pushesAnyBody,
                                                    .firstRider = job->workspace->riders.count};
    return true;
}

static KinId riderOf(const Job *job, const KinPushFrame *frame, uint32_t number) {
    return job->workspace->riders.items[frame->firstRider + number].payload;
}

// A carrier moves as if its riders were not there, and lifts them afterwards. So they keep it off no slope or step.
static bool ignoreRiders(Job *job, const KinPushFrame *frame) {
    KinKeys *ignored = &job->workspace->solidRiders;
    if (!KIN_RESERVE(kinMemoryOf(job->system), *ignored, frame->riderCount)) {
        return kinMoveFail(contextOf(job), KIN_OUT_OF_MEMORY, 0);
    }
    ignored->count = frame->riderCount;
    for (uint32_t at = 0; at < frame->riderCount; at++) ignored->items[at] = (KinKey){.first = riderOf(job, frame, at)};
    kinKeysSort(ignored);
    contextOf(job)->solids.alsoIgnored = ignored;
    return true;
}

// Moves a copy of the frame's body, and notes where that ends.
static bool tryOnce(Job *job, KinPushFrame *frame, KinBody *body) {
    KinMoveContext *context = contextOf(job);
    double heading[3] = {0};
    if (isFirst(job, frame)) {
        *body = job->unmoved;
    } else {
        kinBodyRead(job->system, frame->id, body);
        body->squeezedAxes = kinSqueezedAxesOf(job->surroundings, frame->id);
        heading[frame->shove.axis] = frame->shove.distance;
    }
    for (int axis = 0; axis < 3; axis++) frame->from[axis] = body->place.at[axis];

    frame->firstHit = frame->nextHit = context->hits->count;
    frame->triedInSerial = job->workspace->shoved.lastSerial;
    kinSurroundingsFocusOn(job->surroundings, frame->id, isFirst(job, frame) ? job->motion : heading);
    if (frame->ignoresRiders && !ignoreRiders(job, frame)) return false;
    if (isFirst(job, frame)) kinMoveBody(context, body, job->motion);
    else kinShoveBody(context, body, &frame->shove);
    context->solids.alsoIgnored = NULL;
    frame->endOfHits = context->hits->count;
    if (isFirst(job, frame)) {
        job->firstOfLastTry = frame->firstHit;
        job->endOfLastTry = frame->endOfHits;
    }
    for (int axis = 0; axis < 3; axis++) frame->to[axis] = body->place.at[axis];
    return !context->fault;
}

static void tryMove(Job *job, KinPushFrame *frame) {
    KinBody shoved, *body = isFirst(job, frame) ? &job->moved : &shoved;
    KinHits *hits = contextOf(job)->hits;
    if (!tryOnce(job, frame, body)) return;
    frame->step = KIN_PUSH_BLOCKERS;
    frame->hasPushed = false;
    if (frame->knowsRiders || !isCarrier(job->system, frame->id)) return;
    if (!mayMoveRiders(hits, frame->firstHit, body, frame->from)) return;

    KinKeys *riders = &job->workspace->riders;
    if (!kinFindRiders(job->surroundings, frame->id, riders)) return;
    frame->knowsRiders = true;
    frame->riderCount = riders->count - frame->firstRider;
    for (uint32_t at = 0; at < frame->riderCount; at++)
        frame->ignoresRiders |= isSolid(job->system, riderOf(job, frame, at));
    if (!frame->ignoresRiders) return;
    hits->count = frame->firstHit;
    tryOnce(job, frame, body);
}

static bool isPushedBy(const Job *job, const KinPushFrame *frame, const KinHit *hit) {
    if (isFirst(job, frame)) return kinHitPushes(job->system, hit);
    return frame->shove.cause == KIN_PUSHED && hit->side == kinFaceToward(frame->shove.axis, frame->shove.distance) &&
           givesWay(job->system, hit, frame->pushesAnyBody);
}

// Whether the solid has to take its own move before this one can go on. If so, the job is to be given up for now.
static bool mustWaitFor(Job *job, const KinPushFrame *frame, const KinHit *hit) {
    const KinShovedBody *other = recordOf(job, hit->solid);
    if (!other || !other->isWaiting || !(hit->blocked > 0)) return false;
    bool areLinked = kinIsCrate(job->system, hit->solid) || kinIsCrate(job->system, frame->id);
    if (areLinked || isPushedBy(job, frame, hit)) job->waitFor = hit->solid;
    return job->waitFor != 0;
}

// Takes the hits that came after the pushes out of the list. The body will go further, and so they did not happen.
static void dropHitsAfterPushes(Job *job, const KinPushFrame *frame) {
    KinHits *hits = contextOf(job)->hits;
    uint32_t kept = frame->endOfPushes;
    for (uint32_t at = frame->endOfHits; at < hits->count; at++) hits->items[kept++] = hits->items[at];
    hits->count = kept;
}

// Starts to push the next body that the last try ran into, of those on the side where it first ran into one.
static void pushBlockers(Job *job, KinPushFrame *frame) {
    const KinHits *hits = contextOf(job)->hits;
    while (frame->nextHit < frame->endOfHits) {
        KinHit hit = hits->items[frame->nextHit++];
        if (frame->hasPushed && hit.side != hits->items[frame->endOfPushes - 1].side) break;
        if (mustWaitFor(job, frame, &hit)) return;
        if (!isPushedBy(job, frame, &hit)) continue;

        int axis = kinFaceAxis(hit.side);
        bool isOwn = isFirst(job, frame) && hit.cause == KIN_OWN_MOTION;
        double distance = hit.blocked - (isOwn ? job->cutBack[axis] : 0);
        KinShovedBody *other = kinListShoved(job->system, hit.solid, job->trailCount);
        if (!other) kinMoveFail(contextOf(job), KIN_OUT_OF_MEMORY, 0);
        if (!other) return;
        if (other->isMoving || (other->blockedWays >> hit.side & 1) ||
            isNegligible(kinMax(distance, 0), frame->to[axis]))
            continue;
        // An earlier push has taken this body along, so only the next try can tell whether it is still in the way.
        if (other->movedInSerial > frame->triedInSerial) continue;
        if (other->lastPusher == frame->serial && other->lastPushedWay == hit.side) continue;
        other->lastPusher = frame->serial;
        other->lastPushedWay = hit.side;

        frame->hasPushed = true;
        frame->endOfPushes = frame->nextHit;
        if (isOwn) job->lastPush = hit;
        KinShove shove = {KIN_PUSHED, axis, distance * kinFaceSign(hit.side), NULL};
        beginFrame(job, hit.solid, shove, isFirst(job, frame) ? !isOwn : frame->pushesAnyBody);
        return;
    }
    if (frame->hasPushed) dropHitsAfterPushes(job, frame);
    frame->step = frame->hasPushed ? KIN_TRY_MOVE : KIN_LIFT_RIDERS;
    frame->nextRider = 0;
}

// How far a rider still has to go along one axis to keep up with the frame's move.
static double lagOf(const Job *job, const KinPushFrame *frame, KinId rider, int axis) {
    const KinShovedBody *record = recordOf(job, rider);
    double step = frame->to[axis] - frame->from[axis], lag = step;
    if (record) {
        // Whatever else has moved the rider that way in this tick counts toward the carrier's whole move.
        double behind = frame->to[axis] - recordOf(job, frame->id)->start[axis] - record->received[axis];
        lag = step > 0 ? kinMax(kinMin(behind, step), 0) : kinMin(kinMax(behind, step), 0);
        if (isNegligible(lag - step, frame->to[axis])) lag = step;
    }
    return isNegligible(lag, frame->to[axis]) ? 0 : lag;
}

// The part of that lag on y that is away from the rider's feet.
static double riseOf(const Job *job, const KinPushFrame *frame, KinId rider) {
    double lag = lagOf(job, frame, rider, KIN_Y);
    return kinHasBodyFlag(job->system, rider, KIN_UPSIDE_DOWN) ? kinMin(lag, 0) : kinMax(lag, 0);
}

static const double *moverShiftOf(const Job *job) {
    return job->moved.rodeMover ? job->moved.moverShift : NULL;
}

static void commit(Job *job, KinPushFrame *frame) {
    KinShovedBodies *shoved = &job->workspace->shoved;
    if (!KIN_RESERVE(kinMemoryOf(job->system), shoved->undo, shoved->undo.count + 1)) {
        kinMoveFail(contextOf(job), KIN_OUT_OF_MEMORY, 0);
        return;
    }
    KinShovedBody *record = recordOf(job, frame->id);
    KinUndo *undo = &shoved->undo.items[shoved->undo.count++];
    undo->body = (uint32_t)(record - shoved->list.items);
    for (int axis = 0; axis < 3; axis++) {
        undo->at[axis] = frame->from[axis];
        undo->received[axis] = record->received[axis];
        record->end[axis] = frame->to[axis];
        if (!isFirst(job, frame)) record->received[axis] += frame->to[axis] - frame->from[axis];
    }
    record->lastMovedAt = job->trailCount;
    record->movedInSerial = shoved->lastSerial;
    kinStorePosition(job->system, frame->id, frame->to);
    frame->step = KIN_CARRY_RIDERS;
    frame->leg = -1;
    frame->nextRider = frame->riderCount;
    if (isFirst(job, frame) || frame->shove.cause != KIN_PUSHED) return;

    int axis = frame->shove.axis;
    double gone = fabs(frame->to[axis] - frame->from[axis]);
    if (!frame->pushesAnyBody) {
        job->leastShortfall[axis] = kinMin(job->leastShortfall[axis], fabs(frame->shove.distance) - gone);
    }
    // Remembering this keeps a long row against a wall from being tried again by each body in it.
    if (isNegligible(gone, frame->to[axis]) && !frame->pushesAnyBody) {
        record->blockedWays |= 1u << kinFaceToward(axis, frame->shove.distance);
    }
}

// Starts to lift the next solid rider out of the way. If one finds no room, the riders block the carrier after all.
static void liftRiders(Job *job, KinPushFrame *frame) {
    while (frame->ignoresRiders && frame->nextRider < frame->riderCount) {
        KinId rider = riderOf(job, frame, frame->nextRider++);
        double rise = isSolid(job->system, rider) ? riseOf(job, frame, rider) : 0;
        if (rise != 0 && beginFrame(job, rider, (KinShove){KIN_PUSHED, KIN_Y, rise, moverShiftOf(job)}, true)) return;
    }
    for (uint32_t at = 0; frame->ignoresRiders && at < frame->riderCount; at++) {
        KinId rider = riderOf(job, frame, at);
        if (!isSolid(job->system, rider) || riseOf(job, frame, rider) == 0) continue;
        frame->ignoresRiders = false;
        frame->endOfPushes = frame->firstHit;
        dropHitsAfterPushes(job, frame);
        frame->step = KIN_TRY_MOVE;
        return;
    }
    commit(job, frame);
}

// Riders go up first and down last, as on a mover.
enum { UP_LEG, X_LEG, Z_LEG, DOWN_LEG, LEGS };

static int axisOfLeg(int leg) {
    return leg == X_LEG ? KIN_X : leg == Z_LEG ? KIN_Z : KIN_Y;
}

// The riders in front go first, so that they are out of the way of those behind.
static void sortRiders(const Job *job, const KinPushFrame *frame, int axis) {
    KinKeys riders = {job->workspace->riders.items + frame->firstRider, frame->riderCount, frame->riderCount};
    for (uint32_t at = 0; at < riders.count; at++) {
        KinProxy proxy;
        kinProxyRead(&job->system->space, riders.items[at].payload, &proxy);
        bool goesUp = frame->to[axis] > frame->from[axis];
        riders.items[at].first = kinSortKeyOf(goesUp ? -proxy.box.high[axis] : proxy.box.low[axis]);
        riders.items[at].second = riders.items[at].payload;
    }
    kinKeysSort(&riders);
}

// Starts to carry the next rider along the current leg, or ends the frame.
static void carryRiders(Job *job, KinPushFrame *frame) {
    while (frame->riderCount > 0 && frame->leg < LEGS) {
        int axis = axisOfLeg(frame->leg);
        if (frame->nextRider == frame->riderCount) {
            axis = axisOfLeg(++frame->leg);
            if (frame->leg == LEGS || frame->to[axis] == frame->from[axis]) continue;
            if (frame->riderCount > 1) sortRiders(job, frame, axis);
            frame->nextRider = 0;
        }
        KinId rider = riderOf(job, frame, frame->nextRider++);
        double lag = lagOf(job, frame, rider, axis);
        if (axis == KIN_Y && (frame->leg == UP_LEG) != (riseOf(job, frame, rider) != 0)) continue;
        if (lag != 0 && beginFrame(job, rider, (KinShove){KIN_CARRIED, axis, lag, moverShiftOf(job)}, false)) return;
    }
    recordOf(job, frame->id)->isMoving = false;
    job->workspace->riders.count = frame->firstRider;
    job->workspace->pushFrames.count--;
}

static void run(Job *job) {
    KinPushFrames *frames = &job->workspace->pushFrames;
    job->lastPush.solid = 0;
    for (int axis = 0; axis < 3; axis++) job->leastShortfall[axis] = INFINITY;
    beginFrame(job, job->unmoved.id, (KinShove){0}, false);
    while (frames->count > 0 && !contextOf(job)->fault && !job->waitFor) {
        KinPushFrame *frame = &frames->items[frames->count - 1];
        switch (frame->step) {
        case KIN_TRY_MOVE: tryMove(job, frame); break;
        case KIN_PUSH_BLOCKERS: pushBlockers(job, frame); break;
        case KIN_LIFT_RIDERS: liftRiders(job, frame); break;
        case KIN_CARRY_RIDERS: carryRiders(job, frame); break;
        }
    }
}

// A body can push two rows at once, or a row and a wall. If one of them stops it, the other has gone too far.
static bool hasPushedTooFar(Job *job) {
    const KinHits *hits = contextOf(job)->hits;
    bool isTooFar = false;
    for (uint32_t at = job->firstOfLastTry; at < job->endOfLastTry; at++) {
        const KinHit *hit = &hits->items[at];
        int axis = kinFaceAxis(hit->side);
        if (hit->cause != KIN_OWN_MOTION ||
            isNegligible(kinMax(hit->blocked - job->leastShortfall[axis], 0), job->moved.place.at[axis]))
            continue;
        job->cutBack[axis] = hit->blocked;
        isTooFar = true;
    }
    return isTooFar;
}

bool kinMoveWithOthers(KinSurroundings *surroundings, KinBody *body, const double motion[3], uint32_t trailCount,
                       KinId *waitFor) {
    const KinKinematics *system = surroundings->system;
    KinMoveContext *context = &surroundings->context;
    Job job = {surroundings, system, system->workspace, trailCount, .unmoved = *body, .motion = motion};
    uint32_t firstHit = context->hits->count;
    unsigned reportedCauses = context->reportedCauses;
    context->reportedCauses = KIN_ALL_CAUSES;
    run(&job);
    if (!context->fault && !job.waitFor && hasPushedTooFar(&job)) {
        kinUndoShoves(system);
        context->hits->count = firstHit;
        run(&job);
    }
    context->reportedCauses = reportedCauses;
    *waitFor = job.waitFor;
    if (context->fault) return false;
    if (job.waitFor) {
        kinUndoShoves(system);
        context->hits->count = firstHit;
        return true;
    }

    *body = job.moved;
    // A body that keeps up with what it pushes is never stopped by it, but is in contact all the same.
    KinContact *wall = &body->contacts[KIN_WALL];
    const KinHit *push = &job.lastPush;
    if (push->solid && !wall->solid) {
        uint8_t kind = kinKindOfPart(kinWorldOf(job.system), push->solid, push->part, job.system->space.dimensions);
        *wall = (KinContact){push->solid, kind, {push->normal[KIN_X], push->normal[KIN_Y], push->normal[KIN_Z]}};
    }
    return true;
}
