#include "motion/continuous/sweep.h"

#include "space/impact.h"

void kinSweepGatherRound(KinSweep *sweep, const KinBox *box) {
    KinMoveContext *context = sweep->context;
    sweep->covered = kinBoxPadded(*box, context->dimensions);
    KinBox region = kinBoxPadded(sweep->covered, context->dimensions);
    context->obstacles->count = 0;
    if (!kinBoxIsFinite(&region, 3)) kinMoveFail(context, KIN_OVERFLOW, sweep->body->id);
    if (context->fault || (context->broadphase && !kinAskAboutBox(context, sweep->body, &region))) return;
    kinGatherForBody(context, sweep->body, &region);
}

bool kinHasOvertaken(const KinSweep *sweep, const KinObstacle *obstacle) {
    const KinBox *start = sweep->pushedFrom;
    if (!start) return false;
    KinObstacle before = kinObstacleBeforeShift(obstacle);
    double tolerance = kinTolerance(start, kinFaceAxis(sweep->pushedWay));
    return kinObstacleGap(&before, sweep->pushedWay, start) >= -tolerance &&
           kinObstacleGap(obstacle, kinFaceOpposite(sweep->pushedWay), start) >= -tolerance;
}

// An obstacle that would stop the body, and when.
typedef struct Stop {
    const KinObstacle *obstacle;
    KinFace face;
    double time;
} Stop;

// Ties go by geometry, so that the order of the candidates never shows in where a body ends.
static bool comesFirst(const Stop *a, const Stop *b, const KinBox *box) {
    if (!b->obstacle || a->time != b->time) return !b->obstacle || a->time < b->time;
    if (a->face != b->face) return a->face > b->face;
    double gradient = kinObstacleGradient(a->obstacle, a->face), other = kinObstacleGradient(b->obstacle, b->face);
    if (gradient != other) return gradient < other;
    if (kinFaceIsSlanted(a->face) && a->obstacle->slopeAxis != b->obstacle->slopeAxis) {
        return a->obstacle->slopeAxis < b->obstacle->slopeAxis;
    }
    double gap = kinObstacleGap(a->obstacle, a->face, box), otherGap = kinObstacleGap(b->obstacle, b->face, box);
    if (gap != otherGap) return gap < otherGap;
    return kinIsBetterContact(box, kinFaceAxis(a->face), a->obstacle, b->obstacle);
}

static void shift(KinSweep *sweep, const double motion[3], double fraction) {
    for (int axis = 0; axis < 3; axis++) {
        if (motion[axis] != 0) kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + motion[axis] * fraction);
    }
}

// A body that rounding has left a little inside stays there: backing off could press it into something behind.
static bool finish(KinSweep *sweep, const Stop *first, const double motion[3], KinSweepHit *hit) {
    const KinObstacle *obstacle = first->obstacle;
    if (!obstacle) {
        shift(sweep, motion, 1);
        return false;
    }
    *hit = (KinSweepHit){*obstacle, first->face};
    if (first->time <= 0) return true;
    shift(sweep, motion, first->time);
    if (kinFaceIsSlanted(hit->face)) {
        // Measuring again from close by takes out the rounding error of a long move.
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

bool kinSweepBy(KinSweep *sweep, const double motion[3], KinSweepHit *hit) {
    KinBox swept = kinBoxSwept(sweep->box, motion, 3);
    kinSweepCover(sweep, &swept);

    // The floor under a walk and the wall beside a fall only touch, and are ruled out before the full test.
    for (int axis = 0; axis < 3; axis++) {
        double inset = motion[axis] == 0 ? kinToleranceAt(0, 0) / 2 : 0;
        swept.low[axis] += inset;
        swept.high[axis] -= inset;
    }
    Stop first = {0};
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        KinImpact impact;
        if (!obstacle || !kinBoxMeets(&obstacle->box, &swept, 3)) continue;
        if (!kinTimeOfImpact(obstacle, &sweep->box, motion, &impact) || !kinImpactStops(&impact)) continue;
        Stop stop = {obstacle, impact.face, impact.time};
        if (comesFirst(&stop, &first, &sweep->box)) first = stop;
    }
    return finish(sweep, &first, motion, hit);
}

bool kinSweepAlong(KinSweep *sweep, int axis, double distance, KinSweepHit *hit) {
    double motion[3] = {0};
    motion[axis] = distance;
    return kinSweepBy(sweep, motion, hit);
}

double kinSweepExit(KinSweep *sweep, const KinBox *box, int axis, double sign, bool pastBoxes) {
    kinSweepCover(sweep, box);
    double furthest = 0;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (!obstacle || obstacle->oneWay || !kinObstacleOverlaps(obstacle, box)) continue;
        if (sweep->squeezed && kinObstacleOverlaps(obstacle, &sweep->box) && kinIsMover(sweep, obstacle)) continue;
        furthest = kinMax(furthest, pastBoxes ? -kinObstacleGap(obstacle, kinFaceToward(axis, sign), box)
                                              : kinObstacleExit(obstacle, box, axis, sign));
    }
    return furthest;
}

KinBox kinSweepProbe(const KinSweep *sweep, int axis, double sign) {
    double motion[3] = {0};
    motion[axis] = 3 * sign * kinTolerance(&sweep->box, axis);
    return kinBoxSwept(sweep->box, motion, 3);
}
