#include "motion/push_out.h"

#include "motion/candidates.h"

// Where a body's candidates stand during its tick.
typedef struct Listing {
    bool fromTag;  // then the list can be widened at will, and is in order of rank
    KinBox region; // the list has all the tag's members that meet this
} Listing;

KIN_INLINE bool listFromTag(KinStep *step, const KinBody *body, Listing *listing, const KinBox *box, int dimensions) {
    listing->region = kinBoxOffFloor(*box);
    return kinCandidatesMeeting(step, body, &listing->region, dimensions);
}

// Without a broadphase to call on each axis, one list nearly always serves the whole tick.
KIN_INLINE bool beginListing(KinStep *step, const KinBody *body, Listing *listing, const double motion[3],
                             int dimensions) {
    KinBox box = kinPlaceBox(&body->place), swept = kinBoxSwept(box, motion, dimensions);
    listing->fromTag = !step->broadphase;
    listing->region = swept;
    return !listing->fromTag || kinCandidatesMeeting(step, body, &swept, dimensions);
}

// Lists the candidates for where the body is now, and gives the interior of its box.
KIN_INLINE bool listForPass(KinStep *step, const KinBody *body, Listing *listing, KinBox *interior, int dimensions) {
    if (step->broadphase && !kinCandidatesAsk(step, body, &body->place, &listing->fromTag)) return false;
    KinBox box = kinPlaceBox(&body->place);
    if (step->broadphase) {
        if (listing->fromTag && !listFromTag(step, body, listing, &box, dimensions)) return false;
        *interior = step->scratch->candidates.count > 0 ? kinBoxInterior(&box, dimensions) : box;
        return true;
    }
    *interior = kinBoxInterior(&box, dimensions);
    return kinBoxContains(&listing->region, interior, dimensions) || listFromTag(step, body, listing, &box, dimensions);
}

// Treating a slope or a one-way solid as a plain box would look like a bug in the game.
KIN_INLINE bool checkPlain(KinStep *step, const KinSolid *solid) {
    if (kinStoreGet(step->features.slopes, solid->id)) return kinStepFail(step, KIN_SLOPE_IN_PUSH_OUT, solid->id);
    if (kinStoreGet(step->features.oneWays, solid->id)) return kinStepFail(step, KIN_ONE_WAY_IN_PUSH_OUT, solid->id);
    return true;
}

KIN_INLINE void collide(KinBody *body, const KinSolid *solid, int axis, double sign) {
    kinBodyPlaceAgainst(body, &solid->box, axis, sign);
    kinBodyStop(body, axis, sign);
    kinBodyTouch(body, kinSideOf(axis, sign), solid->id, axis, sign);
    if (axis == KIN_Y && sign > 0) body->onGround = true;
}

// 2D ------------------------------------------------------------------------------------------------------------------

KIN_INLINE bool pass2D(KinStep *step, KinBody *body, Listing *listing, int axis, double distance) {
    if (distance == 0) return true;
    if (axis == KIN_Y) body->onGround = false;
    body->place.at[axis] += distance;
    KinBox interior;
    if (!listForPass(step, body, listing, &interior, 2)) return false;

    const KinSolid *holding = NULL;
    for (uint32_t number = 0; number < step->scratch->candidates.count; number++) {
        const KinSolid *solid = step->scratch->candidates.items[number];
        if (!kinBoxReaches(&solid->box, &interior, 2)) continue;
        if (!checkPlain(step, solid)) return false;
        if (!holding || (distance > 0 ? solid->box.low[axis] < holding->box.low[axis]
                                      : solid->box.high[axis] > holding->box.high[axis])) {
            holding = solid;
        }
    }
    if (holding) collide(body, holding, axis, distance > 0 ? -1 : 1);
    return true;
}

bool kinPushOut2D(KinStep *step, uint32_t row) {
    KinBody body;
    Listing listing;
    double motion[3];
    if (!kinBodyLoad(step, row, 2, &body)) return true;
    kinBodyAccelerate(step, &body, 2, motion);
    return kinBodyCheckRange(step, &body, 2, motion) && beginListing(step, &body, &listing, motion, 2) &&
           pass2D(step, &body, &listing, KIN_X, motion[KIN_X]) && pass2D(step, &body, &listing, KIN_Y, motion[KIN_Y]) &&
           kinBodyStore(step, &body, 2);
}

// 3D ------------------------------------------------------------------------------------------------------------------

KIN_INLINE double penetration(const KinBox *box, const KinBox *solid, int axis) {
    return kinMin(box->high[axis] - solid->low[axis], solid->high[axis] - box->low[axis]);
}

// Pushing out along a deeper axis would fling a body off its own floor, or through a thin wall.
KIN_INLINE bool isShallowest(const KinBox *box, const KinBox *solid, int axis) {
    double depth = penetration(box, solid, axis) - kinTolerance(box, axis);
    bool shallowest = true;
    for (int other = 0; other < 3; other++) {
        if (other != axis) shallowest &= penetration(box, solid, other) + kinTolerance(box, other) >= depth;
    }
    return shallowest;
}

// Returns whether the body was moved.
KIN_INLINE bool resolve3D(KinBody *body, const KinSolid *solid, int axis, bool wasOnGround) {
    KinBox box = kinPlaceBox(&body->place);
    if (!isShallowest(&box, &solid->box, axis)) return false;

    double rise = solid->box.high[KIN_Y] - box.low[KIN_Y];
    if (axis != KIN_Y && wasOnGround && body->stepHeight > 0 && rise <= body->stepHeight + kinTolerance(&box, KIN_Y)) {
        kinBodyPlaceAgainst(body, &solid->box, KIN_Y, 1);
        kinBodyTouch(body, KIN_GROUND, solid->id, KIN_Y, 1);
        body->velocity[KIN_Y] = kinMax(body->velocity[KIN_Y], 0);
        body->onGround = true;
        return true;
    }
    double toLowSide = box.high[axis] - solid->box.low[axis], toHighSide = solid->box.high[axis] - box.low[axis];
    collide(body, solid, axis, toLowSide + kinTolerance(&box, axis) < toHighSide ? -1 : 1);
    return true;
}

KIN_INLINE bool pass3D(KinStep *step, KinBody *body, Listing *listing, int axis, bool wasOnGround) {
    body->place.at[axis] += body->velocity[axis] * step->dt;
    KinBox interior;
    if (!listForPass(step, body, listing, &interior, 3)) return false;

    const KinScratch *scratch = step->scratch;
    for (uint32_t next = 0; next < scratch->candidates.count;) {
        const KinSolid *solid = scratch->candidates.items[next++];
        if (!kinBoxReaches(&solid->box, &interior, 3)) continue;
        if (!checkPlain(step, solid)) return false;
        if (!resolve3D(body, solid, axis, wasOnGround)) continue;

        KinBox box = kinPlaceBox(&body->place);
        interior = kinBoxInterior(&box, 3);
        if (!listing->fromTag || kinBoxContains(&listing->region, &interior, 3)) continue;

        // Pushed out of the listed region. A walk over the whole tag would go on from here with the later members.
        uint64_t rank = solid->rank;
        if (!listFromTag(step, body, listing, &box, 3)) return false;
        for (next = 0; next < scratch->candidates.count && scratch->candidates.items[next]->rank <= rank;) next++;
    }
    return true;
}

bool kinPushOut3D(KinStep *step, uint32_t row) {
    KinBody body;
    Listing listing;
    double motion[3];
    if (!kinBodyLoad(step, row, 3, &body)) return true;
    bool wasOnGround = body.onGround;
    body.onGround = false;
    kinBodyAccelerate(step, &body, 3, motion);
    return kinBodyCheckRange(step, &body, 3, motion) && beginListing(step, &body, &listing, motion, 3) &&
           pass3D(step, &body, &listing, KIN_X, wasOnGround) && pass3D(step, &body, &listing, KIN_Z, wasOnGround) &&
           pass3D(step, &body, &listing, KIN_Y, wasOnGround) && kinBodyStore(step, &body, 3);
}
