// Lists the solids that a body is to be tested against, in order, in the scratch's `candidates`.
// The list lasts until the next call of any of these. All return false after a fault.
#pragma once

#include "motion/body.h"

// Makes this tag the one that kinCandidatesMeeting draws from. It alone leaves the fault to its caller.
bool kinCandidatesUseTag(KinStep *step, KinStore *tag);

// Asks the game's broadphase. When that gives a tag, `fromTag` is set and the list is for kinCandidatesMeeting to fill.
bool kinCandidatesAsk(KinStep *step, const KinBody *body, const KinPlace *place, bool *fromTag);

// Drops those that lack the static tag or that the body's filter lets through.
void kinCandidatesScreen(KinStep *step, KinId body);

bool kinCandidatesFromSearch(KinStep *step, KinId body);

// Brings the body's vicinity up to date for this box, or else leaves the solids in the index's `found`.
KIN_INLINE KinSurvey kinCandidatesSurvey(const KinStep *step, const KinBody *body, const KinBox *box, int dimensions) {
    KinVicinity *vicinity = &step->vicinities->list.items[body->row];
    if (KIN_RARELY(!kinIndexCatchUp(step->index))) return KIN_SURVEY_FAILED;
    if (!step->isOneOff && kinVicinityCovers(vicinity, step->index, box, dimensions)) return KIN_SURVEY_KEPT;

    // Copies, so that the body and its box can stay in registers on the usual path.
    KinBox wanted = *box;
    if (step->isOneOff) return kinIndexSearch(step->index, &wanted) ? KIN_SURVEY_NOT_KEPT : KIN_SURVEY_FAILED;
    double heading[3] = {0};
    for (int axis = 0; axis < dimensions; axis++) heading[axis] = body->velocity[axis] * step->dt;
    return kinVicinitySurvey(vicinity, step->index, &wanted, heading);
}

// All the tag's members that meet the box, and perhaps a few more.
KIN_INLINE bool kinCandidatesMeeting(KinStep *step, const KinBody *body, const KinBox *box, int dimensions) {
    const KinIndex *index = step->index;
    const KinVicinity *vicinity = &step->vicinities->list.items[body->row];
    KinSurvey survey = kinCandidatesSurvey(step, body, box, dimensions);
    if (survey == KIN_SURVEY_FAILED) return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    if (survey == KIN_SURVEY_NOT_KEPT) return kinCandidatesFromSearch(step, body->id);

    const KinSolid **candidates = step->scratch->candidates.items;
    uint32_t count = 0;
    for (uint32_t bits = kinVicinityMeeting(vicinity, box, dimensions); bits; bits &= bits - 1) {
        const KinSolid *solid = &index->solids.items[vicinity->solids[kinLowestBit(bits)]];
        candidates[count] = solid;
        count += solid->id != body->id;
    }
    step->scratch->candidates.count = count;
    if (step->screens) kinCandidatesScreen(step, body->id);
    return true;
}
