#include "motion/step.h"

#include "motion/candidates.h"
#include "motion/coast.h"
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

// Then any entity can be looked up in a body's stores without a check of its slot, and none of their
// arrays is NULL.
static bool coverAllSlots(const KinStep *step) {
    KinWorld *world = kinSpaceWorld(&step->space);
    KinStore *stores[] = {step->space.position.store, step->space.shape, step->velocity.store, step->grounded};
    for (size_t number = 0; number < sizeof stores / sizeof stores[0]; number++) {
        if (!KIN_RESERVE(kinWorldMemory(world), stores[number]->rowOfSlot, world->entities.count) ||
            !kinTableReserve(&stores[number]->table, 1))
            return false;
    }
    return true;
}

static bool prepare(KinStep *step) {
    KinWorld *world = kinSpaceWorld(&step->space);
    step->bodies = step->space.dimensions == 2 ? step->grounded : step->dynamicTag;
    step->tunings = kinWorldFeature(world, KIN_BODY);
    step->contacts = kinWorldFeature(world, KIN_CONTACTS);
    step->features = kinFeaturesOf(&step->space);
    if (step->broadphase && step->staticTag) step->staticIndex = kinIndexFind(&step->space, step->staticTag);

    const KinStore *owner = step->dynamicTag ? step->dynamicTag : step->grounded;
    KinLedger *trails = kinLedgerOpen(world, KIN_TRAILS, kinSpaceKey(&step->space), owner->nameDigest);
    if (!trails || !coverAllSlots(step) || !kinTableReserve(&trails->table, step->bodies->members + 1) ||
        !KIN_RESERVE(kinWorldMemory(world), step->scratch->candidates, KIN_VICINITY_SOLIDS) ||
        (!step->broadphase && !kinCandidatesUseTag(step, step->staticTag))) {
        return kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
    }
    if (step->settings->continuous && !kinMoversAdvance(step, trails->owner)) return false;

    if (step->vicinities) step->vicinities->tick++;
    step->trails = trails;
    return true;
}

static bool moveBody(KinStep *step, uint32_t row) {
    if (step->settings->continuous) return kinContinuous(step, row);
    return step->space.dimensions == 2 ? kinPushOut2D(step, row) : kinPushOut3D(step, row);
}

bool kinStepRun(KinStep *step) {
    if (!prepare(step)) return false;
    uint32_t rows = step->bodies->table.count;
    for (uint32_t row = kinCoast(step, 0); row < rows; row = kinCoast(step, row + 1)) {
        if (!moveBody(step, row)) return false;
    }
    return true;
}

void kinStepFinish(KinStep *step) {
    if (step->trails) kinTableTruncate(&step->trails->table, step->trailCount);
}
