#include "systems/pushing.h"

#include "systems/body_fields.h"
#include "systems/carrying.h"
#include "systems/stacks.h"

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

// Moves a copy of the frame's body, and notes where that ends.
static bool tryOnce(KinPushJob *job, KinPushFrame *frame, KinBody *body) {
    KinMoveContext *context = kinJobContext(job);
    double heading[3] = {0};
    if (kinIsFirstFrame(job, frame)) {
        *body = job->unmoved;
    } else {
        kinBodyRead(job->system, frame->id, body);
        body->squeezedAxes = kinSqueezedAxesOf(job->surroundings, frame->id);
        heading[frame->shove.axis] = frame->shove.distance;
    }
    for (int axis = 0; axis < 3; axis++) frame->from[axis] = body->place.at[axis];

    frame->firstHit = frame->nextHit = context->hits->count;
    frame->triedInSerial = job->workspace->shoved.lastSerial;
    kinSurroundingsFocusOn(job->surroundings, frame->id, kinIsFirstFrame(job, frame) ? job->motion : heading);
    if (frame->ignoresRiders && !kinIgnoreRiders(job, frame)) return false;
    if (kinIsFirstFrame(job, frame)) kinMoveBody(context, body, job->motion);
    else kinShoveBody(context, body, &frame->shove);
    context->solids.alsoIgnored = NULL;
    frame->endOfHits = context->hits->count;
    if (kinIsFirstFrame(job, frame)) {
        job->firstOfLastTry = frame->firstHit;
        job->endOfLastTry = frame->endOfHits;
    }
    for (int axis = 0; axis < 3; axis++) frame->to[axis] = body->place.at[axis];
    return !context->fault;
}

static void tryMove(KinPushJob *job, KinPushFrame *frame) {
    KinBody shoved, *body = kinIsFirstFrame(job, frame) ? &job->moved : &shoved;
    KinHits *hits = kinJobContext(job)->hits;
    if (!tryOnce(job, frame, body)) return;
    frame->step = KIN_PUSH_BLOCKERS;
    frame->hasPushed = frame->hasLifted = false;
    if (frame->knowsRiders || !kinIsCarrier(job->system, frame->id)) return;
    if (!mayMoveRiders(hits, frame->firstHit, body, frame->from)) return;

    kinListRiders(job, frame);
    if (!frame->ignoresRiders) return;
    hits->count = frame->firstHit;
    tryOnce(job, frame, body);
}

static bool isPushedBy(const KinPushJob *job, const KinPushFrame *frame, const KinHit *hit) {
    if (kinIsFirstFrame(job, frame)) return kinHitPushes(job->system, hit);
    return frame->shove.cause == KIN_PUSHED && hit->side == kinFaceToward(frame->shove.axis, frame->shove.distance) &&
           givesWay(job->system, hit, frame->pushesAnyBody);
}

// Whether the solid has a move to come before this one can go on. If so, the job is to be given up for now.
static bool mustWaitFor(KinPushJob *job, const KinPushFrame *frame, const KinHit *hit) {
    if (!(hit->blocked > 0) || job->workspace->waiting.count == 0 || !kinIsBody(job->system, hit->solid)) return false;
    const KinShovedBody *other = kinJobRecord(job, hit->solid);
    if (other && other->isWaiting) {
        bool areLinked = kinIsCrate(job->system, hit->solid) || kinIsCrate(job->system, frame->id);
        if (areLinked || isPushedBy(job, frame, hit)) job->waitFor = hit->solid;
    } else if (hit->cause != KIN_OWN_MOTION || kinFaceAxis(hit->side) != KIN_Y) {
        job->waitFor = kinWaitingCarrierOf(job->surroundings, hit->solid, job->trailCount);
    }
    return job->waitFor || kinJobContext(job)->fault;
}

// A mover takes a body up before it takes it sideways. So the body can slip over a neighbour that has not yet risen,
// with no hit, and would then be in that one's way.
static bool mustWaitForNeighbour(KinPushJob *job, const KinPushFrame *frame) {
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
    return job->waitFor || kinJobContext(job)->fault;
}

// A carrier that rises by more than a rider's height runs into what stands on that rider.
static bool isOwnStack(KinPushJob *job, const KinPushFrame *frame, const KinHit *hit) {
    KinFace head = job->moved.isUpsideDown ? KIN_BOTTOM : KIN_TOP;
    return kinIsFirstFrame(job, frame) && frame->ignoresRiders && hit->side == head &&
           givesWay(job->system, hit, true) &&
           kinIsStackedOn(job->surroundings, hit->solid, frame->id, job->trailCount);
}

static void removeDroppedHits(KinHits *hits, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t at = first; at < hits->count; at++) {
        if (hits->items[at].solid) hits->items[kept++] = hits->items[at];
    }
    hits->count = kept;
}

// Starts to push the next body that the last try ran into, of those on the side where it first ran into one.
static void pushBlockers(KinPushJob *job, KinPushFrame *frame) {
    const KinHits *hits = kinJobContext(job)->hits;
    while (frame->nextHit < frame->endOfHits) {
        KinHit hit = hits->items[frame->nextHit++];
        if (frame->hasPushed && hit.side != hits->items[frame->endOfPushes - 1].side) break;
        if (mustWaitFor(job, frame, &hit)) return;
        bool isPushed = isPushedBy(job, frame, &hit);
        if (!isPushed && !isOwnStack(job, frame, &hit)) continue;

        int axis = kinFaceAxis(hit.side);
        bool isOwn = isPushed && kinIsFirstFrame(job, frame) && hit.cause == KIN_OWN_MOTION;
        double distance = hit.blocked - (isOwn ? job->cutBack[axis] : 0);
        KinShovedBody *other = kinListShoved(job->system, hit.solid, job->trailCount);
        if (!other) kinMoveFail(kinJobContext(job), KIN_OUT_OF_MEMORY, 0);
        if (!other) return;
        if (other->isMoving || (other->blockedWays >> hit.side & 1) ||
            kinIsNegligible(kinMax(distance, 0), frame->to[axis]))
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
        if (kinIsFirstFrame(job, frame) && !kinVectorIsZero(hit.moverShift)) {
            for (int along = 0; along < 3; along++) job->pushingShift[along] = hit.moverShift[along];
            shove.moverShift = job->pushingShift;
        }
        kinBeginFrame(job, hit.solid, shove, kinIsFirstFrame(job, frame) ? !isOwn : frame->pushesAnyBody);
        return;
    }
    if (frame->hasPushed) kinDropHitsAfterPushes(job, frame);
    else if (mustWaitForNeighbour(job, frame)) return;
    frame->step = frame->hasPushed ? KIN_TRY_MOVE : KIN_LIFT_RIDERS;
    frame->nextRider = 0;
}

static void run(KinPushJob *job) {
    KinPushFrames *frames = &job->workspace->pushFrames;
    job->lastPush.solid = 0;
    for (int axis = 0; axis < 3; axis++) job->leastShortfall[axis] = INFINITY;
    kinBeginFrame(job, job->unmoved.id, (KinShove){0}, false);
    while (frames->count > 0 && !kinJobContext(job)->fault && !job->waitFor) {
        KinPushFrame *frame = &frames->items[frames->count - 1];
        switch (frame->step) {
        case KIN_TRY_MOVE: tryMove(job, frame); break;
        case KIN_PUSH_BLOCKERS: pushBlockers(job, frame); break;
        case KIN_LIFT_RIDERS: kinLiftRiders(job, frame); break;
        case KIN_CARRY_RIDERS: kinCarryRiders(job, frame); break;
        }
    }
}

// A body can push two rows at once, or a row and a wall. If one of them stops it, the other has gone too far.
static bool hasPushedTooFar(KinPushJob *job) {
    const KinHits *hits = kinJobContext(job)->hits;
    bool isTooFar = false;
    for (uint32_t at = job->firstOfLastTry; at < job->endOfLastTry; at++) {
        const KinHit *hit = &hits->items[at];
        int axis = kinFaceAxis(hit->side);
        if (hit->cause != KIN_OWN_MOTION ||
            kinIsNegligible(kinMax(hit->blocked - job->leastShortfall[axis], 0), job->moved.place.at[axis]))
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
    KinPushJob job = {surroundings, system, system->workspace, trailCount, .unmoved = *body, .motion = motion};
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
