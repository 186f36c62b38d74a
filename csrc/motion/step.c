#include "motion/step.h"

#include "motion/candidates.h"
#include "motion/continuous.h"
#include "motion/movers.h"
#include "motion/push_out.h"

// By Taylor series, because the maths library's tangent differs from one platform to the next.
double kinGradientOf(double degrees) {
    if (degrees >= 90) return INFINITY;
    double angle = degrees * (3.14159265358979323846 / 180), sine = 0, cosine = 0, term = 1;
    for (int power = 0; power < 28; power += 2) {
        cosine += term;
        term *= angle / (power + 1);
        sine += term;
        term *= -angle / (power + 2);
    }
    // The limit is inclusive, also for a slope whose sides were rounded.
    return cosine > 0 ? sine / cosine * (1 + 1e-9) + 1e-12 : INFINITY;
}

void kinScratchFree(KinScratch *scratch, KinMemory *memory) {
    KIN_FREE_LIST(memory, scratch->ids);
    KIN_FREE_LIST(memory, scratch->answered);
    KIN_FREE_LIST(memory, scratch->candidates);
    KIN_FREE_LIST(memory, scratch->neighbours);
}

bool kinStepFail(KinStep *step, KinFault fault, KinId culprit) {
    if (step->fault) return false;
    step->fault = fault;
    step->culprit = culprit;
    return false;
}

static bool prepare(KinStep *step) {
    KinWorld *world = kinSpaceWorld(&step->space);
    step->bodies = step->space.dimensions == 2 ? step->grounded : step->dynamicTag;
    step->tunings = kinWorldFeature(world, KIN_BODY);
    step->contacts = kinWorldFeature(world, KIN_CONTACTS);
    step->features = kinFeaturesOf(&step->space);

    const KinStore *owner = step->dynamicTag ? step->dynamicTag : step->grounded;
    KinLedger *trails = kinLedgerOpen(world, KIN_TRAILS, kinSpaceKey(&step->space), owner->nameDigest);
    if (!trails || !kinTableReserve(&trails->table, step->bodies->members) ||
        !KIN_RESERVE(kinWorldMemory(world), step->scratch->candidates, KIN_VICINITY_SOLIDS) ||
        (!step->broadphase && !kinCandidatesUseTag(step, step->staticTag))) {
        return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    }
    if (step->settings->continuous && !kinMoversAdvance(step, trails->owner)) return false;
    step->trails = trails;
    return true;
}

bool kinStepRun(KinStep *step) {
    if (!prepare(step)) return false;
    if (step->settings->continuous) return kinContinuousRun(step);
    return step->space.dimensions == 2 ? kinPushOutRun2D(step) : kinPushOutRun3D(step);
}

void kinStepFinish(KinStep *step) {
    if (step->trails) kinTableTruncate(&step->trails->table, step->trailCount);
}
