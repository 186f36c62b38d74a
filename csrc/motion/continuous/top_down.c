#include "motion/continuous/top_down.h"

#include "motion/continuous/contact.h"
#include "motion/continuous/fall.h"
#include "space/impact.h"

enum { MAX_STALLS = 3 };

static double dot(const double a[3], const double b[3]) {
    return a[KIN_X] * b[KIN_X] + a[KIN_Y] * b[KIN_Y];
}

// Moves by as much of `motion` as lasts until the slanted face ends or something is hit, and returns that share.
static double follow(KinSweep *sweep, const KinSweepHit *slant, const double motion[3], KinSweepHit *next,
                     bool *stopped) {
    double run = kinObstacleRun(&slant->obstacle, slant->face, &sweep->box, motion[KIN_X] > 0 ? 1 : -1);
    double share = kinMin(kinMax(run, kinTolerance(&sweep->box, KIN_X)) / fabs(motion[KIN_X]), 1);
    int axis = fabs(motion[KIN_X]) > fabs(motion[KIN_Y]) ? KIN_X : KIN_Y;
    double from = sweep->body->place.at[axis];
    *stopped = kinSweepBy(sweep, (double[3]){motion[KIN_X] * share, motion[KIN_Y] * share, 0}, next);
    return *stopped ? kinMax(kinMin((sweep->body->place.at[axis] - from) / motion[axis], 1), 0) : share;
}

// Both axes slide together: one at a time, a body that pushed straight at a diagonal wall would shuffle along it.
// Returns false when the body cannot slide, and leaves in `hit` the face to try next.
static bool glide(KinSweep *sweep, KinSweepHit *hit, const double intended[3], double left[3]) {
    double normal[3], along[3] = {0};
    kinObstacleNormal(&hit->obstacle, hit->face, normal);
    double into = kinMin(dot(left, normal), 0);
    for (int axis = 0; axis < 2; axis++) along[axis] = left[axis] - into * normal[axis];
    if (dot(along, along) <= 1e-24 * dot(left, left)) {
        left[KIN_X] = left[KIN_Y] = sweep->body->velocity[KIN_X] = sweep->body->velocity[KIN_Y] = 0;
        return true;
    }
    if (dot(along, intended) <= 0) return false;

    KinSweepHit next;
    bool stopped;
    double share = follow(sweep, hit, along, &next, &stopped);
    for (int axis = 0; axis < 2; axis++) left[axis] *= 1 - share;
    if (stopped && kinFaceIsSlanted(next.face)) *hit = next;
    double tolerance = kinTolerance(&sweep->box, KIN_X);
    return !stopped || share * share * dot(along, along) > tolerance * tolerance;
}

static void reflect(KinBody *body, const KinSweepHit *hit) {
    double normal[3];
    kinObstacleNormal(&hit->obstacle, hit->face, normal);
    double change = (1 + body->bounce) * kinMin(dot(body->velocity, normal), 0);
    for (int axis = 0; axis < 2; axis++) body->velocity[axis] -= change * normal[axis];
}

static bool headsInto(const KinSweepHit *hit, const double motion[3]) {
    return kinObstacleClosing(&hit->obstacle, hit->face, motion) > 0;
}

// Deals with a hit on this axis. Returns false when that is as far as the axis goes.
static bool getPast(KinSweep *sweep, KinSweepHit *hit, const double intended[3], double left[3]) {
    if (sweep->body->bounce > 0 && headsInto(hit, left)) {
        reflect(sweep->body, hit);
        left[KIN_X] = left[KIN_Y] = 0;
        return true;
    }
    // At a corner between two slants, the first that was hit may not be the one to follow.
    for (int attempt = 0; attempt < 2; attempt++) {
        if (glide(sweep, hit, intended, left)) return true;
    }
    return false;
}

// Of a wall and a slant that are met at the same instant, a sweep gives the slant. Rounding must not decide otherwise.
static void preferSlant(KinSweep *sweep, int axis, double sign, KinSweepHit *hit) {
    double onward[3] = {0}, least = INFINITY;
    onward[axis] = sign;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *other = kinObstacleAt(sweep, number);
        KinImpact impact;
        if (!other || !other->sloped || !kinTimeOfImpact(other, &sweep->box, onward, &impact)) continue;
        if (!kinFaceIsSlanted(impact.face) || impact.earliest > 0) continue;
        double gradient = kinObstacleGradient(other, impact.face);
        if (impact.face < hit->face || (impact.face == hit->face && gradient >= least)) continue;
        *hit = (KinSweepHit){*other, impact.face};
        least = gradient;
    }
}

void kinTopDownMove(KinSweep *sweep, const double motion[3]) {
    const double *at = sweep->body->place.at;
    double left[3] = {motion[KIN_X], motion[KIN_Y], 0};
    for (int axis = KIN_X; axis <= KIN_Y; axis++) {
        for (bool maySlip = true; left[axis] != 0 && !sweep->context->fault;) {
            KinSweepHit hit;
            double from = at[axis], sign = left[axis] > 0 ? 1 : -1;
            kinPassSensors(sweep->context, sweep->body);
            if (!kinSweepAlong(sweep, axis, left[axis], &hit)) break;
            left[axis] = sign * kinMax(fabs(left[axis]) - fabs(at[axis] - from), 0);

            if (sweep->context->hasSlopes && !kinFaceIsSlanted(hit.face)) preferSlant(sweep, axis, sign, &hit);
            bool slanted = kinFaceIsSlanted(hit.face);
            if (!slanted && maySlip && kinSlipRoundCorner(sweep, axis, sign)) {
                maySlip = false;
                continue;
            }
            kinSweepTouch(sweep, &hit.obstacle, hit.face, fabs(left[axis]));
            if (slanted && getPast(sweep, &hit, motion, left)) continue;
            kinBodyStop(sweep->body, axis, -sign);
            break;
        }
        left[axis] = 0;
    }
}

bool kinTopDownPush(KinSweep *sweep, int axis, double distance) {
    const double *at = sweep->body->place.at;
    double target = at[axis] + distance;
    KinSweepHit hit, next;
    for (int stalls = 0; !sweep->context->fault && kinSweepAlong(sweep, axis, target - at[axis], &hit);) {
        kinSweepTouch(sweep, &hit.obstacle, hit.face, fabs(target - at[axis]));
        if (!kinFaceIsSlanted(hit.face) || stalls == MAX_STALLS) return true;

        // A wall that faces the push by more than half a right angle holds, instead of squirting the body out sideways.
        double gradient = kinObstacleGradient(&hit.obstacle, hit.face), motion[3] = {0}, from = at[axis];
        double sideways = axis == KIN_X ? gradient : 1 / gradient;
        if (fabs(sideways) > 1 + 1e-9) return true;
        motion[axis] = target - from;
        motion[1 - axis] = motion[axis] * sideways;
        bool stopped;
        if (follow(sweep, &hit, motion, &next, &stopped) == 1 && !stopped) break;
        stalls = fabs(at[axis] - from) > kinTolerance(&sweep->box, axis) ? 0 : stalls + 1;
    }
    return false;
}
