#include "systems/push_job.h"

bool kinBeginFrame(KinPushJob *job, KinId id, KinShove shove, bool pushesAnyBody) {
    KinPushFrames *frames = &job->workspace->pushFrames;
    KinShovedBody *record = kinListShoved(job->system, id, job->trailCount);
    if (!record || !KIN_RESERVE(kinMemoryOf(job->system), *frames, frames->count + 1)) {
        return kinMoveFail(kinJobContext(job), KIN_OUT_OF_MEMORY, 0);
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

void kinDropHitsAfterPushes(KinPushJob *job, const KinPushFrame *frame) {
    for (uint32_t at = frame->endOfPushes; at < frame->endOfHits; at++) kinJobContext(job)->hits->items[at].solid = 0;
}
