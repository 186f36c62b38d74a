#include "systems/carrying.h"

#include "systems/body_fields.h"
#include "systems/riders.h"
#include "systems/stacks.h"

// A rider's id is in `payload`, and its height when the frame found it is in `second`.
static KinKey *riderOf(const KinPushJob *job, const KinPushFrame *frame, uint32_t number) {
    return &job->workspace->riders.items[frame->firstRider + number];
}

static double heightOf(const KinPushJob *job, KinId id) {
    double at[3];
    const KinVectorStore *position = &job->system->space.position;
    kinVectorRead(position, kinStoreGet(position->store, id), job->system->space.dimensions, at);
    return at[KIN_Y];
}

static bool isSameWayUp(const KinPushJob *job, const KinPushFrame *frame, KinId rider) {
    const KinKinematics *system = job->system;
    return kinHasBodyFlag(system, rider, KIN_UPSIDE_DOWN) == kinHasBodyFlag(system, frame->id, KIN_UPSIDE_DOWN);
}

// A solid rider that is the other way up is also what the carrier stands on, and so blocks it as any ground does.
static bool isLifted(const KinPushJob *job, const KinPushFrame *frame, KinId rider) {
    return kinIsSolid(job->system, rider) && isSameWayUp(job, frame, rider);
}

void kinListRiders(KinPushJob *job, KinPushFrame *frame) {
    KinKeys *riders = &job->workspace->riders;
    if (!kinFindRiders(job->surroundings, frame->id, riders)) return;
    frame->knowsRiders = true;
    frame->riderCount = riders->count - frame->firstRider;
    for (uint32_t at = 0; at < frame->riderCount; at++) {
        KinKey *rider = riderOf(job, frame, at);
        rider->second = kinSortKeyOf(heightOf(job, rider->payload));
        frame->ignoresRiders |= isLifted(job, frame, rider->payload);
    }
}

bool kinIgnoreRiders(KinPushJob *job, const KinPushFrame *frame) {
    KinKeys *ignored = &job->workspace->solidRiders;
    if (!KIN_RESERVE(kinMemoryOf(job->system), *ignored, frame->riderCount)) {
        return kinMoveFail(kinJobContext(job), KIN_OUT_OF_MEMORY, 0);
    }
    ignored->count = 0;
    for (uint32_t at = 0; at < frame->riderCount; at++) {
        KinId rider = riderOf(job, frame, at)->payload;
        if (isLifted(job, frame, rider)) ignored->items[ignored->count++] = (KinKey){.first = rider};
    }
    kinKeysSort(ignored);
    kinJobContext(job)->solids.alsoIgnored = ignored;
    return true;
}

// How far a rider still has to go along one axis to keep up with the frame's move.
static double lagOf(const KinPushJob *job, const KinPushFrame *frame, const KinKey *rider, int axis) {
    const KinShovedBody *record = kinJobRecord(job, rider->payload);
    double step = frame->to[axis] - frame->from[axis], lag = step;
    if (record) {
        // Whatever else has moved the rider sideways in this tick counts toward the carrier's whole move. On y it was
        // level with the carrier when it was found, whatever came before.
        double behind = axis == KIN_Y
                            ? step - (heightOf(job, rider->payload) - kinNumberOfSortKey(rider->second))
                            : frame->to[axis] - kinJobRecord(job, frame->id)->start[axis] - record->received[axis];
        lag = step > 0 ? kinMax(kinMin(behind, step), 0) : kinMin(kinMax(behind, step), 0);
        if (kinIsNegligible(lag - step, frame->to[axis])) lag = step;
    }
    return kinIsNegligible(lag, frame->to[axis]) ? 0 : lag;
}

// The part of that lag on y that is away from the rider's feet.
static double riseOf(const KinPushJob *job, const KinPushFrame *frame, const KinKey *rider) {
    double lag = lagOf(job, frame, rider, KIN_Y);
    return kinHasBodyFlag(job->system, rider->payload, KIN_UPSIDE_DOWN) ? kinMin(lag, 0) : kinMax(lag, 0);
}

static const double *moverShiftOf(const KinPushJob *job, const KinPushFrame *frame) {
    if (frame->shove.moverShift) return frame->shove.moverShift;
    return job->moved.rodeMover ? job->moved.moverShift : NULL;
}

static void commit(KinPushJob *job, KinPushFrame *frame) {
    KinShovedBodies *shoved = &job->workspace->shoved;
    if (!KIN_RESERVE(kinMemoryOf(job->system), shoved->undo, shoved->undo.count + 1)) {
        kinMoveFail(kinJobContext(job), KIN_OUT_OF_MEMORY, 0);
        return;
    }
    KinShovedBody *record = kinJobRecord(job, frame->id);
    KinUndo *undo = &shoved->undo.items[shoved->undo.count++];
    undo->body = (uint32_t)(record - shoved->list.items);
    for (int axis = 0; axis < 3; axis++) {
        undo->at[axis] = frame->from[axis];
        undo->received[axis] = record->received[axis];
        record->end[axis] = frame->to[axis];
        if (!kinIsFirstFrame(job, frame)) record->received[axis] += frame->to[axis] - frame->from[axis];
    }
    record->lastMovedAt = job->trailCount;
    record->movedInSerial = shoved->lastSerial;
    kinStorePosition(job->system, frame->id, frame->to);
    frame->step = KIN_CARRY_RIDERS;
    frame->leg = -1;
    frame->nextRider = frame->riderCount;
    if (kinIsFirstFrame(job, frame) || frame->shove.cause != KIN_PUSHED) return;

    int axis = frame->shove.axis;
    double gone = fabs(frame->to[axis] - frame->from[axis]);
    if (!frame->pushesAnyBody) {
        job->leastShortfall[axis] = kinMin(job->leastShortfall[axis], fabs(frame->shove.distance) - gone);
    }
    // Remembering this keeps a long row against a wall from being tried again by each body in it.
    if (kinIsNegligible(gone, frame->to[axis]) && !frame->pushesAnyBody) {
        record->blockedWays |= 1u << kinFaceToward(axis, frame->shove.distance);
    }
}

static void tryAgain(KinPushJob *job, KinPushFrame *frame) {
    frame->endOfPushes = frame->firstHit;
    kinDropHitsAfterPushes(job, frame);
    frame->step = KIN_TRY_MOVE;
}

void kinLiftRiders(KinPushJob *job, KinPushFrame *frame) {
    while (frame->ignoresRiders && frame->nextRider < frame->riderCount) {
        const KinKey *rider = riderOf(job, frame, frame->nextRider++);
        double rise = isLifted(job, frame, rider->payload) ? riseOf(job, frame, rider) : 0;
        KinShove shove = {KIN_PUSHED, KIN_Y, rise, moverShiftOf(job, frame)};
        frame->hasLifted |= rise != 0;
        if (rise != 0 && kinBeginFrame(job, rider->payload, shove, true)) return;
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
static void sortRiders(const KinPushJob *job, const KinPushFrame *frame, int axis) {
    KinKeys riders = {job->workspace->riders.items + frame->firstRider, frame->riderCount, frame->riderCount};
    for (uint32_t at = 0; at < riders.count; at++) {
        KinProxy proxy;
        kinProxyRead(&job->system->space, riders.items[at].payload, &proxy);
        bool goesUp = frame->to[axis] > frame->from[axis];
        riders.items[at].first = kinSortKeyOf(goesUp ? -proxy.box.high[axis] : proxy.box.low[axis]);
    }
    kinKeysSort(&riders);
}

void kinCarryRiders(KinPushJob *job, KinPushFrame *frame) {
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
        if (lag != 0 && kinBeginFrame(job, rider->payload, shove, false)) return;
    }
    kinJobRecord(job, frame->id)->isMoving = false;
    job->workspace->riders.count = frame->firstRider;
    job->workspace->pushFrames.count--;
}
