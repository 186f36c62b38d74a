#include "systems/pushing.h"

#include "systems/bodies.h"
#include "systems/riders.h"
#include "systems/stacks.h"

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
    double pushingShift[3]; // That of the mover behind its latest push. Such a mover is in the way of none of the row.
    KinHit lastPush;        // Its last hit on a body that it pushed by its own motion. `solid` is 0 for none.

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
    return kinIsCarrier(surroundings->system, moved->id) && mayMoveRiders(hits, firstHit, moved, from);
}

bool kinRefuseCrate(KinSurroundings *surroundings, KinId crate) {
    bool carries = kinHasBodyFlag(surroundings->system, crate, KIN_CARRIES);
    return kinMoveFail(&surroundings->context, carries ? KIN_CARRIES_IN_PUSH_OUT : KIN_PUSHABLE_IN_PUSH_OUT, crate);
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

// A rider's id is in `payload`, and its height when the frame found it is in `second`.
static KinKey *riderOf(const Job *job, const KinPushFrame *frame, uint32_t number) {
    return &job->workspace->riders.items[frame->firstRider + number];
}

static double heightOf(const Job *job, KinId id) {
    double at[3];
    const KinVectorStore *position = &job->system->space.position;
    kinVectorRead(position, kinStoreGet(position->store, id), job->system->space.dimensions, at);
    return at[KIN_Y];
}

static bool isSameWayUp(const Job *job, const KinPushFrame *frame, KinId rider) {
    const KinKinematics *system = job->system;
    return kinHasBodyFlag(system, rider, KIN_UPSIDE_DOWN) == kinHasBodyFlag(system, frame->id, KIN_UPSIDE_DOWN);
}

// A solid rider that is the other way up is also what the carrier stands on, and so blocks it as any ground does.
static bool isLifted(const Job *job, const KinPushFrame *frame, KinId rider) {
    return kinIsSolid(job->system, rider) && isSameWayUp(job, frame, rider);
}

// A carrier moves as if its riders were not there, and lifts them afterwards. So they keep it off no slope or step.
static bool ignoreRiders(Job *job, const KinPushFrame *frame) {
    KinKeys *ignored = &job->workspace->solidRiders;
    if (!KIN_RESERVE(kinMemoryOf(job->system), *ignored, frame->riderCount)) {
        return kinMoveFail(contextOf(job), KIN_OUT_OF_MEMORY, 0);
    }
    ignored->count = 0;
    for (uint32_t at = 0; at < frame->riderCount; at++) {
        KinId rider = riderOf(job, frame, at)->payload;
        if (isLifted(job, frame, rider)) ignored->items[ignored->count++] = (KinKey){.first = rider};
    }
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
    frame->hasPushed = frame->hasLifted = false;
    if (frame->knowsRiders || !kinIsCarrier(job->system, frame->id)) return;
    if (!mayMoveRiders(hits, frame->firstHit, body, frame->from)) return;

    KinKeys *riders = &job->workspace->riders;
    if (!kinFindRiders(job->surroundings, frame->id, riders)) return;
    frame->knowsRiders = true;
    frame->riderCount = riders->count - frame->firstRider;
    for (uint32_t at = 0; at < frame->riderCount; at++) {
        KinKey *rider = riderOf(job, frame, at);
        rider->second = kinSortKeyOf(heightOf(job, rider->payload));
        frame->ignoresRiders |= isLifted(job, frame, rider->payload);
    }
    if (!frame->ignoresRiders) return;
    hits->count = frame->firstHit;
    tryOnce(job, frame, body);
}

static bool isPushedBy(const Job *job, const KinPushFrame *frame, const KinHit *hit) {
    if (isFirst(job, frame)) return kinHitPushes(job->system, hit);
    return frame->shove.cause == KIN_PUSHED && hit->side == kinFaceToward(frame->shove.axis, frame->shove.distance) &&
           givesWay(job->system, hit, frame->pushesAnyBody);
}

// Whether the solid has a move to come before this one can go on. If so, the job is to be given up for now.
static bool mustWaitFor(Job *job, const KinPushFrame *frame, const KinHit *hit) {
    if (!(hit->blocked > 0) || job->workspace->waiting.count == 0 || !kinIsBody(job->system, hit->solid)) return false;
    const KinShovedBody *other = recordOf(job, hit->solid);
    if (other && other->isWaiting) {
        bool areLinked = kinIsCrate(job->system, hit->solid) || kinIsCrate(job->system, frame->id);
        if (areLinked || isPushedBy(job, frame, hit)) job->waitFor = hit->solid;
    } else if (hit->cause != KIN_OWN_MOTION || kinFaceAxis(hit->side) != KIN_Y) {
        job->waitFor = kinWaitingCarrierOf(job->surroundings, hit->solid, job->trailCount);
    }
    return job->waitFor || contextOf(job)->fault;
}

// A mover takes a body up before it takes it sideways. So the body can slip over a neighbour that has not yet risen,
// with no hit, and would then be in that one's way.
static bool mustWaitForNeighbour(Job *job, const KinPushFrame *frame) {
    double rise = job->moved.rodeMover ? job->moved.moverShift[KIN_Y] : 0;
    if ((job->moved.isUpsideDown ? -rise : rise) <= 0 || job->workspace->waiting.count < 2) return false;
    KinProxy proxy;
    if (!kinIsSolid(job->system, frame->id) || !kinProxyRead(&job->system->space, frame->id, &proxy)) return false;
    double motion[3] = {frame->to[KIN_X] - frame->from[KIN_X], frame->to[KIN_Y] - frame->from[KIN_Y] - rise,
                        frame->to[KIN_Z] - frame->from[KIN_Z]};
    for (int axis = KIN_X; axis <= KIN_Z && !job->waitFor; axis += KIN_Z) {
        if (motion[axis] == 0) continue;
        KinBox ahead = kinBoxMoved(proxy.box, motion, 1);
        if (motion[axis] > 0) ahead.low[axis] = proxy.box.high[axis];
        else ahead.high[axis] = proxy.box.low[axis];
        job->waitFor = kinWaitingCarrierIn(job->surroundings, &ahead, job->trailCount);
    }
    return job->waitFor || contextOf(job)->fault;
}

// A carrier that rises by more than a rider's height runs into what stands on that rider.
static bool isOwnStack(Job *job, const KinPushFrame *frame, const KinHit *hit) {
    KinFace head = job->moved.isUpsideDown ? KIN_BOTTOM : KIN_TOP;
    return isFirst(job, frame) && frame->ignoresRiders && hit->side == head && givesWay(job->system, hit, true) &&
           kinIsStackedOn(job->surroundings, hit->solid, frame->id, job->trailCount);
}

// Strikes out the hits that came after the pushes. The body will go further, and so they did not happen. Closing the
// gap now would move the hits of the whole row once for each body in it.
static void dropHitsAfterPushes(Job *job, const KinPushFrame *frame) {
    for (uint32_t at = frame->endOfPushes; at < frame->endOfHits; at++) contextOf(job)->hits->items[at].solid = 0;
}

static void removeDroppedHits(KinHits *hits, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t at = first; at < hits->count; at++) {
        if (hits->items[at].solid) hits->items[kept++] = hits->items[at];
    }
    hits->count = kept;
}

// Starts to push the next body that the last try ran into, of those on the side where it first ran into one.
static void pushBlockers(Job *job, KinPushFrame *frame) {
    const KinHits *hits = contextOf(job)->hits;
    while (frame->nextHit < frame->endOfHits) {
        KinHit hit = hits->items[frame->nextHit++];
        if (frame->hasPushed && hit.side != hits->items[frame->endOfPushes - 1].side) break;
        if (mustWaitFor(job, frame, &hit)) return;
        bool isPushed = isPushedBy(job, frame, &hit);
        if (!isPushed && !isOwnStack(job, frame, &hit)) continue;

        int axis = kinFaceAxis(hit.side);
        bool isOwn = isPushed && isFirst(job, frame) && hit.cause == KIN_OWN_MOTION;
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
        KinShove shove = {KIN_PUSHED, axis, distance * kinFaceSign(hit.side), frame->shove.moverShift};
        if (isFirst(job, frame) && !kinVectorIsZero(hit.moverShift)) {
            for (int along = 0; along < 3; along++) job->pushingShift[along] = hit.moverShift[along];
            shove.moverShift = job->pushingShift;
        }
        beginFrame(job, hit.solid, shove, isFirst(job, frame) ? !isOwn : frame->pushesAnyBody);
        return;
    }
    if (frame->hasPushed) dropHitsAfterPushes(job, frame);
    else if (mustWaitForNeighbour(job, frame)) return;
    frame->step = frame->hasPushed ? KIN_TRY_MOVE : KIN_LIFT_RIDERS;
    frame->nextRider = 0;
}

// How far a rider still has to go along one axis to keep up with the frame's move.
static double lagOf(const Job *job, const KinPushFrame *frame, const KinKey *rider, int axis) {
    const KinShovedBody *record = recordOf(job, rider->payload);
    double step = frame->to[axis] - frame->from[axis], lag = step;
    if (record) {
        // Whatever else has moved the rider sideways in this tick counts toward the carrier's whole move. On y it was
        // level with the carrier when it was found, whatever came before.
        double behind = axis == KIN_Y
                            ? step - (heightOf(job, rider->payload) - kinNumberOfSortKey(rider->second))
                            : frame->to[axis] - recordOf(job, frame->id)->start[axis] - record->received[axis];
        lag = step > 0 ? kinMax(kinMin(behind, step), 0) : kinMin(kinMax(behind, step), 0);
        if (isNegligible(lag - step, frame->to[axis])) lag = step;
    }
    return isNegligible(lag, frame->to[axis]) ? 0 : lag;
}

// The part of that lag on y that is away from the rider's feet.
static double riseOf(const Job *job, const KinPushFrame *frame, const KinKey *rider) {
    double lag = lagOf(job, frame, rider, KIN_Y);
    return kinHasBodyFlag(job->system, rider->payload, KIN_UPSIDE_DOWN) ? kinMin(lag, 0) : kinMax(lag, 0);
}

static const double *moverShiftOf(const Job *job, const KinPushFrame *frame) {
    if (frame->shove.moverShift) return frame->shove.moverShift;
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

static void tryAgain(Job *job, KinPushFrame *frame) {
    frame->endOfPushes = frame->firstHit;
    dropHitsAfterPushes(job, frame);
    frame->step = KIN_TRY_MOVE;
}

// Starts to lift the next solid rider out of the way. If one finds no room, the riders block the carrier after all.
static void liftRiders(Job *job, KinPushFrame *frame) {
    while (frame->ignoresRiders && frame->nextRider < frame->riderCount) {
        const KinKey *rider = riderOf(job, frame, frame->nextRider++);
        double rise = isLifted(job, frame, rider->payload) ? riseOf(job, frame, rider) : 0;
        KinShove shove = {KIN_PUSHED, KIN_Y, rise, moverShiftOf(job, frame)};
        frame->hasLifted |= rise != 0;
        if (rise != 0 && beginFrame(job, rider->payload, shove, true)) return;
    }
    for (uint32_t at = 0; frame->ignoresRiders && at < frame->riderCount; at++) {
        const KinKey *rider = riderOf(job, frame, at);
        if (!isLifted(job, frame, rider->payload) || riseOf(job, frame, rider) == 0) continue;
        frame->ignoresRiders = false;
        tryAgain(job, frame);
        return;
    }
    // What the riders took along on their way up may now be beside the carrier.
    bool goesSideways = frame->to[KIN_X] != frame->from[KIN_X] || frame->to[KIN_Z] != frame->from[KIN_Z];
    if (frame->hasLifted && goesSideways) tryAgain(job, frame);
    else commit(job, frame);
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
        const KinKey *rider = riderOf(job, frame, frame->nextRider++);
        double lag = lagOf(job, frame, rider, axis);
        if (axis == KIN_Y && (frame->leg == UP_LEG) != (riseOf(job, frame, rider) != 0)) continue;
        // A rider that is the other way up may have had its turn, and then nothing would get it out of the mover again.
        const double *moverShift = isSameWayUp(job, frame, rider->payload) ? moverShiftOf(job, frame) : NULL;
        KinShove shove = {KIN_CARRIED, axis, lag, moverShift};
        if (lag != 0 && beginFrame(job, rider->payload, shove, false)) return;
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

    removeDroppedHits(context->hits, firstHit);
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
