#include "motion/candidates.h"

static KinMemory *memoryOf(const KinStep *step) {
    return kinWorldMemory(kinSpaceWorld(&step->space));
}

bool kinCandidatesUseTag(KinStep *step, KinStore *tag) {
    if (step->index && step->index->watcher.tag == tag) return true;
    step->index = kinIndexOf(&step->space, tag);
    step->vicinities = step->index ? kinVicinitiesFor(step->index, step->bodies) : NULL;
    step->screens = step->features.filters || (step->staticTag && step->staticTag != tag);
    return step->vicinities != NULL;
}

void kinCandidatesScreen(KinStep *step, KinId body) {
    KinScratch *scratch = step->scratch;
    KinFilter own = kinFilterOf(&step->features, body);
    uint32_t kept = 0;
    for (uint32_t number = 0; number < scratch->candidates.count; number++) {
        const KinSolid *solid = scratch->candidates.items[number];
        KinFilter other = kinFilterOf(&step->features, solid->id);
        if (!(own.mask & other.category) || !(other.mask & own.category)) continue;
        if (step->staticTag && !kinStoreGet(step->staticTag, solid->id)) continue;
        scratch->candidates.items[kept++] = solid;
    }
    scratch->candidates.count = kept;
}

bool kinCandidatesFromSearch(KinStep *step, KinId body) {
    KinScratch *scratch = step->scratch;
    uint32_t count = step->index->found.count;
    if (!kinIndexSortFound(step->index) || !KIN_RESERVE(memoryOf(step), scratch->candidates, count))
        return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    scratch->candidates.count = 0;
    for (uint32_t found = 0; found < count; found++) {
        const KinSolid *solid = kinIndexFound(step->index, found);
        if (solid->id != body) scratch->candidates.items[scratch->candidates.count++] = solid;
    }
    if (step->screens) kinCandidatesScreen(step, body);
    return true;
}

// Lists the same as listAnswer, since a current index has exactly the tag's members with a position and a shape.
// An answer mostly comes from that index, so its solids are in the cache, and the rows of their stores are not.
static void listAnswerFromIndex(KinScratch *scratch, const KinIndex *index, KinId body) {
    for (uint32_t number = 0; number < scratch->ids.count; number++) {
        const KinSolid *solid = kinIndexSolidOf(index, scratch->ids.items[number].first);
        if (solid && solid->id != body) scratch->candidates.items[scratch->candidates.count++] = solid;
    }
}

KIN_INLINE void listAnswer(KinStep *step, KinId body, int dimensions) {
    KinScratch *scratch = step->scratch;
    for (uint32_t number = 0; number < scratch->ids.count; number++) {
        KinId id = scratch->ids.items[number].first;
        KinPlace place;
        if (id == body || !kinSpacePlace(&step->space, id, dimensions, &place)) continue;
        if (step->staticTag && !kinStoreFindSlot(step->staticTag, kinSlotOf(id))) continue;
        scratch->answered.items[number] = (KinSolid){kinPlaceBox(&place), id, number};
        scratch->candidates.items[scratch->candidates.count++] = &scratch->answered.items[number];
    }
}

bool kinCandidatesAsk(KinStep *step, const KinBody *body, const KinPlace *place, bool *fromTag) {
    step->asked.body = body->id;
    step->asked.row = body->row;
    for (int axis = 0; axis < 3; axis++) step->asked.heading[axis] = body->velocity[axis] * step->dt;

    KinScratch *scratch = step->scratch;
    scratch->ids.count = scratch->candidates.count = 0;
    KinStore *tag = step->broadphase(step->context, body->id, place, &scratch->ids);
    *fromTag = tag != NULL;
    if (tag) return kinCandidatesUseTag(step, tag) || kinStepFail(step, KIN_OUT_OF_MEMORY, 0);

    if (scratch->ids.count == 0) return true;
    if (!KIN_RESERVE(memoryOf(step), scratch->candidates, scratch->ids.count))
        return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    if (step->staticIndex && kinIndexIsCurrent(step->staticIndex)) {
        listAnswerFromIndex(scratch, step->staticIndex, body->id);
    } else {
        if (!KIN_RESERVE(memoryOf(step), scratch->answered, scratch->ids.count))
            return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
        if (step->space.dimensions == 2) listAnswer(step, body->id, 2);
        else listAnswer(step, body->id, 3);
    }
    if (step->features.filters) kinCandidatesScreen(step, body->id);
    return true;
}
