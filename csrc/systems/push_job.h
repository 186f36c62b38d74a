// What pushing.c and carrying.c share while they move one body with others.
#pragma once

#include "systems/shove_log.h"

// One call of kinMoveWithOthers.
typedef struct KinPushJob {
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
} KinPushJob;

static inline KinMoveContext *kinJobContext(const KinPushJob *job) {
    return &job->surroundings->context;
}

static inline KinShovedBody *kinJobRecord(const KinPushJob *job, KinId id) {
    return kinShovedFind(&job->workspace->shoved, id);
}

static inline bool kinIsFirstFrame(const KinPushJob *job, const KinPushFrame *frame) {
    return frame == job->workspace->pushFrames.items;
}

// Distances up to this are rounding, and not worth a shove.
static inline bool kinIsNegligible(double distance, double coordinate) {
    return fabs(distance) <= kinToleranceAt(coordinate, coordinate) / 2;
}

// Starts the move of a body, unless it is moving already. It may move the frames, so the caller's own is stale
// afterwards.
bool kinBeginFrame(KinPushJob *job, KinId id, KinShove shove, bool pushesAnyBody);

// Strikes out the hits that came after the pushes. The body will go further, and so they did not happen. Closing the
// gap now would move the hits of the whole row once for each body in it.
void kinDropHitsAfterPushes(KinPushJob *job, const KinPushFrame *frame);
