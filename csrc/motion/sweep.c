#include "motion/sweep.h"

#include "motion/candidates.h"
#include "motion/movers.h"

static bool listCandidates(KinStep *step, const KinBody *body, const KinBox *box) {
    int dimensions = step->space.dimensions;
    if (!kinBoxIsFinite(box, 3)) return kinStepFail(step, KIN_OVERFLOW, body->id);
    if (step->broadphase) {
        KinPlace place = kinPlaceOfBox(box, dimensions);
        double sizes = 0;
        for (int axis = 0; axis < 3; axis++) sizes = kinMax(sizes, place.below[axis] + place.above[axis]);
        if (!kinIsFinite(sizes)) return kinStepFail(step, KIN_OVERFLOW, body->id);
        bool fromTag;
        if (!kinCandidatesAsk(step, body, &place, &fromTag)) return false;
        if (!fromTag) return true;
    }
    return dimensions == 2 ? kinCandidatesMeeting(step, body, box, 2) : kinCandidatesMeeting(step, body, box, 3);
}

static void gather(KinSweep *sweep, const KinBox *box) {
    KinStep *step = sweep->step;
    KinScratch *scratch = step->scratch;

    scratch->neighbours.count = 0;
    if (step->fault || !listCandidates(step, sweep->body, box)) return;
    if (!KIN_RESERVE(kinWorldMemory(kinSpaceWorld(&step->space)), scratch->neighbours, scratch->candidates.count)) {
        kinStepFail(step, KIN_OUT_OF_MEMORY, 0);
        return;
    }
    for (uint32_t number = 0; number < scratch->candidates.count; number++) {
        const KinSolid *solid = scratch->candidates.items[number];
        KinNeighbour *neighbour = &scratch->neighbours.items[scratch->neighbours.count];
        if (!kinBoxMeets(&solid->box, box, 3)) continue;
        kinObstacleInit(&neighbour->shape, &step->features, solid->id, &solid->box);
        if (neighbour->shape.oneWay && sweep->body->dropThrough) continue;
        neighbour->isMover = step->hasMovers && kinMoverShift(step, solid->id, neighbour->shift);
        scratch->neighbours.count++;
    }
}

void kinSweepGatherRound(KinSweep *sweep, const KinBox *box) {
    int dimensions = sweep->step->space.dimensions;
    sweep->covered = kinBoxPadded(*box, dimensions);
    KinBox region = kinBoxPadded(sweep->covered, dimensions);
    gather(sweep, &region);
}

// The first hit so far.
typedef struct Contest {
    const KinObstacle *obstacle;
    KinFace face;
    double touch;
} Contest;

// Ties go by geometry, so that the order of the candidates never shows in where a body ends.
static bool comesFirst(const Contest *a, const Contest *b, const KinBox *box) {
    if (!b->obstacle || a->touch != b->touch) return !b->obstacle || a->touch < b->touch;
    if (a->face != b->face) return a->face > b->face;
    double gradient = kinObstacleGradient(a->obstacle, a->face), other = kinObstacleGradient(b->obstacle, b->face);
    if (gradient != other) return gradient < other;
    if (kinFaceIsSlanted(a->face) && a->obstacle->slopeAxis != b->obstacle->slopeAxis) {
        return a->obstacle->slopeAxis < b->obstacle->slopeAxis;
    }
    double gap = kinObstacleGap(a->obstacle, a->face, box), otherGap = kinObstacleGap(b->obstacle, b->face, box);
    if (gap != otherGap) return gap < otherGap;
    return kinIsBetterContact(box, kinFaceAxis(a->face), &a->obstacle->box, a->obstacle->id, &b->obstacle->box,
                              b->obstacle->id);
}

static void enter(Contest *contest, const KinSweep *sweep, const KinObstacle *obstacle, const double motion[3]) {
    KinPassage passage;
    if (!kinObstaclePassage(obstacle, &sweep->box, motion, &passage)) return;
    if (passage.face == KIN_NO_FACE || passage.enter >= 1) return;
    Contest entry = {obstacle, passage.face, passage.touch};
    if (comesFirst(&entry, contest, &sweep->box)) *contest = entry;
}

static void shift(KinSweep *sweep, const double motion[3], double fraction) {
    for (int axis = 0; axis < 3; axis++) {
        if (motion[axis] != 0) kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + motion[axis] * fraction);
    }
}

// A body that rounding has left a little inside stays there: backing off could press it into something behind.
static bool finish(KinSweep *sweep, const Contest *contest, const double motion[3], KinHit *hit) {
    const KinObstacle *obstacle = contest->obstacle;
    if (!obstacle) {
        shift(sweep, motion, 1);
        return false;
    }
    *hit = (KinHit){*obstacle, contest->face};
    if (contest->touch <= 0) return true;
    shift(sweep, motion, contest->touch);
    if (kinFaceIsSlanted(hit->face)) {
        // Measured again from close by, which takes out the rounding of a long way.
        double gap = kinObstacleGap(obstacle, hit->face, &sweep->box);
        if (fabs(gap) > kinObstacleTolerance(obstacle, hit->face, &sweep->box)) {
            shift(sweep, motion, gap / kinObstacleClosing(obstacle, hit->face, motion));
        }
    } else {
        int axis = kinFaceAxis(hit->face);
        kinBodyPlaceAgainst(sweep->body, &obstacle->box, axis, kinFaceSign(hit->face));
        kinSweepPlace(sweep, axis, sweep->body->place.at[axis]);
    }
    return true;
}

bool kinSweepBy(KinSweep *sweep, const double motion[3], KinHit *hit) {
    KinBox swept = kinBoxSwept(sweep->box, motion, 3);
    kinSweepCover(sweep, &swept);

    // The floor under a walk and the wall beside a fall only touch, and are ruled out before the full test.
    for (int axis = 0; axis < 3; axis++) {
        double inset = motion[axis] == 0 ? kinToleranceAt(0, 0) / 2 : 0;
        swept.low[axis] += inset;
        swept.high[axis] -= inset;
    }
    Contest contest = {0};
    for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (obstacle && kinBoxMeets(&obstacle->box, &swept, 3)) enter(&contest, sweep, obstacle, motion);
    }
    return finish(sweep, &contest, motion, hit);
}

bool kinSweepAlong(KinSweep *sweep, int axis, double distance, KinHit *hit) {
    double motion[3] = {0};
    motion[axis] = distance;
    return kinSweepBy(sweep, motion, hit);
}

double kinSweepExit(KinSweep *sweep, const KinBox *box, int axis, double sign, bool pastBoxes) {
    kinSweepCover(sweep, box);
    double furthest = 0;
    for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (!obstacle || obstacle->oneWay || !kinObstacleOverlaps(obstacle, box)) continue;
        if (sweep->squeezed && kinNeighbourAt(sweep, number)->isMover && kinObstacleOverlaps(obstacle, &sweep->box)) {
            continue;
        }
        furthest = kinMax(furthest, pastBoxes ? -kinObstacleGap(obstacle, kinFaceToward(axis, sign), box)
                                              : kinObstacleExit(obstacle, box, axis, sign));
    }
    return furthest;
}

KinBox kinSweepFeeler(const KinSweep *sweep, int axis, double sign) {
    double motion[3] = {0};
    motion[axis] = 3 * sign * kinTolerance(&sweep->box, axis);
    return kinBoxSwept(sweep->box, motion, 3);
}

void kinSweepTouch(KinSweep *sweep, const KinObstacle *obstacle, KinFace face) {
    bool isWall = sweep->step->settings->topDown || kinSweepIsSteep(sweep, obstacle, face);
    KinSide side = isWall ? KIN_WALL : kinSideOf(kinFaceAxis(face), kinFaceSign(face));
    sweep->body->touched[side] = obstacle->id;
    kinObstacleNormal(obstacle, face, sweep->body->normals[side]);
}
